"""Arguments and output that the commands share."""

import argparse
import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from curator_app.domain.progress import Progress, no_progress
from curator_app.files.atomic import replacing


def add_ontology(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--ontology", type=Path, metavar="OBO", help="use this release of GO instead of the installed")


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=_file, metavar="FILE", help="write here instead of standard output")


def _file(written: str) -> Path:
    if written.endswith(("/", os.sep)):
        raise argparse.ArgumentTypeError(f"{written} is a folder; name a file")
    return Path(written)


@contextmanager
def output(path: Path | None) -> Iterator[TextIO]:
    """UTF-8 with LF line ends, whatever the platform and locale."""
    if path is None:
        yield sys.stdout
        return
    with replacing(path) as stream:
        text = io.TextIOWrapper(stream, encoding="utf-8", newline="\n")
        try:
            yield text
        finally:
            text.detach()


def say(message: object) -> None:
    print(message, file=sys.stderr)


def print_row(stream: TextIO, values: Iterable[object]) -> None:
    """One line of a TSV table, where white space in a value is a single space."""
    print(*(" ".join(str(value).split()) for value in values), sep="\t", file=stream)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """A bar on a terminal; in a log, nothing."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from tqdm import tqdm

    with tqdm(leave=False, delay=0.5, unit="") as bar:

        def report(stage: str, done: int, total: int) -> None:
            bar.set_description_str(stage, refresh=False)
            bar.total = total or None
            bar.update(done - bar.n)

        yield report
