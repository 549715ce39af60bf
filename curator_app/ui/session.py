"""The window's state: the open project and article, the view of it, and what is selected. Widgets subscribe to it."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QImage

from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneChoice, PaperGenes
from curator_app.domain.progress import Progress
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention, Method
from curator_app.proposals.genes.table import GeneTable
from curator_app.recognition.suggestions import Suggestions
from curator_app.storage.journal import Action
from curator_app.ui.jobs import Jobs
from curator_app.ui.typesetting import PICTURE_WIDTH
from curator_app.workspace.analyst import Analyst
from curator_app.workspace.engine import Engine
from curator_app.workspace.highlights import Filters, Highlights
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import AnnotationKey, Workspace

_WATCH_MILLISECONDS = 1500
_PAINT_SECONDS = 0.02  # Re-scoring waits this long, so that the window has Python to itself to show the decision.
_OPEN_ARTICLE = "open article"


@dataclass(frozen=True, slots=True)
class Line:
    """An annotation in a list. A known one, which is somebody else's, has no key."""

    key: AnnotationKey | None
    annotation: Annotation


Selection = Mention | Proposal | Line | None


class Session(QObject):
    """``analysis`` runs the recognisers, and ``tasks`` what the user waits for, so that neither holds up the other."""

    project_opened = Signal()
    leaving_article = Signal()
    article_opened = Signal()
    work_changed = Signal()
    highlights_changed = Signal()
    thresholds_changed = Signal()
    scales_changed = Signal()
    proposals_changed = Signal()
    selection_changed = Signal()
    said = Signal(str)

    def __init__(self, parent: QObject, workspace: Workspace) -> None:
        super().__init__(parent)
        self.analysis, self.tasks = Jobs(self), Jobs(self)
        self.filters = Filters()
        self.thresholds = dict.fromkeys(Method, 1.0)
        self.floors: dict[Method, float] = {}
        self.review: Review | None = None
        self.pictures: dict[int, QImage] = {}
        self.highlights: Highlights | None = None
        self.selection: Selection = None
        self.gene_table: GeneTable | None = None
        self.proposing = False
        self._adopt(workspace)
        self._watcher = QTimer(self, interval=_WATCH_MILLISECONDS)
        self._watcher.timeout.connect(self._notice_other_writers)
        self._watcher.start()

    def _adopt(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self.ontology = workspace.ontology
        self.analyst = Analyst(workspace.engine, workspace.project)
        self._outside_version = workspace.project.database.outside_version()

    def switch(self, path: Path, engine: Engine | None = None, *, create: bool = False) -> None:
        """Open another project, or this one under another engine. If it will not open, all stays as it is."""
        if self.tasks.busy:
            raise CuratorError("An import, export or download is still running: wait for it, or cancel it.")
        workspace, old = Workspace(path, engine or self.workspace.engine, create=create), self.workspace
        self.leaving_article.emit()
        self.review = None
        self._adopt(workspace)
        self.analysis.cancel("renew")
        self.analysis.run(lambda _: old.project.close())  # After whatever is still reading it.
        self.project_opened.emit()

    def close(self) -> None:
        self._watcher.stop()
        self.leaving_article.emit()
        self.review = None
        self.tasks.close()
        self.analysis.close()
        self.workspace.project.close()

    def resume(self) -> None:
        """Open the article that was open last, or else the first."""
        queue, last = self.workspace.project.queue(), int(self.workspace.project.setting(_OPEN_ARTICLE) or 0)
        self.open_article(last if last in queue else next(iter(queue), None))

    def remember(self, key: str, value: object) -> None:
        """Keep a convenience in the project. If it is read-only, the first real action will say so."""
        with suppress(CuratorError):
            self.workspace.project.set_setting(key, str(value))

    def open_article(self, number: int | None, then: Callable[[], object] = lambda: None) -> None:
        workspace = self.workspace
        self.analysis.cancel("open")
        if number is None:
            self._show(None, {})
        elif self.review and self.review.number == number:
            then()
        else:

            def opened(loaded: tuple[Review, dict[int, QImage]]) -> None:
                self._show(*loaded)
                self.remember(_OPEN_ARTICLE, number)
                then()

            self.analysis.run(lambda _: _load(workspace, number), opened, replacing="open")

    def _show(self, review: Review | None, pictures: dict[int, QImage]) -> None:
        self.leaving_article.emit()
        for job in ("suggest", "propose"):
            self.analysis.cancel(job)
        self.review, self.pictures, self.selection, self.proposing = review, pictures, None, review is not None
        self.filters = self.filters.for_any_gene()
        self.said.emit("")
        self.article_opened.emit()
        self.changed(rescore=True, propose=True)
        self.proposals_changed.emit()

    def select(self, selection: Selection) -> None:
        self.selection = selection
        self.selection_changed.emit()

    def set_filters(self, filters: Filters) -> None:
        self.filters = filters
        self._highlight()

    def set_threshold(self, method: Method, value: float) -> None:
        self.thresholds[method] = value
        self.thresholds_changed.emit()

    def changed(self, *, rescore: bool = False, propose: bool = False) -> None:
        """Show the curator's work at once, and what follows from it when the background thread has worked that out."""
        self._highlight()
        self.work_changed.emit()
        if self.review and rescore:
            self._suggest(self.review)
        if self.review and propose:
            self._propose(self.review)

    def choose_gene(self, choice: GeneChoice) -> None:
        if self.review:
            self.review.choose_gene(choice)
            self.changed(propose=True)

    def remove_article(self) -> None:
        if self.review:
            self.workspace.remove(self.review.number)
            self.reload()
            self.said.emit("Article removed. Undo brings it back, with its decisions and annotations.")

    def reload(self) -> None:
        """After anything at all may have changed in the project."""
        if self.review and self.review.number in self.workspace.project.queue():
            self.review.reload()
            self.changed(rescore=True, propose=True)
        else:
            if self.review:
                self.open_article(None)
            self.work_changed.emit()
            if self.workspace.project.queue():
                self.resume()

    def undo(self) -> None:
        self._replayed(self.workspace.journal.undo(), "Undone", "There is nothing to undo.")

    def redo(self) -> None:
        self._replayed(self.workspace.journal.redo(), "Redone", "There is nothing to redo.")

    def _replayed(self, action: Action | None, word: str, otherwise: str) -> None:
        if action is None:
            self.said.emit(otherwise)
            return
        before = dict(self.review.decisions) if self.review else {}
        self.reload()
        self.said.emit(f"{word}: {action.summary}")
        if action.article in self.workspace.project.queue():
            self.open_article(action.article, lambda: self.said.emit(f"{word}: {action.summary}"))
        if self.review and (touched := before.items() ^ self.review.decisions.items()):
            mentions = [mention for (mention, gene), _ in touched if not gene]
            self.select(min(mentions) if mentions else self.selection)

    def _notice_other_writers(self) -> None:
        with suppress(CuratorError):  # Tried again soon; an action would say what is wrong.
            version = self.workspace.project.database.outside_version()
            if version != self._outside_version:
                self._outside_version = version
                self.reload()

    def _highlight(self) -> None:
        self.highlights = self.review.highlights(self.filters) if self.review else None
        self.highlights_changed.emit()

    def _suggest(self, review: Review) -> None:
        analyst, earlier = self.analyst, [found for found in review.suggestions if found.method is Method.FIGO]

        def work(_: Progress) -> tuple[list[Suggestions], dict[Method, tuple[float, float]]]:
            time.sleep(_PAINT_SECONDS * bool(earlier))
            learner, figo = analyst.teaching().learner, analyst.engine.figo
            scales = {Method.NCGOCR: (learner.floor, learner.threshold), Method.FIGO: (figo.floor, figo.threshold)}
            taught = learner.suggest(review.document, learner.floor)
            return [taught, *(earlier or [figo.suggest(review.document, figo.floor)])], scales

        def done(result: tuple[list[Suggestions], dict[Method, tuple[float, float]]]) -> None:
            review.suggestions, scales = result
            first = not self.floors
            if first:
                for method, (floor, threshold) in scales.items():
                    self.floors[method], self.thresholds[method] = floor, round(threshold, 2)
            self._highlight()
            if first:
                self.scales_changed.emit()

        self.analysis.run(work, done, replacing="suggest")

    def _propose(self, review: Review) -> None:
        analyst, choices, decisions = self.analyst, review.gene_choices, list(review.decisions.values())
        taxon, loaded = self.workspace.entry(review.number).taxon, self.gene_table

        def work(_: Progress) -> tuple[GeneTable, PaperGenes, list[Proposal]]:
            table = analyst.gene_table()
            if table is not loaded:  # Both searches load here, so that the first key typed is answered at once.
                table.search("a")
                analyst.engine.term_search.search("a")
            genes = analyst.genes(review.document, choices, taxon)
            floor = analyst.engine.proposer.floor
            return table, genes, analyst.propose(review.document, genes, decisions=decisions, floor=floor)

        def done(result: tuple[GeneTable, PaperGenes, list[Proposal]]) -> None:
            self.gene_table, review.genes, proposals = result
            self.proposing = False
            reached = self.selection if isinstance(self.selection, Proposal) else None
            review.rerank(proposals, reached)
            if reached:
                self.selection = next((one for one in review.proposals if one.pair == reached.pair), None)
            if self.filters.gene:
                known = self.filters.gene in {gene.key for gene in review.genes.genes}
                self.set_filters(self.filters if known else self.filters.for_any_gene())
            self.proposals_changed.emit()

        self.analysis.run(work, done, replacing="propose")


def _load(workspace: Workspace, number: int) -> tuple[Review, dict[int, QImage]]:
    review, pictures = Review(workspace, number), {}
    for figure in review.document.article.figures:
        data = workspace.project.attachment(number, figure.image) if figure.image else None
        if data and not (picture := QImage.fromData(data)).isNull():
            width = min(picture.width(), 2 * PICTURE_WIDTH)  # Twice, for dense screens.
            pictures[figure.start] = picture.scaledToWidth(width, Qt.TransformationMode.SmoothTransformation)
    return review, pictures
