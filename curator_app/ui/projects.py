"""What the File menu does: projects, and what comes into and goes out of them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPlainTextEdit, QWidget

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress
from curator_app.readers.reading import EXAMPLE
from curator_app.services.download import Part
from curator_app.storage.database import SUFFIX
from curator_app.ui.downloads import FetchDialog, UpdateDialog
from curator_app.ui.export_dialog import ExportDialog
from curator_app.ui.file_dialogs import ask_files, ask_new_file
from curator_app.ui.identity import IdentityDialog
from curator_app.ui.session import Session
from curator_app.ui.widgets import Dialog, label, message_box
from curator_app.workspace.drafting import Draft
from curator_app.workspace.engine import Engine
from curator_app.workspace.importing import Content, content_of, import_files
from curator_app.workspace.intake import Report
from curator_app.workspace.renewal import renew_project
from curator_app.workspace.workspace import project_and_files, unnamed_project

_ARTICLES = "Articles (*.pdf *.xml *.nxml *.sgml *.sgm *.gml *.html *.htm *.txt *.json *.nbib *.gz *.zip)"
_TABLES = "GAF, GPAD, GPI and decisions (*.gaf *.gpad *.gpa *.gpi *.tsv *.csv *.txt *.gz)"
_PROJECTS = f"Projects (*{SUFFIX})"
_FEW_MESSAGES, _MOST_MESSAGES = 4, 2000


class Projects(QObject):
    annotations_imported = Signal()

    def __init__(self, window: QWidget, session: Session, edit: Callable[[Draft], object]) -> None:
        super().__init__(window)
        self._window, self._session, self._edit = window, session, edit

    def start(self, files: Sequence[Path] = ()) -> None:
        """With a project just opened."""
        session, workspace = self._session, self._session.workspace
        session.open_article(None)
        if files:
            self.take(files)
        else:
            session.reload()

        def renewed(notes: list[str]) -> None:
            if notes:
                session.reload()
                self._tell(f"The annotations were checked against the GO of {workspace.ontology.release}.", notes)

        session.analysis.run(lambda _: renew_project(workspace).notes, renewed, replacing="renew")

    def open(self, path: Path, files: Sequence[Path] = (), *, create: bool = False) -> None:
        self._session.switch(path, create=create)
        self.start(files)

    def new(self) -> None:
        def create(path: Path) -> None:
            if path.exists():
                raise CuratorError(f"{path} exists already: open it, or choose another name.")
            self.open(path, create=True)

        ask_new_file(
            self._window, "New project", self._session.workspace.folder / f"project{SUFFIX}", create, replace=False
        )

    def choose(self) -> None:
        ask_files(
            self._window,
            "Open a project",
            _PROJECTS,
            lambda paths: self.open(paths[0]),
            QFileDialog.FileMode.ExistingFile,
        )

    def open_unnamed(self) -> None:
        self.open(unnamed_project(), create=True)

    def name(self) -> None:
        suggested = self._session.workspace.folder / f"project{SUFFIX}"
        ask_new_file(self._window, "Name the project", suggested, self.continue_in, replace=False)

    def continue_in(self, path: Path) -> None:
        """Go on in a copy of the project. An unnamed one is thereby moved."""
        session, old = self._session, self._session.workspace
        session.open_article(None)

        def copied(_: None) -> None:
            self.open(path)
            if not old.is_named:
                session.analysis.run(lambda _: _remove(old.project.path))

        session.tasks.run(lambda _: old.project.database.copy_to(path), copied, stopped=session.reload)

    def add_articles(self) -> None:
        ask_files(self._window, "Add articles", _ARTICLES, self.take)

    def add_folder(self) -> None:
        ask_files(self._window, "Add a folder of articles", "", self.take, QFileDialog.FileMode.Directory)

    def add_example(self) -> None:
        self.take([EXAMPLE])

    def import_own(self) -> None:
        ask_files(
            self._window, "Import as this project's own", _TABLES, lambda paths: self.bring_in(paths, known=False)
        )

    def load_known(self) -> None:
        ask_files(self._window, "Load for reference", _TABLES, lambda paths: self.bring_in(paths, known=True))

    def take(self, paths: Sequence[Path]) -> None:
        """Whatever was dropped, chosen or named at the start."""
        project, files = project_and_files(paths)
        if project:
            self.open(project, files)
        elif files:
            self._session.tasks.run(
                lambda _: any(content_of(path) is Content.ANNOTATIONS for path in files if path.is_file()),
                lambda ambiguous: self._ask_whose(files) if ambiguous else self.bring_in(files, known=True),
            )

    def _ask_whose(self, files: Sequence[Path]) -> None:
        box = message_box(
            self._window, "Are these annotations for reference, or your own, to be edited and exported?", problem=False
        )
        for title, known in (("For &reference", True), ("My &own", False)):
            choice = box.addButton(title, QMessageBox.ButtonRole.AcceptRole)
            choice.clicked.connect(lambda *_, known=known: self.bring_in(files, known=known))
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.open()

    def bring_in(self, paths: Sequence[Path], *, known: bool) -> None:
        workspace = self._session.workspace
        self._bring(lambda progress: import_files(workspace, paths, known=known, progress=progress))

    def fetch(self) -> None:
        from curator_app.workspace.fetching import fetch_into

        workspace = self._session.workspace
        FetchDialog(self._window, lambda ids: self._bring(lambda progress: fetch_into(workspace, ids, progress))).open()

    def _bring(self, work: Callable[[Progress], Report]) -> None:
        session = self._session

        def done(report: Report) -> None:
            say = partial(session.said.emit, " ".join((report.summary, *report.notes[:1])))
            session.reload()
            say()
            if report.articles:
                session.open_article(report.articles[0], say)
            elif report.counts.get("annotation"):
                self.annotations_imported.emit()
            if report.problems or len(report.notes) > 1:
                self._tell(report.summary, [*report.problems, *report.notes], problem=bool(report.problems))

        session.tasks.run(work, done, stopped=session.reload)

    def export(self) -> None:
        def preview() -> None:
            ExportDialog(self._window, self._session, self._edit).open()

        if self._session.workspace.group:
            preview()
        else:
            IdentityDialog(self._window, self._session, preview).open()

    def update(self) -> None:
        UpdateDialog(self._window, self._update).open()

    def _update(self, files: Sequence[Path], parts: list[Part], species: list[str]) -> None:
        from curator_app.workspace.update import Outcome, update

        session, old = self._session, self._session.workspace.engine
        outcomes: list[Outcome] = []

        def reopen() -> None:
            """Also after a cancel, since each file that was finished is installed."""
            if any(outcome.part for outcome in outcomes):
                session.switch(session.workspace.project.path, Engine(old.obo, old.model, old.proposal_model))
                self.start()
            if outcomes:
                failed = any(outcome.failed for outcome in outcomes)
                self._tell("The update has ended.", [outcome.message for outcome in outcomes], problem=failed)

        session.tasks.run(
            lambda progress: outcomes.extend(update(files, parts=parts, species=species, progress=progress)),
            lambda _: reopen(),
            stopped=reopen,
        )

    def _tell(self, heading: str, messages: Sequence[str], *, problem: bool = False) -> None:
        if len(messages) <= _FEW_MESSAGES:
            message_box(self._window, "\n\n".join((heading, *messages)), problem=problem).open()
            return
        dialog, text = Dialog(self._window, "GO Curator", 820, 420), QPlainTextEdit()
        rest = [f"… and {len(messages) - _MOST_MESSAGES:,} more."] * (len(messages) > _MOST_MESSAGES)
        text.setPlainText("\n".join((*messages[:_MOST_MESSAGES], *rest)))
        text.setAccessibleName("Messages")
        text.setReadOnly(True)
        dialog.lay_out(label(heading, bold=True), text)
        dialog.open()


def _remove(path: Path) -> None:
    with suppress(OSError):  # Another window may have it open.
        path.unlink()
