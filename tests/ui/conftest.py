import gc
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from curator_app.ui.app import open_window


class Curator:
    """Works the window as a user does: keys go to whatever has the focus."""

    def __init__(self, qtbot, engine):
        self._qtbot, self._engine = qtbot, engine
        self.window = None

    def start(self, *paths, example=False):
        self.quit()
        self.window = open_window([Path(path) for path in paths], self._engine, example=example)
        self.session, self.view, self.panel = self.window.session, self.window.reading.view, self.window.panel
        self.wait()
        return self

    def quit(self):
        if self.window:
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.window = None

    def wait(self):
        def idle():
            QApplication.processEvents()
            return not (self.session.analysis.busy or self.session.tasks.busy or self.view.typesetting)

        self._qtbot.waitUntil(idle, timeout=30_000)
        front = self.dialog or self.window  # There is no window manager to do this.
        front.activateWindow()
        self._qtbot.waitUntil(front.isActiveWindow)

    def press(self, *keys):
        for key in keys:
            QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
            self.wait()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)
        self.wait()

    def run(self, title):
        self.window.commands[title].trigger()
        self.wait()

    def select(self, words):
        self.press("Ctrl+F")
        self.type(words)
        self.press("Esc")

    def name_file(self, path):
        """In the file dialog that is open."""
        self.press("Ctrl+A")
        self.dialog.selectFile(str(path))
        QApplication.focusWidget().setText(str(path))
        self.dialog.accept()
        self.wait()

    @property
    def dialog(self):
        return QApplication.activeModalWidget()

    @property
    def review(self):
        return self.session.review

    @property
    def said(self):
        return self.window.status.message.text()

    @property
    def verdicts(self):
        """As stored."""
        decisions = self.session.workspace.project.decisions(self.review.number)
        return sorted((self.review.passage(one.mention), one.mention.term_id, one.verdict) for one in decisions)

    @property
    def annotations(self):
        return list(self.session.workspace.project.all_annotations().values())

    @property
    def highlighted(self):
        highlights = self.session.highlights
        mentions = map(highlights.mention, highlights.shown(self.session.thresholds))
        return {(self.review.passage(mention), mention.term_id) for mention in mentions}


@pytest.fixture
def curator(qtbot, engine):
    user = Curator(qtbot, engine)
    yield user
    user.quit()
    gc.collect()
