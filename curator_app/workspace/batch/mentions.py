"""The rows of ``annotate``."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

import numpy as np

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.suggestion import Method
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS
from curator_app.recognition.suggestions import Recogniser, Suggestions
from curator_app.text.document import Document
from curator_app.text.stack import Stack, can_stack
from curator_app.workspace.batch.rows import MentionRow
from curator_app.workspace.engine import Engine

if TYPE_CHECKING:
    from curator_app.storage.project import Project

CURATOR = "curator"
"""In place of a method, for a mention that was accepted."""
_ASPECTS = [aspect.value for aspect in ASPECTS]
_NO_SECTION = SectionKind.OTHER.value
_Columns = tuple[Array, Array, Array, Array]


class MentionFinder:
    def __init__(self, engine: Engine, project: "Project | None", method: Method, threshold: float | None) -> None:
        self._ontology = engine.ontology
        self._recogniser: Recogniser = engine.figo if method == Method.FIGO else engine.ncgocr
        self._threshold = self._recogniser.threshold if threshold is None else threshold
        self._precedents = None
        # Only the frozen default recognisers keep the articles of a stack apart.
        self._stacks = not project and not engine.as_published
        if method == Method.NCGOCR:
            from curator_app.recognition.ncgocr.default import DefaultNcgocr

            self._stacks &= isinstance(self._recogniser, DefaultNcgocr)
        if project:
            from curator_app.workspace.batch.precedents import Precedents
            from curator_app.workspace.teaching import Teaching

            self._precedents = Precedents(project)
            if method == Method.NCGOCR:
                teaching = Teaching(project, engine.ncgocr)
                teaching.catch_up()
                self._recogniser = teaching.learner

    def __call__(self, articles: Sequence[Article]) -> list[list[MentionRow]]:
        """In reading order."""
        rows: list[list[MentionRow]] = []
        for short, run in groupby(articles, lambda one: self._stacks and len(articles) > 1 and can_stack(one)):
            alike = list(run)
            rows += self._stacked(alike) if short else map(self._alone, alike)
        return rows

    def _stacked(self, articles: Sequence[Article]) -> list[list[MentionRow]]:
        stack = Stack(articles)
        return self._suggested(articles, stack.offsets, stack.article, self._recogniser.suggest(stack, self._threshold))

    def _alone(self, article: Article) -> list[MentionRow]:
        found = self._recogniser.suggest(Document(article), self._threshold)
        if self._precedents and (decisions := self._precedents.of(article)[0]):
            return self._reviewed(article, found, decisions)
        return self._suggested([article], [0], article, found)[0]

    def _suggested(
        self, articles: Sequence[Article], offsets: list[int], whole: Article, found: Suggestions
    ) -> list[list[MentionRow]]:
        columns = found.starts, found.ends, found.terms, found.confidences
        return self._rows(articles, offsets, whole, columns, [found.method.value] * len(found))

    def _reviewed(self, article: Article, found: Suggestions, decisions: Sequence[Decision]) -> list[MentionRow]:
        """As in the window, a verdict covers every suggestion of its term that it overlaps."""
        from curator_app.workspace.highlights import BY_CURATOR, Filters, Highlights, Standing

        ontology = self._ontology
        # A mention that is no evidence, or is about another gene, is still a mention.
        verdicts = [
            one
            for one in decisions
            if one.verdict in (Verdict.ACCEPT, Verdict.WRONG_TERM)
            and (ontology.current(one.mention.term_id) or one.mention.term_id in ontology)
        ]
        marked = Highlights(ontology, article, [found], verdicts, Filters())
        kept = marked.standings != Standing.REJECTED
        methods = np.where(marked.methods[kept] == BY_CURATOR, CURATOR, found.method.value).tolist()
        columns = marked.starts[kept], marked.ends[kept], marked.terms[kept], marked.confidences[kept]
        return self._rows([article], [0], article, columns, methods)[0]

    def _rows(
        self, articles: Sequence[Article], offsets: list[int], whole: Article, found: _Columns, methods: list[str]
    ) -> list[list[MentionRow]]:
        """Each of the articles is at its offset in the ``whole``."""
        starts, ends, terms, confidences = found
        bounds = [*starts.searchsorted(offsets).tolist(), len(starts)]
        owners = np.repeat(np.arange(len(articles)), np.diff(bounds))
        ontology, text, rows, shifts = self._ontology, whole.text, terms.tolist(), np.take(offsets, owners)
        columns = zip(
            map([article.label for article in articles].__getitem__, owners.tolist()),
            (starts - shifts).tolist(),
            (ends - shifts).tolist(),
            map(ontology.ids.__getitem__, rows),
            map(ontology.names.__getitem__, rows),
            map(_ASPECTS.__getitem__, ontology.aspects[terms].tolist()),
            confidences.astype(float).round(4).tolist(),
            methods,
            _sections(whole, starts),
            [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)],
            strict=True,
        )
        table = list(map(MentionRow._make, columns))
        return [table[first:stop] for first, stop in pairwise(bounds)]


def _sections(article: Article, offsets: Array) -> list[str]:
    edges = [edge for section in article.sections for edge in (section.start, section.end)]
    kinds = [_NO_SECTION, *(kind for section in article.sections for kind in (section.kind.value, _NO_SECTION))]
    return list(map(kinds.__getitem__, np.searchsorted(edges, offsets, "right").tolist()))
