"""How candidates with a given trait fared in the training articles."""

from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import Lookup

NEUTRAL = 128
"""The lift of a trait that says nothing."""

_PER_LOG_ODDS = 16
_STEP = 2  # Finer lifts would let the classifiers recognise single traits.
_FAINT = 4  # Dropping smaller lifts saves a third of the model, and costs nothing on the tuning folds.


@dataclass
class Tallies:
    """For each trait's hash: its *lift*, which is how much better than expected it did, and its *support*.

    The support is twice the binary logarithm of its uses, of which one article's count by their square root.
    """

    traits: Array
    lifts: Array
    supports: Array

    def __post_init__(self) -> None:
        self._lookup = Lookup(self.traits)

    def read(self, traits: Array) -> tuple[Array, Array]:
        """Lifts and supports, shaped like the traits."""
        found, rows = self._lookup.find(traits.ravel())
        lifts, supports = np.full(traits.size, NEUTRAL, np.uint8), np.zeros(traits.size, np.uint8)
        lifts[found], supports[found] = self.lifts.take(rows), self.supports.take(rows)
        return lifts.reshape(traits.shape), supports.reshape(traits.shape)


def count_tallies(
    traits: Array, right: Array, expected: Array, articles: Array, caution: float
) -> tuple[Tallies, Array, Array]:
    """The tallies, and each training candidate's lifts and supports as the other articles alone would give them.

    ``traits`` has a column for each candidate, and those of one article are together.
    """
    lifts, supports = np.empty(traits.shape, np.uint8), np.empty(traits.shape, np.uint8)
    tables = []
    surprise, variance = right - expected, expected * (1 - expected)
    for row, hashes in enumerate(traits):
        order = np.argsort(hashes, kind="stable")
        hashes = hashes[order]
        new_trait = np.concatenate(([True], hashes[1:] != hashes[:-1]))
        new_group = new_trait | np.concatenate(([True], np.diff(articles[order]) != 0))
        groups = np.cumsum(new_group) - 1
        sizes = np.bincount(groups)
        # An article repeats itself, so its say grows only with the root of its uses.
        sums = (np.bincount(groups, surprise[order]), np.bincount(groups, variance[order]), sizes)
        own = np.stack(sums) / np.sqrt(sizes)
        totals = np.add.reduceat(own, np.flatnonzero(new_trait[new_group]), axis=1)
        other_lifts, other_supports = _coded(totals[:, np.cumsum(new_trait[new_group]) - 1] - own, caution)
        lifts[row, order], supports[row, order] = other_lifts[groups], other_supports[groups]
        tables.append((hashes[new_trait], *_coded(totals, caution)))
    hashes, all_lifts, all_supports = map(np.concatenate, zip(*tables, strict=True))
    order = np.flatnonzero(all_lifts != NEUTRAL)
    order = order[np.argsort(hashes[order])]
    return Tallies(hashes[order], all_lifts[order], all_supports[order]), lifts, supports


def _coded(totals: Array, caution: float) -> tuple[Array, Array]:
    """The lift is one cautious Newton step on the log odds. A trait without one counts as never seen."""
    surprise, variance, uses = totals
    lifts = np.rint(surprise / (variance + caution) * _PER_LOG_ODDS / _STEP) * _STEP
    lifts[np.abs(lifts) < _FAINT] = 0
    supports = np.rint(2 * np.log2(uses.clip(min=0) + 1)) * (lifts != 0)
    return (lifts + NEUTRAL).clip(0, 254).astype(np.uint8), supports.astype(np.uint8)
