"""Add articles, GAF, GPAD, GPI or decisions to a project, which is created if it does not exist."""

import argparse
from pathlib import Path

from curator_app.cli.options import add_ontology, progress_bar, say
from curator_app.workspace.engine import Engine
from curator_app.workspace.importing import import_files
from curator_app.workspace.renewal import renew_project
from curator_app.workspace.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="a file or a folder")
    parser.add_argument("--known", action="store_true", help="keep annotations for reference, and not for export")
    add_ontology(parser)


def run(arguments: argparse.Namespace) -> int:
    created = [] if arguments.project.exists() else [f"Created the project {arguments.project}."]
    with Workspace(arguments.project, Engine(arguments.ontology), create=True) as workspace, progress_bar() as progress:
        renewed = renew_project(workspace)
        report = import_files(workspace, arguments.files, known=arguments.known, progress=progress)
    for message in (*created, *renewed.notes, *report.notes, *report.problems, report.summary):
        say(message)
    return 1 if report.problems else 0
