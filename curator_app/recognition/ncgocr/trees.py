"""Gradient-boosted trees over byte-sized features: fitted by scikit-learn, kept as arrays, and run by numpy alone."""

from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.features import Features

LEAVES = 16
SPLIT = np.dtype([("tree", "<u2"), ("feature", "u1"), ("threshold", "u1"), ("open", "<u2")])
"""Where ``feature`` is above ``threshold``, only the leaves in the bit mask ``open`` can still be reached."""

_BLOCK = 512  # Candidates scored at a time, so that their masks stay in the processor's cache.


@dataclass(frozen=True, slots=True)
class Growth:
    trees: int
    learning_rate: float


@dataclass
class Trees:
    """Scored as in QuickScorer (Lucchese et al. 2015): the exit leaf is the leftmost that no failed test rules out."""

    splits: Array
    leaves: Array

    def __post_init__(self) -> None:
        splits, leaves = self.splits, self.leaves
        self._offsets = np.arange(len(leaves), dtype=np.int32) * LEAVES
        self._masks = {}
        for feature in np.flatnonzero(np.bincount(splits["feature"])).tolist():
            own = splits[splits["feature"] == feature]
            masks = np.full((int(own["threshold"].max()) + 2, len(leaves)), (1 << LEAVES) - 1, np.uint16)
            np.bitwise_and.at(masks, (own["threshold"].astype(int) + 1, own["tree"]), own["open"])
            self._masks[feature] = np.bitwise_and.accumulate(masks)

    def log_odds(self, features: Array) -> Array:
        """``features`` has a row for each feature and a column for each candidate."""
        scores = np.empty(features.shape[1], np.float32)
        for first in range(0, len(scores), _BLOCK):
            block = features[:, first : first + _BLOCK]
            reachable = np.full((block.shape[1], len(self.leaves)), (1 << LEAVES) - 1, np.uint16)
            for feature, masks in self._masks.items():
                reachable &= masks.take(block[feature], axis=0, mode="clip")
            exits = np.bitwise_count(~reachable & (reachable - np.uint16(1)))
            scores[first : first + _BLOCK] = self.leaves.take(exits + self._offsets).sum(axis=1)
        return scores


def grow_trees(features: Features, right: Array, weights: Array | None, growth: Growth) -> Trees:
    from sklearn.ensemble import HistGradientBoostingClassifier

    booster = HistGradientBoostingClassifier(
        max_iter=growth.trees,
        learning_rate=growth.learning_rate,
        max_leaf_nodes=LEAVES,
        min_samples_leaf=30,
        monotonic_cst=list(map(int, features.rising)),
        l2_regularization=5.0,
        max_features=0.3,
        early_stopping=False,
        random_state=0,
    ).fit(features.values.T, right, sample_weight=weights)
    # scikit-learn has no public view of these trees; a test compares our scores with its own.
    leaves = np.zeros((len(booster._predictors), LEAVES), np.float32)
    splits: list[tuple[int, int, int, int]] = []

    def flatten(tree: int, nodes: Array, node: int, first_leaf: int) -> int:
        if nodes[node]["is_leaf"]:
            leaves[tree, first_leaf] = nodes[node]["value"]
            return first_leaf + 1
        middle = flatten(tree, nodes, nodes[node]["left"], first_leaf)
        still_open = (1 << LEAVES) - 1 - ((1 << middle) - (1 << first_leaf))
        splits.append((tree, nodes[node]["feature_idx"], int(nodes[node]["num_threshold"]), still_open))
        return flatten(tree, nodes, nodes[node]["right"], middle)

    for tree, (predictor,) in enumerate(booster._predictors):
        flatten(tree, predictor.nodes, 0, 0)
    leaves[0] += booster._baseline_prediction.item()
    return Trees(np.array(splits, SPLIT), leaves)


def probability(log_odds: Array) -> Array:
    probabilities: Array = 1 / (1 + np.exp(-log_odds))
    return probabilities
