import os
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import pytest

from curator_app.__main__ import main
from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.workspace.batch import folder, parcels, pools, workers
from curator_app.workspace.batch import running as runs
from curator_app.workspace.batch.formats import Format
from curator_app.workspace.batch.ledger import open_ledger
from curator_app.workspace.batch.running import Inputs, Workers, running
from curator_app.workspace.batch.tasks import Annotate, Task

TERMS = ("DNA repair", "angiogenesis", "nucleus", "lysosome", "circadian rhythm")


@dataclass(frozen=True, kw_only=True)
class Fragile(Task):
    """Fails as an article tells it to."""

    def _finder(self, engine, project):
        return lambda articles: [os._exit(1) if one.text == "crash" else [int(one.text)] for one in articles]


@pytest.fixture(autouse=True)
def small_parcels(monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_WEIGHT", 3000)
    monkeypatch.setattr(parcels, "_WHOLE_FILE_BYTES", 1000)
    monkeypatch.setattr(folder, "PARCELS_TO_A_PART", 4)


@pytest.fixture
def articles(tmp_path):
    """Twelve files of one article, and one of forty records."""
    (articles := tmp_path / "articles").mkdir()
    for number in range(12):
        (articles / f"{number:02}.txt").write_text(f"Paper {number} is on {TERMS[number % 5]}.")
    records = (f"{pmid}|t|On {TERMS[pmid % 5]}\n{pmid}|a|It is shown.\n\n" for pmid in range(100, 140))
    (articles / "records.txt").write_text("".join(records))
    return articles


@pytest.fixture
def options(small_obo):
    return ["--method", "figo", "--ontology", str(small_obo)]


@pytest.fixture
def annotate(options, capsys):
    def annotate(*words, status=0):
        assert main(["annotate", *map(str, words), *options]) == status
        return capsys.readouterr()

    return annotate


def rows_in(results):
    return sorted(row for path in results.glob("*.tsv") for row in path.read_text("utf-8").splitlines()[1:])


def times_of(results):
    return {path.name: (path.stat().st_ino, path.stat().st_mtime_ns) for path in results.glob("*.tsv")}


@pytest.mark.parametrize(("kind", "frozen"), [("tsv", False), ("bioc", True)])
def test_any_jobs_give_the_same_output_and_skip_the_same_files(annotate, articles, monkeypatch, kind, frozen):
    (articles / "03.pdf").write_bytes(b"%PDF-1.4 and no more")
    (articles / "05.xml").write_bytes(b"")
    monkeypatch.setattr(pools, "_FROZEN", frozen)

    alone, shared = (annotate(articles, "--format", kind, "--jobs", jobs, status=1) for jobs in (1, 3))

    assert shared == alone
    assert alone.out.count("GO:") == 52
    assert [Path(line.split()[0]).name for line in alone.err.splitlines()] == ["03.pdf", "05.xml"]


def test_only_a_large_job_is_shared_out(annotate, articles, monkeypatch):
    sizes, start = [], workers.LocalPool
    monkeypatch.setattr(workers, "LocalPool", lambda jobs: sizes.append(jobs) or start(jobs))
    monkeypatch.setattr(runs, "_cores", lambda: 2)
    small = annotate(articles)
    assert sizes == []

    monkeypatch.setattr(runs, "_TRIAL_SECONDS", 0)
    monkeypatch.setattr(runs, "_WORTH_SHARING_SECONDS", 0)
    assert annotate(articles) == small
    assert sizes == [2]


def test_an_article_that_ends_its_worker_or_meets_a_fault_is_skipped():
    texts, errors = ["0", "1", "crash", "3", "fault", *map(str, range(5, 20))], []
    inputs = Inputs([Article(text, name=text) for text in texts])
    with running(Fragile(), None, inputs, Workers(2), errors.append) as run:
        assert list(run.results()) == [[int(text)] for text in texts if text.isdigit()]

    assert ["crash" in str(errors[0]), "fault" in str(errors[1]), len(errors)] == [True, True, 2]


def test_input_is_read_only_a_little_ahead_of_the_output():
    pending = iter(range(100_000))
    inputs = Inputs(Article(str(number)) for number in pending)
    with running(Fragile(), None, inputs, Workers(2), pytest.fail) as run:
        assert next(run.results()) == [0]

    assert next(pending) < 100


def test_a_folder_gets_a_file_for_each_input_and_parts_for_a_long_one(annotate, articles, tmp_path):
    (articles / "more").mkdir()
    (articles / "more" / "00.txt").write_text("Another lysosome.")
    (results := tmp_path / "results").mkdir()
    (results / "01.tsv").write_text("The user's own.")

    annotate(articles, "-o", results)

    assert rows_in(results) == sorted(annotate(articles).out.splitlines()[1:])
    assert (results / "01.tsv").read_text() == "The user's own."
    assert {"00.tsv", "records.tsv", "records.part0004.tsv"} <= set(times_of(results))


def test_only_what_is_missing_changed_or_failed_is_done_again(annotate, articles):
    results = articles / "results"
    (articles / "02.txt").write_text("")
    annotate(articles, "-o", f"{results}/", status=1)
    before = times_of(results)
    for name in ("00.tsv", "records.part0002.tsv"):
        (results / name).unlink()
    (articles / "01.txt").write_text("Now on the mitochondrion.")
    (articles / "02.txt").write_text("Now on the nucleolus.")

    assert "Wrote 4 files" in annotate(articles, "-o", results).err

    redone = {name for name, stamp in times_of(results).items() if stamp != before.get(name)}
    assert redone == {"00.tsv", "01.tsv", "02.tsv", "records.part0002.tsv"}
    assert rows_in(results) == sorted(annotate(*articles.glob("*.txt")).out.splitlines()[1:])


def test_a_source_that_has_shrunk_leaves_no_old_parts(annotate, articles, tmp_path):
    annotate(articles / "records.txt", "-o", f"{tmp_path}/results/")
    (articles / "records.txt").write_text("One nucleus.")
    annotate(articles / "records.txt", "-o", tmp_path / "results")

    assert len(rows_in(tmp_path / "results")) == 1


@pytest.mark.parametrize(("change", "said"), [(["--alpha", "0.7"], "alpha"), (["--format", "jsonl"], "format")])
def test_results_of_other_options_are_not_mixed_in(annotate, articles, tmp_path, capsys, change, said):
    annotate(articles, "-o", f"{tmp_path}/results/")
    before = times_of(tmp_path / "results")
    with pytest.raises(SystemExit, match="2"):
        annotate(articles, "-o", tmp_path / "results", *change)

    assert f"another {said}" in capsys.readouterr().err
    assert times_of(tmp_path / "results") == before


def test_two_runs_do_not_share_a_folder(annotate, articles, tmp_path):
    with open_ledger(tmp_path / "results"):
        assert "Another run" in annotate(articles, "-o", tmp_path / "results", status=1).err


def test_a_killed_run_is_resumed_and_leaves_no_worker(annotate, options, tmp_path):
    (articles := tmp_path / "articles").mkdir()
    for number in range(600):
        (articles / f"{number}.txt").write_text(f"Paper {number} is on {TERMS[number % 5]}.")
    results = tmp_path / "results"
    command = [sys.executable, "-m", "curator_app", "annotate", articles, "-o", f"{results}/", "--jobs", "2", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and len(times_of(results)) < 5:
            time.sleep(0.002)
        process.kill()
        process.communicate(timeout=60)  # The pipe stays open for as long as any worker lives.
    before = times_of(results)

    annotate(articles, "-o", results)

    assert 5 <= len(before) < 600
    assert before.items() <= times_of(results).items()
    assert rows_in(results) == sorted(annotate(articles).out.splitlines()[1:])
    assert not list(results.glob(".*.part"))


def test_progress_counts_files_and_articles(articles, small_obo):
    reports, task = [], Annotate(method="figo", ontology=small_obo)
    with running(task, Format.TSV, Inputs([articles]), Workers(1), pytest.fail, lambda *at: reports.append(at)) as run:
        list(run.results())

    assert (reports[0], reports[-1]) == (("Articles: 1, files", 1, 13), ("Articles: 52, files", 13, 13))


def test_workers_that_all_die_end_the_run(monkeypatch):
    monkeypatch.setattr(workers, "_MOST_DEATHS", 2)
    with (
        running(Fragile(), None, Inputs([Article("crash")] * 9), Workers(2), lambda error: None) as run,
        pytest.raises(CuratorError, match="keep dying"),
    ):
        list(run.results())
