"""What ``annotate``, ``propose`` and ``evidence`` share: their inputs, outputs and workers."""

import argparse
import os
import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import Any

from curator_app.cli.options import add_ontology, output, progress_bar, say
from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import no_progress
from curator_app.workspace.batch.formats import Format, write_results
from curator_app.workspace.batch.rows import Row
from curator_app.workspace.batch.running import Inputs, Workers, running
from curator_app.workspace.batch.tasks import Task, WrongCall, taxon_number

TABLES = (Format.TSV, Format.JSONL)


def add_batch_options(parser: argparse.ArgumentParser, formats: Sequence[Format]) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="an article, an archive or a folder")
    parser.add_argument("--as-published", action="store_true", help="use the method as its paper describes it")
    parser.add_argument("--project", type=Path, help="apply what this project has learned and decided")
    parser.add_argument("--model", type=Path, help="use a model that `train` wrote instead of the bundled one")
    add_ontology(parser)
    parser.add_argument("--format", choices=[kind.value for kind in formats], default=Format.TSV.value)
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE|FOLDER/",
        help="write here instead of standard output; a folder gets a file for each input, and the run can be resumed",
    )
    parser.add_argument("--jobs", type=int, metavar="N", help="processes to use (default: every core, for a large job)")
    parser.add_argument("--scheduler", default="", metavar="ADDRESS", help="run on this Dask cluster")


def add_taxon(parser: argparse.ArgumentParser) -> None:
    def taxon(written: str) -> int:
        try:
            return taxon_number(written)
        except WrongCall as error:
            raise argparse.ArgumentTypeError(str(error)) from error

    parser.add_argument("--taxon", type=taxon, default=0, metavar="ID", help="the organism's NCBI id, such as 9606")


def run_batch(arguments: argparse.Namespace, make_task: Callable[..., Task[Row]]) -> int:
    """``make_task`` is given the options that every task has."""
    shared: dict[str, Any] = {name: getattr(arguments, name) for name in ("ontology", "model", "project")}
    try:
        return _run(make_task(as_published=arguments.as_published, **shared), arguments)
    except WrongCall as error:
        raise argparse.ArgumentError(None, str(error)) from error


def _run(task: Task[Row], arguments: argparse.Namespace) -> int:
    kind, workers = Format(arguments.format), Workers(arguments.jobs, arguments.scheduler)
    target = Path(arguments.output) if arguments.output not in (None, "-") else None
    folder = target if target and (target.is_dir() or arguments.output.endswith(("/", os.sep))) else None
    inputs, failures = Inputs(arguments.files), 0
    if not folder:
        _refuse_overwriting(target, task, inputs)
    if task.model and not task.model_in_use():
        say(f"{task.model} is a model of a kind that this method does not use, so it changes nothing here.")

    def fail(error: CuratorError) -> None:
        nonlocal failures
        failures += 1
        _say_above_bar(error)

    # Rows on the terminal show the progress themselves, and a bar would be mixed into them.
    bar = progress_bar() if target or not sys.stdout.isatty() else nullcontext(no_progress)
    with bar as progress, running(task, kind, inputs, workers, fail, progress) as run:
        if folder:
            from curator_app.workspace.batch.folder import write_folder

            _say_above_bar(write_folder(run, kind, folder))
        else:
            with output(target) as stream:
                write_results(stream, task, kind, run.results())
                if target and failures and not run.articles_done:
                    raise CuratorError(f"No article could be read, so {target} was not written.")
    return 1 if failures else 0


def _say_above_bar(message: object) -> None:
    from tqdm import tqdm

    tqdm.write(str(message), file=sys.stderr, nolock=True)


def _refuse_overwriting(target: Path | None, task: Task[Row], inputs: Inputs) -> None:
    """Also for standard output, which the shell may have sent into a folder that is being read."""
    try:
        written = target.stat() if target else os.fstat(sys.stdout.fileno())
    except (OSError, ValueError):
        return
    for sources in (task.ontology, task.model, task.project), inputs if stat.S_ISREG(written.st_mode) else ():
        for source in sources:
            with suppress(OSError):
                if isinstance(source, Path) and os.path.samestat(written, source.stat()):
                    raise WrongCall(f"{source} is one of the files to read; choose another place for the output.")
