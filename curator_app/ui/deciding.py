"""What the reviewing keys do to whatever is selected: verdicts, spans and terms."""

from dataclasses import replace

from PySide6.QtCore import QObject

from curator_app.domain.decision import Verdict
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.ui import explanations
from curator_app.ui.annotating import Annotating
from curator_app.ui.article_view import ArticleView
from curator_app.ui.navigation import Navigation
from curator_app.ui.paper_genes import ask_meaning
from curator_app.ui.review_panel import RANKED_TERMS, ReviewPanel
from curator_app.ui.session import Line, Session
from curator_app.ui.term_search import Direction, TermDialog
from curator_app.ui.widgets import counted
from curator_app.workspace import drafting
from curator_app.workspace.review import VERDICT_WORDS

_NOTHING_SELECTED = "Nothing is selected: press J for the next item, or click a highlight."


class Deciding(QObject):
    def __init__(
        self, session: Session, view: ArticleView, panel: ReviewPanel, navigation: Navigation, annotating: Annotating
    ) -> None:
        super().__init__(view)
        self._session, self._view, self._navigation, self._annotating = session, view, navigation, annotating
        self._drafts = annotating.drafts
        self._adjusted: tuple[Mention, Mention] | None = None
        """The mention whose span is being adjusted, as it was and as it is."""
        panel.details.followed.connect(self._follow_link)
        for listed in (panel.proposals, panel.annotations):
            listed.doubleClicked.connect(self.annotate)

    def decide(self, verdict: Verdict) -> None:
        """Then move on. Accepting a proposal opens its form, and is recorded when that is saved."""
        if self._out_of_sight():
            return
        session, review, selection = self._session, self._session.review, self._session.selection
        if review and isinstance(selection, Mention):
            self._decide([selection], verdict)
        elif review and isinstance(selection, Proposal):
            if verdict is Verdict.ACCEPT:
                self.annotate()
                return
            review.decide_proposal(selection, verdict)
            session.changed(propose=True)
            session.said.emit(f"Proposal {VERDICT_WORDS[verdict]}.")
        else:
            session.said.emit(_NOTHING_SELECTED)
            return
        self._navigation.step(1, unreviewed=True)

    def decide_all(self, verdict: Verdict) -> None:
        """For every highlight of the selected term that is in view of the sliders and filters, and has no decision."""
        session, selection = self._session, self._session.selection
        if session.highlights and isinstance(selection, Mention):
            if mentions := session.highlights.unreviewed_of(selection.term_id, session.thresholds):
                self._decide(mentions, verdict)
            self._navigation.step(1, unreviewed=True)
        else:
            session.said.emit("Select a highlight first.")

    def _decide(self, mentions: list[Mention], verdict: Verdict, instead_of: Mention | None = None) -> None:
        session = self._session
        assert session.review
        session.review.decide(mentions, verdict, instead_of=instead_of or self._unadjusted(mentions[0]))
        self._adjusted = None
        session.changed(rescore=True, propose=verdict in (Verdict.NOT_EVIDENCE, Verdict.WRONG_GENE))
        name = session.ontology.name(mentions[0].term_id)
        session.said.emit(f"{name}: {counted(len(mentions), 'mention')} {VERDICT_WORDS[verdict]}.")

    def annotate(self) -> None:
        if self._view.hasFocus() and self._view.at_fold:
            self._view.unfold_asked.emit()
            return
        if self._out_of_sight():
            return
        session, review, selection = self._session, self._session.review, self._session.selection
        if isinstance(selection, Line):
            self._annotating.open_line(selection, selection.annotation)
        elif review and isinstance(selection, Proposal):
            self._drafts.open(drafting.proposal_draft(review, selection))
        elif review and session.highlights and isinstance(selection, Mention):
            ranked = session.highlights.ranked(selection.start, selection.end, RANKED_TERMS)
            hit = next((hit for hit in ranked if hit.mention == selection), None)
            if not hit or hit.verdict is not Verdict.ACCEPT:
                self._decide([selection], Verdict.ACCEPT)
            self._drafts.open(drafting.mention_draft(review, selection, hit.confidence if hit and hit.method else None))
        else:
            session.said.emit(_NOTHING_SELECTED)

    def _out_of_sight(self) -> bool:
        """A highlight that has been scrolled away is brought back by the first key, and decided only by the next."""
        selection = self._session.selection
        if not isinstance(selection, Mention) or self._view.shows(selection.start):
            return False
        self._view.reveal(selection.start, selection.end)
        self._session.said.emit("This is the selected highlight. Press the key again to decide it.")
        return self._view.shows(selection.start)

    def clear(self) -> None:
        """Withdraw the selected decision, or delete the selected annotation."""
        session, review, selection = self._session, self._session.review, self._session.selection
        if isinstance(selection, Line) and selection.key:
            session.workspace.delete_annotation(selection.key, selection.annotation)
            session.said.emit("Annotation deleted. Undo brings it back.")
        elif review and selection and not isinstance(selection, Line) and (decision := review.decision_on(selection)):
            review.withdraw(decision)
        session.reload()

    def adjust(self, start_by: int, end_by: int) -> None:
        review, selection = self._session.review, self._session.selection
        if review and isinstance(selection, Mention):
            self._adjusted = (self._unadjusted(selection), review.adjusted(selection, start_by, end_by))
            self._session.select(self._adjusted[1])

    def _unadjusted(self, mention: Mention) -> Mention:
        return self._adjusted[0] if self._adjusted and self._adjusted[1] == mention else mention

    def choose_term(self, direction: Direction | None = None, at: str = "") -> None:
        """Give the selected text a term, or the selected item another one."""
        session, review, selection = self._session, self._session.review, self._session.selection
        words = None if direction or at else self._view.selection
        if review and words:
            query = review.quote(*words).text[:80]
            TermDialog(
                self._view, session.workspace.engine, lambda term_id: self._add(Mention(*words, term_id)), query
            ).open()
            return
        if selection is None:
            session.said.emit("Select some text, a highlight or a proposal first.")
            return
        dialog = TermDialog(self._view, session.workspace.engine, self._swap_term)
        dialog.show_term(at or (selection.annotation.term_id if isinstance(selection, Line) else selection.term_id))
        if direction:
            dialog.walk(direction)
        dialog.open()

    def _add(self, mention: Mention, instead_of: Mention | None = None) -> None:
        self._decide([mention], Verdict.ACCEPT, instead_of)
        self._session.select(mention)

    def _swap_term(self, term_id: str) -> None:
        session, review, selection = self._session, self._session.review, self._session.selection
        if isinstance(selection, Mention):
            first = self._unadjusted(selection)
            old = review.decision_on(first) if review else None
            self._add(replace(selection, term_id=term_id), first if old and old.verdict is Verdict.ACCEPT else None)
        elif isinstance(selection, Line):
            self._annotating.open_line(selection, drafting.with_term(session.workspace, selection.annotation, term_id))
        elif review and selection:
            draft = drafting.proposal_draft(review, selection)
            self._drafts.open(
                replace(draft, annotation=drafting.with_term(session.workspace, draft.annotation, term_id))
            )

    def teach_gene(self) -> None:
        review, selection = self._session.review, self._session.selection
        if review and self._view.selection:
            ask_meaning(self._view, self._session, review.quote(*self._view.selection).text)
        elif isinstance(selection, Proposal):
            ask_meaning(self._view, self._session, selection.gene.symbol)
        else:
            self._session.said.emit("Select the gene's name in the text first.")

    def _follow_link(self, kind: str, target: str) -> None:
        if kind == explanations.TERM_LINK:
            self.choose_term(at=target)
        elif kind == explanations.HIT_LINK:
            self._navigation.other_term(target)
        elif kind == explanations.QUOTE_LINK:
            start, end = map(int, target.split("-"))
            selection = self._session.selection
            if isinstance(selection, Line) and selection.key and selection.key[0]:
                self._session.open_article(selection.key[0], lambda: self._navigation.show_quote(start, end))
            else:
                self._view.reveal(start, end)
