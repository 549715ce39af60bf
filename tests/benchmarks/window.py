"""The window's rows: launch, slider, decision, term search, re-scoring, and the event loop's longest stalls."""

import gc
import itertools
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from harness import Bench, Row
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from curator_app.annotations.writing import gaf_row
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import SectionKind
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import GeneProduct
from curator_app.domain.suggestion import Method, Reason
from curator_app.readers.plain import read_plain
from curator_app.recognition.suggestions import Suggestions
from curator_app.storage.facts import decision_change
from curator_app.text.document import Document
from curator_app.ui.app import favour_the_window, open_window
from curator_app.ui.export_dialog import ExportDialog
from curator_app.ui.term_search import TermDialog
from curator_app.workspace.analyst import Analyst
from curator_app.workspace.engine import Engine
from curator_app.workspace.importing import import_files
from curator_app.workspace.intake import Intake
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import Workspace

SPANS, SPANNED_CHARACTERS, DECISIONS, QUEUE, LINES = 20_000, 100_000, 50_000, 1_000, 20_000
FRAME = 1 / 60
FEW_FRAMES = 6
# The real entry point, ended when it has painted its first highlights.
LAUNCH = """
import os, sys
from curator_app.__main__ import main
from curator_app.ui.highlight_painting import HighlightsInView as View
paint = View.paint
View.paint = lambda self, *rest: (paint(self, *rest), self._batches and os._exit(0))
main(sys.argv[1:])
"""


def measure(bench: Bench) -> Iterator[Row]:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    yield _launch(bench)
    application = QApplication.instance() or QApplication([])
    engine = Engine()
    yield from _quick_steps(bench, engine)
    project = _large_project(bench, engine)
    yield _rescoring(bench, engine, project)
    yield from _stalls(bench, engine, project)
    application.processEvents()


def _row(name, seconds, against, their_seconds, limit):
    ratio = seconds / their_seconds
    return Row(
        name, f"{seconds * 1e3:.1f} ms", f"{against}: {their_seconds * 1e3:.1f} ms", ratio, f"≤ {limit}", ratio <= limit
    )


def _timed(step):
    started = time.perf_counter()
    step()
    return time.perf_counter() - started


def _launch(bench):
    def launch(number):
        home = {"GO_CURATOR_HOME": str(bench.scratch / f"launch-{number}"), "QT_QPA_PLATFORM": "offscreen"}
        command = [sys.executable, "-c", LAUNCH, bench.texts["article"]]
        return _timed(lambda: subprocess.run(command, env=bench.env | home, check=True, capture_output=True))

    best = min(map(launch, range(bench.repeats)))
    return _row("Launch to a highlighted article, with an empty home", best, "OGER's start", bench.oger_start, 6)


def _settle(window):
    """Run the event loop until nothing is pending, and return its longest stall."""
    loop, beats = QEventLoop(), [time.perf_counter()]
    session, idle = window.session, itertools.count()

    def beat():
        beats.append(time.perf_counter())
        if not (session.analysis.busy or session.tasks.busy or window.reading.view.typesetting) and next(idle) > 400:
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(beat)
    timer.start()
    loop.exec()
    return float(np.diff(beats).max())


@contextmanager
def _window(paths, engine):
    window = open_window(paths, engine)
    window.showNormal()
    window.resize(1560, 1000)
    favour_the_window()
    _settle(window)
    try:
        yield window
    finally:
        window.close()
        gc.unfreeze()


