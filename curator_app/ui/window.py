"""The main window: it lays out the parts and wires them to the session."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter, QWidget

from curator_app.domain.suggestion import Method
from curator_app.files.folders import RESOURCES, data_folder
from curator_app.ui.annotating import Annotating
from curator_app.ui.article_view import DEFAULT_POINTS
from curator_app.ui.deciding import Deciding
from curator_app.ui.identity import Introduction
from curator_app.ui.menus import Command, menus
from curator_app.ui.navigation import Navigation
from curator_app.ui.projects import Projects
from curator_app.ui.queue_panel import QueuePanel
from curator_app.ui.reading_pane import ReadingPane
from curator_app.ui.review_panel import ReviewPanel, Tab
from curator_app.ui.session import Session
from curator_app.ui.sliders import MethodSlider
from curator_app.ui.status_bar import StatusBar
from curator_app.ui.theme import Theme, apply_theme
from curator_app.ui.widgets import REST_MILLISECONDS, button, column, deferred, message_box, panel, row
from curator_app.workspace.workspace import Workspace

LAST_PROJECT = "project"
_FIRST_SIZE = QSize(1500, 920)
_TITLE_BAR = 40  # Room for the frame, whose size is not known until the window is shown.
# Buttons by the title of the command that each runs.
_BUTTONS = {
    Tab.TERMS: {
        "Annotate, or edit": "Annotate",
        "Accept": "Accept",
        "Choose a term…": "Other term",
        "Wrong term": "Wrong term",
        "Not evidence": "Not evidence",
        "Wrong gene": "Wrong gene",
    },
    Tab.ANNOTATIONS: {
        "Annotate, or edit": "Edit",
        "Copy to another gene…": "Other gene",
        "Make the reciprocal": "Reciprocal",
        "Copy as a GAF row": "Copy row",
        "Clear the decision, or delete the annotation": "Delete",
    },
}
# Holding down any other key would make decisions that nobody has looked at.
_REPEATING = ("J", "K", "S", "F3", "[", "]", "{", "}", "Ctrl+PgDown", "Ctrl+PgUp")
_WELCOME = ("Add articles…", "Fetch by PMID or DOI…", "Add the example", "Open a project…")


def window_settings() -> QSettings:
    return QSettings(str(data_folder() / "window.ini"), QSettings.Format.IniFormat)


class Window(QMainWindow):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._settings = window_settings()
        theme = self._settings.value("theme")
        apply_theme(Theme(str(theme)) if theme in list(Theme) else Theme.SYSTEM)
        self.session = session = Session(self, workspace)
        self.queue, self.reading, self.panel = QueuePanel(session), ReadingPane(session), ReviewPanel(session)
        self.sliders = {method: MethodSlider(method) for method in (Method.FIGO, Method.NCGOCR)}
        self.navigation = Navigation(session, self.reading.view, self.panel)
        self.annotating = Annotating(session, self.reading.view, self.panel, self.navigation)
        self.deciding = Deciding(session, self.reading.view, self.panel, self.navigation, self.annotating)
        self.projects = Projects(self, session, self.annotating.edit)
        self.status = StatusBar(session, self.projects.update)
        self.introduction = Introduction(session, self._settings)
        self.commands: dict[str, QAction] = {}
        self._lay_out()
        self._add_commands()
        self._connect()
        self._restore()
        self._show_project()

    def _lay_out(self) -> None:
        self._columns = QSplitter()
        for part, stretch in ((self.queue, 0), (self.reading, 1), (self.panel, 0)):
            self._columns.addWidget(part)
            self._columns.setStretchFactor(self._columns.count() - 1, stretch)
        self._columns.setSizes([210, 700, 450])
        self._slider_row = panel(row(*self.sliders.values(), margin=4, spacing=24))
        body = column(self.introduction, self._columns, self._slider_row, spacing=0)
        body.setStretch(1, 1)
        self.setCentralWidget(panel(body))
        self.setStatusBar(self.status)
        self.setAcceptDrops(True)

    def _add_commands(self) -> None:
        for title, commands in menus(self).items():
            menu = self.menuBar().addMenu(title)
            for command in commands:
                if command:
                    menu.addAction(self._action(command))
                else:
                    menu.addSeparator()
        for tab, titles in _BUTTONS.items():
            self.panel.add_buttons(tab, [self._button(*pair) for pair in titles.items()])
        self.reading.offer([button(title, self.commands[title].trigger) for title in _WELCOME])

    def _action(self, command: Command) -> QAction:
        action = self.commands[command.title] = QAction(command.title, self)
        action.setShortcuts([QKeySequence(keys) for keys in command.keys.split()])
        action.triggered.connect(lambda: command.run())
        action.setAutoRepeat(command.keys in _REPEATING)
        if command.reviewing:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            review = self.panel
            for part in (self.reading.view, review.proposals, review.terms, review.annotations, review.explained):
                part.addAction(action)
            if command.keys != "Return Enter":
                for other in (self.queue.articles, self.queue.outline, review.tabs.tabBar(), self._slider_row):
                    other.addAction(action)
        return action

    def _button(self, title: str, short: str) -> QWidget:
        action = self.commands[title]
        key = action.shortcut().toString().replace("Return", "Enter")
        made = button(short if "+" in key else f"{short} ({key})", action.trigger, f"{title} ({key})")
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # So that the keys go on working where they did.
        return made

    def _connect(self) -> None:
        session = self.session
        for method, slider in self.sliders.items():
            slider.moved.connect(partial(session.set_threshold, method))
        session.scales_changed.connect(self._set_scales)
        session.highlights_changed.connect(deferred(self, REST_MILLISECONDS, self._set_scores))
        session.project_opened.connect(self._show_project)
        session.article_opened.connect(self._focus_article)
        self.projects.annotations_imported.connect(self.panel.list_all_annotations)
        self.queue.section_chosen.connect(self.reading.view.go_to)
        self.queue.articles.activated.connect(lambda: self.reading.view.setFocus())
        self.queue.outline.activated.connect(lambda: self.reading.view.setFocus())

    def _focus_article(self) -> None:
        if not self.queue.articles.hasFocus() and not self.annotating.drafts.is_open:
            self.reading.view.setFocus()

    def _set_scales(self) -> None:
        for method, slider in self.sliders.items():
            slider.set_range(self.session.floors[method], self.session.thresholds[method])
        self._set_scores()

    def _set_scores(self) -> None:
        highlights = self.session.highlights
        for method, slider in self.sliders.items():
            slider.setEnabled(bool(highlights and self.session.floors))
            slider.set_scores(highlights.scores(method) if highlights else ())

    def _show_project(self) -> None:
        path = self.session.workspace.project.path
        self.setWindowTitle(f"{path.stem} – GO Curator")
        self._settings.setValue(LAST_PROJECT, str(path))
        self._settings.sync()
        self._set_scores()

    def set_theme(self, theme: Theme) -> None:
        self._settings.setValue("theme", str(theme))
        apply_theme(theme)
        self.reading.typeset()
        self.session.changed()

    def about(self) -> None:
        from importlib.metadata import version

        box = message_box(
            self, f"GO Curator {version('go-curator')}\nMIT licence. Built on Qt, under the LGPL.", problem=False
        )
        box.setDetailedText((RESOURCES / "CREDITS.md").read_text(encoding="utf-8"))
        box.open()

    def _splitters(self) -> dict[str, QSplitter]:
        return {"columns": self._columns, "queue": self.queue, "review": self.panel}

    def _restore(self) -> None:
        room = self.screen().availableSize()
        self.resize(room.boundedTo(_FIRST_SIZE))
        if isinstance(geometry := self._settings.value("geometry"), QByteArray):
            self.restoreGeometry(geometry)
        if self.height() >= room.height() - _TITLE_BAR:
            self.setWindowState(Qt.WindowState.WindowMaximized)
        for name, splitter in self._splitters().items():
            if isinstance(state := self._settings.value(name), QByteArray):
                splitter.restoreState(state)
        points = str(self._settings.value("points"))
        self.reading.view.zoom(int(points) if points.isdecimal() else DEFAULT_POINTS)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._settings.setValue("geometry", self.saveGeometry())
        self._settings.setValue("points", self.reading.view.font().pointSize())
        for name, splitter in self._splitters().items():
            self._settings.setValue(name, splitter.saveState())
        self._settings.sync()
        self.session.close()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # A move would have the file manager delete the file.
        event.accept()
        self.projects.take([Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()])
