from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.annotation import Annotation, Quote
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.storage.journal import Change, Kind, Role
from curator_app.storage.project import Project
from curator_app.storage.records import decode_annotation, encode

changes = st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from(["x", "y", None])), min_size=1, max_size=4)


def fact(key, value):
    return Change(Kind.DECISION, 1, key, value)


@given(st.lists(changes | st.sampled_from(["undo", "redo", "reopen"]), max_size=16))
def test_undo_and_redo_walk_through_the_states_even_across_restarts(tmp_path_factory, steps):
    path = tmp_path_factory.mktemp("undo") / "p.gocur"
    project, states, place = Project(path, create=True), [{}], 0
    for step in steps:
        project.database.query("PRAGMA synchronous = OFF")
        if step == "reopen":
            project.close()
            project = Project(path)
        elif step == "undo":
            project.journal.undo()
            place = max(place - 1, 0)
        elif step == "redo":
            project.journal.redo()
            place = min(place + 1, len(states) - 1)
        else:
            project.journal.record("step", [fact(*change) for change in step])
            states[place + 1 :] = [{key: value for key, value in (states[place] | dict(step)).items() if value}]
            place += 1
        assert project.journal.facts(Kind.DECISION, 1) == states[place]
    project.close()


def test_the_history_keeps_what_was_undone_and_by_whom(tmp_path):
    with Project(tmp_path / "p.gocur", create=True, curator="first", go_release="2026-03-25") as project:
        project.journal.record("Accept", [fact("a", "x")], 1)
        project.journal.undo()
        history = [(one.role, one.summary, one.curator, one.go_release) for one in project.journal.history(5)]
    assert history == [(role, "Accept", "first", "2026-03-25") for role in (Role.UNDO, Role.DO)]


def test_undo_never_wipes_out_another_windows_work(tmp_path):
    with Project(tmp_path / "p.gocur", create=True) as one, Project(tmp_path / "p.gocur") as other:
        one.journal.record("first", [fact("a", "x")])
        one.journal.record("second", [fact("b", "x")])
        other.journal.record("theirs", [fact("b", "y"), fact("c", "y")])
        with pytest.raises(CuratorError, match="another window"):
            one.journal.undo()
        assert one.journal.undo().summary == "first"
        assert other.journal.facts(Kind.DECISION, 1) == {"b": "y", "c": "y"}


@given(st.text(), st.booleans(), st.none() | st.floats(0, 1))
def test_an_annotation_is_stored_whole(text, negated, confidence):
    product = GeneProduct(text, text, 1, text, (text, text), text, text, (text,))
    annotation = Annotation(product, text, text, (text,), text, negated, quotes=(Quote(0, 1, text),), comment=text)
    annotation = replace(annotation, confidence=confidence, properties=((text, text),))
    assert decode_annotation(encode(annotation)) == annotation
