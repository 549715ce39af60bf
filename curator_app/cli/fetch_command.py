"""Download articles: the open full text from Europe PMC or NCBI, or else the abstract. Prints a row for each."""

import argparse
import sys
from pathlib import Path

from curator_app.cli.options import print_row, progress_bar, say
from curator_app.domain.errors import CuratorError
from curator_app.files.atomic import replacing
from curator_app.files.decoding import decode_text, read_bytes
from curator_app.services.fetch import Fetched, fetch_articles
from curator_app.services.fetch_ids import parse_ids


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ids", nargs="+", metavar="ID", help="a PMID, PMCID, DOI or link; - reads a list from standard input"
    )
    parser.add_argument(
        "-o",
        "--output",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="the folder to save in (default: the current one), or a file ending in .xml for one article",
    )


def run(arguments: argparse.Namespace) -> int:
    words = (decode_text(sys.stdin.buffer.read(), "Standard input") if word == "-" else word for word in arguments.ids)
    ids, unknown = parse_ids(" ".join(words))
    one_file = arguments.output.suffix.lower() in (".xml", ".nxml") and not arguments.output.is_dir()
    if one_file and len(ids) > 1:
        raise argparse.ArgumentError(None, "-o must be a folder for more than one article")
    if not ids and not unknown:
        raise argparse.ArgumentError(None, "no id was given")
    failures: list[CuratorError] = []

    def fail(error: CuratorError) -> None:
        failures.append(error)
        say(error)

    for word in unknown:
        fail(CuratorError(f"{word} is not a PMID, PMCID or DOI."))
    print_row(sys.stdout, ("id", "content", "source", "file"))
    with progress_bar() as progress:
        for fetched in fetch_articles(ids, progress=progress, on_error=fail):
            path = arguments.output if one_file else _place_for(fetched, arguments.output)
            with replacing(path) as stream:
                stream.write(fetched.data)
            say(fetched.summary)
            print_row(sys.stdout, (fetched.id, "full-text" if fetched.full_text else "abstract", fetched.origin, path))
    return 1 if failures else 0


def _place_for(fetched: Fetched, folder: Path) -> Path:
    """A file of that name with other content is left alone: it may be the full text, or the user's own."""
    path = first = folder / fetched.name
    number = 1
    while path.exists() and not (path.is_file() and read_bytes(path) == fetched.data):
        number += 1
        path = first.with_stem(f"{first.stem}-{number}")
    return path
