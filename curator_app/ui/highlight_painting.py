"""Drawing highlights under the text. Colour gives the aspect, and the kind of line the method or verdict."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTextDocument

from curator_app.domain.suggestion import Method
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS
from curator_app.ui.theme import colours
from curator_app.ui.typesetting import Typeset
from curator_app.workspace.highlights import METHODS, Highlights, Standing, Thresholds

UNDERLINES = {Method.NCGOCR: Qt.PenStyle.SolidLine, Method.FIGO: Qt.PenStyle.DotLine}


class Geometry:
    """The boxes of ranges of text, in the document's coordinates. It holds only while the layout does."""

    def __init__(self, document: QTextDocument) -> None:
        self._document = document
        self._boxes: dict[tuple[int, int], list[QRectF]] = {}
        self._lines: dict[tuple[int, int, bool], list[QLineF]] = {}

    def boxes(self, start_utf16: int, end_utf16: int) -> list[QRectF]:
        """One for each line that the range touches."""
        if (start_utf16, end_utf16) not in self._boxes:
            self._boxes[start_utf16, end_utf16] = list(self._measure(start_utf16, end_utf16))
        return self._boxes[start_utf16, end_utf16]

    def lines(self, start_utf16: int, end_utf16: int, struck: bool) -> list[QLineF]:
        """Through the range, or else under it."""
        if (key := (start_utf16, end_utf16, struck)) not in self._lines:
            boxes = self.boxes(start_utf16, end_utf16)
            heights = (box.center().y() + 1 if struck else box.bottom() - 1 for box in boxes)
            self._lines[key] = [QLineF(box.left(), y, box.right(), y) for box, y in zip(boxes, heights, strict=True)]
        return self._lines[key]

    def _measure(self, start_utf16: int, end_utf16: int) -> Iterator[QRectF]:
        block = self._document.findBlock(start_utf16)
        while block.isValid() and block.position() < end_utf16:
            origin = self._document.documentLayout().blockBoundingRect(block).topLeft()
            layout, first, last = block.layout(), max(start_utf16 - block.position(), 0), end_utf16 - block.position()
            line = layout.lineForTextPosition(first)
            while line.isValid() and line.textStart() < last:
                stop = min(last, line.textStart() + line.textLength())
                left, right = (line.cursorToX(edge)[0] for edge in (max(first, line.textStart()), stop))  # type: ignore[index]
                if left != right:
                    yield QRectF(min(left, right), line.y(), abs(right - left), line.height()).translated(origin)
                if line.lineNumber() + 1 == layout.lineCount():
                    break
                line = layout.lineAt(line.lineNumber() + 1)
            block = block.next()


@dataclass(frozen=True, slots=True)
class _Batch:
    """Rows that look alike, with the boxes of each and the lines that go through or under them."""

    rows: Array
    boxes: list[list[QRectF]]
    lines: list[list[QLineF]]


class HighlightsInView:
    """All that could be drawn between two offsets, measured once, so that a slider only chooses among it."""

    def __init__(self, highlights: Highlights, typeset: Typeset, geometry: Geometry, start: int, end: int) -> None:
        self._highlights = highlights
        rows = highlights.leaders
        rows = rows[(highlights.starts[rows] <= end) & (highlights.ends[rows] >= start)]
        columns = [
            rows,
            typeset.positions_utf16(highlights.starts[rows]),
            typeset.positions_utf16(highlights.ends[rows]),
            *(look[rows] for look in (highlights.standings, highlights.methods, highlights.aspects)),
        ]
        alike: dict[tuple[int, ...], list[tuple[int, int, int]]] = defaultdict(list)
        for row, start_utf16, end_utf16, *look in np.array(columns).T.tolist():
            alike[tuple(look)].append((row, start_utf16, end_utf16))
        # Later batches cover earlier ones: decisions lie over NCGOCR's highlights, and those over FiGO's.
        order = sorted(alike, key=lambda look: (look[0] != Standing.UNREVIEWED, -look[1], -look[0]))
        self._batches = {look: _batch(geometry, alike[look], struck=look[0] == Standing.REJECTED) for look in order}

    def paint(self, painter: QPainter, thresholds: Thresholds) -> None:
        theme = colours()
        for (standing, method, aspect), batch in self._batches.items():
            shown = np.flatnonzero(self._highlights.above(batch.rows, thresholds)).tolist()
            if not shown:
                continue
            colour = theme.aspects[ASPECTS[aspect]]
            if standing != Standing.REJECTED:
                accepted = standing == Standing.ACCEPTED
                painter.setPen(QPen(QColor(colour), 1) if accepted else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(theme.tint(colour, 0.42 if accepted else 0.16))
                painter.drawRects(list(chain.from_iterable(batch.boxes[index] for index in shown)))
            if standing != Standing.ACCEPTED:
                struck = standing == Standing.REJECTED
                style = Qt.PenStyle.SolidLine if struck else UNDERLINES[METHODS[method]]
                painter.setPen(
                    QPen(QColor(theme.muted if struck else colour), 2 - struck, style, Qt.PenCapStyle.FlatCap)
                )
                painter.drawLines(list(chain.from_iterable(batch.lines[index] for index in shown)))


def _batch(geometry: Geometry, placed: list[tuple[int, int, int]], *, struck: bool) -> _Batch:
    return _Batch(
        np.array([row for row, _, _ in placed]),
        [geometry.boxes(start_utf16, end_utf16) for _, start_utf16, end_utf16 in placed],
        [geometry.lines(start_utf16, end_utf16, struck) for _, start_utf16, end_utf16 in placed],
    )
