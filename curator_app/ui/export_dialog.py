"""Previewing an export, with what is held back and why, and then writing it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QMessageBox, QPlainTextEdit, QWidget

from curator_app.annotations.screening import HeldBack
from curator_app.domain.progress import Progress
from curator_app.files.atomic import replacing
from curator_app.ui.file_dialogs import ask_new_file
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Session
from curator_app.ui.theme import colours
from curator_app.ui.widgets import Dialog, button, combo, counted, label, message_box, row
from curator_app.workspace.drafting import Draft
from curator_app.workspace.exporting import Export, ExportFormat, export
from curator_app.workspace.workspace import AnnotationKey

_FORMATS = {
    ExportFormat.GAF: ("GAF 2.2", ".gaf"),
    ExportFormat.GPAD: ("GPAD 2.0, with its GPI 2.0", ".gpad"),
    ExportFormat.TSV: ("Table for a spreadsheet, with quotes", ".tsv"),
    ExportFormat.HTML: ("HTML report, with the highlighted evidence", ".html"),
    ExportFormat.BIOC: ("BioC XML", ".xml"),
    ExportFormat.DECISIONS: ("Decisions, to share what was taught", ".tsv"),
    ExportFormat.PREDICTIONS: ("Unreviewed proposals, as a table", ".tsv"),
    ExportFormat.IEA: ("Unreviewed proposals, as IEA lines (not for submission)", ".gaf"),
}
_PREVIEW_LINES, _PREVIEW_WIDTH = 200, 600
_JOB = "export preview"

_Held = tuple[AnnotationKey | None, HeldBack]


class ExportDialog(Dialog):
    """``edit`` opens a held-back line in the form."""

    def __init__(self, parent: QWidget, session: Session, edit: Callable[[Draft], object]) -> None:
        super().__init__(parent, "Export", 980, 580)
        self._session, self._edit = session, edit
        self._exports: list[Export] = []
        self.format = combo("Format", (title for title, _ in _FORMATS.values()))
        self.summary, self.notes = label(bold=True), label(muted=True, wrap=True)
        self.preview = QPlainTextEdit()
        self.preview.setAccessibleName("Preview")
        self.preview.setReadOnly(True)
        self.preview.setTabChangesFocus(True)
        self.preview.setTabStopDistance(24)
        self.preview.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.preview.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.held_back = RowList("Lines held back", self._describe, 2)
        self.fix = button("&Fix", self._fix)
        self._mend = button("&Edit the line…", self._open_in_form)
        top = row(label("Format"), self.format, None, self.summary)
        self.lay_out(top, self.preview, self.held_back, self.notes, confirm="Save…", extra=(self._mend, self.fix))
        self.format.currentIndexChanged.connect(self._prepare)
        self.held_back.chosen.connect(self._offer_fix)
        self.held_back.doubleClicked.connect(self._open_in_form)
        self.finished.connect(lambda: session.tasks.cancel(_JOB))
        self._prepare()

    @property
    def _kind(self) -> ExportFormat:
        return list(_FORMATS)[self.format.currentIndex()]

    def _prepare(self) -> None:
        workspace = self._session.workspace
        kinds = [self._kind, ExportFormat.GPI] if self._kind is ExportFormat.GPAD else [self._kind]
        self._show([])
        self._session.tasks.run(
            lambda progress: [export(workspace, kind, progress=progress) for kind in kinds], self._show, replacing=_JOB
        )

    def _show(self, exports: list[Export]) -> None:
        self._exports = exports
        first = exports[0] if exports else Export()
        lines = first.text[: _PREVIEW_LINES * _PREVIEW_WIDTH].split("\n")[:_PREVIEW_LINES]
        shown = "\n".join(line[:_PREVIEW_WIDTH] for line in lines)
        self.preview.setPlainText(shown.replace("\t", " \t") + "\n…" * (shown != first.text))
        ready = [] if first.lines is None else [f"{counted(first.lines, 'line')} ready"]
        held = [f"{len(first.held_back):,} held back"] if first.held_back else []
        self.summary.setText(", ".join(ready + held) if exports else "Preparing…")
        self.notes.setText(" ".join(list(dict.fromkeys(note for each in exports for note in each.notes))[:6]))
        self.held_back.set_items(first.held_back)
        self.held_back.setVisible(bool(first.held_back))
        self.held_back.go_to(0 if first.held_back else None)
        self.confirm.setEnabled(bool(exports))
        self._offer_fix()

    def _describe(self, held: _Held) -> Row:
        line = held[1]
        reasons = " ".join(map(str, line.findings))
        return Row(self._session.workspace.title_of(line.annotation), (reasons,), "held back", colours().error)

    def _offer_fix(self) -> None:
        key, line = self.held_back.current or (None, None)
        labels = [one.fix_label for one in line.findings if one.fixed] if key and line else []
        self.fix.setText(f"&Fix: {labels[0].replace('&', '&&')}" if labels else "")
        self.fix.setVisible(bool(labels))
        self._mend.setVisible(key is not None)

    def _fix(self) -> None:
        key, line = self.held_back.current or (None, None)
        if key and line and (fixed := next((one.fixed for one in line.findings if one.fixed), None)):
            self._session.workspace.edit_annotation(key, line.annotation, fixed)
            self._session.reload()
            self._prepare()

    def _open_in_form(self) -> None:
        key, line = self.held_back.current or (None, None)
        if key and line:
            edit = self._edit
            self.reject()
            edit(Draft.editing(key, line.annotation))

    def accept(self) -> None:
        workspace = self._session.workspace
        name = workspace.project.path.stem if workspace.is_named else "annotations"
        if self._kind in (ExportFormat.DECISIONS, ExportFormat.PREDICTIONS, ExportFormat.IEA):
            name += f"-{self._kind}"
        ask_new_file(self, "Export", workspace.folder / f"{name}{_FORMATS[self._kind][1]}", self.save_to, replace=True)

    def save_to(self, path: Path) -> None:
        paths = [path, path.with_name(f"{path.name.removesuffix('.gpad')}.gpi")][: len(self._exports)]
        if not any(companion.exists() for companion in paths[1:]):
            self._write(paths)
            return
        box = message_box(self, f"{paths[1].name} exists already. Replace it with the GPI of this export?")
        box.setStandardButtons(QMessageBox.StandardButton.Yes | QMessageBox.StandardButton.Cancel)
        box.accepted.connect(lambda: self._write(paths))
        box.open()

    def _write(self, paths: list[Path]) -> None:
        session, exports = self._session, self._exports

        def write(_: Progress) -> None:
            for path, each in zip(paths, exports, strict=True):
                with replacing(path) as stream:
                    stream.write(each.text.encode())

        def written(_: None) -> None:
            session.said.emit(f"Exported to {' and '.join(map(str, paths))}.")
            self.done(Dialog.DialogCode.Accepted)

        session.tasks.run(write, written, replacing=_JOB)
