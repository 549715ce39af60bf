"""The two things that use the network, and only when asked: fetching articles and updating GO's data."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QCheckBox, QPlainTextEdit, QWidget

from curator_app.services.download import SPECIES, Part
from curator_app.ui.file_dialogs import ask_files
from curator_app.ui.widgets import Dialog, button, combo, form, label

_PARTS = {
    Part.GO: "The newest GO",
    Part.RULES: "GO's rule tables: taxon constraints, retractions, registered groups",
    Part.GENES: "Gene names",
    Part.KNOWN: "Known annotations",
}


class FetchDialog(Dialog):
    def __init__(self, parent: QWidget, then: Callable[[str], object]) -> None:
        super().__init__(parent, "Fetch articles", 480, 260)
        self.ids = QPlainTextEdit()
        self.ids.setAccessibleName("PMIDs, PMCIDs or DOIs")
        self.ids.setPlaceholderText("PMIDs, PMCIDs or DOIs: one, or a pasted list")
        self.ids.setTabChangesFocus(True)
        note = "Open full text comes from Europe PMC or NCBI; otherwise the abstract. Only the ids are sent."
        self.lay_out(self.ids, label(note, muted=True, wrap=True), confirm="Fetch (Ctrl+Enter)")
        self.addAction("", QKeySequence("Ctrl+Return"), self.accept)
        self.accepted.connect(lambda: then(self.ids.toPlainText()))


class UpdateDialog(Dialog):
    """``then`` is given files, or else the parts and species to download."""

    def __init__(self, parent: QWidget, then: Callable[[Sequence[Path], list[Part], list[str]], object]) -> None:
        super().__init__(parent, "Update GO's data", 520)
        self._then = then
        self.parts = {part: QCheckBox(title) for part, title in _PARTS.items()}
        for box in self.parts.values():
            box.setChecked(True)
        self.species = combo(
            "Genes and annotations of", ["the species updated before, or else human", *SPECIES.values()]
        )
        from_files = button("From &files…", lambda: ask_files(self, "Update from files", "", self.take_files))
        note = label("If a download fails or is cancelled, the data in use stays as it is.", muted=True, wrap=True)
        self.lay_out(*self.parts.values(), form(self.species), note, confirm="Download", extra=(from_files,))

    def take_files(self, files: list[Path]) -> None:
        super().accept()
        self._then(files, list(Part), [])

    def accept(self) -> None:
        super().accept()
        chosen = self.species.currentIndex()
        self._then(
            [],
            [part for part, box in self.parts.items() if box.isChecked()],
            list(SPECIES)[chosen - 1 : chosen] if chosen else [],
        )
