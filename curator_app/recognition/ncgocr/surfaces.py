"""Surface names: other words for a named concept, kept as rules that turn one bag of roots into another."""

from collections.abc import Iterable, Sequence
from enum import IntEnum

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import MASK, Lookup
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.text.words import Wordings

Keys = tuple[int, ...]

LONGEST_SURFACE = 12  # Content words.


class Source(IntEnum):
    """Where a surface name came from, the most trusted first."""

    NONE = 0
    CURATOR = 1
    ABBREVIATION = 2
    SYNONYM = 3
    PREFIX = 4
    PATTERN = 5
    ALIGNED = 6
    FILLER = 7
    MENTION = 8
    FRAGMENT = 9


SURFACE = np.dtype([("surface", "<u8"), ("concept", "<u8"), ("size", "u1"), ("source", "u1"), ("strength", "u1")])
"""The ``size`` words whose bag is ``surface`` may stand for the words whose bag is ``concept``."""


class Surfaces:
    def __init__(self, *tables: Array) -> None:
        """Of rules that say the same, the first is kept."""
        rules = np.concatenate([np.empty(0, SURFACE), *tables])
        rules = rules[np.lexsort((rules["concept"], rules["surface"]))]
        fresh = np.ones(len(rules), bool)
        fresh[1:] = (rules["surface"][1:] != rules["surface"][:-1]) | (rules["concept"][1:] != rules["concept"][:-1])
        self.rules = rules[fresh]
        self.longest = int(self.rules["size"].max(initial=1))
        self.lookup = Lookup(np.ascontiguousarray(self.rules["surface"]))


def surface_table(rules: Iterable[tuple[Keys, Keys, int]], source: Source) -> Array:
    """From (surface, concept, strength) triples."""
    return np.array(
        [
            (bag(surface), bag(concept), len(surface), source, strength)
            for surface, concept, strength in rules
            if 0 < len(surface) <= LONGEST_SURFACE
        ],
        SURFACE,
    )


def bag(keys: Keys) -> int:
    return sum(keys) & MASK


def keys_of(texts: Sequence[str]) -> list[Keys]:
    """The roots of each text's content words."""
    wordings = Wordings(texts)
    return split_keys(wordings, Roots(wordings))


def split_keys(wordings: Wordings, roots: Roots) -> list[Keys]:
    keys, bounds = roots.keys.tolist(), roots.content.searchsorted(wordings.bounds).tolist()
    return [tuple(keys[first:stop]) for first, stop in zip(bounds, bounds[1:], strict=False)]


def difference(first: Keys, second: Keys) -> tuple[Keys, Keys]:
    """What is left of each, sorted, without what they share.

    >>> difference((1, 2, 3), (4, 2))
    ((1, 3), (4,))
    """
    left, right = [], list(second)
    for key in first:
        if key in right:
            right.remove(key)
        else:
            left.append(key)
    return tuple(sorted(left)), tuple(sorted(right))
