import json
import os
import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QImage, QTextCursor
from PySide6.QtWidgets import QAbstractItemView, QAbstractSlider, QComboBox, QLabel, QLineEdit, QScrollBar, QTextEdit

from curator_app.domain.article import PDF_ATTACHMENT, Article, Figure, Mark, PageRun, Section, SectionKind, Style
from curator_app.domain.decision import Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Mention
from curator_app.files.folders import DOCS
from curator_app.ui.failures import log_file, report_failure
from curator_app.ui.manual import PAGES
from curator_app.ui.theme import Theme, colours
from curator_app.ui.typesetting import Typeset
from curator_app.workspace.intake import Intake
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import Workspace, unnamed_project

SGML = "<ARTICLE><TITLE>The &agr; subunit</TITLE><BODY><P>It enters the nucleus (p < 0.05).<P>It stays.</ARTICLE>"


def add(curator, article):
    Intake(curator.session.workspace, "Import").add_article(article)
    curator.session.reload()
    curator.wait()


@given(st.text("ab 𝛽β\t\n\u00a0\ufffe\u2029", max_size=40), st.sampled_from([SectionKind.TABLE, SectionKind.OTHER]))
def test_every_character_is_where_the_map_says(qapp, text, kind):
    marks = (Mark(len(text) // 3, len(text) // 2, Style.ITALIC),)
    typeset = Typeset(Article(text, sections=(Section(0, len(text), kind),), marks=marks), {}, references=False)
    list(typeset.steps())
    for word in re.finditer("[ab𝛽β]+", text):
        cursor = QTextCursor(typeset.document)
        cursor.setPosition(typeset.position_utf16(word.start()))
        cursor.setPosition(typeset.position_utf16(word.end()), QTextCursor.MoveMode.KeepAnchor)
        assert cursor.selectedText() == word.group()
        assert (typeset.offset(cursor.selectionStart()), typeset.offset(cursor.selectionEnd())) == word.span()


def test_dropped_files_open_and_a_bad_one_gets_a_sentence(curator, write):
    curator.start()
    dropped = QMimeData()
    dropped.setUrls([QUrl.fromLocalFile(path) for path in (write("empty.xml", ""), write("paper.gml", SGML))])
    buttons = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    curator.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, dropped, *buttons))
    curator.wait()
    assert "empty.xml" in curator.dialog.text()
    assert "The α subunit" in curator.view.toPlainText() and "(p < 0.05)" in curator.view.toPlainText()


def test_naming_the_project_keeps_the_work_done_before(curator, write, tmp_path):
    curator.start(write("paper.gml", SGML)).press("Ctrl+2", "F6", "J", "A", "Ctrl+Shift+S")
    curator.name_file(tmp_path / "named.gocur")
    assert not unnamed_project().exists()
    assert len(curator.start().verdicts) == 1
    assert curator.window.windowTitle().startswith("named")


def test_another_windows_work_appears(curator, write, engine, qtbot):
    curator.start(write("paper.gml", SGML))
    with Workspace(unnamed_project(), engine) as other:
        Review(other, 1).decide([Mention(0, 3, "GO:0005634")], Verdict.ACCEPT)
    qtbot.waitUntil(lambda: ("The", "GO:0005634") in curator.highlighted)


def test_an_update_from_a_file_changes_the_release(curator, write, small_obo):
    newer = write("go.obo", small_obo.read_text(encoding="utf-8").replace("2026-01-01", "2026-12-01"))
    curator.start(write("paper.gml", SGML)).run("Update GO's data…")
    curator.dialog.take_files([newer])
    curator.wait()
    assert curator.window.status.release.text().startswith("GO 2026-12-01")
    assert ("nucleus", "GO:0005634") in curator.highlighted


def test_the_references_are_folded_until_asked_for(curator):
    curator.start(example=True)
    folded = curator.view.toPlainText()
    curator.run("Show or fold the references")
    assert "Show the references" in folded
    assert len(curator.view.toPlainText()) > len(folded) + 2000


def test_notices_and_markup_in_an_article_stay_text(curator):
    add(curator.start(), Article("<b>Bold</b> nucleus", "x", "<b>Bold</b>", "1", abstract_only=True, retracted=True))
    header = curator.window.reading.header
    assert "retracted" in header.notice.text() and "abstract" in header.notice.text()
    holding = [label for label in curator.window.findChildren(QLabel) if "<b>Bold" in label.text()]
    assert holding and all(label.textFormat() is Qt.TextFormat.PlainText for label in holding)
    assert curator.view.toPlainText() == "<b>Bold</b> nucleus"


