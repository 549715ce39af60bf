"""Find the mentions of GO terms in articles."""

import argparse
from functools import partial

from curator_app.cli.batches import add_batch_options, run_batch
from curator_app.domain.suggestion import Method
from curator_app.workspace.batch.formats import Format
from curator_app.workspace.batch.tasks import Annotate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--method", choices=[method.value for method in Method], default=Method.NCGOCR.value)
    parser.add_argument("--threshold", type=float, metavar="X", help="the least confidence to report, from 0 to 1")
    parser.add_argument("--alpha", type=float, metavar="X", help="FiGO's threshold, from 0 to 1")
    add_batch_options(parser, tuple(Format))


def run(arguments: argparse.Namespace) -> int:
    method = Method(arguments.method)
    return run_batch(arguments, partial(Annotate, method=method, threshold=arguments.threshold, alpha=arguments.alpha))
