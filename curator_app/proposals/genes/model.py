"""The small network that says how likely a candidate is to name a gene."""

from functools import cache

import numpy as np

from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, Tables, read_tables

SHIPPED_MODEL = RESOURCES / "gene-names.npz"


class NameModel:
    """One hidden layer. A name's part of it is computed once for all its mentions."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def confidences(self, by_name: Array, by_mention: Array, name_ids: Array) -> Array:
        weights, split = self.tables["hidden_weights"], by_name.shape[1]
        # A network extrapolates wildly, and a text may be far longer or denser than any that it was trained on.
        by_name = by_name.clip(*self.tables["ranges"][:, :split])
        by_mention = by_mention.clip(*self.tables["ranges"][:, split:])
        hidden = (by_name @ weights[:split] + self.tables["hidden_biases"])[name_ids] + by_mention @ weights[split:]
        odds = np.maximum(hidden, 0) @ self.tables["output_weights"] + self.tables["output_bias"]
        confidences: Array = (1 + np.tanh(odds / 2)) / 2
        return confidences


@cache
def load_name_model() -> NameModel:
    return NameModel(read_tables(SHIPPED_MODEL))
