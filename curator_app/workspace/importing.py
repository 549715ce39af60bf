"""Importing files into a project: articles, GAF, GPAD, GPI and decisions, told apart by content."""

import re
import uuid
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from curator_app.annotations.cells import BadLine
from curator_app.annotations.decisions import DecisionRow, is_decisions, read_decisions
from curator_app.annotations.formats import Format, sniff
from curator_app.annotations.reading import read_annotations, read_products
from curator_app.annotations.repairs import renew
from curator_app.annotations.screening import prepared
from curator_app.annotations.writing import gaf_row, gpad_row
from curator_app.domain.annotation import Annotation
from curator_app.domain.decision import Decision
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.domain.progress import Progress, no_progress
from curator_app.domain.suggestion import Mention
from curator_app.readers.reading import article_files, read_articles
from curator_app.storage.database import ProjectError
from curator_app.storage.facts import annotation_change, decision_change
from curator_app.storage.journal import Kind
from curator_app.workspace.intake import Intake, Report
from curator_app.workspace.relocation import confirm
from curator_app.workspace.workspace import Workspace

Record = TypeVar("Record")
_BATCH = 400  # Lines to a commit: few enough that a decision made meanwhile is not kept waiting.


class Content(IntEnum):
    """In the order of importing: a GPAD needs its GPI, and decisions need their articles."""

    ARTICLES = 0
    PRODUCTS = 1
    ANNOTATIONS = 2
    DECISIONS = 3


def content_of(path: Path) -> Content:
    try:
        if is_decisions(path):
            return Content.DECISIONS
        if found := sniff(path):
            return Content.PRODUCTS if found is Format.GPI else Content.ANNOTATIONS
        return Content.ARTICLES
    except CuratorError:
        return Content.ARTICLES  # The article reader then says what is wrong with it.


def import_files(
    workspace: Workspace, paths: Sequence[Path], *, known: bool = False, progress: Progress = no_progress
) -> Report:
    """With ``known``, annotations are kept for reference and not as the project's own. A bad file stops no other."""
    intake = Intake(workspace, f"Import {paths[0].name if len(paths) == 1 else f'{len(paths)} files'}")
    problems = intake.report.problems
    files: list[tuple[Content, Path]] = []
    for path in paths:
        try:
            for file in article_files([path]):
                progress("Looking at the files", len(files), 0)
                files.append((content_of(file), file))
        except CuratorError as error:
            problems.append(str(error))
    for done, (content, file) in enumerate(sorted(files, key=lambda pair: pair[0])):
        try:
            progress(f"Reading {file.name}", done, len(files))
            if content is Content.ARTICLES:
                for article in read_articles(
                    file, attachments=True, on_error=lambda error: problems.append(str(error))
                ):
                    intake.add_article(article)
                    progress(f"Reading {file.name}", done, len(files))
            elif content is Content.PRODUCTS:
                _import_products(intake, file, progress)
            elif content is Content.ANNOTATIONS:
                _import_annotations(intake, file, known, progress)
            else:
                _import_decisions(intake, file, progress)
        except ProjectError:
            raise
        except CuratorError as error:
            problems.append(str(error))
    return intake.report


def _batches(intake: Intake, path: Path, lines: Iterable[Record | BadLine]) -> Iterator[list[Record]]:
    pending = iter(lines)
    while batch := list(islice(pending, _BATCH)):
        intake.report.problems += [_located(path, bad.number, bad.message) for bad in batch if isinstance(bad, BadLine)]
        yield [line for line in batch if not isinstance(line, BadLine)]


def _located(path: Path, number: int, message: object) -> str:
    return f"{path}, line {number}: {message}"


def _import_products(intake: Intake, path: Path, progress: Progress) -> None:
    batch: list[GeneProduct]
    for batch in _batches(intake, path, read_products(path, progress)):
        intake.workspace.project.add_products(batch)
        intake.report.add("gene product", len(batch))


