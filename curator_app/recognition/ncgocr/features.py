"""The form in which classifiers see candidates: features of one byte each, and hashed traits for ``Tallies``."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import mix

_LARGEST = 254  # scikit-learn's trees tell 255 values apart.


@dataclass(frozen=True, slots=True)
class Features:
    """``values`` has a row for each feature. A greater value of a ``rising`` one may only raise the confidence."""

    values: Array
    rising: tuple[bool, ...]

    @classmethod
    def of(cls, rising: Sequence[Array], others: Sequence[Array]) -> "Features":
        rows = [*rising, *others]
        values = np.empty((len(rows), len(rows[0])), np.uint8)
        for feature, row in enumerate(rows):
            values[feature] = row if row.itemsize == 1 else np.minimum(np.maximum(row, 0), _LARGEST)
        return cls(values, (True,) * len(rising) + (False,) * len(others))

    @classmethod
    def side_by_side(cls, parts: Sequence["Features"]) -> "Features":
        """The same features of more candidates."""
        return cls(np.concatenate([part.values for part in parts], axis=1), parts[0].rising)

    def __add__(self, other: "Features") -> "Features":
        """More features of the same candidates."""
        return Features(np.concatenate((self.values, other.values)), self.rising + other.rising)

    def take(self, candidates: Array) -> "Features":
        return Features(self.values.take(candidates, axis=1), self.rising)


def as_traits(pairs: Sequence[tuple[Array, Array]]) -> Array:
    """A row of hashes for each pair of arrays, made with its place in the list."""
    firsts, seconds = np.empty((2, len(pairs), len(pairs[0][0])), np.uint64)
    for row, (first, second) in enumerate(pairs):
        firsts[row], seconds[row] = first, second
    firsts += np.arange(len(pairs), dtype=np.uint64)[:, None] << np.uint64(32)
    return mix(firsts, seconds)


def logarithm(amounts: Array) -> Array:
    """Three steps for each doubling."""
    steps: Array = 3 * np.log2(amounts.astype(np.float32) + 1)
    return steps
