"""The one kind of list that the window uses. Only the rows in view are ever described or drawn."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from curator_app.domain.term import Aspect
from curator_app.ui.theme import colours
from curator_app.ui.widgets import tip

Item = TypeVar("Item")
_Index = QModelIndex | QPersistentModelIndex
_PADDING = 5
_MIDDLE = Qt.AlignmentFlag.AlignVCenter


@dataclass(frozen=True, slots=True)
class Row:
    """``note`` stands at the right of the title, and ``lines`` under it."""

    title: str
    lines: tuple[str, ...] = ()
    note: str = ""
    note_colour: str = ""
    aspect: Aspect | None = None
    dimmed: bool = False
    indent: int = 0


class _Model(QAbstractListModel):
    def __init__(self, parent: QListView, row_at: Callable[[int], Row]) -> None:
        super().__init__(parent)
        self.row_at = row_at
        self.size = 0

    def rowCount(self, parent: _Index = QModelIndex()) -> int:  # noqa: B008
        return self.size

    def data(self, index: _Index, role: int = 0) -> str | None:
        if role not in (Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.ToolTipRole):
            return None
        row = self.row_at(index.row())
        text = "\n".join(filter(None, (row.title, row.note, *row.lines)))
        return tip(text) if role == Qt.ItemDataRole.ToolTipRole else text


class _Painter(QStyledItemDelegate):
    def __init__(self, view: QListView, model: _Model, lines: int) -> None:
        super().__init__(view)
        self._view, self._model, self._lines = view, model, lines

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(40, self._view.fontMetrics().height() * self._lines + 2 * _PADDING - 2 * (self._lines == 1))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        row, theme, box = self._model.row_at(index.row()), colours(), option.rect
        plain = self._view.font()
        metrics = QFontMetrics(plain)
        height = metrics.height()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, QColor(theme.selected))
            if self._view.hasFocus():
                painter.fillRect(QRect(box.left(), box.top(), 3, box.height()), QColor(theme.accent))
        if self._lines > 1:
            painter.fillRect(QRect(box.left(), box.bottom(), box.width(), 1), theme.tint(theme.line, 0.5))
        line = QRect(box.left(), box.top() + (box.height() - height * self._lines) // 2, box.width(), height)
        line.adjust(8 + 12 * row.indent, 0, -8, 0)
        painter.setFont(plain)
        if row.aspect:
            badge = QRect(line.left(), line.top(), height, height)
            painter.fillRect(badge, theme.tint(theme.aspects[row.aspect], 0.35))
            painter.setPen(QColor(theme.text))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, row.aspect)
            line.setLeft(badge.right() + 7)
        painter.setPen(QColor(theme.muted))
        for number, text in enumerate(row.lines[: self._lines - 1], 1):
            painter.drawText(line.translated(0, number * height), _MIDDLE, _elided(text, metrics, line.width()))
        if row.note:
            painter.setPen(QColor(row.note_colour or theme.muted))
            painter.drawText(line, _MIDDLE | Qt.AlignmentFlag.AlignRight, row.note)
            line.adjust(0, 0, -metrics.horizontalAdvance(row.note) - 8, 0)
        title = QFont(plain)
        title.setWeight(QFont.Weight.DemiBold if self._lines > 1 and not row.dimmed else QFont.Weight.Normal)
        painter.setFont(title)
        painter.setPen(QColor(theme.muted if row.dimmed else theme.text))
        painter.drawText(line, _MIDDLE, _elided(row.title, QFontMetrics(title), line.width()))


def _elided(text: str, metrics: QFontMetrics, width: int) -> str:
    return metrics.elidedText(" ".join(text[:width].split()), Qt.TextElideMode.ElideRight, width)


class RowList(QListView, Generic[Item]):
    """``chosen`` fires when the user moves to a row or clicks it, never when the program does."""

    chosen = Signal()

    def __init__(self, name: str, describe: Callable[[Item], Row], lines: int = 1, empty: str = "") -> None:
        super().__init__()
        self.items: Sequence[Item] = ()
        self.empty = empty
        self._quiet = False
        self._model = _Model(self, lambda number: describe(self.items[number]))
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self, self._model, lines))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setLayoutMode(QListView.LayoutMode.Batched)
        self.setBatchSize(1500)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self.chosen)

    @property
    def current(self) -> Item | None:
        index = self.currentIndex()
        return self.items[index.row()] if index.isValid() else None

    def set_items(self, items: Sequence[Item]) -> None:
        """Keep the scroll position, and the number of the current row."""
        self._quiet = True
        old, new, root = self._model.size, len(items), QModelIndex()
        if new < old:
            self._model.beginRemoveRows(root, new, old - 1)
            self.items, self._model.size = items, new
            self._model.endRemoveRows()
        elif new > old:
            self._model.beginInsertRows(root, old, new - 1)
            self.items, self._model.size = items, new
            self._model.endInsertRows()
        self.items = items
        self._quiet = False
        self.viewport().update()

    def go_to(self, number: int | None) -> None:
        """Make a row the current one, without announcing it."""
        self._quiet = True
        self.setCurrentIndex(QModelIndex() if number is None else self._model.index(number))
        self._quiet = False

    def go_to_first(self, wanted: Callable[[Item], bool]) -> None:
        self.go_to(next((number for number, item in enumerate(self.items) if wanted(item)), None))

    def step(self, by: int) -> None:
        """Move as the user would, stopping at either end."""
        if self.items:
            self.go_to(min(max(self.currentIndex().row() + by, 0), len(self.items) - 1))
            self.chosen.emit()

    def currentChanged(self, current: _Index, previous: _Index) -> None:
        super().currentChanged(current, previous)
        if not self._quiet and current.isValid():
            self.chosen.emit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        # Qt would make the first row current, and so move the reader merely for passing through.
        QFrame.focusInEvent(self, event)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.items:
            with QPainter(self.viewport()) as painter:
                painter.setPen(QColor(colours().muted))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(16, 4, -16, -4), flags, self.empty)
