"""The three lists beside the article: proposals, terms and annotations. Each mirrors the session's selection."""

from enum import StrEnum

from PySide6.QtCore import Signal

from curator_app.domain.decision import Verdict
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Line, Session
from curator_app.ui.theme import colours
from curator_app.ui.widgets import REST_MILLISECONDS, button, combo, counted, deferred
from curator_app.workspace import drafting
from curator_app.workspace.exporting import project_annotations
from curator_app.workspace.highlights import Standing, TermGroup
from curator_app.workspace.review import VERDICT_WORDS

_FIRST_PROPOSALS = 10  # Shown however unsure, since the recommended ones alone miss too much.


class ProposalList(RowList[Proposal]):
    def __init__(self, session: Session) -> None:
        super().__init__("Proposals", self._describe, 2)
        self._session = session
        self._all = False
        self.more = button("", self._toggle)
        self.more.setFlat(True)
        self.chosen.connect(lambda: session.select(self.current))
        for signal in (session.proposals_changed, session.highlights_changed):
            signal.connect(self._refresh)
        session.selection_changed.connect(self._follow)

    def _toggle(self) -> None:
        self._all = not self._all
        self._refresh()

    def _refresh(self) -> None:
        session, filters = self._session, self._session.filters
        proposals = [
            one
            for one in (session.review.proposals if session.review else ())
            if session.ontology.aspect(one.term_id) in filters.aspects and filters.gene in ("", one.gene.key)
        ]
        likely = [
            one for rank, one in enumerate(proposals) if rank < _FIRST_PROPOSALS or one.recommended or self.verdict(one)
        ]
        self.empty = "Looking for annotations…" if session.proposing else "Nothing is proposed." * bool(session.review)
        self.set_items(proposals if self._all else likely)
        self.more.setText("Show the likelier only" if self._all else f"Show {len(proposals) - len(likely)} less likely")
        self.more.setVisible(len(likely) < len(proposals))
        self._follow()

    def _follow(self) -> None:
        self.go_to_first(lambda proposal: proposal is self._session.selection)

    def verdict(self, proposal: Proposal) -> Verdict | None:
        decision = self._session.review.decision_on(proposal) if self._session.review else None
        return decision.verdict if decision else None

    def _describe(self, proposal: Proposal) -> Row:
        ontology, verdict = self._session.ontology, self.verdict(proposal)
        accepted = verdict is Verdict.ACCEPT
        guess = f"{proposal.evidence_code}  {proposal.confidence:.2f}"
        return Row(
            f"{proposal.gene.symbol}{'' if proposal.gene.product else '?'}  ·  {ontology.name(proposal.term_id)}",
            (proposal.quotes[0].text,),
            f"{'✓' if accepted else '✕'} {VERDICT_WORDS[verdict].removeprefix('rejected as ')}" if verdict else guess,
            colours().good if accepted else "",
            ontology.aspect(proposal.term_id),
            dimmed=verdict is not None,
        )


