"""A sparse matrix in plain numpy: importing scipy's would take longer than proposing for an article."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from curator_app.files.tables import Array, Tables
from curator_app.recognition.ncgocr.hashing import spread


@dataclass(frozen=True)
class Rows:
    """Row ``i`` has the entries ``bounds[i]:bounds[i + 1]``. Entries that share a row and column add up.

    >>> rows = Rows.of(np.array([1, 0, 1]), np.array([0, 1, 1]), 2, np.array([2.0, 3.0, 4.0]))
    >>> rows.through(rows).dense(2).tolist()
    [[6.0, 12.0], [8.0, 22.0]]
    """

    bounds: Array
    columns: Array
    values: Array

    @classmethod
    def of(cls, rows: Array, columns: Array, count: int, values: Array | None = None) -> Self:
        """From entries in any order; within a row they keep it. Values are 1 unless given."""
        order = np.argsort(rows, kind="stable")
        values = np.ones(len(rows), np.float32) if values is None else values[order]
        return cls(rows[order].searchsorted(np.arange(count + 1)), columns[order], values)

    @classmethod
    def load(cls, tables: Tables, name: str) -> Self:
        return cls(tables[f"{name}_bounds"], tables[f"{name}_columns"], tables[f"{name}_values"].astype(np.float32))

    def tables(self, name: str) -> dict[str, Array]:
        """The smallest types that serve: half precision is ample for a weight."""
        return {
            f"{name}_bounds": self.bounds.astype(np.int32),
            f"{name}_columns": self.columns.astype(np.min_scalar_type(self.columns.max(initial=0))),
            f"{name}_values": self.values.astype(np.float16),
        }

    def __len__(self) -> int:
        return len(self.bounds) - 1

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The row of each entry."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def _filled(self) -> Array:
        return np.flatnonzero(self.lengths)

    def take(self, rows: Array) -> "Rows":
        lengths = self.lengths[rows]
        _, entries = spread(self.bounds[rows], lengths)
        return Rows(np.append(0, np.cumsum(lengths)), self.columns[entries], self.values[entries])

    def with_values(self, values: Array) -> "Rows":
        return Rows(self.bounds, self.columns, values)

    def renumbered(self, numbers: Array) -> "Rows":
        """With column ``c`` moved to ``numbers[c]``, or dropped if that is negative."""
        columns = numbers[self.columns]
        kept = np.flatnonzero(columns >= 0)
        return Rows(kept.searchsorted(self.bounds), columns[kept], self.values[kept])

    def transposed(self, width: int) -> "Rows":
        return Rows.of(self.columns, self.owners, width, self.values)

    def sums(self, values: Array) -> Array:
        """Each row's sum of a value that is given for every entry, along the last axis."""
        sums = np.zeros((*values.shape[:-1], len(self)), np.float32)
        sums[..., self._filled] = np.add.reduceat(values, self.bounds[self._filled], axis=-1)
        return sums

    def dot(self, vector: Array) -> Array:
        """The product with a vector, or with each row of a stack of them."""
        products = vector.astype(np.float32, copy=False).take(self.columns, axis=-1, mode="wrap")
        products *= self.values
        return self.sums(products)

    def through(self, other: "Rows") -> "Rows":
        """The matrix product."""
        lengths = other.lengths[self.columns]
        sources, entries = spread(other.bounds[self.columns], lengths)
        bounds = np.append(0, np.cumsum(lengths))[self.bounds]
        return Rows(bounds, other.columns[entries], self.values[sources] * other.values[entries])

    def dense(self, width: int) -> Array:
        cells = np.zeros(len(self) * width, np.float32)
        np.add.at(cells, self.owners * width + self.columns, self.values.astype(np.float32, copy=False))
        return cells.reshape(len(self), width)