def test_a_figure_is_shown_with_its_legend_and_for_a_sentence_that_cites_it(curator, tmp_path):
    picture = QImage(60, 40, QImage.Format.Format_RGB32)
    picture.fill(Qt.GlobalColor.red)
    picture.save(str(tmp_path / "gel.png"))
    figure, attachments = Figure(20, 35, "Figure 2", "gel"), {"gel": (tmp_path / "gel.png").read_bytes()}
    add(
        curator.start(),
        Article("It binds (Fig. 2).\n\nFigure 2. A gel", "x", figures=(figure,), attachments=attachments),
    )
    assert "<img" in curator.view.toHtml()
    curator.press("V")
    assert curator.dialog.canvas.pixmap().toImage().pixelColor(5, 5) == Qt.GlobalColor.red


def test_the_original_page_is_that_of_the_current_sentence(curator, tmp_path):
    import pypdfium2

    with pypdfium2.PdfDocument.new() as pdf:
        for size in ((100, 200), (200, 100)):
            pdf.new_page(*size)
        pdf.save(tmp_path / "paper.pdf")
    attachments = {PDF_ATTACHMENT: (tmp_path / "paper.pdf").read_bytes()}
    add(curator.start(), Article("First. Second.", "x", pages=(PageRun(0, 0), PageRun(7, 1)), attachments=attachments))
    curator.select("Second")
    curator.press("V")
    page = curator.dialog.canvas.pixmap()
    assert (curator.dialog.windowTitle(), page.width() > page.height()) == ("Page 2", True)


def test_it_fits_a_small_screen_names_its_controls_and_remembers_its_looks(curator):
    window = curator.start(example=True).window
    least = window.minimumSizeHint()
    assert least.width() <= 1366 and least.height() <= 700
    for kind in (QAbstractItemView, QAbstractSlider, QComboBox, QLineEdit, QTextEdit):
        controls = [
            one for one in window.findChildren(kind) if one.window() is window and not isinstance(one, QScrollBar)
        ]
        assert controls and all(control.accessibleName() for control in controls)
    light = colours()
    window.set_theme(Theme.DARK)
    curator.press("Ctrl+-")
    points = curator.view.font().pointSize()
    assert (curator.start().view.font().pointSize(), colours() != light) == (points, True)


def test_the_manual_opens_offline_and_its_sheet_has_every_key(curator):
    curator.start(example=True).press("?")
    sheet = curator.dialog.text.toPlainText().split()
    keys = [action.shortcut().toString().replace("Return", "Enter") for action in curator.window.commands.values()]
    assert [key for key in keys if key and key not in sheet] == []
    assert len(set(filter(None, keys))) == len(list(filter(None, keys)))
    assert {path.stem for path in DOCS.glob("*.md")} == set(PAGES)


def test_an_unexpected_error_is_shown_with_its_log_and_an_expected_one_plainly(curator):
    curator.start()
    report_failure(KeyError, KeyError("a fault"), None)
    assert str(log_file()) in curator.dialog.text()
    assert "a fault" in log_file().read_text(encoding="utf-8")
    curator.dialog.close()
    report_failure(CuratorError, CuratorError("The disk is full."), None)
    assert curator.dialog.text() == "The disk is full."


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_message_says_what_to_do():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    ended = subprocess.run([sys.executable, "-m", "curator_app"], env=environment, capture_output=True, text=True)
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1)
    assert "no display" in ended.stderr


def test_first_use_asks_who_is_curating_and_can_be_put_off(curator):
    assert curator.start().window.introduction.isVisible()
    curator.window.introduction.later.click()
    assert curator.start().window.introduction.isHidden()


def test_a_pasted_id_is_fetched_and_the_window_says_what_came(curator, server):
    hit = {"pmid": "12", "title": "A title", "isOpenAccess": "N", "abstractText": "It is in the nucleus."}
    server.replies = {"search": json.dumps({"resultList": {"result": [hit]}})}
    curator.start().press("Ctrl+P")
    curator.type("PMID: 12")
    curator.press("Ctrl+Return")
    assert "abstract only" in curator.said
    assert ("nucleus", "GO:0005634") in curator.highlighted
