"""What articles at large say about a name: how many use it, and which words stand beside genes."""

from collections.abc import Iterable
from functools import cache

import numpy as np

from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, Tables, read_tables

SHIPPED_BACKGROUND = RESOURCES / "gene-background.npz"


class Background:
    """A *spelling* is a name's key plus its ``Case``."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables

    def share(self, spellings: Array) -> Array:
        """The share of articles that use each spelling; 0 for the rare ones."""
        return _look_up(self._tables["spellings"], self._tables["shares"], spellings)

    def cue(self, word_keys: Array, side: str) -> Array:
        """The log odds for a gene that each word gives when it stands ``before`` or ``after`` a name."""
        return _look_up(self._tables[f"{side}_words"], self._tables[f"{side}_odds"], word_keys)


@cache
def load_background() -> Background:
    return Background(read_tables(SHIPPED_BACKGROUND))


def count_keys(by_article: Iterable[Array]) -> tuple[Array, Array]:
    """The distinct keys, and in how many articles each occurs."""
    keys, counts = np.unique(np.concatenate([np.unique(keys) for keys in by_article]), return_counts=True)
    return keys, counts


def _look_up(keys: Array, values: Array, queries: Array) -> Array:
    if not len(keys):
        return np.zeros(len(queries), np.float32)
    places = keys.searchsorted(queries).clip(max=len(keys) - 1)
    return np.where(keys[places] == queries, values[places], np.float32(0))
