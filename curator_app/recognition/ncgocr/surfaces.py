"""Surface names: other words for a named concept, kept as rules that turn one bag of roots into another."""

from collections.abc import Iterable, Sequence
from enum import IntEnum
from itertools import pairwise

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import MASK, Lookup
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.text.words import Wordings

Keys = tuple[int, ...]
"""The hashed roots of a text's content words."""

LONGEST_SURFACE = 6  # Content words; a longer mention is never met again.


class Source(IntEnum):
    """Where a surface name came from, the most trusted first."""

    NONE = 0
    ABBREVIATION = 1  # Defined in the article.
    SYNONYM = 2
    PREFIX = 3  # The word without its prefix.
    COMPOUND = 4
    PATTERN = 5
    ALIGNED = 6  # The words in which GO's synonyms differ from their names.
    FILLER = 7
    MENTION = 8  # Boosted from a corpus.
    FRAGMENT = 9  # The words in which such a mention differs from its term's name.


RULE = np.dtype([("surface", "<u8"), ("concept", "<u8"), ("source", "u1"), ("strength", "u1")])
"""The words whose bag is ``surface`` may stand for the words whose bag is ``concept``."""


class Surfaces:
    def __init__(self, *tables: Array) -> None:
        """Of rules that say the same, the first is kept."""
        rules = np.concatenate(tables)
        self.rules = rules = rules[np.unique(rules["surface"] * np.uint64(3) + rules["concept"], return_index=True)[1]]
        self.lookup = Lookup.of(rules["surface"])


def surface_table(rules: Iterable[tuple[Keys, Keys]], source: Source) -> Array:
    """From (surface, concept) pairs."""
    return np.array([(bag(surface), bag(concept), source, 0) for surface, concept in rules], RULE)


def bag(keys: Keys) -> int:
    return sum(keys) & MASK


def keys_of(texts: Sequence[str]) -> list[Keys]:
    wordings = Wordings(texts)
    roots = Roots(wordings)
    return by_wording(roots.keys, roots.content.searchsorted(wordings.bounds))


def by_wording(hashes: Array, bounds: Array) -> list[Keys]:
    values = hashes.tolist()
    return [tuple(values[first:stop]) for first, stop in pairwise(bounds.tolist())]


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
