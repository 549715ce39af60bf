"""All that decides a task's results, so that two runs, or two machines, can be compared."""

import hashlib
from collections.abc import Iterable
from dataclasses import asdict
from importlib.metadata import distributions
from pathlib import Path

from curator_app.files.folders import RESOURCES
from curator_app.storage.journal import Kind
from curator_app.storage.project import Project
from curator_app.workspace.batch.rows import Row
from curator_app.workspace.batch.tasks import Annotate, Task
from curator_app.workspace.engine import updated_files


def installation(task: Task[Row]) -> dict[str, str]:
    """Files go by their content, wherever they lie."""
    model = task.model_in_use()
    return {
        "version of GO Curator": _version(),
        "release of GO": task.engine().ontology.fingerprint,
        "model": _digest([model] if model else sorted((RESOURCES / "models").glob("*.npz"))),
        "update of the gene and rule tables": "" if isinstance(task, Annotate) else _digest(updated_files()),
    }


def settings(task: Task[Row]) -> dict[str, str]:
    options = {name: value for name, value in asdict(task).items() if name not in ("ontology", "model", "project")}
    return {
        "command": type(task).__name__,
        **{f"{name.replace('_', '-')} option": str(value) for name, value in options.items()},
        **installation(task),
        "project, or state of it": _project_state(task.project) if task.project else "",
    }


def first_difference(ours: dict[str, str], theirs: dict[str, str]) -> str:
    """Its name, to follow "another"; empty if there is none."""
    return next((name for name in ours if ours[name] != theirs.get(name)), "")


def _version() -> str:
    """Empty for a checkout that is not installed."""
    return next((found.version for found in distributions(name="go-curator")), "")


def _digest(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _project_state(path: Path) -> str:
    with Project(path) as project:
        facts = [sorted(project.journal.all_facts(kind).items()) for kind in (Kind.DECISION, Kind.GENE_CHOICE)]
        return hashlib.sha256(repr((facts, project.products())).encode()).hexdigest()
