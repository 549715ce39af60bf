"""Finding words in the article. What is found is selected, ready to be given a term or quoted."""

import re
from bisect import bisect_left

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from curator_app.domain.article import SectionKind
from curator_app.ui.article_view import ArticleView, Range
from curator_app.ui.widgets import button, label, line_edit, row


class FindBar(QWidget):
    def __init__(self, view: ArticleView) -> None:
        super().__init__()
        self._view = view
        self.query = line_edit("Find in the article", "Find")
        self.count = label(muted=True)
        steps = (
            button("Previous", lambda: self.step(-1), "Shift+Enter"),
            button("Next", lambda: self.step(1), "Enter"),
        )
        self.setLayout(row(self.query, self.count, *steps, button("Close", self._close, "Esc"), margin=4))
        self.query.textEdited.connect(lambda: self.step(0))
        self.hide()

    def start(self) -> None:
        self.show()
        self.query.selectAll()
        self.query.setFocus()

    def step(self, by: int) -> None:
        matches = self._matches()
        if not matches:
            self.count.setText("Not found" * bool(self.query.text().strip()))
            return
        caret = self._view.caret
        index = bisect_left(matches, (caret + (by > 0 and self._view.selection is not None), 0)) - (by < 0)
        self.count.setText(f"{index % len(matches) + 1} of {len(matches)}")
        self._view.reveal(*matches[index % len(matches)], select=True)

    def _matches(self) -> list[Range]:
        typeset, words = self._view.typeset, self.query.text().split()
        if not typeset or not words:
            return []
        article = typeset.article
        folded = [part for part in article.sections if part.kind is SectionKind.REFERENCES and not typeset.references]
        spans = [match.span() for match in re.finditer(r"\s+".join(map(re.escape, words)), article.text, re.IGNORECASE)]
        return [span for span in spans if not any(part.start <= span[0] < part.end for part in folded)]

    def _close(self) -> None:
        self._view.setFocus()
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        else:
            super().keyPressEvent(event)
