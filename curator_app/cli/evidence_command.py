"""Find the sentences that best support annotating a gene with a GO term."""

import argparse
from functools import partial

from curator_app.cli.batches import TABLES, add_batch_options, add_taxon, run_batch
from curator_app.workspace.batch.tasks import FindEvidence


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--pair", action="append", nargs=2, required=True, metavar=("GENE", "GO_ID"), help="may be given again"
    )
    add_taxon(parser)
    parser.add_argument("--top", type=int, metavar="N", help="sentences for each pair (default: 3; as published, 1)")
    parser.add_argument("--alpha", type=float, metavar="X", help="with --as-published: FiGO's threshold")
    add_batch_options(parser, TABLES)


def run(arguments: argparse.Namespace) -> int:
    options = {name: getattr(arguments, name) for name in ("taxon", "top", "alpha")}
    return run_batch(arguments, partial(FindEvidence, pairs=tuple(map(tuple, arguments.pair)), **options))
