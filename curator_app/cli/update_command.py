"""Download a newer GO, GO's rule tables, gene names and known annotations, or take them from files."""

import argparse
from pathlib import Path

from curator_app.cli.options import progress_bar, say
from curator_app.domain.errors import CuratorError
from curator_app.services.download import MIRROR_VARIABLE, SPECIES, Part, species_code
from curator_app.workspace.update import update


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="FILE",
        help="an OBO, GPI, GAF or GPAD file, one of GO's rule tables, or a folder of them; nothing is downloaded then",
    )
    parser.add_argument("--ontology", type=Path, metavar="OBO", help="the same as giving the OBO file as a FILE")
    parser.add_argument("--only", action="append", choices=list(map(str, Part)), help="just this part; may be repeated")
    parser.add_argument(
        "--species",
        action="append",
        type=_species,
        metavar="CODE",
        help=f"one of {', '.join(SPECIES)}; may be repeated (default: those downloaded before, or else HUMAN)",
    )
    parser.add_argument("--mirror", default="", metavar="URL", help=f"download from here (default: ${MIRROR_VARIABLE})")


def run(arguments: argparse.Namespace) -> int:
    files = arguments.files + ([arguments.ontology] if arguments.ontology else [])
    if files and (arguments.species or arguments.mirror):
        raise argparse.ArgumentError(None, "--species and --mirror are for downloads, and do not go with files")
    failed = False
    with progress_bar() as progress:
        parts, species = map(Part, arguments.only or Part), arguments.species or ()
        for outcome in update(files, parts=parts, species=species, mirror=arguments.mirror, progress=progress):
            (say if outcome.failed else print)(outcome.message)
            failed |= outcome.failed
    return int(failed)


def _species(written: str) -> str:
    try:
        return species_code(written)
    except CuratorError as error:
        raise argparse.ArgumentTypeError(str(error)) from error
