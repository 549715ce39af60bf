"""A 64-bit key for each gene name, the same whatever its case, hyphens, spaces and way of writing Greek letters.

The key is a polynomial hash of the name's letters and digits, so that of a run of words follows from theirs, and every
run of an article can be looked up at once.
"""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from curator_app.files.tables import Array
from curator_app.text.memo import Memo
from curator_app.text.words import Wordings, Words

_BASE = 0x9E3779B97F4A7C15  # Odd, with well-mixed bits: 2**64 over the golden ratio.
_MODULUS = 1 << 64
_ROMAN = {"i": "1", "ii": "2", "iii": "3", "iv": "4", "vi": "6", "vii": "7", "viii": "8", "ix": "9"}
# 48 bits give one false match in some ten thousand papers, and a table that is a quarter smaller when zipped.
_KEPT_BITS = np.uint64(_MODULUS - (1 << 16))


class Case(IntEnum):
    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    MIXED = 3


def case_of(name: str) -> Case:
    if name == name.lower():
        return Case.LOWER
    if name[1:] == name[1:].lower():
        return Case.CAPITALISED
    return Case.UPPER if name.isupper() else Case.MIXED


def _word_hash(form: str) -> tuple[int, int]:
    letters = _ROMAN.get(form, form)
    if letters.isdigit():
        letters += "."  # Keeps Nkx2-1 apart from Nkx21.
    value = 0
    for letter in letters:
        value = (value + ord(letter)) * _BASE % _MODULUS
    return value, pow(_BASE, len(letters), _MODULUS)


_word_hashes = Memo(_word_hash)


class RunKeys:
    """Keys for runs of words, which grow a word at a time."""

    def __init__(self, words: Words) -> None:
        hashes = np.array(list(map(_word_hashes.__getitem__, words.forms)), np.uint64).reshape(-1, 2)
        self._values, self._shifts = hashes[words.form_ids, 0], hashes[words.form_ids, 1]

    def extend(self, running: Array, next_words: Array) -> Array:
        """The running hashes, which start at zero, each with one more word."""
        extended: Array = running * self._shifts[next_words] + self._values[next_words]
        return extended

    @staticmethod
    def finish(running: Array) -> Array:
        keys: Array = running & _KEPT_BITS
        return keys


def name_keys(names: Sequence[str]) -> Array:
    """Zero for a name with no letter or digit.

    >>> len(set(name_keys(["TGF-β II", "tgfbeta2", "Tgf beta-2"])))
    1
    """
    words = Wordings(names)
    runs = RunKeys(words)
    running = np.zeros(len(names), np.uint64)
    growing, places = np.arange(len(names)), words.bounds[:-1]
    while (left := places < words.bounds[growing + 1]).any():
        growing, places = growing[left], places[left]
        running[growing] = runs.extend(running[growing], places)
        places = places + 1
    return runs.finish(running)
