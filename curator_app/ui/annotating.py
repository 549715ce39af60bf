"""What the annotation keys do: opening the form on a new, edited or copied line, and leaving it again."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication

from curator_app.annotations.editing import reciprocal, tidy
from curator_app.annotations.identifiers import split_ids
from curator_app.annotations.writing import gaf_row
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.storage.journal import NO_ARTICLE
from curator_app.ui.article_view import ArticleView
from curator_app.ui.drafts import Drafts
from curator_app.ui.gene_search import GeneDialog, ProductDialog
from curator_app.ui.navigation import Navigation
from curator_app.ui.review_panel import ReviewPanel, Tab
from curator_app.ui.session import Line, Session
from curator_app.workspace import drafting
from curator_app.workspace.drafting import Draft
from curator_app.workspace.workspace import AnnotationKey


class Annotating(QObject):
    def __init__(self, session: Session, view: ArticleView, panel: ReviewPanel, navigation: Navigation) -> None:
        super().__init__(view)
        self._session, self._view, self._panel, self._navigation = session, view, panel, navigation
        self.drafts = Drafts(session, panel.form)
        self._before_form = (Tab.PROPOSALS, False)
        self.drafts.opened.connect(self._turn_to_form)
        self.drafts.closed.connect(self._leave_form)
        panel.form.quote_chosen.connect(navigation.show_quote)

    def open_line(self, line: Line, annotation: Annotation) -> None:
        """Edit a line, starting from this version of it. A known line is somebody else's, so it is copied instead."""
        if line.key:
            self.edit(Draft(annotation, line.key, line.annotation))
        else:
            self._open_copy(line, annotation)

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
            self._navigation.step(1, unreviewed=True)
