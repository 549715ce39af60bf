"""A method's slider, on a histogram of its scores, with the numbers of highlights that it shows and hides."""

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSlider, QWidget

from curator_app.domain.suggestion import Method
from curator_app.files.tables import Array
from curator_app.ui.highlight_painting import UNDERLINES
from curator_app.ui.theme import colours
from curator_app.ui.widgets import label, row

METHOD_NAMES = {Method.NCGOCR: "NCGOCR", Method.FIGO: "FiGO"}
_MEASURES = {Method.NCGOCR: "probability", Method.FIGO: "alpha"}
_BINS = 30
_INSET = 7  # Half of the handle, whose middle never reaches the slider's ends.


class _HistogramSlider(QSlider):
    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.heights: list[float] = []
        self.setMinimumSize(120, 30)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, width, floor = colours(), self.width() - 2 * _INSET, self.height() - 8
        handle = _INSET + width * (self.value() - self.minimum()) / max(self.maximum() - self.minimum(), 1)
        step = width / _BINS
        bars = [QRectF(_INSET + n * step, floor, step - 1, -(floor - 2) * tall) for n, tall in enumerate(self.heights)]
        bars.append(QRectF(_INSET, floor, width, 2))
        with QPainter(self) as painter:
            painter.setPen(Qt.PenStyle.NoPen)
            for left, right, colour in ((0.0, handle, theme.muted), (handle, self.width(), theme.accent)):
                painter.setClipRect(QRectF(left, 0, right - left, self.height()))
                painter.setBrush(theme.tint(colour, 0.4 if colour == theme.muted else 0.7))
                painter.drawRects(bars)
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.accent), 2))
            painter.setBrush(QColor(theme.accent if self.hasFocus() else theme.page))
            painter.drawEllipse(QRectF(handle - 5.5, floor - 4.5, 11, 11))


class _Key(QWidget):
    """A sample of the method's underline."""

    def __init__(self, method: Method) -> None:
        super().__init__()
        self._style = UNDERLINES[method]
        self.setFixedSize(18, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QPen(QColor(colours().text), 2, self._style, Qt.PenCapStyle.FlatCap))
            painter.drawLine(0, 3, self.width(), 3)


class MethodSlider(QWidget):
    moved = Signal(float)

    def __init__(self, method: Method) -> None:
        super().__init__()
        name = f"{METHOD_NAMES[method]} {_MEASURES[method]}"
        self._scores: Array = np.zeros(0)
        self.slider = _HistogramSlider()
        self.slider.setAccessibleName(name)
        self.slider.setRange(0, 100)
        self.slider.setPageStep(5)
        self.slider.valueChanged.connect(self._on_moved)
        self.counts = label(muted=True)
        # A fixed size keeps each step from laying out the window again.
        self.counts.setFixedSize(self.fontMetrics().size(0, "0.00   8,888 shown, 88,888 hidden"))
        self.setLayout(row(_Key(method), label(name, bold=True), self.slider, self.counts))

    def set_range(self, floor: float, value: float) -> None:
        self.slider.blockSignals(True)
        self.slider.setMinimum(round(floor * 100))
        self.slider.setValue(round(value * 100))
        self.slider.blockSignals(False)

    def set_scores(self, scores: ArrayLike) -> None:
        self._scores = np.sort(scores)
        counts = np.sqrt(np.histogram(self._scores, _BINS, (self.slider.minimum() / 100, 1 + 1e-6))[0])
        self.slider.heights = (counts / max(counts.max(), 1)).tolist()
        self.slider.update()
        self._count()

    def _on_moved(self, value: int) -> None:
        self._count()
        self.moved.emit(value / 100)

    def _count(self) -> None:
        threshold = self.slider.value() / 100
        hidden = int(np.searchsorted(self._scores, threshold))
        self.counts.setText(f"{threshold:.2f}   {len(self._scores) - hidden:,} shown, {hidden:,} hidden")
