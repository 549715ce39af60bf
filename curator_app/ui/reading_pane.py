"""The middle of the window: the article with its header, filters, map and find bar; or a welcome, if there is none."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QStackedWidget, QWidget

from curator_app.domain.article import SectionKind
from curator_app.ui.article_view import ArticleView
from curator_app.ui.filter_bar import FilterBar
from curator_app.ui.find_bar import FindBar
from curator_app.ui.header import Header
from curator_app.ui.hit_strip import HitStrip
from curator_app.ui.navigation import hover_text
from curator_app.ui.session import Session
from curator_app.ui.widgets import REST_MILLISECONDS, column, deferred, label, panel, row

_REMEMBER_MILLISECONDS = 2000
_WELCOME = (
    "Drop articles here: PDF, XML, SGML, HTML or text.\nEverything you do is kept at once, and stays on this machine."
)


class ReadingPane(QStackedWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._references = False
        self.view = ArticleView(session.thresholds, partial(hover_text, session))
        self.header, self.filters, self.find_bar = Header(session), FilterBar(session), FindBar(self.view)
        self._strip = HitStrip(self.view, session.thresholds)
        words = label(_WELCOME, muted=True)
        words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.welcome_buttons = row(None)
        self.addWidget(panel(column(None, words, self.welcome_buttons, None, spacing=16)))
        above = column(self.header, self.filters, margin=4, spacing=0)
        self.addWidget(panel(column(above, row(self.view, self._strip, spacing=0), self.find_bar, spacing=0)))
        self.view.verticalScrollBar().valueChanged.connect(deferred(self, _REMEMBER_MILLISECONDS, self._remember_place))
        self.view.unfold_asked.connect(self.toggle_references)
        session.leaving_article.connect(self._remember_place)
        session.article_opened.connect(self._open)
        session.highlights_changed.connect(self._highlight)
        session.highlights_changed.connect(deferred(self, REST_MILLISECONDS, self._map))
        session.thresholds_changed.connect(self._repaint)

    def offer(self, buttons: list[QWidget]) -> None:
        """Ways to get a first article."""
        for each in buttons:
            self.welcome_buttons.addWidget(each)
        self.welcome_buttons.addStretch(1)

    def toggle_references(self) -> None:
        self.filters.set("sections", self._session.filters.sections ^ {SectionKind.REFERENCES})

    def typeset(self, place: int | None = None) -> None:
        """Set the article afresh; by default, at the same place."""
        session = self._session
        self._references = SectionKind.REFERENCES in session.filters.sections
        if session.review:
            place = self.view.place if place is None else place
            self.view.show_article(
                session.review.document.article, session.pictures, place, references=self._references
            )

    def _open(self) -> None:
        review = self._session.review
        self.view.show_nothing()
        self._strip.set_highlights(None)
        self.setCurrentIndex(review is not None)
        if review:
            self.typeset(int(self._session.workspace.project.setting(f"place {review.number}") or 0))

    def _remember_place(self) -> None:
        if review := self._session.review:
            self._session.remember(f"place {review.number}", self.view.place)

    def _highlight(self) -> None:
        if self._references != (SectionKind.REFERENCES in self._session.filters.sections):
            self.typeset()
        self.view.set_highlights(self._session.highlights)

    def _map(self) -> None:
        self._strip.set_highlights(self._session.highlights)

    def _repaint(self) -> None:
        self.view.viewport().update()
        self._strip.update()
