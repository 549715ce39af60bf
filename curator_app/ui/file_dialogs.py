"""Asking for files, without nesting an event loop."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QWidget


def ask_files(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[list[Path]], object],
    mode: QFileDialog.FileMode = QFileDialog.FileMode.ExistingFiles,
) -> None:
    dialog = _dialog(parent, title, kinds, then)
    dialog.setFileMode(mode)
    dialog.open()


def ask_new_file(
    parent: QWidget, title: str, suggested: Path, then: Callable[[Path], object], *, replace: bool
) -> None:
    """With ``replace``, the dialog asks before it gives a file that exists."""
    dialog = _dialog(
        parent, title, f"{suggested.suffix[1:].upper()} files (*{suggested.suffix})", lambda paths: then(paths[0])
    )
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite, not replace)
    dialog.setDefaultSuffix(suggested.suffix[1:])
    dialog.setDirectory(str(suggested.parent))
    dialog.selectFile(suggested.name)
    dialog.open()


def _dialog(parent: QWidget, title: str, kinds: str, then: Callable[[list[Path]], object]) -> QFileDialog:
    dialog = QFileDialog(parent, title, "", f"{kinds};;All files (*)" if kinds else "")
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: then([Path(name) for name in dialog.selectedFiles()]))
    return dialog
