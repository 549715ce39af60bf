"""Tables as programs and spreadsheets save them: from a file to numbered rows of cells, and back."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from curator_app.files.decoding import read_bytes

TAB = "\t"
SEPARATORS = (TAB, ";", ",")
MAX_LINE_CHARACTERS = 100_000  # Twenty times the longest line in GOA's files.
_HEAD_BYTES = 1 << 16
_LINE = re.compile(r"^.*", re.MULTILINE)
# A spreadsheet takes a cell that starts so for a formula, or for quoted text that runs on into the next cells.
_ACTIVE_STARTS = ("=", "+", "-", "@", "#", '"', "'")


@dataclass(frozen=True, slots=True)
class BadLine:
    """A line that could not be read, counting from 1."""

    number: int
    message: str

    def __str__(self) -> str:
        return f"line {self.number}: {self.message}"


def read_head(path: Path) -> str:
    """The ASCII in a file's first lines, whatever its encoding: enough to tell what kind of file it is."""
    head = read_bytes(path, first=_HEAD_BYTES).replace(b"\0", b"").decode("ascii", "ignore")
    return head.replace("\r\n", "\n").replace("\r", "\n")


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(_LINE.finditer(text, 0, len(text) - text.endswith("\n")), 1):
        yield number, line[0]


def split_cells(line: str, separator: str) -> list[str]:
    """Stripped and unquoted. A quote never runs on past its line, nor, in a tabbed table, past its cell."""
    if separator != TAB:
        return [cell.strip() for cell in next(csv.reader([line[:MAX_LINE_CHARACTERS]], delimiter=separator), [])]
    cells = list(map(str.strip, line.split(TAB)))
    return [_unquoted(cell) for cell in cells] if '"' in line else cells


def _unquoted(cell: str) -> str:
    inside = cell[1:-1]
    if len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in inside.replace('""', ""):
        return inside.replace('""', '"').strip()
    return cell


def write_safe_row(stream: TextIO, values: Iterable[object]) -> None:
    """One line of a TSV, in which an apostrophe keeps a spreadsheet from acting on a cell."""
    cells = (" ".join(str(value).split()) for value in values)
    stream.write(TAB.join("'" + cell if cell.startswith(_ACTIVE_STARTS) else cell for cell in cells) + "\n")


def unguarded(cell: str) -> str:
    """The value that ``write_safe_row`` was given."""
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_ACTIVE_STARTS) else cell
