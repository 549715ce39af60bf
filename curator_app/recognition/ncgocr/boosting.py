"""Boosting: surface names learned from a corpus's mentions."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS, Ontology
from curator_app.recognition.ncgocr.surfaces import Source, difference, keys_of, surface_table

_LONGEST_MENTION = 6  # Content words; a longer mention is never met again.
_LONGEST_FRAGMENT = 2


@dataclass(frozen=True, slots=True)
class Example:
    """An article with all its mentions. ``pieces`` has the parts of the discontinuous ones."""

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
        return sorted(
            {
                (
                    " ".join(
                        self.article.text[start:end]
                        for start, end in self.pieces.get(mention, [(mention.start, mention.end)])
                    ),
                    mention.term_id,
                )
                for mention in self.mentions
            }
        )


def learned_surfaces(wordings: list[tuple[str, str]], ontology: Ontology) -> Array:
    """Each mention as a surface name of its term's name, and where the two share words, its others of the name's others."""
    mentions = keys_of([text for text, _ in wordings])
    names = keys_of([ontology.name(term_id) for _, term_id in wordings])
    whole, fragments = [], []
    for mention, name in zip(mentions, names, strict=True):
        surface, concept = difference(mention, name)
        if (surface or concept) and len(mention) <= _LONGEST_MENTION:
            whole.append((mention, name, 0))
        if len(surface) < len(mention) and len(surface) <= _LONGEST_FRAGMENT and 0 < len(concept) <= _LONGEST_FRAGMENT:
            fragments.append((surface, concept, 0))
    return np.concatenate((surface_table(whole, Source.MENTION), surface_table(fragments, Source.FRAGMENT)))


def curator_surfaces(wordings: list[tuple[str, str]], ontology: Ontology) -> Array:
    """Each accepted wording as a surface name of its term's name."""
    live = [(text, current) for text, term_id in wordings if (current := ontology.current(term_id))]
    rules = zip(
        keys_of([text for text, _ in live]), keys_of([ontology.name(term_id) for _, term_id in live]), strict=True
    )
    return surface_table(((mention, name, 0) for mention, name in rules), Source.CURATOR)
