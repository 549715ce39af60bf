"""The rows of ``annotate``."""

from collections.abc import Sequence
from itertools import repeat
from typing import TYPE_CHECKING

import numpy as np

from curator_app.domain.article import Article
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.suggestion import Method
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS
from curator_app.recognition.suggestions import Recogniser, Suggestions
from curator_app.text.document import Document
from curator_app.workspace.batch.rows import MentionRow
from curator_app.workspace.engine import Engine

if TYPE_CHECKING:
    from curator_app.storage.project import Project

CURATOR = "curator"
"""In place of a method, for a mention that was accepted."""
_ASPECTS = [aspect.value for aspect in ASPECTS]


class MentionFinder:
    def __init__(self, engine: Engine, project: "Project | None", method: Method, threshold: float | None) -> None:
        self._ontology = engine.ontology
        self._recogniser: Recogniser = engine.figo if method == Method.FIGO else engine.ncgocr
        self._threshold = self._recogniser.threshold if threshold is None else threshold
        self._precedents = None
        if project:
            from curator_app.workspace.batch.precedents import Precedents
            from curator_app.workspace.teaching import Teaching

            self._precedents = Precedents(project)
            if method == Method.NCGOCR:
                teaching = Teaching(project, engine.ncgocr)
                teaching.catch_up()
                self._recogniser = teaching.learner

    def __call__(self, article: Article) -> list[MentionRow]:
        """In reading order."""
        found = self._recogniser.suggest(Document(article), self._threshold)
        if self._precedents and (decisions := self._precedents.of(article)[0]):
            return self._reviewed(article, found, decisions)
        methods = [found.method.value] * len(found)
        return self._rows(article, found.starts, found.ends, found.terms, found.confidences, methods)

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
        columns = (column[kept] for column in (marked.starts, marked.ends, marked.terms, marked.confidences))
        starts, ends, terms, confidences = columns
        return self._rows(article, starts, ends, terms, confidences, methods)

    def _rows(
        self, article: Article, starts: Array, ends: Array, terms: Array, confidences: Array, methods: list[str]
    ) -> list[MentionRow]:
        ontology, text, rows = self._ontology, article.text, terms.tolist()
        firsts, lasts = starts.tolist(), ends.tolist()
        columns = zip(
            repeat(article.label),
            firsts,
            lasts,
            map(ontology.ids.__getitem__, rows),
            map(ontology.names.__getitem__, rows),
            map(_ASPECTS.__getitem__, ontology.aspects[terms].tolist()),
            confidences.astype(float).round(4).tolist(),
            methods,
            _sections(article, starts),
            [text[start:end] for start, end in zip(firsts, lasts, strict=True)],
        )
        return list(map(MentionRow._make, columns))


def _sections(article: Article, offsets: Array) -> list[str]:
    edges = [0, *(edge for section in article.sections for edge in (section.start, section.end))]
    kinds = [article.kind_at(edge).value for edge in edges]
    return list(map(kinds.__getitem__, (np.searchsorted(edges, offsets, "right") - 1).tolist()))
