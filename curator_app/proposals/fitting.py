"""Fitting a ``Scorer`` with scikit-learn."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TypeVar

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from curator_app.domain.errors import CuratorError
from curator_app.files.tables import Array
from curator_app.proposals.scorer import Features, Scorer, stacked
from curator_app.recognition.ncgocr.trees import probability

Paper = TypeVar("Paper")

INNER_FOLDS = 4
# Chosen on the first three of BC4GO's five folds.
_UNITS, _NETWORK_SHARE = 24, 0.6
_NETWORK = {"alpha": 0.7, "batch_size": 256, "learning_rate_init": 0.002, "max_iter": 25}
_WORTH_CALIBRATING = 0.05  # The many hopeless examples under this confidence would otherwise decide the fit.
_LEAST_TO_CALIBRATE = 100  # Right examples.


@dataclass(frozen=True, slots=True)
class Examples:
    """One paper's examples. Each stands for ``counts`` of its like; ``importance`` weighs the paper in training."""

    names: tuple[str, ...]
    table: Array
    right: Array
    counts: Array
    importance: float


def examples(features: Features, right: Array, counts: Array | float = 1.0, importance: float = 1.0) -> Examples:
    """Those whose count is 0 are left out."""
    counts = np.broadcast_to(counts, right.shape)
    kept = counts > 0
    return Examples(tuple(features), stacked(features, tuple(features))[:, kept], right[kept], counts[kept], importance)


def fit_scorer(papers: Sequence[Examples], strength: float, networks: int = 0) -> Scorer:
    """A logistic regression, averaged with some small networks. ``strength`` is the inverse of its penalty."""
    if len({right for paper in papers for right in paper.right.tolist()}) < 2:
        raise CuratorError("These papers have too few annotations with evidence to learn proposals from.")
    table, right = np.hstack([paper.table for paper in papers]).T, np.hstack([paper.right for paper in papers])
    weights = np.hstack([paper.counts * paper.importance for paper in papers])
    means, scales = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    scales[scales < 1e-4] = np.inf
    limits = np.array([table.min(axis=0), table.max(axis=0)])
    table = (table - means) / scales
    linear = LogisticRegression(C=strength, solver="newton-cholesky").fit(table, right, sample_weight=weights)
    rest = 1 - _NETWORK_SHARE * bool(networks)
    inputs, biases, outputs = [linear.coef_ * rest], [linear.intercept_ * rest], [np.zeros(0)]
    for seed in range(networks):
        network = MLPClassifier((_UNITS,), random_state=seed, **_NETWORK)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # That it stopped before converging, which is meant.
            network.fit(table.astype(np.float32), right, sample_weight=weights)
        inputs.append(network.coefs_[0].T)
        biases[0] += network.intercepts_[1] * _NETWORK_SHARE / networks
        biases.append(network.intercepts_[0])
        outputs.append(network.coefs_[1].ravel() * _NETWORK_SHARE / networks)
    unscaled = np.concatenate(inputs) / scales
    parts = unscaled, np.concatenate(biases) - unscaled @ means, np.concatenate(outputs), limits
    return Scorer(papers[0].names, *(part.astype(np.float32) for part in parts))


def fit_calibrated(papers: Sequence[Sequence[Examples]], strength: float, networks: int = 0) -> Scorer:
    """``fit_scorer``, rescaled by Platt's method on the scores that whole papers get when they are left out.

    Each paper has the examples of its whole text, and then those of any excerpts.
    """
    scorer, wholes = fit_scorer(list(chain(*papers)), strength, networks), [paper[0] for paper in papers]
    right, counts = np.hstack([whole.right for whole in wholes]), np.hstack([whole.counts for whole in wholes])
    if right.sum() < _LEAST_TO_CALIBRATE:
        return scorer
    folds = (list(chain(*without_fold(papers, fold))) for fold in range(INNER_FOLDS))
    apart = [fit_scorer(fold, strength, networks // 2) for fold in folds]
    scores = np.hstack([apart[at % INNER_FOLDS].of_table(whole.table) for at, whole in enumerate(wholes)])
    kept = probability(scores) >= _WORTH_CALIBRATING
    line = LogisticRegression().fit(scores[kept, None].astype(float), right[kept], sample_weight=counts[kept])
    return scorer.rescaled(line.coef_.item(), line.intercept_.item())


def without_fold(papers: Sequence[Paper], fold: int) -> list[Paper]:
    """Paper ``i`` is in fold ``i % INNER_FOLDS``."""
    return [paper for at, paper in enumerate(papers) if at % INNER_FOLDS != fold]
