"""The manual, offline: the pages of ``docs/`` as they are."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QImage, QKeySequence, QTextDocument
from PySide6.QtWidgets import QTextBrowser, QWidget

from curator_app.files.folders import DOCS
from curator_app.ui.rows import Row, RowList
from curator_app.ui.widgets import Dialog, row

PAGES = {
    "first-paper": "Curating a first paper",
    "keys": "Keys",
    "formats": "Formats and limits",
    "commands": "Commands and Python API",
    "methods": "Methods",
    "accuracy": "Accuracy",
    "performance": "Performance",
    "architecture": "Architecture",
    "packaging": "Packaging",
}


class _Page(QTextBrowser):
    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Pictures are fitted to the page."""
        if kind != QTextDocument.ResourceType.ImageResource.value:
            return super().loadResource(kind, name)
        picture, density = QImage(str(DOCS / QUrl(name).path())), self.devicePixelRatioF()
        room = int((self.width() - 70) * density)
        if picture.width() > room:
            picture = picture.scaledToWidth(room, Qt.TransformationMode.SmoothTransformation)
            picture.setDevicePixelRatio(density)
        return picture


class ManualDialog(Dialog):
    def __init__(self, parent: QWidget, page: str) -> None:
        super().__init__(parent, "GO Curator manual", 1060, 660)
        self.pages: RowList[str] = RowList("Pages", lambda name: Row(PAGES[name]))
        self.pages.set_items(list(PAGES))
        self.pages.setFixedWidth(210)
        self.text = _Page()
        self.text.setAccessibleName("Manual")
        self.text.setOpenLinks(False)
        self.text.resize(820, 600)
        self.lay_out(row(self.pages, self.text))
        self.pages.chosen.connect(lambda: self.turn_to(self.pages.current or page))
        self.text.anchorClicked.connect(self._follow)
        self.addAction("", QKeySequence("?"), self.reject)
        self.turn_to(page)
        self.text.setFocus()

    def turn_to(self, page: str) -> None:
        self.pages.go_to_first(lambda name: name == page)
        self.text.setMarkdown((DOCS / f"{page}.md").read_text(encoding="utf-8"))
        self.text.document().setDocumentMargin(16)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() == "https":
            QDesktopServices.openUrl(url)
        elif (page := url.path().removesuffix(".md")) in PAGES:
            self.turn_to(page)
