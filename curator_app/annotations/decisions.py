"""The table of a curator's verdicts: ``article start end go_id verdict``, and optionally a few more columns."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TextIO

from curator_app.annotations.cells import (
    SEPARATORS,
    BadLine,
    numbered_lines,
    read_head,
    split_cells,
    unguarded,
    write_safe_row,
)
from curator_app.annotations.identifiers import GO_ID, tidy_ids
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Mention
from curator_app.files.decoding import read_text

_REQUIRED = ("article", "start", "end", "go_id", "verdict")
_COLUMNS = (*_REQUIRED, "gene", "text", "teaches")
_YES, _NO = ("", "yes", "true", "1"), ("no", "false", "0")
_HEADINGS_NEEDED = 4  # With one missing, the file is still plainly meant as decisions, and the message can name it.
_LINES_ABOVE_HEADER = 20
# Offsets are whole, so a sign before three digits separates thousands, and one before zeros alone is a decimal point.
_OFFSET = re.compile(r"(\d{1,12}?|[1-9]\d{0,2}(?:[,. '\u00a0\u202f]\d{3}){1,3})(?:[.,]00?)?", re.ASCII)
_PMID = re.compile(r"(?:PMID:? ?)?(\d+)(?:[.,]00?)?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class DecisionRow:
    """``article`` is its label. ``text``, if given, is the passage, with white space collapsed."""

    article: str
    decision: Decision
    text: str = ""
    line: int = 0


def is_decisions(path: Path) -> bool:
    return _find_header(read_head(path)) is not None


def read_decisions(path: Path) -> Iterator[DecisionRow | BadLine]:
    """Columns may come in any order, among others. A row with no verdict is passed over, as not yet decided."""
    text = read_text(path)
    header = _find_header(text)
    if header is None:
        raise CuratorError(f"{path} has no row that names the columns {', '.join(_REQUIRED)}.")
    header_number, separator, names = header
    for name in _COLUMNS:
        if names.count(name) > 1 or (name in _REQUIRED and name not in names):
            raise CuratorError(f"{path} must have one column called {name}, but has {names.count(name)}.")
    for number, line in numbered_lines(text):
        cells = split_cells(line, separator)
        if number <= header_number or not any(cells) or line.startswith("#") or _headings(cells) == names:
            continue
        row = dict(zip(names, map(unguarded, cells), strict=False))
        try:
            if row.get("verdict"):
                yield _decision_row(row, number)
            else:
                _mention(row)  # Only a sound row is taken as undecided; a broken one may have lost its verdict.
        except ValueError as error:
            yield BadLine(number, str(error))


def write_decisions(stream: TextIO, rows: Iterable[DecisionRow]) -> None:
    write_safe_row(stream, _COLUMNS)
    for row in rows:
        decision, mention = row.decision, row.decision.mention
        where = (row.article, mention.start, mention.end, mention.term_id)
        write_safe_row(stream, (*where, decision.verdict, decision.gene, row.text, "yes" if decision.teaches else "no"))


def _find_header(text: str) -> tuple[int, str, list[str]] | None:
    for number, line in numbered_lines(text):
        for separator in SEPARATORS:
            names = _headings(split_cells(line, separator))
            if len(set(names) & set(_REQUIRED)) >= _HEADINGS_NEEDED:
                return number, separator, names
        if number > _LINES_ABOVE_HEADER:
            break
    return None


def _headings(cells: list[str]) -> list[str]:
    return [re.sub(r"^go\W*id$", "go_id", cell.lstrip("#! ").casefold()) for cell in cells]


def _decision_row(row: dict[str, str], number: int) -> DecisionRow:
    mention, article = _mention(row), row.get("article", "")
    verdict = re.sub(r"[\s_–-]+", "-", row["verdict"].casefold())
    if verdict not in list(Verdict):
        raise ValueError(f"“{row['verdict']}” is not a verdict; use {', '.join(Verdict)}.")
    teaches = row.get("teaches", "").casefold()
    if teaches not in (*_YES, *_NO):
        raise ValueError(f"The teaches column must be yes or no, but is “{row['teaches']}”.")
    if not article:
        raise ValueError("The article is missing.")
    decision = Decision(mention, Verdict(verdict), row.get("gene", ""), teaches in _YES)
    return DecisionRow(
        pmid[1] if (pmid := _PMID.fullmatch(article)) else article,
        decision,
        " ".join(row.get("text", "").split()),
        number,
    )


def _mention(row: dict[str, str]) -> Mention:
    start, end, term_id = _offset(row, "start"), _offset(row, "end"), tidy_ids(row.get("go_id", ""))
    if start >= end:
        raise ValueError(f"The end, {end}, must come after the start, {start}.")
    if not GO_ID.fullmatch(term_id):
        raise ValueError(f"“{term_id}” is not a GO id, which is GO: and seven digits.")
    return Mention(start, end, term_id)


def _offset(row: dict[str, str], column: str) -> int:
    written = row.get(column, "")
    if match := _OFFSET.fullmatch(written):
        return int(re.sub(r"\D", "", match[1]))
    raise ValueError(f"The {column} must be a whole number, but is “{written}”.")
