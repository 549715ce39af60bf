"""Boosting: surface names learned from a corpus's mentions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS, Ontology
from curator_app.recognition.ncgocr.surfaces import LONGEST_SURFACE, Source, difference, keys_of, surface_table

_LONGEST_FRAGMENT = 2  # Content words.


@dataclass(frozen=True, slots=True)
class Example:
    """An article with all its mentions of these aspects. ``pieces`` has the parts of the discontinuous ones."""

    article: Article
    mentions: frozenset[Mention]
    pieces: Mapping[Mention, tuple[tuple[int, int], ...]]
    aspects: frozenset[Aspect]

    def marked(self, ontology: Ontology) -> Array:
        """A mask of the terms that the annotators would have marked."""
        mask: Array = np.array([aspect in self.aspects for aspect in ASPECTS])[ontology.aspects]
        return mask

    def gold(self, ontology: Ontology) -> Array:
        """The mentions' starts, ends and rows."""
        mentions = [(mention.start, mention.end, ontology.rows[mention.term_id]) for mention in self.mentions]
        return np.array(mentions, np.int64).reshape(-1, 3).T

    def wordings(self) -> list[tuple[str, str]]:
        """The distinct (text, term id) pairs."""
        return sorted({(self._text(mention), mention.term_id) for mention in self.mentions})

    def _text(self, mention: Mention) -> str:
        pieces = self.pieces.get(mention, [(mention.start, mention.end)])
        return " ".join(self.article.text[start:end] for start, end in pieces)


def boosted_surfaces(wordings: Sequence[tuple[str, str]], ontology: Ontology) -> tuple[Array, list[str]]:
    """Rules from (text, term id) pairs, and the term whose name is each rule's concept (empty for a fragment).

    A mention is a surface name of its term's name. Where the two share words, so is its rest of the name's rest.
    """
    mentions = keys_of([text for text, _ in wordings])
    names = keys_of([ontology.name(term_id) for _, term_id in wordings])
    whole, term_ids, fragments = [], [], []
    for mention, name, (_, term_id) in zip(mentions, names, wordings, strict=True):
        surface, concept = difference(mention, name)
        if (surface or concept) and 0 < len(mention) <= LONGEST_SURFACE:
            whole.append((mention, name))
            term_ids.append(term_id)
        if 0 < len(surface) < min(len(mention), _LONGEST_FRAGMENT + 1) and 0 < len(concept) <= _LONGEST_FRAGMENT:
            fragments.append((surface, concept))
    rules = np.concatenate((surface_table(whole, Source.MENTION), surface_table(fragments, Source.FRAGMENT)))
    return rules, term_ids + [""] * len(fragments)
