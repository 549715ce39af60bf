"""What a decision and a suggestion can have in common. Both are described by the same hashes."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import Sums, mix
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.pauses import pauses
from curator_app.text.words import Words

_LONGEST_SYMBOL = 4  # Characters. Capitals tell "RT" from "rt", but make no other word of "TRANSCRIPTION".


class Trait(IntEnum):
    """Those up to ``FORM`` include the term; the rest are shared between terms."""

    TERM = 0
    SENSE = 1  # With the roots of the words, in any order.
    SPELLING = 2  # With the words in order, singular or plural, and as much punctuation.
    SPELLING_AFTER_WORD = 3
    TERM_AFTER_WORD = 4
    TERM_BEFORE_WORD = 5
    LAST_WORD = 6
    FORM = 7  # The spelling, with its last word as inflected.
    HEAD = 8  # The last word of the term's name: all complexes, all kinds of development.
    HEAD_AND_LAST_WORD = 9
    REWORDING = 10  # What the mention adds to the term's name and leaves out of it.
    ASPECT_BEFORE_WORD = 11


@dataclass(frozen=True, slots=True)
class Spans:
    """Parallel arrays: ranges of text, each with a term (a row of the ontology)."""

    starts: Array
    ends: Array
    terms: Array

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, kept: Array) -> "Spans":
        return Spans(self.starts[kept], self.ends[kept], self.terms[kept])

    def __add__(self, other: "Spans") -> "Spans":
        pairs = ((self.starts, other.starts), (self.ends, other.ends), (self.terms, other.terms))
        return Spans(*map(np.concatenate, pairs))


class Passage:
    """Text in which spans are described. Each span must touch a word."""

    def __init__(self, words: Words) -> None:
        self.words = words
        self.roots = Roots(words)
        self.bags = Sums(self.roots.keys)
        self._spellings = Sums(self.roots.singulars)
        self.breaks = pauses(words)
        self._pauses = np.cumsum(self.breaks)

    def word_ranges(self, spans: Spans) -> tuple[Array, Array]:
        """The words that each span touches, as a first and a stop."""
        return self.words.ends.searchsorted(spans.starts, "right"), self.words.starts.searchsorted(spans.ends)

    def describe(self, spans: Spans, statements: Statements) -> tuple[Array, Array]:
        """Each span's bag of roots, and its traits: a row for each ``Trait`` and a column for each span."""
        words, roots = self.words, self.roots
        firsts, stops = self.word_ranges(spans)
        starts, ends = words.starts[firsts], words.ends[stops - 1]
        # A span that cuts into a word is not that word; but "natal" in "postnatal" is "natal".
        cuts, prefixes = mix((spans.starts - starts).clip(0), (ends - spans.ends).clip(0)), roots.prefix_lengths[firsts]
        unprefixed = (prefixes > 0) & (cuts == mix(prefixes, 0))
        bags = self.bags.bag(roots.content.searchsorted(firsts), roots.content.searchsorted(stops))
        bags += np.where(unprefixed, roots.bases[firsts] - roots.roots[firsts], cuts)
        second_letters = words.codes[np.minimum(starts + 1, ends - 1)]
        symbols = (ends - starts <= _LONGEST_SYMBOL) & (second_letters >= ord("A")) & (second_letters <= ord("Z"))

        terms, heads = statements.term_hashes[spans.terms], statements.heads[spans.terms]
        aspects = statements.ontology.aspects[spans.terms]
        spelling = terms + self._spellings.sequence(firsts, stops) + cuts + symbols
        spelling += mix(self._pauses[stops - 1] - self._pauses[firsts], 0)
        last = roots.singulars[stops - 1]
        before = np.where(self.breaks[firsts], 0, roots.singulars[firsts - 1])
        after = np.where(self.breaks[stops], 0, roots.singulars.take(stops, mode="clip"))
        pairs: dict[Trait, tuple[Array, Array | int]] = {
            Trait.TERM: (terms, 0),
            Trait.SENSE: (terms, bags),
            Trait.SPELLING: (spelling, 0),
            Trait.SPELLING_AFTER_WORD: (spelling, before),
            Trait.TERM_AFTER_WORD: (terms, before),
            Trait.TERM_BEFORE_WORD: (terms, after),
            Trait.LAST_WORD: (terms, last),
            Trait.FORM: (spelling, roots.forms[stops - 1]),
            Trait.HEAD: (heads, symbols),
            Trait.HEAD_AND_LAST_WORD: (heads, last),
            Trait.REWORDING: (statements.name_bags[spans.terms] - bags, aspects),
            Trait.ASPECT_BEFORE_WORD: (aspects, after),
        }
        return bags, mix(np.array([mix(*pairs[trait]) for trait in Trait]), np.arange(len(Trait))[:, None])
