"""How well terms are put in an article's sentences: FiGO's confidence for each name, with word order and cues."""

from functools import cached_property
from itertools import repeat

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.sentence_model import Judged
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_index import Source, TermIndex
from curator_app.proposals.vocabulary import Role
from curator_app.recognition.ncgocr.hashing import spread
from curator_app.recognition.ncgocr.trees import probability

_NORM_PIVOT = 5  # Added to the length of a sentence's vector, or a heading of one word would resemble most.
_LEAST_COVER = 0.3  # The paper's lowest alpha.
_NEAR = (1, 2)  # Two words of a name are together if at most one other content word is between them.
_TELLING = 0.05  # The share of a phrase under which a word is only part of its frame.


class Text:
    """An article in the keys of a ``TermIndex``.

    ``words`` leads from a sentence to its keys and ``uses`` back. By key: ``rarities``, in articles at large, and
    ``local_rarities``, in this one. By sentence: ``chances`` that it is evidence.
    """

    def __init__(self, judged: Judged, index: TermIndex) -> None:
        self.judged, self.sentences, self.index = judged, judged.sentences, index
        self.chances = probability(judged.log_odds)
        names, width = self.sentences.keys, len(index.key_ids)
        self._numbers = np.fromiter(map(index.key_ids.get, names, repeat(-1)), np.int64, len(names))
        self.words = self.sentences.words.renumbered(self._numbers)
        self.uses = self.words.transposed(width)
        self.rarities = np.zeros(width, np.float32)
        self.rarities[self._numbers[self._numbers >= 0]] = judged.rarities[self._numbers >= 0]
        self.local_rarities = np.log((len(self) + 1) / (self.uses.lengths + 1)).astype(np.float32)

    def __len__(self) -> int:
        return len(self.sentences)

    def vectors(self, weights: Array) -> Rows:
        """``words``, with each sentence a vector of about unit length under these weights for the keys."""
        values = weights[self.words.columns]
        return self.words.with_values(values / (np.sqrt(self.words.sums(values**2)) + _NORM_PIVOT)[self.words.owners])

    def pair_uses(self, lefts: Array, rights: Array) -> tuple[Array, Array]:
        """For pairs of keys, each sentence that has the two together: the pair's index, and the sentence."""
        codes, sentences = self._pairs
        sought = self._codes(lefts, rights)
        firsts = codes.searchsorted(sought)
        pairs, places = spread(firsts, codes.searchsorted(sought, "right") - firsts)
        return pairs, sentences[places]

    def _codes(self, lefts: Array, rights: Array) -> Array:
        codes: Array = np.minimum(lefts, rights).astype(np.int64) * len(self.rarities) + np.maximum(lefts, rights)
        return codes

    @cached_property
    def _pairs(self) -> tuple[Array, Array]:
        sentences = self.sentences
        counted = ((self._numbers < 0) | (self.index.roles[self._numbers] > Role.FRAME))[sentences.word_keys]
        counted &= sentences.word_sentences >= 0
        keys, owners = self._numbers[sentences.word_keys[counted]], sentences.word_sentences[counted]
        cells = []
        for step in _NEAR:
            lefts = np.flatnonzero(owners[step:] == owners[:-step])
            cells.append(self._codes(keys[lefts], keys[lefts + step]) * len(self) + owners[lefts])
        ordered = np.sort(np.concatenate(cells))
        return np.divmod(ordered[(np.diff(ordered, prepend=-1) != 0) & (ordered >= 0)], len(self))


class Matches:
    """Some terms' phrases against every sentence. A *hit* is a phrase of which a sentence has a fair part.

    By hit: ``covers`` (the share of its evidence content), ``sources``, ``together`` (the share of its neighbouring
    words that are together in the sentence too) and ``surprises`` (how rare its words are in articles).
    """

    def __init__(self, text: Text, rows: Array) -> None:
        self.text, self.rows = text, rows
        index = text.index
        owned = index.term_phrases.take(rows)
        self.phrases = index.phrases.take(owned.columns)
        self.term_phrases = Rows(owned.bounds, np.arange(len(self.phrases)), owned.values)
        covers = self.phrases.through(text.uses).dense(len(text)).ravel()
        self._cells = np.flatnonzero(covers >= _LEAST_COVER)
        self._hit_phrases, sentences = np.divmod(self._cells, len(text))
        self._term_cells = owned.owners[self._hit_phrases] * len(text) + sentences
        self.covers = covers[self._cells]
        self.sources = index.sources[owned.columns][self._hit_phrases]

    @property
    def surprises(self) -> Array:
        telling = self.phrases.values > _TELLING
        surprises: Array = self.phrases.sums(self.text.rarities[self.phrases.columns] * telling)[self._hit_phrases]
        return surprises

    @property
    def together(self) -> Array:
        phrases, text = self.phrases, self.text
        counted = text.index.roles[phrases.columns] > Role.FRAME
        keys, owners = phrases.columns[counted], phrases.owners[counted]
        lefts = np.flatnonzero(owners[1:] == owners[:-1])
        pairs, sentences = text.pair_uses(keys[lefts], keys[lefts + 1])
        cells = np.sort(owners[lefts][pairs] * len(text) + sentences)
        found = cells.searchsorted(self._cells, "right") - cells.searchsorted(self._cells)
        wanted = np.bincount(owners[lefts], minlength=len(phrases))[self._hit_phrases]
        return np.where(wanted > 0, found / wanted.clip(1), 1).astype(np.float32)

    def best(self, values: Array, source: Source | None = None) -> Array:
        """By term and sentence, the highest of a value given for each hit; 0 where there is none."""
        best = np.zeros(len(self.rows) * len(self.text), np.float32)
        kept = slice(None) if source is None else self.sources == source
        np.maximum.at(best, self._term_cells[kept], values[kept].astype(np.float32, copy=False))
        return best.reshape(len(self.rows), len(self.text))
