"""The arguments that ``train`` and ``evaluate`` share."""

import argparse
from pathlib import Path

from curator_app.cli.options import add_ontology
from curator_app.domain.errors import CuratorError
from curator_app.recognition.ncgocr.model import Setting


def add_corpus(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="a folder laid out as CRAFT 1.0, CRAFT 5 or BC4GO")
    parser.add_argument("--as-published", action="store_true", help="the method as its paper describes it")
    parser.add_argument(
        "--functions-from",
        type=Path,
        metavar="CORPUS",
        help="take the molecular functions from CRAFT 1.0, as the bundled model does",
    )
    add_ontology(parser)


def corpus_folder(arguments: argparse.Namespace) -> Path:
    folder: Path = arguments.corpus
    if not folder.is_dir():
        raise CuratorError(f"{folder} is not a folder.")
    return folder


def chosen_setting(arguments: argparse.Namespace) -> Setting:
    return Setting.AS_PUBLISHED if arguments.as_published else Setting.DEFAULT


def refuse(arguments: argparse.Namespace, occasion: str, *options: str) -> None:
    """Options that mean nothing on this occasion are a wrong call, rather than passed over."""
    for option in options:
        if getattr(arguments, option.removeprefix("--").replace("-", "_")) not in (None, False):
            raise argparse.ArgumentError(None, f"{option} does not apply {occasion}")
