"""The strip beside the scroll bar that maps the highlights, in a lane for each aspect."""

import numpy as np
from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS
from curator_app.ui.article_view import ArticleView
from curator_app.ui.theme import colours
from curator_app.workspace.highlights import Highlights, Standing, Thresholds

_LANE, _TICK = 5, 2  # Pixels.
_SETTLE_MILLISECONDS = 250


class HitStrip(QWidget):
    def __init__(self, view: ArticleView, thresholds: Thresholds) -> None:
        super().__init__()
        self._view, self._thresholds = view, thresholds
        self._highlights: Highlights | None = None
        self._shares: Array | None = None
        self.setFixedWidth(_LANE * len(ASPECTS))
        self.setAccessibleName("Map of the highlights")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._settled = QTimer(self, singleShot=True, interval=_SETTLE_MILLISECONDS)
        self._settled.timeout.connect(self._measure)
        view.verticalScrollBar().rangeChanged.connect(lambda: self._settled.start())
        view.typeset_done.connect(lambda: self.set_highlights(self._highlights))

    def set_highlights(self, highlights: Highlights | None) -> None:
        self._highlights, self._shares = highlights, None
        self.update()

    def _measure(self) -> None:
        self._view.measure_heights()
        self.set_highlights(self._highlights)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, highlights = colours(), self._highlights
        pixels = np.full((max(self.height() // _TICK, 1), len(ASPECTS)), QColor(theme.page).rgb(), np.uint32)
        if highlights and self._view.typeset:
            if self._shares is None:
                self._shares = self._view.shares(highlights.starts)
            rows = highlights.shown(self._thresholds)
            rows = rows[highlights.standings[rows] != Standing.REJECTED]
            inks = np.array([QColor(theme.aspects[aspect]).rgb() for aspect in ASPECTS], np.uint32)
            lanes = highlights.aspects[rows]
            pixels[(self._shares[rows] * (len(pixels) - 1)).astype(int), lanes] = inks[lanes]
        with QPainter(self) as painter:
            image = QImage(pixels.data, len(ASPECTS), len(pixels), QImage.Format.Format_RGB32)
            painter.drawImage(QRect(QPoint(), self.size()), image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        bar = self._view.verticalScrollBar()
        bar.setValue(int(event.position().y() / self.height() * (bar.maximum() + bar.pageStep()) - bar.pageStep() / 2))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
