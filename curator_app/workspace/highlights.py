"""Which suggestions and decisions the curator sees, given the filters and the sliders."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache

import numpy as np

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.suggestion import Mention, Method, Reason
from curator_app.domain.term import Aspect
from curator_app.files.tables import Array, first_rows
from curator_app.ontology.ontology import ASPECTS, Ontology
from curator_app.recognition.suggestions import Suggestions

METHODS = tuple(Method)
BY_CURATOR = len(METHODS)
"""In place of a method's index, for the row of a decision."""
KINDS = tuple(SectionKind)
EVIDENCE_KINDS = (SectionKind.RESULTS, SectionKind.LEGEND, SectionKind.ABSTRACT, SectionKind.TITLE)

# Too broad to annotate to and very common in prose, though GO does not mark them so.
_EVERYDAY_TERMS = (
    "GO:0010467",  # gene expression
    "GO:0005515",  # protein binding
    "GO:0016020",  # membrane
    "GO:0048856",  # anatomical structure development
    "GO:0007165",  # signal transduction
    "GO:0032502",  # developmental process
    "GO:0005488",  # binding
    "GO:0003824",  # catalytic activity
    "GO:0032991",  # protein-containing complex
    "GO:0003674",  # molecular_function
    "GO:0008150",  # biological_process
    "GO:0005575",  # cellular_component
    "GO:0005622",  # intracellular anatomical structure
    "GO:0005623",  # cell, in releases before 2020
)

Thresholds = Mapping[Method, float]


class Standing(IntEnum):
    """In the order in which the terms of one span are listed."""

    ACCEPTED = 0
    UNREVIEWED = 1
    REJECTED = 2


@dataclass(frozen=True, slots=True)
class Filters:
    """What is shown. The defaults make the calm first view. ``gene`` is a ``PaperGene.key``, or empty for any."""

    aspects: frozenset[Aspect] = frozenset(Aspect)
    sections: frozenset[SectionKind] = frozenset(KINDS) - {
        SectionKind.METHODS,
        SectionKind.REFERENCES,
        SectionKind.BACK,
    }
    standings: frozenset[Standing] = frozenset(Standing)
    generic: bool = False
    gene: str = ""

    def for_any_gene(self) -> "Filters":
        return replace(self, gene="")


@dataclass(frozen=True, slots=True)
class Hit:
    """A suggestion, or a decision (which has a verdict, and no method)."""

    mention: Mention
    method: Method | None
    confidence: float
    verdict: Verdict | None
    reason: Reason | None


@dataclass(frozen=True, slots=True)
class TermGroup:
    """``rows`` holds one row for each highlighted span of the term, in reading order."""

    term_id: str
    rows: Array
    accepted: int
    rejected: int


@lru_cache(maxsize=2)
def generic_terms(ontology: Ontology) -> Array:
    """A mask of the terms that say too little to be worth a look."""
    generic = ontology.do_not_annotate.copy()
    generic[[ontology.rows[term_id] for term_id in _EVERYDAY_TERMS if term_id in ontology]] = True
    return generic


def slider_limits(thresholds: Thresholds) -> Array:
    """The least confidence shown, by the index of the method. A decision has no limit."""
    return np.array([*(thresholds[method] for method in METHODS), 0.0])


def overlapping(starts: Array, ends: Array, other_starts: Array, other_ends: Array) -> Array:
    """A mask of the ranges that overlap any of the others."""
    order = np.argsort(other_starts)
    reach = np.concatenate(([-1], np.maximum.accumulate(other_ends[order])))
    return np.asarray(reach[np.searchsorted(other_starts[order], ends)] > starts)


