"""An article split into words and sentences, once, for every method."""

from functools import cached_property

import numpy as np

from curator_app.domain.article import Article, SectionKind
from curator_app.files.tables import Array
from curator_app.text.sentences import sentence_cuts
from curator_app.text.words import Words

SECTION_KINDS = tuple(SectionKind)


class Document(Words):
    """``Words``, and the sentences that they make. Every sentence has a word, and every word a sentence.

    By word: ``sentence_ids``. Sentence ``i`` has the words ``sentence_bounds[i]:sentence_bounds[i + 1]``, and is the
    text from ``sentence_starts[i]`` to ``sentence_ends[i]``, with its punctuation and without the space around it.
    ``article_ids`` and ``article_bounds`` likewise divide the words of a ``Stack``; here there is one article.
    """

    def __init__(self, article: Article) -> None:
        super().__init__(article.text)
        self.article = article
        self._divide(sentence_cuts(article), [0])

    def _divide(self, cuts: Array, article_starts: list[int]) -> None:
        first_words = np.searchsorted(self.starts, cuts)
        worded = np.flatnonzero(np.diff(first_words))
        self._cuts = cuts[worded], cuts[worded + 1]
        self.sentence_bounds: Array = np.append(first_words[worded], len(self))
        self.sentence_ids: Array = np.repeat(np.arange(len(worded), dtype=np.int32), np.diff(self.sentence_bounds))
        self.article_bounds: Array = np.append(self.starts.searchsorted(article_starts), len(self))
        self.article_ids: Array = np.repeat(np.arange(len(article_starts)), np.diff(self.article_bounds))

    @property
    def sentence_starts(self) -> Array:
        return self._sentence_ranges[0]

    @property
    def sentence_ends(self) -> Array:
        return self._sentence_ranges[1]

    @cached_property
    def sentence_kinds(self) -> Array:
        """The kind of section that each sentence is in, as an index into ``SECTION_KINDS``."""
        kinds = np.full(len(self.sentence_bounds) - 1, SECTION_KINDS.index(SectionKind.OTHER), np.int8)
        starts = self.starts[self.sentence_bounds[:-1]]
        for section in self.article.sections:
            first, last = starts.searchsorted((section.start, section.end))
            kinds[first:last] = SECTION_KINDS.index(section.kind)
        return kinds

    @cached_property
    def _sentence_ranges(self) -> tuple[Array, Array]:
        firsts, lasts = self._cuts
        # A section may start inside a word, which then stays whole in the sentence before.
        lasts = np.maximum(lasts, self.ends[self.sentence_bounds[1:] - 1])
        firsts = np.maximum(firsts, np.concatenate(([0], lasts))[:-1])
        pieces = [self.text[first:last] for first, last in zip(firsts.tolist(), lasts.tolist(), strict=True)]
        return (
            lasts - np.array([len(piece.lstrip()) for piece in pieces], np.int64),
            firsts + np.array([len(piece.rstrip()) for piece in pieces], np.int64),
        )
