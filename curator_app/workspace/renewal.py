"""Keeping a project's annotations true to the release of GO in use."""

from dataclasses import dataclass

from curator_app.annotations.repairs import Stranded, renew
from curator_app.domain.annotation import Annotation
from curator_app.storage.database import ProjectError
from curator_app.storage.facts import annotation_change
from curator_app.workspace.workspace import Workspace

_RENEWED = "renewed"


@dataclass(frozen=True, slots=True)
class Renewed:
    """``repairs`` has a sentence for each id that was replaced. ``newer`` is the project's release, if it is later."""

    repairs: tuple[str, ...] = ()
    stranded: tuple[tuple[Annotation, Stranded], ...] = ()
    newer: str = ""

    @property
    def notes(self) -> list[str]:
        newer = (
            f"This project was worked on under the GO of {self.newer}, which is newer than the one in use: update GO."
        )
        stranded = [
            f"{annotation.product.symbol}: {one.message}"
            + (f" GO suggests {', '.join(one.suggestions)}." if one.suggestions else "")
            for annotation, one in self.stranded
        ]
        return [*([newer] if self.newer else []), *self.repairs, *stranded]


def renew_project(workspace: Workspace) -> Renewed:
    """Once for each release, repair merged and replaced ids, with a record in the history, and list the rest.

    Decisions are left as they were made. Under a release older than the project's, nothing is changed.
    """
    project, ontology = workspace.project, workspace.ontology
    newest = project.journal.newest_release()
    if ontology.release and newest > ontology.release:
        return Renewed(newer=newest)
    if project.setting(_RENEWED) == ontology.fingerprint:
        return Renewed()
    renewals = {key: renew(annotation, ontology) for key, annotation in project.all_annotations().items()}
    repairs = tuple(dict.fromkeys(sentence for one in renewals.values() for sentence in one.record))
    stranded = tuple((one.annotation, each) for one in renewals.values() for each in one.stranded)
    try:
        if repairs:
            changes = [annotation_change(*key, one.annotation) for key, one in renewals.items() if one.record]
            project.journal.record(" ".join(repairs), changes)
        if repairs or stranded:
            project.set_setting(_RENEWED, ontology.fingerprint)
    except ProjectError as error:  # A read-only project can still be read and exported.
        repairs = (f"Ids that GO has replaced were not repaired. {error}",) if repairs else ()
    return Renewed(repairs, stranded)
