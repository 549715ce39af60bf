"""The key under which FiGO counts and looks up a word, and what it costs to skip one."""

import re
from functools import cached_property

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.roots import root
from curator_app.recognition.pauses import pauses
from curator_app.text.memo import Memo
from curator_app.text.spelling import singular
from curator_app.text.words import Words

# "A" is none: it tells protein kinase A from protein kinase C.
_STOP_WORDS = frozenset("an and as at by for from in into its of on onto or the their to upon via with".split())  # noqa: SIM905

# NCGOCR's classifier can tell "local" from "localization", which share a root; FiGO needs them apart.
_IZE_ENDINGS = tuple(f"i{letter}{rest}" for letter in "sz" for rest in ("e", "es", "ed", "ing", "ation", "ations"))
_IZE = re.compile(r"(?<=\w{3})iz(?:e|ed|ing|ation)$")
_NOUNS = {"olfactory": "olfaction"}
_VERB_ENDINGS = ("ate", "ize", "ete")

# What lies between two matched words, in thousandths of confidence. Tuned on the first three of CRAFT 1.0's ten folds.
WORD_COST = 100
STOP_COST = 30
PAUSE_COST = 120


def _root(form: str) -> str:
    if form.endswith(_IZE_ENDINGS) and (ending := _IZE.search(word := singular(form))):
        return word[: ending.start()] + "iz"
    return root(_NOUNS.get(form, form))


_roots = Memo(_root)


def is_bare(noun: str) -> bool:
    """Whether a singular word is no more than its root, and so names a thing and not what is done with it.

    >>> [is_bare(word) for word in ("pigment", "pigmented", "secrete")]
    [True, False, False]
    """
    return noun.removesuffix("e") == _roots[noun].removesuffix("e") and not noun.endswith(_VERB_ENDINGS)


class KeyedWords:
    """A text's words with ``keys``, parallel to its forms: as published the forms themselves, by default their roots.

    ``counted`` masks the words that are no stop words. By default, those in capitals (AT, ON) count, as symbols.
    """

    def __init__(self, words: Words, as_published: bool) -> None:
        self._words = words
        self.keys = words.forms if as_published else list(map(_roots.__getitem__, words.forms))
        self._stops = np.fromiter(map(_STOP_WORDS.__contains__, words.forms), bool, len(words.forms))[words.form_ids]
        self.counted: Array = ~self._stops if as_published else ~self._stops | self.in_capitals

    @cached_property
    def in_capitals(self) -> Array:
        """A mask of the words that have a capital as their second or last letter."""
        words = self._words
        letters = words.codes[np.stack((np.minimum(words.starts + 1, words.ends - 1), words.ends - 1))]
        capitals: Array = ((letters >= ord("A")) & (letters <= ord("Z"))).any(axis=0)
        return capitals

    def gap_costs(self, lefts: Array, rights: Array) -> Array:
        """The cost of the words and punctuation between each left word and right word."""
        skips, totals = self._costs
        costs: Array = totals[rights] - skips[rights] - totals[lefts]
        return costs

    @cached_property
    def _costs(self) -> tuple[Array, Array]:
        words = self._words
        articles = (words.ends - words.starts == 1) & (words.codes[words.starts] == ord("a"))
        skips = np.where(self._stops | articles, STOP_COST, WORD_COST)
        return skips, np.cumsum(skips + pauses(words)[:-1] * PAUSE_COST)
