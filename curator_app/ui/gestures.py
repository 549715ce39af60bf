"""What the reviewing keys and buttons do to whatever is selected."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from curator_app.annotations.editing import reciprocal, tidy
from curator_app.annotations.identifiers import split_ids
from curator_app.annotations.writing import gaf_row
from curator_app.domain.annotation import Annotation
from curator_app.domain.decision import Verdict
from curator_app.domain.gene import GeneProduct
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.storage.journal import NO_ARTICLE
from curator_app.ui import explanations
from curator_app.ui.article_view import ArticleView
from curator_app.ui.drafts import Drafts
from curator_app.ui.gene_search import GeneDialog, ProductDialog
from curator_app.ui.navigation import Navigation
from curator_app.ui.paper_genes import ask_meaning
from curator_app.ui.review_panel import RANKED_TERMS, ReviewPanel, Tab
from curator_app.ui.session import Line, Session
from curator_app.ui.term_search import Direction, TermDialog
from curator_app.ui.widgets import counted
from curator_app.workspace import drafting
from curator_app.workspace.drafting import Draft
from curator_app.workspace.review import VERDICT_WORDS
from curator_app.workspace.workspace import AnnotationKey

_NOTHING_SELECTED = "Nothing is selected: press J for the next item, or click a highlight."


class Gestures(QObject):
    def __init__(self, session: Session, view: ArticleView, panel: ReviewPanel) -> None:
        super().__init__(view)
        self._session, self._view, self._panel = session, view, panel
        self.navigation = Navigation(session, view, panel)
        self.drafts = Drafts(session, panel.form)
        self._adjusted: tuple[Mention, Mention] | None = None
        self._before_form = (Tab.PROPOSALS, False)
        self.drafts.opened.connect(self._turn_to_form)
        self.drafts.closed.connect(self._leave_form)
        panel.details.followed.connect(self._follow_link)
        panel.form.quote_chosen.connect(self._show_quote)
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
        self.navigation.step(1, unreviewed=True)

    def decide_all(self, verdict: Verdict) -> None:
        """For every highlight of the selected term that is in view of the sliders and filters, and has no decision."""
        session, selection = self._session, self._session.selection
        if session.highlights and isinstance(selection, Mention):
            if mentions := session.highlights.unreviewed_of(selection.term_id, session.thresholds):
                self._decide(mentions, verdict)
            self.navigation.step(1, unreviewed=True)
        else:
            session.said.emit("Select a highlight first.")

    def _decide(self, mentions: list[Mention], verdict: Verdict, instead_of: Mention | None = None) -> None:
        session = self._session
        assert session.review
        if self._adjusted and self._adjusted[1] == mentions[0]:
            instead_of = self._adjusted[0]
        session.review.decide(mentions, verdict, instead_of=instead_of)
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
            self.edit(Draft.editing(selection.key, selection.annotation))
        elif review and isinstance(selection, Proposal):
            self.drafts.open(drafting.proposal_draft(review, selection))
        elif review and session.highlights and isinstance(selection, Mention):
            ranked = session.highlights.ranked(selection.start, selection.end, RANKED_TERMS)
            hit = next((hit for hit in ranked if hit.mention == selection), None)
            if not hit or hit.verdict is not Verdict.ACCEPT:
                self._decide([selection], Verdict.ACCEPT)
            self.drafts.open(drafting.mention_draft(review, selection, hit.confidence if hit and hit.method else None))
        else:
            session.said.emit(_NOTHING_SELECTED)

    def edit(self, draft: Draft, beside: AnnotationKey | None = None) -> None:
        """In the article of the annotation that it replaces, or of the one ``beside`` it."""
        key = draft.key or beside
        if key and key[0] != NO_ARTICLE:
            self._session.open_article(key[0], lambda: self.drafts.open(draft))
        else:
            self.drafts.open(draft, detached=True)

    def new_annotation(self) -> None:
        review, words = self._session.review, self._view.selection
        annotation = drafting.blank_draft(review).annotation if review else drafting.BLANK
        self.drafts.open(Draft(replace(annotation, quotes=(review.sentence(*words),) if review and words else ())))

    def undo(self, by: int) -> None:
        """Back or forward by one step: within the form while that is shown, and otherwise in the project."""
        if self._panel.tab is Tab.FORM:
            self._panel.form.step(by)
        else:
            (self._session.undo if by < 0 else self._session.redo)()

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
            first = self._adjusted[0] if self._adjusted and self._adjusted[1] == selection else selection
            self._adjusted = (first, review.adjusted(selection, start_by, end_by))
            self._session.select(self._adjusted[1])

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
            adjusted = self._adjusted and self._adjusted[1] == selection
            first = self._adjusted[0] if self._adjusted and adjusted else selection
            old = review.decision_on(first) if review else None
            self._add(replace(selection, term_id=term_id), first if old and old.verdict is Verdict.ACCEPT else None)
        elif isinstance(selection, Line):
            self.edit(
                Draft(
                    drafting.with_term(session.workspace, selection.annotation, term_id),
                    selection.key,
                    selection.annotation,
                )
            )
        elif review and selection:
            draft = drafting.proposal_draft(review, selection)
            self.drafts.open(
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

    def quote(self) -> None:
        """Add the selected text, or else the sentence at the cursor, to the form or to the annotation last made."""
        review, caret = self._session.review, self._view.caret
        if review is None:
            return
        quote = review.quote(*self._view.selection) if self._view.selection else review.sentence(caret, caret + 1)
        if not self.drafts.is_open and (line := self._line()) and line.key and line.key[0] == review.number:
            self.drafts.open(Draft.editing(line.key, line.annotation))
        if self.drafts.takes_quotes:
            self._panel.form.add_quote(quote)
            self._session.said.emit("Quote added to the form.")
        else:
            self._session.said.emit("A quote needs an annotation of this paper: open its form first.")

    def copy_to_gene(self) -> None:
        if line := self._line():
            self._ask_gene(lambda product: self._open_copy(line, replace(line.annotation, product=product)))

    def reciprocal(self) -> None:
        session, line = self._session, self._line()
        if line is None:
            return
        partners = split_ids(line.annotation.with_from)
        if not partners or line.annotation.evidence_code not in ("IPI", "IGI", "HGI"):
            session.said.emit("Only an interaction (IPI, IGI or HGI) with a partner in With/From has a reciprocal.")
            return

        def start(partner: GeneProduct) -> None:
            self._open_copy(line, reciprocal(line.annotation, partner))

        table = session.gene_table or session.workspace.engine.genes
        products = [product for partner in partners if (product := table.get(partner))]
        if len(partners) > 1 and products:
            self._ask_gene(start).offer(products)
        elif products:
            start(products[0])
        else:
            ProductDialog(self._view, start, partners[0]).open()

    def copy_row(self) -> None:
        session = self._session
        if self._panel.tab is Tab.FORM:
            annotation = drafting.as_if_saved(session.workspace, self._panel.form.draft.annotation)
        elif line := self._line():
            annotation = tidy(session.workspace.signed(line.annotation))
        else:
            return
        QGuiApplication.clipboard().setText(gaf_row(annotation, session.ontology))
        session.said.emit("Copied as a GAF row.")

    def _ask_gene(self, then: Callable[[GeneProduct], object]) -> GeneDialog:
        dialog = GeneDialog(self._view, self._session, then)
        dialog.open()
        return dialog

    def _open_copy(self, line: Line, copy: Annotation) -> None:
        """A copy belongs with its original's article."""
        self.edit(Draft(replace(copy, assigned_by="", properties=())), line.key)

    def _line(self) -> Line | None:
        """The selected annotation, or else the one last made from this paper."""
        review, selection = self._session.review, self._session.selection
        if isinstance(selection, Line):
            return selection
        if review and review.annotations:
            key = next(reversed(review.annotations))
            return Line((review.number, key), review.annotations[key])
        self._session.said.emit("There is no annotation yet: press Enter on a proposal or a highlight.")
        return None

    def _follow_link(self, kind: str, target: str) -> None:
        if kind == explanations.TERM_LINK:
            self.choose_term(at=target)
        elif kind == explanations.HIT_LINK:
            self.navigation.other_term(target)
        elif kind == explanations.QUOTE_LINK:
            start, end = map(int, target.split("-"))
            selection = self._session.selection
            if isinstance(selection, Line) and selection.key and selection.key[0]:
                self._session.open_article(selection.key[0], lambda: self._show_quote(start, end))
            else:
                self._view.reveal(start, end)

    def _show_quote(self, start: int, end: int) -> None:
        self._view.mark((), [(start, end)])
        self._view.reveal(start, end)

    def _turn_to_form(self) -> None:
        panel = self._panel
        if panel.tab is not Tab.FORM:
            self._before_form = (panel.tab, self._view.hasFocus())
        panel.tabs.setTabVisible(Tab.FORM, True)
        panel.turn_to(Tab.FORM)

    def _leave_form(self, saved: bool) -> None:
        tab, reading = self._before_form
        self._panel.turn_to(tab)
        self._panel.tabs.setTabVisible(Tab.FORM, False)
        if reading:
            self._view.setFocus()
        if saved and self._panel.form.draft.accepting:
            self.navigation.step(1, unreviewed=True)
