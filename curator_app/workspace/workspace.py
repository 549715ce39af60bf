"""An open project, with the engine and the curator that work on it."""

import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date
from pathlib import Path
from typing import Self

from curator_app.annotations.checker import Checker
from curator_app.annotations.editing import tidy
from curator_app.annotations.identifiers import tidy_reference
from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.identifiers import as_pmid, find_doi
from curator_app.domain.queue import QueueEntry, Status
from curator_app.files.atomic import is_project
from curator_app.files.folders import data_folder
from curator_app.storage.database import SUFFIX
from curator_app.storage.facts import annotation_change, entry_change
from curator_app.storage.journal import NO_ARTICLE, Change, Kind
from curator_app.storage.project import Project
from curator_app.workspace.engine import Engine
from curator_app.workspace.preferences import Preferences, load_preferences, save_preferences

AnnotationKey = tuple[int, str]
"""The number of an annotation's article, and its key there."""

_GROUP = "group"
# Where one of these stands for the project, the project was most likely left out.
_INPUT_SUFFIXES = {".xml", ".nxml", ".gml", ".sgml", ".html", ".pdf", ".txt", ".gaf", ".gpad", ".gpi", ".tsv", ".gz"}


def unnamed_project() -> Path:
    """Where work is kept until the curator names a project."""
    with suppress(OSError):  # Opening the project then says what is wrong.
        data_folder().mkdir(parents=True, exist_ok=True)
    return data_folder().resolve() / f"Unnamed project{SUFFIX}"


def project_and_files(paths: Sequence[Path]) -> tuple[Path | None, list[Path]]:
    """The first of the paths that is a project, and those that are none."""
    projects = [path for path in paths if path.suffix.lower() == SUFFIX or is_project(path)]
    return next(iter(projects), None), [path for path in paths if path not in projects]


