"""The key under which FiGO counts and looks up a word, and what it costs to skip one."""

import re
from functools import cached_property

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.pauses import pauses
from curator_app.text.memo import Memo
from curator_app.text.spelling import stem_all
from curator_app.text.words import Words

# "A" is none: it tells protein kinase A from protein kinase C.
_STOP_WORDS = frozenset("an and as at by for from in into its of on onto or the their to upon via with".split())  # noqa: SIM905

# Endings that Snowball leaves apart in a Latin or Greek noun and its adjective or verb, and the noun's own.
_DERIVED = {
    "otic": "osis", "otically": "osis", "cytic": "cytosis", "cytose": "cytosis", "cytosed": "cytosis",
    "lytic": "lysis", "lytically": "lysis", "lyze": "lysis", "lyzed": "lysis", "lyzing": "lysis",
    "static": "stasis", "genic": "genesis", "genetic": "genesis", "kinetic": "kinesis", "tactic": "taxis",
    "thetic": "thesis", "thesize": "thesis", "thesized": "thesis", "thesizing": "thesis",
    "nuclear": "nucleus", "nucleolar": "nucleolus", "cellular": "cell", "vesicular": "vesicle", "vacuolar": "vacuole",
    "tubular": "tubule", "centriolar": "centriole", "ciliary": "cilium", "flagellar": "flagellum",
    "chondrial": "chondrion", "skeletal": "skeleton", "synaptic": "synapse", "plasmatic": "plasm",
    "scribe": "scription", "scribed": "scription", "scribing": "scription", "secretory": "secretion",
    "atory": "ation", "olfactory": "olfaction", "contractile": "contraction", "embryonic": "embryo",
    "metabolize": "metabolic", "metabolized": "metabolic", "adhere": "adhesion", "adhered": "adhesion",
}  # fmt: skip
_DERIVED_ENDING = re.compile(f"(?:{'|'.join(_DERIVED)})$")
# Snowball would make one word of "local" and "localization".
_IZE_ENDING = re.compile(r"(?<=\w{3})iz(?:e|ed|ing|ation)$")
_ENDINGS = (*_DERIVED, "ize", "ized", "izing", "ization")
_VERB_ENDINGS = ("ate", "ize", "ete")

# What lies between two matched words, in thousandths of confidence. Tuned on the first three of CRAFT 1.0's ten folds.
WORD_COST = 100
STOP_COST = 30
PAUSE_COST = 120


def _root(noun: str) -> str:
    if noun == "activity":  # Snowball would make one word of it and "activation".
        return noun
    if noun.endswith(_ENDINGS):
        noun = _DERIVED_ENDING.sub(lambda ending: _DERIVED[ending.group()], noun)
        if (verb := _IZE_ENDING.sub("iz", noun)) != noun:
            return verb
    return stem_all([noun])[0]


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
        self.keys = words.forms if as_published else list(map(_roots.__getitem__, words.singulars))
        self._stops = np.fromiter(map(_STOP_WORDS.__contains__, words.forms), bool, len(words.forms))[words.form_ids]
        self.counted: Array = ~self._stops if as_published else ~self._stops | self.in_capitals

    @cached_property
    def in_capitals(self) -> Array:
        """A mask of the words that end in a capital."""
        lasts = self._words.codes[self._words.ends - 1]
        capitals: Array = (lasts >= ord("A")) & (lasts <= ord("Z"))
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