class Highlights:
    """One row for each decision, and for each suggestion that no decision covers; sorted by span, then by rank.

    It is made anew when decisions, suggestions or filters change. The sliders are only arguments to its methods.
    ``near_gene`` holds the starts and ends of the sentences that name the gene of the filter, if there is one.
    """

    def __init__(
        self,
        ontology: Ontology,
        article: Article,
        suggestions: Sequence[Suggestions],
        decisions: Sequence[Decision],
        filters: Filters,
        near_gene: tuple[Array, Array] | None = None,
    ) -> None:
        self._ontology = ontology
        self._suggestions = {METHODS.index(found.method): found for found in suggestions}
        self._decisions = [decision for decision in decisions if not decision.gene]
        length = len(article.text) + 1
        decided = self._decision_rows()
        table = np.concatenate([decided, *(_undecided_rows(found, decided, length) for found in suggestions)], axis=1)
        rank = table[3] * (BY_CURATOR + 1) + table[4]
        order = np.argsort((table[0] * length + table[1]) * len(Standing) * (BY_CURATOR + 1) + rank, kind="stable")
        self.starts, self.ends, self.terms, self.standings, self.methods, self._sources = table[:, order]
        self.confidences = np.ones(len(order))
        for method, found in self._suggestions.items():
            self.confidences[self.methods == method] = found.confidences[self._sources[self.methods == method]]
        self.confidences = self.confidences.round(6)  # A single-precision 0.7 must pass a slider set to 0.7.
        self.aspects = ontology.aspects[self.terms]
        self._kinds = _section_kinds(article, self.starts)
        self._spans = np.cumsum(first_rows(self.starts, self.ends))
        self._decided = self.methods == BY_CURATOR
        self._open = ~np.isin(self._spans, self._spans[self.standings == Standing.ACCEPTED]) | self._decided
        # Only what the curator asks for hides a decision: never a default filter, and never a slider.
        self._passes = {
            "aspects": np.array([aspect in filters.aspects for aspect in ASPECTS])[self.aspects],
            "sections": np.array([kind in filters.sections for kind in KINDS])[self._kinds] | self._decided,
            "standings": np.array([standing in filters.standings for standing in Standing])[self.standings],
            "generic": ~generic_terms(ontology)[self.terms] | self._decided | filters.generic,
            "gene": overlapping(self.starts, self.ends, *near_gene) if near_gene else np.ones(len(order), bool),
        }
        passing = np.flatnonzero(np.all([self._open, *self._passes.values()], axis=0))
        self.leaders = passing[first_rows(self._spans[passing], self.methods[passing]) | self._decided[passing]]
        """The rows that can be drawn: each method's best term for a span, and the decisions."""

    def _decision_rows(self) -> Array:
        rows = []
        for index, decision in enumerate(self._decisions):
            mention = decision.mention
            # A term that this release lacks is filed under row 0; its id is still read from the decision.
            term = self._ontology.rows.get(self._ontology.current(mention.term_id) or mention.term_id, 0)
            standing = Standing.ACCEPTED if decision.verdict is Verdict.ACCEPT else Standing.REJECTED
            rows.append((mention.start, mention.end, term, standing, BY_CURATOR, index))
        return np.array(rows, np.int64).reshape(-1, 6).T

    def above(self, rows: Array, thresholds: Thresholds) -> Array:
        """A mask of those of the rows that the sliders let through."""
        return np.asarray(self.confidences[rows] >= slider_limits(thresholds)[self.methods[rows]])

    def shown(self, thresholds: Thresholds) -> Array:
        return np.compress(self.above(self.leaders, thresholds), self.leaders)

    def scores(self, method: Method) -> Array:
        """The confidence of each highlight that the method's slider can show or hide."""
        return np.compress(self.methods[self.leaders] == METHODS.index(method), self.confidences[self.leaders])

    def hidden_by_filters(self, thresholds: Thresholds) -> dict[str, int]:
        """For each field of ``Filters``, the number of spans that it keeps from view."""
        rows = np.flatnonzero(self._open)
        rows = rows[self.above(rows, thresholds)]
        rows = rows[~np.isin(self._spans[rows], self._spans[self.shown(thresholds)])]
        return {name: int(first_rows(self._spans[rows[~passes[rows]]]).sum()) for name, passes in self._passes.items()}

    def mention(self, row: int) -> Mention:
        if self._decided[row]:
            return self._decisions[int(self._sources[row])].mention
        return Mention(int(self.starts[row]), int(self.ends[row]), self._ontology.ids[self.terms[row]])

    def hit(self, row: int) -> Hit:
        method, source = int(self.methods[row]), int(self._sources[row])
        if method == BY_CURATOR:
            return Hit(self.mention(row), None, 1.0, self._decisions[source].verdict, None)
        reason = self._suggestions[method].explain(source)
        return Hit(self.mention(row), METHODS[method], float(self.confidences[row]), None, reason)

    def ranked(self, start: int, end: int, limit: int) -> list[Hit]:
        """The terms of a span, whatever the sliders and filters say."""
        return [self.hit(row) for row in np.flatnonzero((self.starts == start) & (self.ends == end))[:limit]]

    def row_at(self, offset: int, thresholds: Thresholds) -> int | None:
        """The shortest highlight over a character."""
        rows = self.shown(thresholds)
        rows = rows[(self.starts[rows] <= offset) & (offset < self.ends[rows])]
        return int(rows[np.argmin(self.ends[rows] - self.starts[rows])]) if len(rows) else None

    def stops(self, thresholds: Thresholds) -> Array:
        """One row for each highlighted span, in reading order."""
        rows = self.shown(thresholds)
        return rows[first_rows(self._spans[rows])]

    def groups(self, thresholds: Thresholds) -> list[TermGroup]:
        """The highlights by term; first the terms that Results, legends and abstract speak of most."""
        rows = self.shown(thresholds)
        rows = rows[np.argsort(self.terms[rows], kind="stable")]
        rows = rows[first_rows(self.terms[rows], self._spans[rows])]
        if not len(rows):
            return []
        firsts = np.flatnonzero(first_rows(self.terms[rows]))
        in_evidence = np.isin(self._kinds[rows], [KINDS.index(kind) for kind in EVIDENCE_KINDS])
        evidence, accepted, rejected = (
            np.add.reduceat(mask.astype(int), firsts)
            for mask in (in_evidence, *(self.standings[rows] == of for of in (Standing.ACCEPTED, Standing.REJECTED)))
        )
        sizes = np.diff(firsts, append=len(rows))
        columns = np.array([firsts, sizes, accepted, rejected])[:, np.lexsort((rows[firsts], -sizes, -evidence))]
        return [
            TermGroup(self.mention(rows[first]).term_id, rows[first : first + size], yes, no)
            for first, size, yes, no in columns.T.tolist()
        ]

    def unreviewed_of(self, term_id: str, thresholds: Thresholds) -> list[Mention]:
        """The highlighted mentions of a term that have no decision; of two that overlap, the first."""
        rows = self.shown(thresholds)
        rows = rows[(self.terms[rows] == self._ontology.rows.get(term_id, -1)) & ~self._decided[rows]]
        mentions: list[Mention] = []
        for mention in map(self.mention, rows):
            if not mentions or mentions[-1].end <= mention.start:
                mentions.append(mention)
        return mentions


def _undecided_rows(found: Suggestions, decided: Array, length: int) -> Array:
    """A decision covers every suggestion of its term that it overlaps, so no rejected hit returns a word longer."""
    shift, decided_shift = found.terms.astype(np.int64) * length, decided[2] * length
    ranges = (found.starts + shift, found.ends + shift, decided[0] + decided_shift, decided[1] + decided_shift)
    kept = np.flatnonzero(~overlapping(*ranges))
    constants = (np.full(len(kept), value) for value in (Standing.UNREVIEWED, METHODS.index(found.method)))
    return np.array([found.starts[kept], found.ends[kept], found.terms[kept], *constants, kept], np.int64)


def _section_kinds(article: Article, offsets: Array) -> Array:
    other = (-1, -1, KINDS.index(SectionKind.OTHER))
    starts, ends, kinds = np.array([other, *((s.start, s.end, KINDS.index(s.kind)) for s in article.sections)]).T
    index = np.searchsorted(starts, offsets, side="right") - 1
    return np.where(offsets < ends[index], kinds[index], other[2])
