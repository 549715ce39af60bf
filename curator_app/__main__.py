"""The entry point: runs a command, or opens the window."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from curator_app.cli.commands import COMMANDS, run_command
from curator_app.cli.options import add_ontology, say
from curator_app.domain.errors import CuratorError


def main(argv: Sequence[str] | None = None) -> int:
    # The arrays here are small, and OpenBLAS's idle threads would only take time from start-up and from the window.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        return run_command(words[0], words[1:])
    try:
        return _open_window(_parse(words))
    except CuratorError as error:
        say(error)
        return 1


def _parse(words: list[str]) -> argparse.Namespace:
    from difflib import get_close_matches

    listed = "\n".join(f"  {name:10}{purpose}" for name, purpose in COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="go-curator",
        description="From an article to valid Gene Ontology annotations. With no command, opens the window.",
        epilog=f"commands (each has its own --help):\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("paths", type=Path, nargs="*", metavar="FILE|PROJECT", help="articles, folders or a project")
    parser.add_argument("--example", action="store_true", help="open the bundled example article")
    add_ontology(parser)
    parser.add_argument("--model", type=Path, help="use this model, made by train, instead of the bundled one")
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    arguments = parser.parse_intermixed_args(words)
    if arguments.version:
        from importlib.metadata import version

        print(f"go-curator {version('go-curator')}")
        parser.exit()
    for path in arguments.paths:
        if not path.suffix and not path.exists():
            meant = get_close_matches(str(path), COMMANDS, 1)
            parser.error(
                f"“{path}” is no file and no command." + (f" Start with {meant[0]} for that command." if meant else "")
            )
    return arguments


def _open_window(arguments: argparse.Namespace) -> int:
    from curator_app.ui.requirements import missing_library, require_display
    from curator_app.workspace.engine import shared_engine

    require_display()
    try:
        from curator_app.ui.app import run_window
    except ImportError as error:
        if ".so" not in str(error):
            raise
        raise CuratorError(missing_library(error)) from error
    return run_window(arguments.paths, shared_engine(arguments.ontology, arguments.model), example=arguments.example)


if __name__ == "__main__":
    sys.exit(main())
