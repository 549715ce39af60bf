"""The paper's random forest over hashed features: fitted by scikit-learn, kept as arrays, and run by numpy alone.

Candidate ``i`` has ``values[:, i]`` in the columns ``columns[:, i]``, and zero in all others.
"""

from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import mix

COLUMNS = 1024  # As in the authors' program.
_TREES = 10  # The default of the scikit-learn that the paper used.
_BLOCK = 4096  # Candidates spelled out in full at a time.


@dataclass(frozen=True, slots=True)
class Forest:
    """By node, for all trees. A left child is the next node; a leaf tests no column, and its threshold is its vote."""

    roots: Array
    tested: Array
    thresholds: Array
    rights: Array

    def __post_init__(self) -> None:
        if (self.rights <= np.arange(len(self.rights)))[self.tested >= 0].any():
            raise ValueError("a tree has a loop")

    def votes(self, columns: Array, values: Array) -> Array:
        """The trees' mean probability."""
        kinds, kind_of = _distinct(columns, values)
        blocks = np.array_split(kinds, len(kinds) // _BLOCK + 1)
        votes: Array = np.concatenate([self._block_votes(columns[:, block], values[:, block]) for block in blocks])
        return votes.take(kind_of)

    def _block_votes(self, columns: Array, values: Array) -> Array:
        places = np.arange(columns.shape[1])
        dense = np.zeros((len(places), COLUMNS), np.float32)
        for column, value in zip(columns, values, strict=True):
            dense[places, column] += value
        rows, nodes = np.tile(places, len(self.roots)), np.repeat(self.roots, len(places))
        votes = np.zeros(len(places), np.float32)
        while len(nodes):
            tested, thresholds = self.tested.take(nodes), self.thresholds.take(nodes)
            np.add.at(votes, rows[tested < 0], thresholds[tested < 0])
            nodes = np.where(dense.take(rows * COLUMNS + tested) > thresholds, self.rights.take(nodes), nodes + 1)
            rows, nodes = rows[tested >= 0], nodes[tested >= 0]
        return votes / np.float32(len(self.roots))


def grow_forest(columns: Array, values: Array, right: Array) -> Forest:
    from scipy.sparse import csr_matrix
    from sklearn.tree import DecisionTreeClassifier

    # Alike candidates become one row, weighted by how often the bootstrap drew them: the same trees, much sooner.
    kinds, kind_of = _distinct(np.concatenate((columns, right[None])), values)
    bounds = np.arange(len(kinds) + 1, dtype=np.int32) * len(columns)
    cells = values[:, kinds].T.ravel(), columns[:, kinds].T.ravel().astype(np.int32), bounds
    matrix = csr_matrix(cells, (len(kinds), COLUMNS))
    matrix.sum_duplicates()
    by_column = matrix.tocsc()
    random = np.random.default_rng(0)
    trees = []
    for seed in range(_TREES):
        drawn = np.bincount(kind_of[random.integers(len(right), size=len(right))], minlength=len(kinds))
        tree = DecisionTreeClassifier(max_features="sqrt", random_state=seed)
        trees.append(tree.fit(by_column, right[kinds], drawn).tree_)
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])[:-1]
    thresholds = [np.where(tree.feature < 0, tree.value[:, 0, -1], tree.threshold) for tree in trees]
    rights = [tree.children_right + root for tree, root in zip(trees, roots, strict=True)]
    return Forest(
        roots,
        np.concatenate([tree.feature for tree in trees]).astype(np.int16),
        np.concatenate(thresholds).astype(np.float32),
        np.concatenate(rights).astype(np.int32),
    )


def _distinct(columns: Array, values: Array) -> tuple[Array, Array]:
    """One candidate of each kind, and each candidate's kind."""
    hashes = np.zeros(columns.shape[1], np.uint64)
    for row in (*columns, *values.view(np.uint32)):
        hashes = mix(hashes, row)
    _, kinds, kind_of = np.unique(hashes, return_index=True, return_inverse=True)
    return kinds, kind_of
