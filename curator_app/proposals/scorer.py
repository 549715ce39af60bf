"""Turning named features into log odds, with plain arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from curator_app.files.tables import Array, Tables, pack_strings, unpack_strings

Features = Mapping[str, Array]
"""Arrays that broadcast to one shape."""


def stacked(features: Features, names: Sequence[str]) -> Array:
    """The named features, along a new first axis."""
    table = np.empty((len(names), *np.broadcast_shapes(*(features[name].shape for name in names))), np.float32)
    for place, name in enumerate(names):
        table[place] = features[name]
    return table


def log(values: Array, least: float) -> Array:
    """The logarithm, levelling off below ``least``, under which differences are noise."""
    logarithms: Array = np.log(values + np.float32(least))
    return logarithms


@dataclass(frozen=True, slots=True)
class Scorer:
    """A linear model plus one layer of rectified units. In ``weights`` and ``biases``, the linear part comes first.

    Features are held within the lower and upper ``limits`` seen in training, beyond which the model knows nothing.
    """

    names: tuple[str, ...]
    weights: Array
    biases: Array
    outputs: Array
    limits: Array

    @classmethod
    def load(cls, tables: Tables, name: str) -> Self:
        names = tuple(unpack_strings(tables[f"{name}_features"]))
        scorer = cls(names, *(tables[f"{name}_{part}"] for part in ("weights", "biases", "outputs", "limits")))
        scorer.of_table(np.zeros((len(names), 1), np.float32))  # Arrays that do not fit fail here and not in use.
        return scorer

    def tables(self, name: str) -> dict[str, Array]:
        parts = {"weights": self.weights, "biases": self.biases, "outputs": self.outputs, "limits": self.limits}
        return {f"{name}_features": pack_strings(self.names)} | {f"{name}_{part}": parts[part] for part in parts}

    def rescaled(self, slope: float, intercept: float) -> "Scorer":
        weights, biases = self.weights.copy(), self.biases.copy()
        weights[0] *= slope
        biases[0] = biases[0] * slope + intercept
        return Scorer(self.names, weights, biases, self.outputs * slope, self.limits)

    def log_odds(self, features: Features) -> Array:
        table = stacked(features, self.names)
        return self.of_table(table.reshape(len(table), -1)).reshape(table.shape[1:])

    def of_table(self, table: Array) -> Array:
        """``table`` has a row for each of ``names``."""
        units = self.weights @ table.clip(*self.limits[:, :, None]) + self.biases[:, None]
        log_odds: Array = units[0] + self.outputs @ np.maximum(units[1:], 0)
        return log_odds
