"""Laying out a long document without stopping the window."""

import time

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QTextDocument

SLICE_SECONDS = 0.008
"""Of work on a document between two turns of the event loop."""


class PacedLayout(QObject):
    """Qt lays out the unseen part on a timer, in steps that double until one takes ten frames. This takes its turns."""

    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._document, self._next = document, document.firstBlock()
        document.documentLayout().installEventFilter(self)

    def restart(self) -> None:
        """After a change of width or font."""
        self._next = self._document.firstBlock()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Timer:
            return False
        deadline = time.monotonic() + SLICE_SECONDS
        while self._next.isValid() and time.monotonic() < deadline:
            self._document.documentLayout().blockBoundingRect(self._next)
            self._next = self._next.next()
        return self._next.isValid()
