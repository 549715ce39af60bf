"""Moving the selection, and keeping the article's view on it."""

import numpy as np
from PySide6.QtCore import QObject

from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.files.tables import Array
from curator_app.ui import explanations
from curator_app.ui.article_view import ArticleView, Range
from curator_app.ui.review_panel import RANKED_TERMS, ReviewPanel, Tab
from curator_app.ui.session import Line, Session
from curator_app.workspace.highlights import Highlights, Standing


class Navigation(QObject):
    def __init__(self, session: Session, view: ArticleView, panel: ReviewPanel) -> None:
        super().__init__(view)
        self._session, self._view, self._panel = session, view, panel
        view.clicked_at.connect(self._select_at)
        session.selection_changed.connect(self._show_selection)
        session.article_opened.connect(self._show_selection)

    def step(self, by: int, *, unreviewed: bool = False) -> None:
        """Move within the list that is open. Highlights go in reading order, or term by term from the Terms list."""
        panel = self._panel
        if panel.tab is Tab.ANNOTATIONS and panel.annotations.items:
            panel.annotations.step(by)
        elif panel.tab is not Tab.PROPOSALS or not panel.proposals.items:
            self._step_highlight(by, unreviewed)
        elif not unreviewed:
            panel.proposals.step(by)
        else:
            items, after = panel.proposals.items, panel.proposals.currentIndex().row() + 1
            others = (one for one in (*items[after:], *items[:after]) if not panel.proposals.verdict(one))
            if proposal := next(others, None):
                self._session.select(proposal)
            else:
                self._session.said.emit("Every proposal in the list is reviewed.")

    def other_term(self, term_id: str = "") -> None:
        """Select a given term of the selected span, or else its next."""
        selection, highlights = self._session.selection, self._session.highlights
        if isinstance(selection, Mention) and highlights:
            ranked = highlights.ranked(selection.start, selection.end, RANKED_TERMS)
            ids = list(dict.fromkeys([*(hit.mention.term_id for hit in ranked), selection.term_id]))
            following = ids[(ids.index(selection.term_id) + 1) % len(ids)]
            self._session.select(Mention(selection.start, selection.end, term_id or following))

    def show_quote(self, start: int, end: int) -> None:
        self._view.mark((), [(start, end)])
        self._view.reveal(start, end)

    def _step_highlight(self, by: int, unreviewed: bool) -> None:
        highlights, selection = self._session.highlights, self._session.selection
        if highlights is None:
            return
        rows, first = self._route(highlights, by)
        rows = np.roll(rows[::by], -first)
        if unreviewed:
            rows = rows[highlights.standings[rows] == Standing.UNREVIEWED]
        if len(rows):
            self._session.select(highlights.mention(rows[0]))
        elif selection is None or unreviewed:
            self._session.said.emit(
                "No highlight is left to review. Lower a slider, or widen the filters, to see more."
            )

    def _route(self, highlights: Highlights, by: int) -> tuple[Array, int]:
        """The rows to go through, and how many of them lie behind the reader when going in this direction."""
        session, terms = self._session, self._panel.terms
        selection = session.selection
        here = (selection.start, selection.end) if isinstance(selection, Mention) else (self._view.caret, 0)
        groups, current, behind = [highlights.stops(session.thresholds)], 0, 0
        if terms.hasFocus() and (by_term := {one.term_id: one.rows for one in highlights.groups(session.thresholds)}):
            groups = list(by_term.values())
            if not isinstance(selection, Mention) or selection.term_id not in by_term:
                return np.concatenate(groups), 0
            current = list(by_term).index(selection.term_id)
            behind = sum(map(len, groups[:current] if by > 0 else groups[current + 1 :]))
        starts, ends = highlights.starts[groups[current]], highlights.ends[groups[current]]
        ahead = np.where(starts == here[0], ends - here[1], starts - here[0]) * by > 0
        return np.concatenate(groups), behind + int((~ahead).sum())

    def _select_at(self, offset: int) -> None:
        highlights = self._session.highlights
        if highlights and (row := highlights.row_at(offset, self._session.thresholds)) is not None:
            self._session.select(highlights.mention(row))

    def _show_selection(self) -> None:
        selection, review = self._session.selection, self._session.review
        marked: list[Range] = []
        washed: list[Range] = []
        if isinstance(selection, Mention):
            marked = [(selection.start, selection.end)]
        elif isinstance(selection, Proposal):
            washed = [(quote.start, quote.end) for quote in selection.quotes]
            marked = [span for span in selection.gene.spans if any(start <= span[0] < end for start, end in washed)]
        elif isinstance(selection, Line) and review and selection.key and selection.key[0] == review.number:
            washed = [(quote.start, quote.end) for quote in selection.annotation.quotes]
        self._view.mark(marked, washed)
        if washed or marked:
            self._view.reveal(*(washed or marked)[0])


def hover_text(session: Session, offset: int) -> str:
    """The term under the pointer, and why it was suggested."""
    highlights, review = session.highlights, session.review
    if not highlights or not review or (row := highlights.row_at(offset, session.thresholds)) is None:
        return ""
    hit = highlights.hit(row)
    return explanations.term_heading(session.ontology, hit.mention.term_id) + explanations.hit_reason(hit, review.text)
