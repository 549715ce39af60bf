"""Telling GAF, GPAD and GPI files, and their versions, from their content."""

import re
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from curator_app.annotations.cells import SEPARATORS, TAB, read_head, split_cells


class Format(StrEnum):
    GAF = "gaf"
    GPAD = "gpad"
    GPI = "gpi"


CURRENT_VERSIONS = {Format.GAF: "2.2", Format.GPAD: "2.0", Format.GPI: "2.0"}

_VERSION = re.compile(r'^[\s"]*! *(gaf|gpad?|gpi)-version"?[:\s,;"]+(\d+(?:\.\d+)?)', re.MULTILINE | re.IGNORECASE)
_GO, _TAXON = r"GO:\d{7}", r"(?:NCBI)?taxon:\d+"
# What the cells of a line hold, by column, counting from 0.
_SHAPES = {
    (Format.GAF, "2.1"): {4: _GO, 6: "[A-Z]{2,3}"},
    (Format.GPAD, "2.0"): {2: r"(?:RO|BFO):\d+", 3: _GO},
    (Format.GPAD, "1.1"): {2: "[^:]*", 3: _GO, 5: r"ECO:\d+"},
    (Format.GPI, "2.0"): {0: ".+:.+", 5: _TAXON},
    (Format.GPI, "1.2"): {6: _TAXON},
}
_LINES_TRIED = 30


@dataclass(frozen=True, slots=True)
class Layout:
    """``declared`` is False if the version was told from the lines, for want of a header."""

    format: Format
    version: str
    separator: str = TAB
    declared: bool = True

    @property
    def current(self) -> bool:
        """Whether the columns are those of the version that the product writes."""
        return self.version >= CURRENT_VERSIONS[self.format]


def sniff(path: Path) -> Format | None:
    """None for any other kind of file. Only the first lines are read."""
    layout = find_layout(read_head(path))
    return layout.format if layout else None


def find_layout(head: str) -> Layout | None:
    lines = _data_lines(head)[:_LINES_TRIED]
    votes = Counter(
        (shape, separator)
        for separator in SEPARATORS
        for cells in (split_cells(line, separator) for line in lines)
        for shape, patterns in _SHAPES.items()
        if all(at < len(cells) and re.fullmatch(pattern, cells[at], re.I) for at, pattern in patterns.items())
    )
    shape, separator = votes.most_common(1)[0][0] if votes else (None, TAB)
    # An article may quote a header, or a line or two.
    tabular = shape is not None and votes[shape, separator] * 2 >= len(lines)
    declared = _VERSION.search(head)
    if declared and (tabular or not _data_lines(head[: declared.start()])):
        name, version = declared[1].lower(), declared[2]
        return Layout(Format.GPAD if name == "gpa" else Format(name), str(float(version)), separator)
    return Layout(*shape, separator, declared=False) if shape and tabular else None


def _data_lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if not is_comment(line) and line.strip(" " + "".join(SEPARATORS))]


def is_comment(line: str) -> bool:
    return line.lstrip(' \t"').startswith("!")
