"""A pane of the product's own rich text, whose links are requests and never addresses."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtWidgets import QFrame, QTextBrowser


class TextPane(QTextBrowser):
    """``followed`` gives the kind and the target of a link made by ``explanations.link``."""

    followed = Signal(str, str)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._shown = ""
        self.setAccessibleName(name)
        self.setOpenLinks(False)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.document().setDocumentMargin(8)
        self.anchorClicked.connect(self._follow)

    def show_text(self, rich_text: str) -> None:
        """The same text again keeps its scroll position."""
        if rich_text != self._shown:
            self._shown = rich_text
            self.setHtml(rich_text)

    def _follow(self, url: QUrl) -> None:
        self.followed.emit(url.scheme(), url.path())
