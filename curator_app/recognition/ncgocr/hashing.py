"""64-bit hashes and tables keyed by them, which let a whole article be looked up in a few array operations.

Models store these hashes, so changing how one is made needs a new model format.
"""

import hashlib
from collections.abc import Iterable

import numpy as np

from curator_app.files.tables import Array

MASK = (1 << 64) - 1
_ODD = np.uint64(0x9E3779B97F4A7C15)  # 2**64 over the golden ratio.
_FILTER_BITS_PER_HASH = 24  # Lets about 3% of absent hashes through.
_LEAST_DIRECTORY_BITS = 12


def hash_text(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest(), "little")


def hash_array(hashes: Iterable[int]) -> Array:
    return np.fromiter((value & MASK for value in hashes), np.uint64)


def mix(first: Array, second: Array | int) -> Array:
    """A hash of each ordered pair."""
    mixed = first.astype(np.uint64, copy=False) * _ODD
    mixed ^= mixed >> np.uint64(29)
    hashes: Array = (mixed + np.asarray(second).astype(np.uint64, copy=False)) * _ODD
    return hashes


def kept_apart(hashes: Array, articles: Array) -> Array:
    """Hashes that are equal only within one article."""
    apart: Array = hashes + articles.astype(np.uint64) * _ODD
    return apart


def spread(firsts: Array, counts: Array) -> tuple[Array, Array]:
    """For runs of ``counts[i]`` numbers from ``firsts[i]``: each number's ``i``, and the number.

    >>> [column.tolist() for column in spread(np.array([5, 9, 2]), np.array([2, 0, 1]))]
    [[0, 0, 2], [5, 6, 2]]
    """
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + (firsts - np.cumsum(counts) + counts)[owners]


def count_in(members: Array, hashes: Array) -> Array:
    """How often each hash is among the sorted members."""
    counts: Array = members.searchsorted(hashes, "right") - members.searchsorted(hashes)
    return counts


class Sums:
    """The hashes of any run of a sequence, each in constant time."""

    def __init__(self, hashes: Array) -> None:
        self._sums = np.zeros(len(hashes) + 1, np.uint64)
        self._moments = np.zeros(len(hashes) + 1, np.uint64)
        np.cumsum(hashes, out=self._sums[1:])
        np.cumsum(self._sums[1:], out=self._moments[1:])

    def bag(self, firsts: Array, stops: Array) -> Array:
        """Equal for runs with the same members in any order. The bag of two runs together is the sum of their bags."""
        bags: Array = self._sums[stops] - self._sums[firsts]
        return bags

    def sequence(self, firsts: Array, stops: Array) -> Array:
        """Equal for runs with the same members in the same order."""
        lengths = (stops - firsts).astype(np.uint64)
        sequences: Array = self._moments[stops] - self._moments[firsts] - self._sums[firsts] * lengths
        return sequences


class Filter:
    """A set of hashes, one bit each, that wrongly admits a few others."""

    def __init__(self, bits: Array) -> None:
        self.bits = bits
        self._shift = np.uint64(62 - len(bits).bit_length())

    @classmethod
    def of(cls, hashes: Array) -> "Filter":
        width = max(len(hashes) * _FILTER_BITS_PER_HASH, 64).bit_length()
        bits = np.zeros(1 << width, bool)
        bits[hashes >> np.uint64(64 - width)] = True
        return cls(np.packbits(bits, bitorder="little"))

    def admitted(self, hashes: Array) -> Array:
        """The indexes of the hashes that may be members."""
        places = (hashes >> self._shift).view(np.int64)
        return np.flatnonzero(((self.bits.take(places >> 3) >> (places.astype(np.uint8) & 7)) & 1).view(bool))


class Lookup:
    """Sorted hashes, with a directory of their leading bits that saves searching."""

    def __init__(self, hashes: Array, rows: Array | None = None) -> None:
        self._hashes, self._rows = hashes, rows
        width = max(len(hashes).bit_length() + 1, _LEAST_DIRECTORY_BITS)
        self._shift = np.uint64(64 - width)
        buckets = (hashes >> self._shift).view(np.int64)
        edges = np.flatnonzero(np.diff(buckets, prepend=-1, append=-2) != 0)
        self._firsts, self._sizes = np.zeros(1 << width, np.int32), np.zeros(1 << width, np.uint16)
        filled = buckets[edges[:-1]]
        self._firsts[filled], self._sizes[filled] = edges[:-1], np.diff(edges)

    @classmethod
    def of(cls, hashes: Array) -> "Lookup":
        """For hashes in any order."""
        order = np.argsort(hashes, kind="stable")
        return cls(hashes[order], order)

    def find(self, hashes: Array) -> tuple[Array, Array]:
        """Every (index of a wanted hash, row that holds it), in order of index."""
        buckets = (hashes >> self._shift).view(np.int64)
        sizes = self._sizes.take(buckets)
        filled = np.flatnonzero(sizes > 0)
        owners, rows = spread(self._firsts.take(buckets.take(filled)), sizes.take(filled).astype(np.int64))
        wanted = filled.take(owners)
        equal = np.flatnonzero(self._hashes.take(rows) == hashes.take(wanted))
        return wanted.take(equal), rows.take(equal) if self._rows is None else self._rows.take(rows.take(equal))
