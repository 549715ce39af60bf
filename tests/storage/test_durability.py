import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from curator_app.domain.decision import Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.queue import Status
from curator_app.domain.suggestion import Mention
from curator_app.storage import database
from curator_app.storage.journal import Change, Kind
from curator_app.storage.project import Project
from curator_app.workspace.drafting import kept_draft
from curator_app.workspace.importing import import_files
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import Workspace

HERE = Path(__file__).parent
NUCLEUS = Mention(4, 11, "GO:0005634")
NOBODY = 65534


@pytest.fixture
def review(workspace, write):
    import_files(workspace, [write("paper.txt", "The nucleus divides. " * 12)])
    return Review(workspace, 1)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="200 new processes would take minutes without fork")
def test_200_kills_lose_no_decision_that_was_shown(review):
    script = [sys.executable, HERE / "decide_until_killed.py", review.workspace.project.path, "200"]
    kills, shown, lost = map(int, subprocess.run(script, capture_output=True, check=True).stdout.split())
    assert (kills, lost) == (200, 0)
    assert shown >= kills


def test_a_full_disk_is_reported_and_changes_nothing(review):
    project = review.workspace.project
    before = project.path.read_bytes()
    project.database.query("PRAGMA max_page_count = 1")
    with pytest.raises(CuratorError, match="disk is full"):
        review.decide([Mention(0, 3, f"GO:{number:07}") for number in range(500)], Verdict.ACCEPT)
    assert (project.path.read_bytes(), review.decisions) == (before, {})
    project.database.query("PRAGMA max_page_count = 100000")
    review.decide([NUCLEUS], Verdict.ACCEPT)
    assert len(project.decisions(1)) == 1


@contextmanager
def without_privileges():
    """The superuser may write anywhere."""
    root = os.geteuid() == 0
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_project_in_a_read_only_folder_opens_and_refuses_the_first_action(review):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(review.workspace.project.path, folder))
        path.chmod(0o666)
        Path(folder).chmod(0o555)
        before = path.read_bytes()
        with without_privileges(), Project(path) as project:
            assert len(project.queue()) == 1
            with pytest.raises(CuratorError, match="read-only"):
                project.journal.record("Accept", [Change(Kind.DECISION, 1, "key", "accept")])
            with pytest.raises(CuratorError, match="read-only"):
                Project(path.with_name("new.gocur"), create=True)
        assert path.read_bytes() == before


def other_database(path):
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("CREATE TABLE notes (text)")


def newer_project(path):
    with Project(path, create=True) as project:
        project.database.query("PRAGMA user_version = 999")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda path: path.write_bytes(b"!gaf-version: 2.2\n" * 20), "not a GO Curator project"),
        (lambda path: path.write_bytes(b"x"), "not a GO Curator project"),
        (other_database, "not a GO Curator project"),
        (newer_project, "newer version"),
    ],
)
def test_a_file_that_is_no_project_of_ours_is_left_alone(tmp_path, make, message):
    make(path := tmp_path / "file.gocur")
    before = path.read_bytes()
    with pytest.raises(CuratorError, match=message):
        Project(path, create=True)
    assert path.read_bytes() == before


def test_a_window_and_a_command_lose_no_write(review, write):
    files = [write(f"{number}.txt", f"Paper {number} is about the lysosome.") for number in range(30)]
    command = [sys.executable, "-m", "curator_app", "import", review.workspace.project.path, *files]
    made = 0
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as importing:
        while importing.poll() is None:
            review.decide([Mention(0, 3, f"GO:{made:07}")], Verdict.ACCEPT)
            made += 1
            time.sleep(0.005)
    assert importing.returncode == 0
    assert (len(review.workspace.project.queue()), len(review.workspace.project.decisions(1))) == (31, made)


def test_the_one_file_is_a_whole_hand_over(review, tmp_path, tmp_path_factory, engine, tacc2):
    review.decide([NUCLEUS], Verdict.ACCEPT)
    review.add_annotation(tacc2)
    review.workspace.project.close()
    copy = Path(shutil.copy(review.workspace.project.path, tmp_path_factory.mktemp("colleague")))
    shutil.rmtree(tmp_path)
    with Workspace(copy, engine) as theirs:
        again = Review(theirs, 1)
    assert (again.text, again.decisions, again.annotations) == (review.text, review.decisions, review.annotations)


@pytest.mark.parametrize("fails", [False, True])
def test_a_migration_backs_up_first_and_is_all_or_nothing(review, monkeypatch, tmp_path, fails):
    review.decide([NUCLEUS], Verdict.ACCEPT)
    path = review.workspace.project.path
    with monkeypatch.context() as patch:
        step = ("DELETE FROM changes", "NOT SQL" if fails else "SELECT 1")
        patch.setattr(database, "FORMAT_STEPS", [*database.FORMAT_STEPS, step])
        if fails:
            with pytest.raises(sqlite3.OperationalError):
                Project(path)
        else:
            Project(path).close()
    assert len(review.workspace.project.decisions(1)) == fails
    [backup] = tmp_path.glob("test.format-*.gocur")
    with Project(backup) as project:
        assert len(project.decisions(1)) == 1


@pytest.mark.parametrize("version", range(1, len(database.FORMAT_STEPS) + 1))
def test_a_stored_project_of_each_format_opens_whole(tmp_path, engine, version):
    with Workspace(Path(shutil.copy(HERE / "fixtures" / f"format-{version}.gocur", tmp_path)), engine) as workspace:
        review, project = Review(workspace, 1), workspace.project
        article, [annotation] = review.document.article, review.annotations.values()
        assert (workspace.entry(1).status, article.pmid, workspace.group) == (Status.DONE, "15207008", "UniProt")
        assert (len(article.sections), len(article.marks), article.page_at(40)) == (2, 1, 1)
        assert project.attachment(1, article.figures[0].image) == b"picture"
        decisions = {(review.passage(one.mention), one.verdict, one.gene, one.teaches) for one in project.decisions(1)}
        assert decisions == {
            ("nucleus", Verdict.ACCEPT, "", False),
            ("TACC2 binds RXRβ in the nucleus.", Verdict.NOT_EVIDENCE, "TACC2", True),
        }
        assert (annotation.product.symbol, annotation.with_from) == ("TACC2", "UniProtKB:P28702")
        assert annotation.quotes[0].text == review.passage(annotation.quotes[0])
        assert [(choice.name, choice.product.id) for choice in review.gene_choices] == [("RXRβ", "UniProtKB:P28702")]
        assert [product.symbol for product in project.products()] == ["RXRB"]
        assert len(project.known_for(annotation.product)) == 1
        assert kept_draft(project, 1).annotation.comment == "unfinished"
        assert len(workspace.journal.history(99)) == 9
