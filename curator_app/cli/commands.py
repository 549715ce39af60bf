"""Choosing and running a command. Each is a module with ``configure(parser)`` and ``run(arguments) -> exit status``."""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from curator_app.cli.options import say
from curator_app.domain.errors import CuratorError

COMMANDS = {
    "text": "show what the reader sees in a file",
    "annotate": "find mentions of GO terms",
    "propose": "propose whole annotations",
    "evidence": "find the sentences that support a gene and a term",
    "import": "add articles, annotations or decisions to a project",
    "export": "write a project's annotations or decisions",
    "validate": "check a GAF or GPAD file against GO's rules",
    "train": "train a model on a corpus",
    "evaluate": "cross-validate on a corpus",
    "fetch": "download articles by PMID, PMCID or DOI",
    "update": "bring a newer GO, gene names and GO's rule tables",
}


def run_command(name: str, argv: Sequence[str]) -> int:
    """Only the chosen command's module is imported, which keeps start-up short."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="\n")
    command = importlib.import_module(f"curator_app.cli.{name}_command")
    parser = argparse.ArgumentParser(prog=f"go-curator {name}", description=command.__doc__)
    command.configure(parser)
    try:
        status: int = command.run(parser.parse_intermixed_args(argv))
        sys.stdout.flush()
    except argparse.ArgumentError as error:
        parser.error(str(error))
    except CuratorError as error:
        say(error)
        return 1
    except OSError as error:
        if not isinstance(error, BrokenPipeError):  # That is only a reader that has gone, as `head` does.
            say(f"{error.filename or 'The output'} could not be used: {error.strerror or error}.")
        # This keeps Python's last flush from failing too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return 130
    return status
