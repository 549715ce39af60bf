"""Scored matches of names."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array


@dataclass(frozen=True, slots=True)
class Hits:
    """Parallel arrays. ``firsts`` and ``lasts`` are words of the document, both included."""

    names: Array
    firsts: Array
    lasts: Array
    confidences: Array

    @staticmethod
    def join(parts: Sequence["Hits"]) -> "Hits":
        return Hits(*map(np.concatenate, zip(*(part.columns for part in parts), strict=True)))

    @property
    def columns(self) -> tuple[Array, Array, Array, Array]:
        return self.names, self.firsts, self.lasts, self.confidences

    def take(self, kept: Array) -> "Hits":
        return Hits(*(column[kept] for column in self.columns))


def ranks(groups: Sequence[Array], values: Array) -> tuple[Array, Array]:
    """The order by group and then falling value, and in that order each item's place in its group, from 0."""
    order = np.lexsort((-values, *reversed(groups)))
    opens = np.logical_or.reduce([np.diff(group[order], prepend=-1) != 0 for group in groups])
    places = np.arange(len(order))
    return order, places - np.maximum.accumulate(places * opens)


def best_of(groups: Sequence[Array], values: Array) -> Array:
    """The index of the highest value in each group, in order of group."""
    order, places = ranks(groups, values)
    best: Array = order[places == 0]
    return best
