import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from curator_app.domain.decision import Verdict
from curator_app.domain.queue import Status
from curator_app.ui.navigation import hover_text

NUCLEUS, LYSOSOME = "GO:0005634", "GO:0005764"
PAPER = "It enters the nucleus. It leaves the lysosome. The nucleus grows. The diurnal cycle is long.\n"


@pytest.fixture
def reading(curator, write):
    curator.start(write("paper.txt", PAPER)).press("Ctrl+2", "F6")
    return curator


def selected(curator):
    return curator.review.passage(curator.session.selection)


@pytest.mark.parametrize(("key", "verdict"), list(zip("AWEG", Verdict, strict=True)))
def test_each_verdict_has_a_key_and_moves_on(reading, key, verdict):
    reading.press("J", key)
    assert (reading.verdicts, selected(reading)) == ([("nucleus", NUCLEUS, verdict)], "lysosome")
    reading.press("K", "Del")
    assert reading.verdicts == []


def test_skipping_decides_nothing(reading):
    reading.press("S", "S")
    assert (reading.verdicts, selected(reading)) == ([], "lysosome")


def test_one_key_decides_all_of_a_term_and_one_undoes_it(reading):
    reading.press("J", "Shift+E")
    assert reading.verdicts == [("nucleus", NUCLEUS, Verdict.NOT_EVIDENCE)] * 2
    reading.press("Ctrl+Z")
    assert reading.verdicts == []


def test_from_the_terms_list_the_highlights_go_term_by_term(reading):
    reading.press("Ctrl+2")
    visited = []
    for _ in range(3):
        reading.press("J")
        visited.append(selected(reading))
    assert visited == ["nucleus", "nucleus", "lysosome"]


def test_an_adjusted_span_replaces_the_decision_on_the_old_one(reading):
    reading.press("J", "A", "K", "[", "[", "{", "A")
    assert reading.verdicts == [("the nucleus", NUCLEUS, Verdict.ACCEPT)]


def test_one_key_moves_to_a_child_term(reading):
    reading.press("J", ".")
    child = reading.dialog.results.current.term_id
    reading.press("Return")
    assert NUCLEUS in reading.session.ontology.ancestors(child) - {child}
    assert reading.verdicts == [("nucleus", child, Verdict.ACCEPT)]


def test_a_missed_term_is_added_reaches_other_articles_and_can_be_forgotten(reading, write):
    reading.select("diurnal cycle")
    reading.press("T")
    reading.type("circadian rythm")
    reading.press("Return")
    assert reading.verdicts == [("diurnal cycle", "GO:0007623", Verdict.ACCEPT)]
    reading.window.projects.take([write("other.txt", "It acts in regulation of diurnal cycle here.")])
    reading.wait()
    taught = ("regulation of diurnal cycle", "GO:0042752")
    assert taught in reading.highlighted
    reading.press("Ctrl+L")
    assert "regulation of circadian rhythm" in reading.dialog.details.toPlainText()
    reading.press("Del", "Esc")
    assert taught not in reading.highlighted
    reading.press("Ctrl+Z")
    assert taught in reading.highlighted


def test_a_click_selects_a_highlight_and_hovering_explains_it(reading):
    offset = PAPER.index("lysosome") + 3
    reading.view.reveal(offset, offset)
    QTest.mouseClick(reading.view.viewport(), Qt.MouseButton.LeftButton, pos=reading.view.cursorRect().center())
    assert selected(reading) == "lysosome"
    assert LYSOSOME in hover_text(reading.session, offset) and "matched" in hover_text(reading.session, offset)


def test_a_filter_says_how_many_it_hides(reading, qtbot):
    button = reading.window.reading.filters.buttons["aspects"]
    button.menu().aboutToShow.emit()
    next(action for action in button.menu().actions() if action.text() == "Component").trigger()
    assert not {term_id for _, term_id in reading.highlighted} & {NUCLEUS, LYSOSOME}
    qtbot.waitUntil(lambda: "3 hidden" in button.text())


def test_offsets_hold_after_a_character_outside_the_basic_plane(curator, write):
    curator.start(write("paper.txt", "𝛽-catenin\r\nenters the nucleus.")).press("Ctrl+2", "F6")
    curator.select("nucleus")
    assert curator.view.textCursor().selectedText() == curator.review.text[slice(*curator.view.selection)] == "nucleus"
    curator.press("T", "Return")
    assert curator.start().verdicts == [("nucleus", NUCLEUS, Verdict.ACCEPT)]


def test_deciding_does_not_move_the_reader_and_the_place_is_remembered(curator):
    curator.start(example=True).press("Ctrl+2", "F6")
    curator.view.scroll_to(12_000)
    curator.press("J")
    place = curator.view.place
    curator.review.decide([curator.session.selection], Verdict.WRONG_TERM)
    curator.session.changed(rescore=True, propose=True)
    curator.wait()
    assert curator.view.place == place > 10_000
    assert abs(curator.start().view.place - place) < 120


def test_the_queue_keeps_status_and_history(reading, write):
    reading.window.projects.take([write("second.txt", "Nothing here.")])
    reading.wait()
    reading.press("Ctrl+Shift+D", "Ctrl+PgUp")
    assert reading.review.text == PAPER
    assert [entry.status for _, entry in reading.window.queue.articles.items] == [
        Status.TO_READ,
        Status.NOTHING_TO_ANNOTATE,
    ]
    reading.press("Ctrl+H")
    assert "nothing to annotate" in reading.dialog.entries.items[0].summary


def test_a_highlight_that_was_scrolled_away_is_shown_before_it_is_decided(curator):
    curator.start(example=True).press("Ctrl+2", "F6", "J")
    curator.view.scroll_to(12_000)
    curator.press("A")
    assert (curator.verdicts, curator.view.shows(curator.session.selection.start)) == ([], True)
    curator.press("A")
    assert len(curator.verdicts) == 1


def test_the_queue_is_filtered_and_entered_by_keys(reading, write):
    reading.window.projects.take([write("second.txt", "Nothing here.")])
    reading.wait()
    reading.press("F4")
    reading.type("paper")
    reading.press("Down")
    assert reading.review.text == PAPER
