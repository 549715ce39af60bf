"""How far decisions move a confidence: a logistic model whose offset is the frozen model's own log odds."""

from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.learning.traits import Trait
from curator_app.recognition.ncgocr.trees import probability

# The constants were chosen on the articles that tests/benchmarks/tune_learning.py uses.
_CERTAIN = 0.998  # The frozen model is never taken to be surer than this, either way.
_DOUBT = 2  # Decisions' worth of weight on there being nothing to learn about a trait.
# A trait that terms share counts only from a second article on, so that one decision moves no other term.
_SHARED_THRESHOLD, _SHARED_DOUBT = 2, 4
# The most that rejections can take off the log odds, for a say of 1: from 0.9 to 0.77; a whole article's, to 0.3.
_FIRST_FALL, _FALL_GROWTH = 1.0, 1.6
# One accept shows a new wording at 0.6 or more, and each rejection of it undoes three accepts.
_TAUGHT_MOST, _TAUGHT_DOUBT, _TAUGHT_REJECTION = 0.9, 0.5, 3
# The shares of rejections, among all decisions, at which decisions have their least weight and their full weight.
_AGREEING, _OVERRULING = 0.15, 0.35
_LEAST_WEIGHT = 0.3
_USUAL_DECISIONS, _USUAL_REJECTIONS = 100, 10

# Fitted by `python tests/benchmarks/tune_learning.py`, in the order of the rows of ``Evidence.signals``.
RISES = np.array([0.0, 0.16, 1.49, 0.21, 0.0, 0.61, 0.73, 1.15, 0.78, 0.0, 0.42, 0.0, 1.64, 0.32, 0.71, 3.66])
FALLS = np.array([3.2, 1.75, 0.87, 0.65, 0.73, 0.79, 0.77, 0.9, 2.58, 2.83, 0.52, 0.92, 0.98, 1.75, 1.13])
OWN_FALLS = np.array([*(trait <= Trait.FORM for trait in Trait), True, True, True])


@dataclass(frozen=True, slots=True)
class Evidence:
    """What is known of some suggestions. ``accepts`` and ``rejections`` are says, with a row for each ``Trait``.

    ``priors`` are the frozen model's confidences; ``usual`` is its typical confidence in the same spelling in this
    article, and ``outer`` its highest in a longer mention around. ``weight`` is ``project_weight``.
    """

    priors: Array
    usual: Array
    outer: Array
    accepts: Array
    rejections: Array
    weight: float

    @property
    def log_odds(self) -> Array:
        priors = self.priors.clip(1 - _CERTAIN, _CERTAIN)
        odds: Array = np.log(priors / (1 - priors))
        return odds

    @property
    def greatest_fall(self) -> Array:
        fall: Array = _FIRST_FALL * self.rejections[Trait.TERM] ** _FALL_GROWTH
        return fall

    def signals(self) -> tuple[Array, Array]:
        """The rows that raise the log odds, and those that lower them. All are 0 where no decision bears."""
        says = self.accepts + self.rejections
        scales, shared = 1 / (says + _DOUBT), says[Trait.FORM + 1 :]
        scales[Trait.FORM + 1 :] = (shared - _SHARED_THRESHOLD).clip(0) / (shared + _SHARED_DOUBT) / shared.clip(1)
        accepted, rejected = self.accepts * scales, self.rejections * scales
        # A verdict tells most where the frozen model would have said the opposite.
        belief, disbelief = self.log_odds.clip(0), (-self.log_odds).clip(0)
        surprise = disbelief * (1 - self.usual)
        sense, spelling, term = accepted[Trait.SENSE], accepted[Trait.SPELLING], rejected[Trait.TERM]
        rises = [sense * surprise, spelling * surprise, accepted[Trait.REWORDING] * disbelief, -sense * self.outer]
        falls = [term * belief, term**2 * belief, rejected[Trait.SPELLING] ** 2 * belief]
        # A term that is rejected time after time is no odd case, however well the rest goes.
        return np.vstack((accepted, rises)) * self.weight, np.vstack((rejected, falls)) * np.maximum(self.weight, term)

    def confidences(self) -> Array:
        up, down = self.signals()
        own = np.minimum(_weighed(FALLS * OWN_FALLS, down), self.greatest_fall)
        shifts = _weighed(RISES, up).clip(0) - own - _weighed(FALLS * ~OWN_FALLS, down)
        moved = probability(self.log_odds + shifts)
        # Beyond _CERTAIN, a shift must still not move a confidence the wrong way.
        return np.select(
            [shifts > 0, shifts < 0], [np.maximum(moved, self.priors), np.minimum(moved, self.priors)], self.priors
        )

    def taught(self, discounts: Array) -> Array:
        """The least confidence that each deserves if it is a new wording, with so much of its accepts ignored."""
        accepts = (self.accepts[Trait.SPELLING] - discounts).clip(0)
        taught: Array = (
            _TAUGHT_MOST * accepts / (accepts + _TAUGHT_REJECTION * self.rejections[Trait.SENSE] + _TAUGHT_DOUBT)
        )
        return taught


def project_weight(accepts: int, rejections: int) -> float:
    """How much decisions count, up to 1.

    A curator who mostly agrees with what is shown is correcting odd cases, which say little of other articles. One who
    often overrules it works by other conventions.
    """
    share = (rejections + _USUAL_REJECTIONS) / (accepts + rejections + _USUAL_DECISIONS)
    return float(np.interp(share, (_AGREEING, _OVERRULING), (_LEAST_WEIGHT, 1)))


def _weighed(weights: Array, rows: Array) -> Array:
    """Not a matrix product, whose rounding would depend on a suggestion's place."""
    sums: Array = (weights[:, None] * rows).sum(axis=0)
    return sums