class TermList(RowList[TermGroup]):
    def __init__(self, session: Session) -> None:
        super().__init__("Terms", self._describe, 2, "No term is highlighted. Lower a slider, or widen the filters.")
        self._session = session
        self._highlights = session.highlights
        self.chosen.connect(self._select_first)
        self._later = deferred(self, REST_MILLISECONDS, self._refresh)
        session.highlights_changed.connect(self._refresh_soon)
        session.thresholds_changed.connect(self._later)
        session.article_opened.connect(lambda: self.set_items(()))
        session.selection_changed.connect(self._follow)

    def _refresh_soon(self) -> None:
        """After a decision the counts can wait, so that the next highlight is shown first."""
        (self._later if self.items else self._refresh)()

    def _refresh(self) -> None:
        self._highlights = highlights = self._session.highlights
        self.set_items(highlights.groups(self._session.thresholds) if highlights else ())
        self._follow()

    def _follow(self) -> None:
        selection = self._session.selection
        term_id = selection.term_id if isinstance(selection, Mention) else None
        self.go_to_first(lambda group: group.term_id == term_id)

    def _select_first(self) -> None:
        if self._highlights and (group := self.current):
            unreviewed = group.rows[self._highlights.standings[group.rows] == Standing.UNREVIEWED]
            self._session.select(self._highlights.mention([*unreviewed, *group.rows][0]))

    def _describe(self, group: TermGroup) -> Row:
        review, highlights = self._session.review, self._highlights
        assert highlights
        wordings = dict.fromkeys(review.passage(highlights.mention(row)) for row in group.rows[:30]) if review else {}
        left = len(group.rows) - group.accepted - group.rejected
        counts = ((group.accepted, "✓ {}"), (group.rejected, "✕ {}"), (left, "{} to review"))
        return Row(
            self._session.ontology.name(group.term_id),
            (" · ".join(wordings),),
            "   ".join(words.format(number) for number, words in counts if number),
            aspect=self._session.ontology.aspect(self._session.ontology.ids[highlights.terms[group.rows[0]]]),
            dimmed=not left,
        )


class Scope(StrEnum):
    PAPER = "Made from this paper"
    PROJECT = "All in the project"
    KNOWN = "Already known from this paper"


class AnnotationList(RowList[Line]):
    counted = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__("Annotations", self._describe, 2)
        self._session = session
        self.scope = combo("Which annotations to list", Scope)
        self.scope.currentIndexChanged.connect(self._refresh)
        self.chosen.connect(lambda: session.select(self.current))
        session.work_changed.connect(self._refresh)
        session.selection_changed.connect(self._follow)

    def _refresh(self) -> None:
        session, scope = self._session, Scope(self.scope.currentText())
        workspace, review = session.workspace, session.review
        session.analysis.cancel("annotations")
        self.empty = "None. Press Enter on a proposal or a highlight, or N for an empty form."
        if scope is Scope.PROJECT or not workspace.project.queue():
            session.analysis.run(
                lambda _: [Line(*pair) for pair in project_annotations(workspace).items()],
                self._show,
                replacing="annotations",
            )
        elif review is None:
            self._show([])
        elif scope is Scope.KNOWN:
            self.empty = "None in the files loaded. File > Load known annotations adds a GAF."
            self._show(
                [Line(None, one) for one in drafting.known_from(workspace, workspace.entry(review.number).reference)]
            )
        else:
            self._show([Line((review.number, key), one) for key, one in review.annotations.items()])

    def _show(self, lines: list[Line]) -> None:
        self.set_items(lines)
        self.counted.emit(len(lines))
        selection = self._session.selection
        if isinstance(selection, Line) and selection.key:
            now = next((line for line in lines if line.key == selection.key), None)
            if now != selection:
                self._session.select(now)
        self._follow()

    def _follow(self) -> None:
        selection = self._session.selection
        if not isinstance(selection, Line):
            self.go_to(None)
        elif self.current != selection:
            self.go_to_first(lambda line: line == selection)

    def _describe(self, line: Line) -> Row:
        session, annotation = self._session, line.annotation
        ontology = session.ontology
        faults = (
            sum(one.blocking for one in drafting.findings(session.workspace, annotation, peers=False))
            if line.key
            else 0
        )
        primary = ontology.primary(annotation.term_id)
        support = (annotation.relation, annotation.evidence_code, annotation.with_from, *annotation.references)
        return Row(
            f"{annotation.product.symbol or '?'}  ·  {'NOT ' * annotation.negated}{ontology.name(annotation.term_id)}",
            (" · ".join(filter(None, support)),),
            f"✕ {counted(faults, 'problem')}" if faults else "✓" if line.key else annotation.assigned_by,
            colours().error if faults else colours().good if line.key else "",
            ontology.aspect(primary) if primary else None,
        )
