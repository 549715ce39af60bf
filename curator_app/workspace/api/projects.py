"""Importing into projects, exporting from them, and checking annotation files."""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple

from curator_app.annotations.checker import Checker
from curator_app.annotations.formats import Format, sniff
from curator_app.annotations.reading import read_products
from curator_app.annotations.validation import Validation
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.files.atomic import replacing
from curator_app.workspace import exporting, importing
from curator_app.workspace.api.arguments import OnError, PathName, chosen, optional_path, paths, raise_error
from curator_app.workspace.engine import ENGINE_TURN, shared_engine
from curator_app.workspace.exporting import Export, ExportFormat
from curator_app.workspace.intake import Report
from curator_app.workspace.preferences import check_group
from curator_app.workspace.renewal import renew_project
from curator_app.workspace.workspace import Workspace


class FindingRow(NamedTuple):
    """What a rule says of a line. GO drops a line with an ``error``; a ``blocking`` finding keeps it out of exports."""

    file: Path
    line: int
    rule: str
    severity: str
    message: str
    fix: str
    blocking: bool


class Validated(NamedTuple):
    """``not_checked`` has a sentence for each rule that could not be applied, for want of a table."""

    findings: list[FindingRow]
    not_checked: list[str]

    @property
    def valid(self) -> bool:
        return all(finding.severity != "error" for finding in self.findings)


def import_files(
    project: PathName,
    files: PathName | Iterable[PathName],
    *,
    known: bool = False,
    ontology: PathName | None = None,
    on_error: OnError | None = None,
) -> Report:
    """Add articles, GAF, GPAD, GPI or decisions to a project, which is created if need be.

    All that can be read is imported before the first failure is raised, or each is given to ``on_error``.
    """
    with ENGINE_TURN, Workspace(Path(project), shared_engine(optional_path(ontology)), create=True) as workspace:
        notes = renew_project(workspace).notes
        report = importing.import_files(workspace, paths(files), known=known)
    report.notes[:0] = notes
    for problem in report.problems:
        (on_error or raise_error)(CuratorError(problem))
    return report


def export(
    project: PathName,
    format: Literal["gaf", "gpad", "gpi", "tsv", "bioc", "html", "decisions", "predictions", "iea"] = "gaf",
    *,
    output: PathName | None = None,
    group: str = "",
    ontology: PathName | None = None,
) -> Export:
    """The file's ``text``, which is also written to any ``output``, and the lines that GO's rules ``held_back``."""
    kind, group = chosen(ExportFormat, format), check_group(group) if group else ""
    with ENGINE_TURN, Workspace(Path(project), shared_engine(optional_path(ontology))) as workspace:
        notes = renew_project(workspace).notes
        result = exporting.export(workspace, kind, group)
    result.notes[:0] = notes
    if output is not None:
        with replacing(Path(output)) as stream:
            stream.write(result.text.encode())
    return result


def validate(files: PathName | Iterable[PathName], *, ontology: PathName | None = None) -> Validated:
    """Check GAF, GPAD and GPI files against GO's rules. A GPI among them gives a GPAD's subjects their organisms."""
    engine, given, result = shared_engine(optional_path(ontology)), paths(files), Validated([], [])
    checker = Checker(engine.ontology, engine.rule_tables)
    listed = (one for path in given if sniff(path) is Format.GPI for one in read_products(path))
    products = {one.id: one for one in listed if isinstance(one, GeneProduct)}
    for path in given:
        validation = Validation(path, checker, products)
        result.findings.extend(
            FindingRow(path, line, one.rule_id, one.severity.value, one.message, one.fix_label, one.blocking)
            for line, one in validation
        )
        result.not_checked.extend(validation.not_checked)
    result.not_checked.extend(checker.not_checked.values())
    return result