def _import_annotations(intake: Intake, path: Path, known: bool, progress: Progress) -> None:
    workspace, project = intake.workspace, intake.workspace.project
    products = {product.id: product for product in project.products()}
    # A line is there already if the project would export it: so importing its own export adds nothing.
    row = gpad_row if sniff(path) is Format.GPAD else partial(gaf_row, ontology=workspace.ontology)
    checker = workspace.checker

    def as_line(annotation: Annotation) -> str:
        return row(prepared(annotation, checker))

    present = set() if known else {as_line(workspace.signed(one)) for one in project.all_annotations().values()}
    batch: list[Annotation]
    for batch in _batches(intake, path, read_annotations(path, checker, products, progress)):
        fresh = {one.product.id: one.product for one in batch if one.product.taxon and one.product.id not in products}
        products |= fresh
        project.add_products(list(fresh.values()))
        if known:
            intake.report.add("known annotation", project.add_known(batch))
            continue
        changes = []
        for annotation in batch:
            renewal = renew(annotation, workspace.ontology)
            if (line := as_line(renewal.annotation)) not in present:
                present.add(line)
                intake.report.notes += [note for note in renewal.record if note not in intake.report.notes]
                number = intake.catalogue.citing(annotation.references)
                changes.append(annotation_change(number, uuid.uuid4().hex, renewal.annotation))
        intake.commit(changes)
        intake.report.add("annotation", len(changes))


def _import_decisions(intake: Intake, path: Path, progress: Progress) -> None:
    project, report = intake.workspace.project, intake.report
    # Files with one stem have one label in a table, and are told apart in the project by a number after it.
    numbers: dict[str, list[int]] = {}
    for number, entry in project.queue().items():
        for label in {entry.label, entry.name, re.sub(r" \(\d+\)$", "", entry.label)}:
            numbers.setdefault(" ".join(label.split()), []).append(number)
    rows: dict[str, list[DecisionRow]] = {}
    batch: list[DecisionRow]
    for batch in _batches(intake, path, read_decisions(path)):
        progress(f"Reading {path.name}", 0, 0)
        for row in batch:
            rows.setdefault(" ".join(row.article.split()), []).append(row)
    for done, (label, own) in enumerate(rows.items()):
        progress("Adding decisions", done, len(rows))
        if label not in numbers:
            absent = f"The project has no article “{label}”; import it, and then its decisions ({len(own)})."
            report.problems.append(_located(path, own[0].line, absent))
            continue
        texts = {number: project.text(number) for number in numbers[label]}
        changes = {}
        for row in own:
            try:
                if not intake.workspace.ontology.primary(term_id := row.decision.mention.term_id):
                    raise CuratorError(f"{term_id} is not in the GO in use; if it is a newer term, update GO first.")
                number = _article_meant(row, texts)
                change = decision_change(number, _placed(row, texts[number]))
                changes[number, change.key] = change
            except CuratorError as error:
                report.problems.append(_located(path, row.line, error))
        present = {number: project.journal.facts(Kind.DECISION, number) for number in texts}
        fresh = [change for (number, key), change in changes.items() if present[number].get(key) != change.value]
        intake.commit(fresh, numbers[label][0])
        report.add("decision", len(fresh))


def _article_meant(row: DecisionRow, texts: dict[int, str]) -> int:
    """Of the articles that answer to the row's label, the first that has its passage in its place."""
    span = slice(row.decision.mention.start, row.decision.mention.end)
    for number, text in texts.items():
        if len(texts) == 1 or (row.text and text[span].split() == row.text.split()):
            return number
    raise CuratorError(f"{len(texts)} articles are called “{row.article}”, and no text column tells which is meant.")


def _placed(row: DecisionRow, text: str) -> Decision:
    """The decision at its place in this copy of the paper, which may not be the one in which it was made."""
    mention = row.decision.mention
    if not row.text:
        if mention.end > len(text):
            raise CuratorError(f"The article has only {len(text):,} characters, so {mention.end:,} is past its end.")
        return row.decision
    span = confirm(row.text, mention.start, mention.end, text)
    if span is None:
        raise CuratorError(
            f"“{row.text[:60]}” is not at {mention.start} in this copy of the article, nor just once in it."
        )
    return replace(row.decision, mention=Mention(*span, mention.term_id))
