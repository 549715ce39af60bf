"""Starting Qt and the window."""

import ctypes
import gc
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES
from curator_app.readers.reading import EXAMPLE
from curator_app.ui.failures import report_failure
from curator_app.ui.requirements import missing_library
from curator_app.ui.widgets import message_box
from curator_app.ui.window import LAST_PROJECT, Window, window_settings
from curator_app.workspace.engine import Engine
from curator_app.workspace.workspace import Workspace, project_and_files, unnamed_project

_SWITCH_SECONDS = 0.0005  # A tenth of Python's own, so that background work lets the window in many times a frame.
_COLLECTIONS = (5000, 10, 200)  # A full collection stops every thread, so it waits for ten million new objects.


def open_window(paths: Sequence[Path], engine: Engine, *, example: bool = False) -> Window:
    """On the project among the paths, or else the last one. The example never goes into a named project unasked."""
    project, files = project_and_files(paths)
    last = "" if example else str(window_settings().value(LAST_PROJECT, ""))
    wanted, notice = project or (Path(last) if last else unnamed_project()), ""
    asked_for = project is not None or wanted == unnamed_project()
    try:
        workspace = Workspace(wanted, engine, create=asked_for)
    except CuratorError as error:
        if asked_for:
            raise
        workspace = Workspace(unnamed_project(), engine, create=True)
        notice = f"{error} The unnamed project is open instead."
    window = Window(workspace)
    window.projects.start([*files, EXAMPLE] if example else files)
    window.show()
    if notice:
        message_box(window, notice).open()
    return window


def favour_the_window() -> None:
    """Keep background threads and the garbage collector from holding up a frame."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # What is loaded by now stays, so there is no need to scan it again.
    gc.set_threshold(*_COLLECTIONS)


def run_window(paths: Sequence[Path], engine: Engine, *, example: bool) -> int:
    qInstallMessageHandler(_explain_failed_start)
    application = QApplication(["go-curator"])
    qInstallMessageHandler(None)
    application.setApplicationName("GO Curator")
    application.setDesktopFileName("go-curator")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.png")))
    sys.excepthook = report_failure
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Everything is on the disk already.
    try:
        window = open_window(paths, engine, example=example)
    except CuratorError as error:
        print(error, file=sys.stderr)
        if application.platformName() != "offscreen" and not (sys.stderr and sys.stderr.isatty()):
            message_box(None, str(error)).exec()
        return 1
    favour_the_window()
    status = application.exec()
    window.deleteLater()
    return status


def _explain_failed_start(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    """Qt would abort, blaming a library that may well be there."""
    if kind is not QtMsgType.QtFatalMsg:
        return
    advice = "The window cannot reach the display. Check that DISPLAY or WAYLAND_DISPLAY names one that is running."
    plugin = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so")
    try:
        ctypes.CDLL(str(plugin))
    except OSError as error:
        advice = missing_library(error) if sys.platform == "linux" else message
    print(advice, file=sys.stderr, flush=True)
    os._exit(1)
