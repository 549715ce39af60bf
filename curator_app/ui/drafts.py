"""The life of a draft: opened in the form, kept while it is unfinished, and then saved or dropped."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox

from curator_app.domain.errors import CuratorError
from curator_app.storage.journal import NO_ARTICLE
from curator_app.ui.form import AnnotationForm
from curator_app.ui.session import Session
from curator_app.ui.widgets import message_box
from curator_app.workspace.drafting import Draft, keep_draft, kept_draft, save_draft

_KEEP_MILLISECONDS = 400


class Drafts(QObject):
    """``closed`` says whether the draft was saved."""

    opened = Signal()
    closed = Signal(bool)

    def __init__(self, session: Session, form: AnnotationForm) -> None:
        super().__init__(form)
        self._session, self.form = session, form
        self.is_open = False
        self._edited = False
        self._article = NO_ARTICLE  # The one that the draft is about.
        self._keeper = QTimer(self, singleShot=True, interval=_KEEP_MILLISECONDS)
        self._keeper.timeout.connect(self._keep)
        form.edited.connect(self._on_edited)
        form.save_asked.connect(self.save)
        form.cancel_asked.connect(lambda: self._unless_edited(self._close))
        session.leaving_article.connect(self._put_away)
        session.article_opened.connect(self._bring_back)

    def open(self, draft: Draft, *, detached: bool = False) -> None:
        """A ``detached`` draft has nothing to do with whichever article is open."""

        def start() -> None:
            self._show(draft, NO_ARTICLE if detached else self._open_article, edited=False)
            if not draft.annotation.term_id:
                self.form.choose_term()
            elif draft.annotation.product.symbol and not draft.annotation.product.id:
                self.form.choose_gene()

        self._unless_edited(start)

    def save(self) -> bool:
        """A line that breaks a rule is saved too, and held back from exports; one with no term or code is not."""
        form, review = self.form, self._session.review
        draft = form.draft
        for field, fault in (
            (form.term, "" if draft.annotation.term_id else "Choose a term first."),
            (form.evidence, "" if draft.annotation.evidence_code else "Choose the evidence code first."),
            (form.other_taxon, form.typing_fault),
        ):
            if fault:
                field.setFocus()
                self._session.said.emit(fault)
                return False
        save_draft(self._session.workspace, review if self.takes_quotes else None, draft)
        self._session.reload()
        blocking = [finding for finding in form.findings if finding.blocking]
        self._session.said.emit(
            f"Saved, but held back from exports: {blocking[0]}" if blocking else "Annotation saved."
        )
        self._close(saved=True)
        return True

    @property
    def takes_quotes(self) -> bool:
        """Whether the form is about the open article, so that offsets into that mean something to it."""
        return self.is_open and self._article != NO_ARTICLE

    @property
    def _open_article(self) -> int:
        return self._session.review.number if self._session.review else NO_ARTICLE

    def _show(self, draft: Draft, article: int, *, edited: bool) -> None:
        self.is_open, self._article, self._edited = True, article, edited
        self.form.begin(draft)
        self.opened.emit()
        (self.form.evidence if draft.annotation.product.id else self.form.gene).setFocus()

    def _close(self, *, saved: bool = False) -> None:
        self.is_open = self._edited = False
        self._keep()
        self.closed.emit(saved)

    def _unless_edited(self, then: Callable[[], object]) -> None:
        if not self._edited:
            then()
            return
        choices = QMessageBox.StandardButton
        box = message_box(self.form, "The form has changes that are not saved as an annotation.", problem=False)
        box.setStandardButtons(choices.Save | choices.Discard | choices.Cancel)
        box.button(choices.Discard).setText("&Discard")

        def answered(answer: int) -> None:
            if answer == choices.Discard:
                self._close()
                then()
            elif answer == choices.Save and self.save():
                then()

        box.finished.connect(answered)
        box.open()

    def _on_edited(self) -> None:
        self._edited = True
        self._keeper.start()

    def _keep(self) -> None:
        self._keeper.stop()
        with suppress(CuratorError):  # Saving it will say what is wrong.
            keep_draft(self._session.workspace.project, self._article, self.form.draft if self._edited else None)

    def _put_away(self) -> None:
        if self.is_open:
            self._keep()
            self.is_open = self._edited = False
            self.closed.emit(False)

    def _bring_back(self) -> None:
        for article in (self._open_article, NO_ARTICLE):
            if not self.is_open and (draft := kept_draft(self._session.workspace.project, article)):
                self._show(draft, article, edited=True)
