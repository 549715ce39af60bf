"""A project's work in each format of export. Nothing here changes the project."""

import gc
import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TextIO

from curator_app.annotations.bioc import write_bioc
from curator_app.annotations.checker import Checker
from curator_app.annotations.decisions import DecisionRow, write_decisions
from curator_app.annotations.formats import Format
from curator_app.annotations.highlights import Highlight, MarkedArticle
from curator_app.annotations.predictions import write_iea
from curator_app.annotations.report import write_html
from curator_app.annotations.screening import HeldBack, screen
from curator_app.annotations.spreadsheet import write_tsv
from curator_app.annotations.writing import write_gaf, write_gpad, write_gpi
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.domain.decision import Verdict
from curator_app.domain.progress import Progress, no_progress
from curator_app.domain.proposal import Proposal
from curator_app.storage.journal import NO_ARTICLE
from curator_app.text.document import Document
from curator_app.workspace.analyst import Analyst
from curator_app.workspace.workspace import AnnotationKey, Workspace


class ExportFormat(StrEnum):
    GAF = "gaf"
    GPAD = "gpad"
    GPI = "gpi"
    TSV = "tsv"
    BIOC = "bioc"
    HTML = "html"
    DECISIONS = "decisions"
    PREDICTIONS = "predictions"
    IEA = "iea"


@dataclass(slots=True)
class Export:
    """``held_back`` pairs each line that was left out with its key in the project, which a prediction lacks.

    ``lines`` counts the annotations in a file for GO.
    """

    text: str = ""
    lines: int | None = None
    held_back: list[tuple[AnnotationKey | None, HeldBack]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def project_annotations(workspace: Workspace, group: str = "") -> dict[AnnotationKey, Annotation]:
    """Each with its group, and a GPAD's with the symbol and organism that a GPI or the gene table gives its subject."""
    annotations, group = workspace.project.all_annotations(), group or workspace.group
    if unknown := {one.product.id for one in annotations.values() if not one.product.taxon}:
        loaded = {product.id: product for product in workspace.project.products()}
        products = {
            product_id: loaded.get(product_id) or workspace.engine.genes.get(product_id) for product_id in unknown
        }
        for key, one in annotations.items():
            if not one.product.taxon and (product := products[one.product.id]):
                annotations[key] = replace(one, product=product)
    return {key: workspace.signed(one, group) if group else one for key, one in annotations.items()}


def export(workspace: Workspace, kind: ExportFormat, group: str = "", progress: Progress = no_progress) -> Export:
    """``group`` stands in for the curator's own."""
    stream, result = io.StringIO(), Export()
    group, checker, queue = group or workspace.group, workspace.checker, workspace.project.queue()
    match kind:
        case ExportFormat.GAF | ExportFormat.GPAD | ExportFormat.GPI:
            result = _write_for_go(stream, workspace, kind, group, progress)
        case ExportFormat.TSV:
            annotations = project_annotations(workspace, group).items()
            write_tsv(stream, ((queue[n].label if n in queue else "", one) for (n, _), one in annotations), checker)
        case ExportFormat.BIOC:
            write_bioc(stream, _marked(workspace, group, progress), workspace.ontology)
        case ExportFormat.HTML:
            write_html(stream, _marked(workspace, group, progress), checker, workspace.project.path.stem)
        case ExportFormat.DECISIONS:
            write_decisions(stream, _decisions(workspace, progress))
        case ExportFormat.PREDICTIONS:
            write_tsv(stream, ((article.label, one) for article, one in _unreviewed(workspace, progress)), checker)
        case ExportFormat.IEA:
            result.held_back = [
                (None, line) for line in write_iea(stream, _unreviewed(workspace, progress), checker, group)
            ]
    result.text = stream.getvalue()
    return result


@contextmanager
def _uncollected() -> Iterator[None]:
    """Every line stays alive until it is written, so the garbage collector would only scan them again and again."""
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if collecting:
            gc.enable()


@_uncollected()
def _write_for_go(stream: TextIO, workspace: Workspace, kind: ExportFormat, group: str, progress: Progress) -> Export:
    annotations, checker = project_annotations(workspace, group), workspace.checker
    layout = Format.GAF if kind is ExportFormat.GAF else Format.GPAD
    ready, held_back = screen(annotations.values(), checker, layout, progress)
    keys = {id(annotation): key for key, annotation in annotations.items()}
    result = Export("", len(ready), [(keys[id(line.annotation)], line) for line in held_back], _unchecked(checker))
    if kind is ExportFormat.GPI:
        for product in write_gpi(stream, ready, group):
            result.notes.append(f"{product.id} has no row, as its organism is not known: import a GPI that has it.")
    else:
        (write_gaf if kind is ExportFormat.GAF else write_gpad)(stream, ready, workspace.ontology, group)
    return result


def _unchecked(checker: Checker) -> list[str]:
    rules = ", ".join(map(str, checker.not_checked))
    how = "use File > Update GO's data, or go-curator update"
    return [f"Rules {rules}: not checked, for want of GO's tables. To bring them, {how}."] if rules else []


def _articles(workspace: Workspace, progress: Progress) -> Iterator[tuple[int, Article]]:
    queue = workspace.project.queue()
    for done, (number, entry) in enumerate(queue.items()):
        progress("Going through the articles", done, len(queue))
        yield number, workspace.project.article(number, entry)


def _marked(workspace: Workspace, group: str, progress: Progress) -> Iterator[MarkedArticle]:
    """The articles in which anything was accepted or annotated."""
    annotations = defaultdict(list)
    for (number, _), annotation in project_annotations(workspace, group).items():
        annotations[number].append(annotation)
    for number, article in _articles(workspace, progress):
        accepted = (
            one for one in workspace.project.decisions(number) if one.verdict is Verdict.ACCEPT and not one.gene
        )
        highlights = [Highlight(mention, accepted=True) for mention in sorted(one.mention for one in accepted)]
        if highlights or annotations[number]:
            yield MarkedArticle(article, highlights, annotations[number])
    if annotations[NO_ARTICLE]:
        yield MarkedArticle(Article(""), (), annotations[NO_ARTICLE])


def _decisions(workspace: Workspace, progress: Progress) -> Iterator[DecisionRow]:
    for number, article in _articles(workspace, progress):
        for decision in sorted(workspace.project.decisions(number), key=lambda one: (one.mention, one.gene)):
            passage = " ".join(article.text[decision.mention.start : decision.mention.end].split())
            yield DecisionRow(article.label, decision, passage)


def _unreviewed(workspace: Workspace, progress: Progress) -> Iterator[tuple[Article, Proposal]]:
    project = workspace.project
    analyst = Analyst(workspace.engine, project)
    for number, article in _articles(workspace, progress):
        document, decisions = Document(article), project.decisions(number)
        decided = {(one.gene, one.mention.term_id) for one in decisions}
        paper = analyst.genes(document, project.gene_choices(number), workspace.entry(number).taxon)
        for proposal in analyst.propose(document, paper, decisions=decisions):
            if proposal.pair not in decided:
                yield article, proposal
