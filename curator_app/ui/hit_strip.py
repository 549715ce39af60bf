"""The strip beside the scroll bar that maps the highlights, in a lane for each aspect."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS
from curator_app.ui.article_view import ArticleView
from curator_app.ui.theme import colours
from curator_app.ui.widgets import deferred
from curator_app.workspace.highlights import BY_CURATOR, Highlights, Standing, Thresholds, slider_limits

_LANE, _TICK = 5, 2  # Pixels.
_SETTLE_MILLISECONDS = 250


class HitStrip(QWidget):
    def __init__(self, view: ArticleView, thresholds: Thresholds) -> None:
        super().__init__()
        self._view, self._thresholds = view, thresholds
        self._highlights: Highlights | None = None
        self._best: Array | None = None
        self.setFixedWidth(_LANE * len(ASPECTS))
        self.setAccessibleName("Map of the highlights")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        view.verticalScrollBar().rangeChanged.connect(deferred(self, _SETTLE_MILLISECONDS, self._measure))
        view.typeset_done.connect(lambda: self.set_highlights(self._highlights))

    def set_highlights(self, highlights: Highlights | None) -> None:
        self._highlights, self._best = highlights, None
        self.update()

    def _measure(self) -> None:
        self._view.measure_heights()
        self.set_highlights(self._highlights)

    def _best_scores(self, highlights: Highlights, ticks: int) -> Array:
        """By method, tick and aspect: all that a slider step needs, however many highlights there are."""
        rows = highlights.leaders[highlights.standings[highlights.leaders] != Standing.REJECTED]
        heights = (self._view.shares(highlights.starts[rows]) * (ticks - 1)).astype(int)
        best = np.full((BY_CURATOR + 1, ticks, len(ASPECTS)), -1.0)
        np.maximum.at(best, (highlights.methods[rows], heights, highlights.aspects[rows]), highlights.confidences[rows])
        return best

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, highlights = colours(), self._highlights
        pixels = np.full((max(self.height() // _TICK, 1), len(ASPECTS)), QColor(theme.page).rgb(), np.uint32)
        if highlights and self._view.typeset:
            if self._best is None or self._best.shape[1:] != pixels.shape:
                self._best = self._best_scores(highlights, len(pixels))
            shown = (self._best >= slider_limits(self._thresholds)[:, None, None]).any(axis=0)
            inks = np.array([QColor(theme.aspects[aspect]).rgb() for aspect in ASPECTS], np.uint32)
            pixels = np.where(shown, inks, pixels)
        with QPainter(self) as painter:
            image = QImage(pixels.data, len(ASPECTS), len(pixels), QImage.Format.Format_RGB32)
            painter.drawImage(QRect(QPoint(), self.size()), image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bar = self._view.verticalScrollBar()
        bar.setValue(int(event.position().y() / self.height() * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