def _random_spans(document, ontology, method, random):
    first = random.integers(0, len(document.starts) - 4, SPANS // len(Method))
    starts, ends = document.starts[first], document.ends[first + random.integers(0, 4, len(first))]
    order = np.lexsort((ends, starts))
    terms = random.choice(np.flatnonzero(~ontology.obsolete & ~ontology.do_not_annotate)[::100], len(first))
    scores = random.uniform(0.5, 1, len(first))
    return Suggestions(method, ontology, starts[order], ends[order], terms, scores, lambda _: Reason("", ()))


def _quick_steps(bench, engine):
    text = bench.scratch / "spanned.txt"
    text.write_text(bench.texts["tenfold"].read_text("utf-8")[:SPANNED_CHARACTERS], "utf-8")

    def shown(step):
        return _timed(lambda: (step(), QApplication.processEvents(), QApplication.processEvents()))

    with _window([bench.scratch / "steps.gocur", text], engine) as window:
        session, view, random = window.session, window.reading.view, np.random.default_rng(0)
        real = session.review.suggestions
        session.review.suggestions = [
            _random_spans(session.review.document, session.ontology, m, random) for m in Method
        ]
        session.set_filters(replace(session.filters, sections=frozenset(SectionKind)))
        _settle(window)
        slider, bare, steps = window.sliders[Method.FIGO].slider, [], []
        for _ in range(bench.repeats):
            view.set_highlights(None)
            bare += [shown(view.viewport().update) for _ in range(30)]
            view.set_highlights(session.highlights)
            steps += [shown(lambda value=value: slider.setValue(value)) for value in range(50, 100)]
        repaint = statistics.median(bare)
        yield _row(f"A slider step with repaint, {SPANS:,} spans", statistics.median(steps), "bare repaint", repaint, 2)

        session.review.suggestions = real
        slider.setValue(90)
        session.changed()
        window.navigation.step(1)
        window.panel.tabs.setCurrentIndex(1)
        window.navigation.step(1)
        decisions = []
        for _ in range(20):
            decisions.append(shown(window.commands["Accept"].trigger))
            _settle(window)
        yield _row("A decision, until the next can be made", statistics.median(decisions), "bare repaint", repaint, 6)

        dialog = TermDialog(window, engine, print)
        dialog.open()
        keys = [shown(lambda key=key: QTest.keyClicks(dialog.query, key)) for key in "regulation of circadain rhythm"]
        dialog.close()
        yield _row("A key in term search", statistics.median(keys), "bare repaint", repaint, 6)


def _large_project(bench, engine):
    """A thousand articles cut from the long text, with decisions on what NCGOCR finds in them."""
    path, text, random = (
        bench.scratch / "large.gocur",
        bench.texts["tenfold"].read_text("utf-8"),
        np.random.default_rng(0),
    )
    with Workspace(path, engine, create=True) as workspace:
        workspace.project.database.query("PRAGMA synchronous = OFF")
        import_files(workspace, [bench.texts["article"]])
        intake, made = Intake(workspace, "Import"), 0
        for number, start in enumerate(random.integers(0, len(text) - 12_000, QUEUE)):
            article = read_plain(f"Part {number}\n\n{text[start : start + 12_000]}", f"part-{number}")
            intake.add_article(article)
            found = list(engine.ncgocr.suggest(Document(article), 0.0))[: DECISIONS * (number + 1) // QUEUE - made]
            verdicts = (
                Verdict.ACCEPT if random.random() < one.confidence + 0.1 else Verdict.WRONG_TERM for one in found
            )
            decisions = map(Decision, (one.mention for one in found), verdicts)
            intake.commit(decision_change(intake.report.articles[-1], decision) for decision in decisions)
            made += len(found)
    assert made == DECISIONS
    return path


def _rescoring(bench, engine, project):
    with Workspace(project, engine) as workspace:
        analyst, review = Analyst(engine, workspace.project), Review(workspace, 1)

        def rescore():
            learner = analyst.teaching().learner
            return learner.suggest(review.document, learner.floor)

        again, afresh = [], []
        for suggestion in list(rescore())[:20]:
            review.decide([suggestion.mention], Verdict.ACCEPT)
            again.append(_timed(rescore))
            afresh.append(_timed(lambda: engine.ncgocr.suggest(Document(review.document.article), engine.ncgocr.floor)))
    name = f"Re-scoring after a decision, among {DECISIONS:,}"
    return _row(name, statistics.median(again), "annotating afresh", statistics.median(afresh), 1)


def _stalls(bench, engine, project):
    ontology, gaf = engine.ontology, bench.scratch / "lines.gaf"
    terms = itertools.cycle(ontology.ids[row] for row in np.flatnonzero(ontology.under(["GO:0005737"])))
    products = (GeneProduct(f"UniProtKB:P{number // 10:05}", f"G{number // 10}", 9606) for number in range(LINES))
    lines = (
        Annotation(product, "located_in", term_id, ("PMID:1",), "IDA", date="2026-01-15", assigned_by="UniProt")
        for product, term_id in zip(products, terms, strict=False)
    )
    gaf.write_text("!gaf-version: 2.2\n" + "".join(gaf_row(line, ontology) + "\n" for line in lines), "utf-8")
    with _window([project], engine) as window:
        session, projects = window.session, window.projects

        def decide():
            window.panel.tabs.setCurrentIndex(1)
            window.navigation.step(1, unreviewed=True)
            window.commands["Accept"].trigger()

        def reopen():
            projects.open(project)

        actions = {
            f"opening a project of {QUEUE:,} articles and {DECISIONS:,} decisions": reopen,
            "learning from a decision": decide,
            "opening a text ten times as long": lambda: projects.take([bench.texts["tenfold"]]),
            f"importing {LINES:,} annotations": lambda: projects.bring_in([gaf], known=False),
            "exporting them": lambda: ExportDialog(window, session, print).open(),
        }
        for name, action in actions.items():
            longest = max(_timed(action), _settle(window))
            yield _row(f"Longest stall while {name}", longest, "a frame", FRAME, FEW_FRAMES)
