"""The article, typeset for reading, with its highlights."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QHelpEvent,
    QImage,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QTextEdit, QToolTip

from curator_app.domain.article import Article
from curator_app.files.tables import Array
from curator_app.ui.highlight_painting import Geometry, HighlightsInView
from curator_app.ui.paced_layout import SLICE_SECONDS, PacedLayout
from curator_app.ui.theme import colours
from curator_app.ui.typesetting import UNFOLD_LINK, Typeset
from curator_app.workspace.highlights import Highlights, Thresholds

DEFAULT_POINTS = 11
_POINTS = range(7, 33)
_WIDEST_LINE = 100  # In average letters; longer lines are tiring to read.
_MARGIN = 22
_HEIGHT_SAMPLES = 120

Range = tuple[int, int]


class ArticleView(QTextEdit):
    """Everything in and out is an offset into ``Article.text``."""

    clicked_at = Signal(int)
    unfold_asked = Signal()
    typeset_done = Signal()

    def __init__(self, thresholds: Thresholds, describe: Callable[[int], str]) -> None:
        super().__init__()
        self.typeset: Typeset | None = None
        self._thresholds, self._describe = thresholds, describe
        self._highlights: Highlights | None = None
        self._marked: Sequence[Range] = ()
        self._washed: Sequence[Range] = ()
        self._geometry = Geometry(self.document())
        self._pace: PacedLayout | None = None
        self._in_view: tuple[Range, HighlightsInView] | None = None
        self._heights: tuple[Array, Array] | None = None
        self._coming: tuple[Typeset, Iterator[None]] | None = None
        self._place = 0
        self._typesetter = QTimer(self, interval=0)
        self._typesetter.timeout.connect(self._typeset_a_little)
        self.setAccessibleName("Article")
        self.setReadOnly(True)
        self.setAcceptDrops(False)
        self.setTabChangesFocus(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.TextSelectableByMouse | flags.TextSelectableByKeyboard)
        font = QFont(["Noto Serif", "Georgia", "DejaVu Serif"], DEFAULT_POINTS)
        font.setStyleHint(QFont.StyleHint.Serif)
        self.setFont(font)

    def show_article(self, article: Article, pictures: Mapping[int, QImage], place: int, *, references: bool) -> None:
        typeset = Typeset(article, pictures, references=references)
        self._coming, self._place = (typeset, typeset.steps()), place
        self._typesetter.start()

    def show_nothing(self) -> None:
        self._typesetter.stop()
        self.typeset = self._coming = None
        self._adopt(QTextDocument())

    @property
    def typesetting(self) -> bool:
        return self._coming is not None

    def set_highlights(self, highlights: Highlights | None) -> None:
        self._highlights, self._in_view = highlights, None
        self.viewport().update()

    def mark(self, marked: Sequence[Range], washed: Sequence[Range] = ()) -> None:
        """Outline some ranges and tint others, without scrolling."""
        self._marked, self._washed = marked, washed
        self.viewport().update()

    @property
    def place(self) -> int:
        """The offset of the first line in view."""
        return self._offset_at(QPoint(_MARGIN, 6)) if self.typeset and not self._coming else self._place

    @property
    def caret(self) -> int:
        """Where the reader is: at the cursor if it is in view, otherwise at the top."""
        if self.typeset and self.viewport().rect().intersects(self.cursorRect()):
            return self.typeset.offset(self.textCursor().selectionStart())
        return self.place

    @property
    def selection(self) -> Range | None:
        """The selected text, less the white space at its ends."""
        if not self.typeset:
            return None
        cursor = self.textCursor()
        start, end = self.typeset.offset(cursor.selectionStart()), self.typeset.offset(cursor.selectionEnd())
        text = self.typeset.article.text[start:end]
        return (end - len(text.lstrip()), start + len(text.rstrip())) if text.strip() else None

    @property
    def at_fold(self) -> bool:
        """Whether the cursor is on the link that stands for the references."""
        return self.textCursor().charFormat().anchorHref() == UNFOLD_LINK

    def shows(self, offset: int) -> bool:
        return self.typeset is not None and self.viewport().rect().intersects(
            self.cursorRect(self._cursor(offset, offset))
        )

    def scroll_to(self, offset: int, *, share: float = 0.0) -> None:
        """Put an offset this share of the way down the view."""
        self._place = offset
        if self.typeset:
            bar, top = self.verticalScrollBar(), self.cursorRect(self._cursor(offset, offset)).top()
            wanted = bar.value() + top - int(share * self.viewport().height()) if offset else 0
            bar.setMaximum(max(bar.maximum(), wanted))  # Qt lays out the rest later, and corrects the range then.
            bar.setValue(wanted)

    def go_to(self, offset: int) -> None:
        """Put an offset at the top, with the cursor there, so that the keys go on from it."""
        if self.typeset:
            self.setTextCursor(self._cursor(offset, offset))
        self.scroll_to(offset)

    def reveal(self, start: int, end: int, *, select: bool = False) -> None:
        """Move the cursor to a range, scrolling only if it is not in view."""
        if not self.typeset:
            self._place = start
            return
        clear = self.viewport().rect().adjusted(0, 0, 0, -30)
        if not all(clear.contains(self.cursorRect(self._cursor(edge, edge))) for edge in (start, end)):
            self.scroll_to(start, share=0.3)
        self.setTextCursor(self._cursor(start, end if select else start))

    def zoom(self, points: int) -> None:
        place, font = self.place, self.font()
        font.setPointSize(min(max(points, _POINTS[0]), _POINTS[-1]))
        self.setFont(font)
        self._fit_margins()
        self._layout_changed()
        self.scroll_to(place)

    def shares(self, offsets: Array) -> Array:
        """How far down the whole article each offset lies, from 0 to 1."""
        if not self.typeset:
            return np.zeros(len(offsets))
        last = self.document().characterCount() - 1
        if self._heights is None:
            return self.typeset.positions_utf16(offsets) / max(last, 1)
        return np.asarray(np.interp(self.typeset.positions_utf16(offsets), *self._heights))

    def measure_heights(self) -> None:
        """Make ``shares`` exact. Call it once the layout has settled, or it would lay out everything at once."""
        document, layout = self.document(), self.document().documentLayout()
        samples = np.linspace(0, document.characterCount() - 1, _HEIGHT_SAMPLES).astype(int).tolist()
        tops = {block.position(): layout.blockBoundingRect(block).top() for block in map(document.findBlock, samples)}
        tops[document.characterCount()] = height = max(document.size().height(), 1)
        self._heights = (np.array(list(tops)), np.array(list(tops.values())) / height)

    def _typeset_a_little(self) -> None:
        assert self._coming
        typeset, steps = self._coming
        deadline = time.monotonic() + SLICE_SECONDS
        for _ in steps:
            if time.monotonic() > deadline:
                return
        self._typesetter.stop()
        place, self.typeset = self._place, None
        self._adopt(typeset.document)
        self.typeset, self._coming = typeset, None
        self.go_to(place)
        self.typeset_done.emit()

    def _adopt(self, document: QTextDocument) -> None:
        document.setDefaultFont(self.font())
        document.setDocumentMargin(_MARGIN)
        self._pace = PacedLayout(document)
        self.setDocument(document)
        self._document = document  # The widget does not own it.
        self._layout_changed()

    def _layout_changed(self) -> None:
        self._geometry, self._in_view, self._heights = Geometry(self.document()), None, None
        if self._pace:
            self._pace.restart()

    def _fit_margins(self) -> None:
        spare = max(0, (self.width() - _WIDEST_LINE * self.fontMetrics().averageCharWidth()) // 2)
        self.setViewportMargins(spare, 0, spare, 0)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(self.viewport().backgroundRole())

    def _cursor(self, start: int, end: int) -> QTextCursor:
        assert self.typeset
        cursor = QTextCursor(self.document())
        cursor.setPosition(self.typeset.position_utf16(start))
        cursor.setPosition(self.typeset.position_utf16(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _offset_at(self, point: QPoint) -> int:
        assert self.typeset
        return self.typeset.offset(self.cursorForPosition(point).position())

    def _character_at(self, point: QPoint) -> int | None:
        scrolled = point + QPoint(self.horizontalScrollBar().value(), self.verticalScrollBar().value())
        position_utf16 = self.document().documentLayout().hitTest(scrolled, Qt.HitTestAccuracy.ExactHit)
        return self.typeset.offset(position_utf16) if self.typeset and position_utf16 >= 0 else None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.typeset:
            with QPainter(self.viewport()) as painter:
                painter.translate(-self.horizontalScrollBar().value(), -self.verticalScrollBar().value())
                self._paint_under_text(painter, self.typeset)
        super().paintEvent(event)

    def _paint_under_text(self, painter: QPainter, typeset: Typeset) -> None:
        theme = colours()
        visible = (
            self._offset_at(QPoint(0, -20)),
            self._offset_at(self.viewport().rect().bottomRight() + QPoint(0, 20)),
        )

        def outline(ranges: Sequence[Range], grown: float) -> None:
            for start, end in ranges:
                if start <= visible[1] and end >= visible[0]:
                    for box in self._geometry.boxes(typeset.position_utf16(start), typeset.position_utf16(end)):
                        painter.drawRoundedRect(box.adjusted(-grown, -1.5, grown, 1.5), grown, grown)

        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tint("#f0e442", 0.25))
        outline(self._washed, 0)
        if self._highlights:
            if not self._in_view or self._in_view[0] != visible:
                self._in_view = (visible, HighlightsInView(self._highlights, typeset, self._geometry, *visible))
            self._in_view[1].paint(painter, self._thresholds)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(theme.text), 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        outline(self._marked, 2.5)

    def resizeEvent(self, event: QResizeEvent) -> None:
        place, rewraps = self.place, event.size().width() != event.oldSize().width()
        super().resizeEvent(event)
        if rewraps:
            self._fit_margins()
            self._layout_changed()
            self.scroll_to(place)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        if self.anchorAt(point) == UNFOLD_LINK:
            self.unfold_asked.emit()
        elif not self.textCursor().hasSelection() and (offset := self._character_at(point)) is not None:
            self.clicked_at.emit(offset)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.zoom(self.font().pointSize() + int(np.sign(event.angleDelta().y())))
        else:
            super().wheelEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            offset = self._character_at(event.pos())
            QToolTip.showText(event.globalPos(), "" if offset is None else self._describe(offset), self)
            return True
        return super().viewportEvent(event)
