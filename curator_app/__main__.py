"""The entry point: runs a command, or opens the window."""

import sys
from collections.abc import Sequence

from curator_app.cli.commands import COMMANDS, run_command


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if words and words[0] in COMMANDS:
        return run_command(words[0], words[1:])
    return 2


if __name__ == "__main__":
    sys.exit(main())
