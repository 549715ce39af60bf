"""Write a project's annotations, decisions or unreviewed predictions. Lines held back are listed, with status 1."""

import argparse
from pathlib import Path

from curator_app.cli.options import add_ontology, add_output, output, progress_bar, say
from curator_app.domain.errors import CuratorError
from curator_app.workspace.engine import Engine
from curator_app.workspace.exporting import ExportFormat, export
from curator_app.workspace.preferences import check_group
from curator_app.workspace.renewal import renew_project
from curator_app.workspace.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT")
    parser.add_argument("--format", choices=[kind.value for kind in ExportFormat], default=ExportFormat.GAF.value)
    parser.add_argument("--group", help="the group that makes the file, and assigns the annotations that name none")
    add_ontology(parser)
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    try:
        group = check_group(arguments.group) if arguments.group else ""
    except CuratorError as error:
        raise argparse.ArgumentError(None, str(error)) from error
    with Workspace(arguments.project, Engine(arguments.ontology)) as workspace, progress_bar() as progress:
        renewed = renew_project(workspace)
        result = export(workspace, ExportFormat(arguments.format), group, progress)
    with output(arguments.output) as stream:
        stream.write(result.text)
    for message in (*renewed.notes, *result.notes, *(f"Held back: {line}" for _, line in result.held_back)):
        say(message)
    return 1 if result.held_back else 0
