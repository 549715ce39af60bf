"""What the term and gene searches share: type, move through the results with the arrow keys, and press Enter."""

from collections.abc import Callable, Sequence
from typing import Generic

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from curator_app.ui.rows import Item, RowList
from curator_app.ui.widgets import Dialog, line_edit

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class SearchDialog(Dialog, Generic[Item]):
    def __init__(
        self, parent: QWidget, title: str, placeholder: str, results: RowList[Item], then: Callable[[Item], object]
    ) -> None:
        super().__init__(parent, title, 860, 500)
        self.query = line_edit(title, placeholder)
        self.results = results
        self._then = then
        self.query.installEventFilter(self)
        results.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        results.doubleClicked.connect(self.accept)

    def offer(self, items: Sequence[Item]) -> None:
        self.results.set_items(items)
        self.results.go_to(None)
        self.results.step(1)
        self.confirm.setEnabled(bool(items))

    def accept(self) -> None:
        if (item := self.results.current) is not None:
            self.finish(item)

    def finish(self, item: Item) -> None:
        super().accept()
        self._then(item)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _LIST_KEYS:
            return QCoreApplication.sendEvent(self.results, event)
        return False