class Workspace:
    def __init__(self, path: Path, engine: Engine, *, create: bool = False) -> None:
        if create and path.suffix.lower() in _INPUT_SUFFIXES and not is_project(path):
            raise CuratorError(f"{path} is not a project. Name the project first, such as study{SUFFIX}.")
        self.engine = engine
        self.ontology = engine.ontology
        self.preferences = load_preferences()
        self.project = Project(
            path, create=create, curator=self.preferences.signature, go_release=self.ontology.release
        )
        self.journal = self.project.journal
        self._checker: tuple[object, Checker] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.project.close()

    @property
    def is_named(self) -> bool:
        return self.project.path != unnamed_project()

    @property
    def folder(self) -> Path:
        """Where to offer to put the project's exports."""
        return self.project.path.parent if self.is_named else Path.home()

    @property
    def checker(self) -> Checker:
        """It also knows which of the project's articles say that they are retracted."""
        queue = self.project.queue()
        if not self._checker or self._checker[0] is not queue:
            retracted = {entry.reference for entry in queue.values() if entry.retracted} - {""}
            self._checker = (queue, Checker(self.ontology, self.engine.rule_tables, retracted))
        return self._checker[1]

    @property
    def group(self) -> str:
        """Who assigns new annotations, and those made before any group was named. It travels with the project."""
        return self.preferences.group or self.project.setting(_GROUP)

    def introduce(self, preferences: Preferences) -> None:
        save_preferences(preferences)
        self.preferences = preferences
        self.journal.curator = preferences.signature
        if preferences.group:
            with suppress(CuratorError):  # A read-only project can still be exported.
                self.project.set_setting(_GROUP, preferences.group)

    def signed(self, annotation: Annotation, group: str = "") -> Annotation:
        return annotation if annotation.assigned_by else replace(annotation, assigned_by=group or self.group)

    def title_of(self, annotation: Annotation) -> str:
        term = self.ontology.name(annotation.term_id)
        return f"{annotation.product.symbol} {'NOT ' * annotation.negated}{annotation.relation} {term}"

    def addition(self, number: int, annotation: Annotation) -> Change:
        """The change that adds an annotation, dated and signed."""
        fresh = replace(annotation, date=date.today().isoformat(), contributor=self.preferences.contributor)
        return annotation_change(number, uuid.uuid4().hex, self.signed(tidy(fresh)))

    def add_annotation(self, annotation: Annotation) -> None:
        """Under the article that it cites, if the project has that."""
        cited = (number for number, entry in self.project.queue().items() if entry.reference in annotation.references)
        number = next(cited, NO_ARTICLE)
        self.journal.record(f"Annotate {self.title_of(annotation)}", [self.addition(number, annotation)], number)

    def edit_annotation(self, key: AnnotationKey, original: Annotation, edited: Annotation) -> None:
        """Only the fields that differ from the original are written, so another window's edits to the rest stand."""
        if key[0] != NO_ARTICLE:
            self.entry(key[0])
        names = [field.name for field in fields(Annotation)]
        changed = {name: getattr(edited, name) for name in names if getattr(edited, name) != getattr(original, name)}
        merged = tidy(replace(self.project.annotation(*key) or original, **changed))
        self.journal.record(f"Edit {self.title_of(merged)}", [annotation_change(*key, merged)], key[0])

    def delete_annotation(self, key: AnnotationKey, annotation: Annotation) -> None:
        self.journal.record(f"Delete {self.title_of(annotation)}", [annotation_change(*key, None)], key[0])

    def entry(self, number: int) -> QueueEntry:
        entry = self.project.queue().get(number)
        if entry is None:
            raise CuratorError("This article has been removed from the project by another window.")
        return entry

    def set_status(self, number: int, status: Status) -> None:
        entry = self.entry(number)
        if entry.status is not status:
            change = entry_change(number, replace(entry, status=status))
            self.journal.record(f"Mark {entry.label} as “{status}”", [change], number)

    def correct(self, number: int, title: str, pmid: str, doi: str, taxon: int = 0) -> None:
        """Annotations that cite the article, or cite nothing, follow its new id."""
        old = self.entry(number)
        new = replace(old, title=" ".join(title.split()), pmid=_checked_pmid(pmid), doi=_checked_doi(doi), taxon=taxon)
        if new.pmid != old.pmid and new.pmid in {entry.pmid for entry in self.project.queue().values()} - {""}:
            raise CuratorError(f"PMID {new.pmid} belongs to another article in this project.")
        if new != old:
            self.journal.record(f"Correct the details of {new.label}", self.corrections(number, old, new), number)

    def corrections(self, number: int, old: QueueEntry, new: QueueEntry) -> list[Change]:
        changes = [entry_change(number, new)]
        if new.reference != old.reference:
            for key, annotation in self.project.annotations(number).items():
                if old.reference in annotation.references or not annotation.references:
                    others = (one for one in annotation.references if one != old.reference)
                    references = tuple(dict.fromkeys(filter(None, (new.reference, *others))))
                    changes.append(annotation_change(number, key, replace(annotation, references=references)))
        return changes

    def remove(self, number: int) -> None:
        """With its decisions and annotations; undo brings them all back."""
        self.journal.record(f"Remove {self.entry(number).label}", self.removals(number), number)

    def removals(self, number: int) -> Iterator[Change]:
        return (Change(kind, number, key, None) for kind in Kind for key in self.journal.facts(kind, number))


def _checked_pmid(written: str) -> str:
    pmid = as_pmid(tidy_reference(written))
    if written.strip() and not pmid:
        raise CuratorError(f"“{written.strip()}” is not a PMID, which is a number of up to nine digits.")
    return pmid


def _checked_doi(written: str) -> str:
    doi = find_doi(written)
    if written.strip() and not doi:
        raise CuratorError(f"“{written.strip()}” is not a DOI, which looks like 10.1371/journal.ppat.1000105.")
    return doi
