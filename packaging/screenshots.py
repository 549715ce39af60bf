"""Draws the manual's pictures of the window, by curating the bundled example.

python packaging/screenshots.py
"""

import os
import tempfile

from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from curator_app.files.folders import DOCS, HOME_VARIABLE
from curator_app.ui.app import open_window
from curator_app.ui.theme import Theme
from curator_app.workspace.engine import Engine
from curator_app.workspace.preferences import Preferences, save_preferences


def main() -> None:
    save_preferences(Preferences(group="WB"))
    window = open_window([], Engine(), example=True)
    window.showNormal()
    window.resize(1366, 740)
    session, view = window.session, window.reading.view

    def press(*keys: str, typed: str = "") -> None:
        for key in (*keys, ""):
            QTest.qWait(400)
            while session.analysis.busy or session.tasks.busy or view.typesetting:
                QTest.qWait(50)
            (QApplication.activeModalWidget() or window).activateWindow()
            QTest.qWait(50)
            if key:
                QTest.keySequence(QApplication.focusWidget(), QKeySequence(key))
        QTest.keyClicks(QApplication.focusWidget(), typed)

    def draw(name: str) -> None:
        press()
        picture = (QApplication.activeModalWidget() or window).grab().toImage()
        picture.convertToFormat(QImage.Format.Format_RGB888).save(str(DOCS / "images" / f"{name}.png"), quality=0)

    press("J", "A")
    draw("form")
    press("Return", "Ctrl+2", "F6")
    view.reveal(0, 0)
    press("J", "A", "Ctrl+1", "J", "J")
    view.scroll_to(0)
    window.status.message.clear()
    draw("window")
    window.set_theme(Theme.DARK)
    view.reveal(0, 0)
    press("Ctrl+2", "F6", "J", "J")
    draw("terms")
    window.set_theme(Theme.LIGHT)
    press("T", typed="defence response fungus")
    draw("term-search")
    press("Esc", "Ctrl+E")
    QApplication.activeModalWidget().resize(980, 320)
    draw("export")
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication([])
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home
        main()
