"""The paper's random forest over hashed features: fitted by scikit-learn, kept as arrays, and run by numpy alone."""

import numpy as np

from curator_app.files.tables import Array, Tables
from curator_app.recognition.ncgocr.hashing import mix

COLUMNS = 1024  # As in the authors' program.
_TREES = 10  # The default of the scikit-learn that the paper used.


def grow_forest(columns: Array, values: Array, right: Array) -> Tables:
    """Candidate ``i`` has ``values[:, i]`` in the columns ``columns[:, i]``, and zero in all others."""
    from scipy.sparse import csr_matrix
    from sklearn.tree import DecisionTreeClassifier

    # Alike candidates become one row with a weight, which gives the same trees many times sooner.
    kinds, kind_of = distinct(np.concatenate((columns, right[None])), values)
    starts = np.arange(len(kinds) + 1, dtype=np.int32) * len(columns)
    matrix = csr_matrix(
        (values[:, kinds].T.ravel(), columns[:, kinds].T.ravel().astype(np.int32), starts), (len(kinds), COLUMNS)
    )
    matrix.sum_duplicates()
    by_column = matrix.tocsc()
    random = np.random.default_rng(0)
    trees = []
    for seed in range(_TREES):
        drawn = np.bincount(kind_of[random.integers(len(right), size=len(right))], minlength=len(kinds))
        trees.append(
            DecisionTreeClassifier(max_features="sqrt", random_state=seed).fit(by_column, right[kinds], drawn).tree_
        )
    roots = np.cumsum([0, *(tree.node_count for tree in trees)])[:-1]
    return {
        "roots": roots,
        "columns": np.concatenate([tree.feature for tree in trees]).astype(np.int16),
        "thresholds": np.concatenate(
            [np.where(tree.feature < 0, tree.value[:, 0, -1], tree.threshold) for tree in trees]
        ).astype(np.float32),
        "rights": np.concatenate([tree.children_right + root for tree, root in zip(trees, roots, strict=True)]).astype(
            np.int32
        ),
    }


def forest_votes(forest: Tables, columns: Array, values: Array) -> Array:
    """The trees' mean probability. A node's left child is the next node, and a leaf's threshold is its probability."""
    kinds, kind_of = distinct(columns, values)
    dense = np.zeros((len(kinds), COLUMNS), np.float32)
    for column, value in zip(columns[:, kinds], values[:, kinds], strict=True):
        dense[np.arange(len(kinds)), column] += value
    rows, nodes = (grid.ravel() for grid in np.meshgrid(np.arange(len(kinds)), forest["roots"]))
    votes = np.zeros(len(kinds), np.float32)
    while len(nodes):
        tested, thresholds = forest["columns"].take(nodes), forest["thresholds"].take(nodes)
        np.add.at(votes, rows[tested < 0], thresholds[tested < 0])
        nodes = np.where(dense.take(rows * COLUMNS + tested) > thresholds, forest["rights"].take(nodes), nodes + 1)
        rows, nodes = rows[tested >= 0], nodes[tested >= 0]
    mean: Array = votes[kind_of] / np.float32(len(forest["roots"]))
    return mean


def distinct(columns: Array, values: Array) -> tuple[Array, Array]:
    """One candidate of each kind, and each candidate's kind."""
    hashes = np.zeros(columns.shape[1], np.uint64)
    for row in (*columns, *values.view(np.uint32)):
        hashes = mix(hashes, row)
    _, kinds, kind_of = np.unique(hashes, return_index=True, return_inverse=True)
    return kinds, kind_of
