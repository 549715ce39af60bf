"""Many short articles as one document. On an abstract, most of a recogniser's time is the fixed cost of its steps."""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from curator_app.domain.article import Article, Section
from curator_app.text.document import Document
from curator_app.text.sentences import sentence_cuts
from curator_app.text.words import Words, may_break_words

_SEPARATOR = "\n\n\n"
_LONGEST_STACKED = 20_000  # Characters; from here on, the fixed cost hardly counts.


class Stack(Document):
    """Default NCGOCR and FiGO find in each article what they would find in it alone, ``offsets`` further on."""

    def __init__(self, articles: Sequence[Article]) -> None:
        text = _SEPARATOR.join(article.text for article in articles)
        Words.__init__(self, text)
        self.offsets = list(accumulate((len(article.text) + len(_SEPARATOR) for article in articles[:-1]), initial=0))
        placed = list(zip(articles, self.offsets, strict=True))
        sections = (Section(s.start + at, s.end + at, s.kind) for article, at in placed for s in article.sections)
        self.article = Article(text, sections=tuple(sections))
        self._divide(np.concatenate([sentence_cuts(article) + at for article, at in placed]), self.offsets)


def can_stack(article: Article) -> bool:
    return len(article.text) <= _LONGEST_STACKED and not may_break_words(article.text)
