"""Micro-averaged precision, recall and F, and calibration. A ratio is None when nothing was counted."""

from collections.abc import Hashable, Set
from dataclasses import dataclass
from typing import Self

import numpy as np

from curator_app.files.tables import Array

CALIBRATION_BINS = 10
CALIBRATION_FLOOR = 0.1  # The many hopeless candidates under it would make any model look calibrated.


@dataclass(frozen=True, slots=True)
class Counts:
    """Add these up over articles, with ``sum(counts, Counts())``, and take the ratios last."""

    right: int = 0
    false: int = 0
    missed: int = 0

    @classmethod
    def of(cls, predicted: Set[Hashable], gold: Set[Hashable]) -> Self:
        right = len(predicted & gold)
        return cls(right, len(predicted) - right, len(gold) - right)

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(self.right + other.right, self.false + other.false, self.missed + other.missed)

    @property
    def errors(self) -> int:
        return self.false + self.missed

    @property
    def precision(self) -> float | None:
        return _ratio(self.right, self.right + self.false)

    @property
    def recall(self) -> float | None:
        return _ratio(self.right, self.right + self.missed)

    @property
    def f(self) -> float | None:
        return _ratio(2 * self.right, 2 * self.right + self.errors)


def counts_at(confidences: Array, right: Array, gold: int, threshold: float) -> Counts:
    """The counts when suggestions from ``threshold`` up are shown. ``right`` masks those that are gold mentions."""
    shown = confidences >= threshold
    hits = int(np.count_nonzero(right & shown))
    return Counts(hits, int(np.count_nonzero(shown)) - hits, gold - hits)


def calibration_error(confidences: Array, right: Array) -> float | None:
    """The mean gap between confidence and the share that is right, over equal-width bins weighted by their size."""
    kept = confidences > CALIBRATION_FLOOR
    bins = np.minimum((confidences[kept] * CALIBRATION_BINS).astype(int), CALIBRATION_BINS - 1)
    gaps = np.bincount(bins, weights=confidences[kept].astype(float) - right[kept])
    return _ratio(float(np.abs(gaps).sum()), len(bins))


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
