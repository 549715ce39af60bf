"""Propose whole annotations, best first: gene, relation, term, likely evidence code and the sentence behind them."""

import argparse
from functools import partial

from curator_app.cli.batches import TABLES, add_batch_options, add_taxon, run_batch
from curator_app.workspace.batch.tasks import Propose


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--gene", action="append", default=[], metavar="SYMBOL", help="only for this gene; may be given again"
    )
    add_taxon(parser)
    parser.add_argument("--top", type=int, metavar="N", help="the N best for each gene, whatever their confidence")
    parser.add_argument("--threshold", type=float, metavar="X", help="the least confidence to report, from 0 to 1")
    parser.add_argument("--alpha", type=float, metavar="X", help="with --as-published: FiGO's threshold")
    parser.add_argument("--per-aspect", type=int, metavar="N", help="with --as-published: terms for each aspect")
    add_batch_options(parser, TABLES)


def run(arguments: argparse.Namespace) -> int:
    options = {name: getattr(arguments, name) for name in ("taxon", "top", "threshold", "alpha", "per_aspect")}
    return run_batch(arguments, partial(Propose, genes=tuple(arguments.gene), **options))
