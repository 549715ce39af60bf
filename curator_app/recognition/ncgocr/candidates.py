"""The grounds that are whole statements, and so may be mentions of terms."""

from functools import cached_property

import numpy as np

from curator_app.files.tables import Array
from curator_app.ontology.ontology import Scope
from curator_app.recognition.ncgocr.grounding import (
    BAG,
    COST,
    CUT,
    FIRST,
    SKIPPED,
    SOURCE,
    STOP,
    SURFACE,
    find_grounds,
)  # fmt: skip
from curator_app.recognition.ncgocr.hashing import Lookup, kept_apart, mix
from curator_app.recognition.ncgocr.reading import Reading
from curator_app.recognition.ncgocr.statements import ANY_WORD, Statements
from curator_app.recognition.ncgocr.surfaces import Source, Surfaces

_SCOPE_COSTS = np.array([0, 1, 2, 4, 4])
_OMISSION_COSTS = np.array([0, *[2] * (ANY_WORD - 1), 7])
_DEAREST = 27  # On the tuning folds, about one in a thousand of the dearer candidates is right.
PLAIN = 3
"""The cost up to which a candidate is the term's own wording, give or take a synonym or a usual omission."""


class Candidates:
    """Parallel arrays: each candidate's ``grounds``, its ``statements``, and by how many ``routes`` it was reached."""

    def __init__(self, reading: Reading, grounds: Array, statements: Array, routes: Array) -> None:
        self.reading, self.grounds, self.statements, self.routes = reading, grounds, statements, routes
        index, document, words = reading.statements, reading.document, reading.roots.content
        self.wordings = index.wordings.take(statements)
        self.terms: Array = index.ontology.wording_rows.take(self.wordings)
        self.first_words, self.stop_words = words.take(grounds[FIRST]), words.take(grounds[STOP] - 1) + 1
        self.starts: Array = document.starts.take(self.first_words) + grounds[CUT]
        self.ends: Array = document.ends.take(self.stop_words - 1)

    def __len__(self) -> int:
        return len(self.terms)

    def take(self, indexes: Array) -> "Candidates":
        return Candidates(
            self.reading, self.grounds.take(indexes, axis=1), self.statements[indexes], self.routes[indexes]
        )

    def followed_by(self, other: "Candidates") -> "Candidates":
        pairs = (self.grounds, other.grounds), (self.statements, other.statements), (self.routes, other.routes)
        return Candidates(self.reading, *(np.concatenate(pair, axis=-1) for pair in pairs))

    @cached_property
    def term_hashes(self) -> Array:
        return self.reading.statements.term_hashes.take(self.terms)

    @cached_property
    def senses(self) -> Array:
        """Equal for the same roots read as the same term."""
        senses: Array = self.term_hashes + self.grounds[SURFACE].view(np.uint64)
        return senses

    @cached_property
    def articles(self) -> Array:
        articles: Array = self.reading.document.article_ids.take(self.first_words)
        return articles

    @cached_property
    def local_senses(self) -> Array:
        """Equal for the same sense in the same article."""
        return kept_apart(self.senses, self.articles)

    def within(self, bounds: Array, indexes: Array) -> Array:
        """An index for each candidate, or rows of them, each kept within the bounds of the candidate's article."""
        kept: Array = np.minimum(np.maximum(indexes, bounds.take(self.articles)), bounds.take(self.articles + 1) - 1)
        return kept

    @cached_property
    def aspects(self) -> Array:
        return self.reading.statements.ontology.aspects.take(self.terms).view(np.uint8)

    @cached_property
    def term_heads(self) -> Array:
        return self.reading.statements.heads.take(self.terms)

    @cached_property
    def head_words(self) -> Array:
        """The word before the first preposition, or else the last word."""
        prepositions = self.reading.prepositions
        heads: Array = np.minimum(prepositions.take(prepositions.searchsorted(self.first_words)), self.stop_words) - 1
        return heads

    @cached_property
    def texts(self) -> Array:
        """Equal for the same words, in the singular or plural."""
        texts = self.reading.text_sums.sequence(self.first_words, self.stop_words)
        texts += self.grounds[CUT].astype(np.uint64)
        return texts

    @cached_property
    def verbatim(self) -> Array:
        """A mask of those that quote their term's name or exact synonym whole."""
        quoted = self.texts.astype(np.uint16) == self.reading.statements.texts.take(self.wordings)
        verbatim: Array = quoted & (self.grounds[COST] <= _SCOPE_COSTS[Scope.EXACT])
        return verbatim

    @cached_property
    def abbreviations(self) -> Array:
        """A mask of those whose whole text is an abbreviation that the article defines, as whatever."""
        bags = self.reading.key_sums.bag(self.grounds[FIRST], self.grounds[STOP])
        mask = np.zeros(len(self), bool)
        mask[Lookup.of(self.reading.short_bags).find(kept_apart(bags, self.articles))[0]] = True
        return mask

    @cached_property
    def gapped(self) -> Array:
        gapped: Array = self.grounds[SKIPPED] > 0
        return gapped


def mention_hashes(starts: Array, ends: Array, terms: Array) -> Array:
    return mix(starts << 32 | ends, terms)


def find_candidates(reading: Reading, surfaces: Surfaces) -> Candidates:
    """Sorted by start, end and term. Of several ways to one mention, the cheapest is kept."""
    index = reading.statements
    blocks = (_stated(index, grounds) for grounds in find_grounds(reading, surfaces))
    grounds, statements = (np.concatenate(parts, axis=-1) for parts in zip(*blocks, strict=True))
    # A first word, a cut, a length and a term in one number that sorts as the mentions do, with the cost below them.
    places = (grounds[FIRST] << 3 | grounds[CUT]) << 8 | grounds[STOP] - grounds[FIRST]
    mentions = places << 20 | index.ontology.wording_rows.take(index.wordings.take(statements))
    order = np.argsort(mentions << 5 | grounds[COST], kind="stable")
    bounds = np.flatnonzero(np.diff(mentions[order], prepend=-1, append=-2) != 0)
    best = order[bounds[:-1]]
    return Candidates(reading, grounds.take(best, axis=1), statements[best], np.diff(bounds))


def _stated(index: Statements, grounds: Array) -> tuple[Array, Array]:
    """The grounds that plausibly are whole statements, with the wording's cost added, and those statements."""
    found, statements = index.lookup.find(grounds[BAG].view(np.uint64))
    wordings, omissions = index.wordings.take(statements), index.omissions.take(statements)
    sources, ground_costs = grounds[SOURCE].take(found), grounds[COST].take(found)
    wording_costs = _SCOPE_COSTS.take(index.ontology.wording_scopes.take(wordings)) + _OMISSION_COSTS.take(omissions)
    several_words = grounds[STOP].take(found) - grounds[FIRST].take(found) > 1
    # One guess may not rest on another.
    kept = np.flatnonzero(
        (ground_costs + wording_costs <= _DEAREST)
        & ((sources < Source.MENTION) | (wording_costs <= PLAIN))
        & ((sources != Source.FRAGMENT) | ((omissions == 0) & several_words))
        & ((omissions != ANY_WORD) | (ground_costs < PLAIN))
    )
    stated = grounds.take(found[kept], axis=1)
    stated[COST] += wording_costs[kept]
    return stated, statements[kept]
