"""Counting decisions by trait, in whole numbers, so that removing one undoes adding it exactly."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import mix

_UNIT = 1024  # The say of one decision.
_MOST_SAY = 2  # Of one article, in decisions.
_HALF = 32  # A sum holds accepts in its low bits and rejections in its high ones.


class _Sums:
    """A sum for each hash. Sorted arrays take 50,000 decisions at once, and one more for the price of a copy."""

    def __init__(self) -> None:
        self._keys = np.array([np.iinfo(np.uint64).max], np.uint64)
        self._sums = np.zeros(1, np.int64)

    def read(self, keys: Array) -> Array:
        order = np.argsort(keys)  # Searching in order is several times quicker.
        wanted, sums = keys[order], np.empty(len(keys), np.int64)
        places = self._keys.searchsorted(wanted)
        sums[order] = self._sums[places] * (self._keys[places] == wanted)
        return sums

    def add(self, keys: Array, amounts: Array) -> tuple[Array, Array, Array]:
        """For each distinct key: the index of one of its uses, its sum before, and its sum now."""
        order = np.argsort(keys)
        keys = keys[order]
        firsts = np.flatnonzero(np.append(True, keys[1:] != keys[:-1]))
        keys, amounts = keys[firsts], np.add.reduceat(amounts[order], firsts)
        places = self._keys.searchsorted(keys)
        known = self._keys[places] == keys
        before = np.where(known, self._sums[places], 0)
        self._sums[places[known]] += amounts[known]
        if not known.all():
            self._keys = np.insert(self._keys, places[~known], keys[~known])
            self._sums = np.insert(self._sums, places[~known], amounts[~known])
        return order[firsts], before, before + amounts


class Tally:
    """The *say* of the accepts, and of the rejections, that share a trait.

    An article repeats itself, and one key can judge all of a term in it. So one decision has a say of 1 and a whole
    article of at most 2, shared between its verdicts, while the says of different articles add up.
    """

    def __init__(self) -> None:
        self._counts, self._says = _Sums(), _Sums()
        self.accepts = self.rejections = 0

    def add(self, traits: Array, articles: Array, accepted: Array, sign: int) -> None:
        """Count (1) or uncount (-1) decisions. ``traits`` has a column for each."""
        amounts = np.tile(np.where(accepted, sign, sign << _HALF), len(traits))
        uses, before, now = self._counts.add(mix(traits, articles).ravel(), amounts)
        self._says.add(traits.ravel()[uses], _says(now) - _says(before))
        self.accepts += sign * int(accepted.sum())
        self.rejections += sign * int((~accepted).sum())

    def read(self, traits: Array) -> tuple[Array, Array]:
        """The says of the accepts and of the rejections."""
        accepts, rejections = _halves(self._says.read(traits.ravel()).reshape(traits.shape))
        return accepts / _UNIT, rejections / _UNIT


def _halves(sums: Array) -> tuple[Array, Array]:
    return sums & ((1 << _HALF) - 1), sums >> _HALF


def _says(counts: Array) -> Array:
    accepts, rejections = _halves(counts)
    each = _MOST_SAY * _UNIT / (accepts + rejections + _MOST_SAY - 1)
    says: Array = (accepts * each).astype(np.int64) + ((rejections * each).astype(np.int64) << _HALF)
    return says
