"""Dates in annotation files, which a spreadsheet may have rewritten in its own way."""

import re
from functools import cached_property

_YEAR_FIRST = re.compile(r"(\d{4})(\d\d)(\d\d)(?:[.,]0+)?|(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ][\d:.+Z-]+)?", re.ASCII)
_YEAR_LAST = re.compile(r"(?<![\w:./-])(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)(?: [\d:]+)?(?![\w./-])", re.ASCII)
_MONTH_NAMES = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH_NAMED = re.compile(rf"(\d\d?)[ -]({'|'.join(_MONTH_NAMES)})[a-z]*[ -](\d{{4}}|\d\d)", re.ASCII)
_FIRST_YEAR = 90  # GO began in 1998, so "98" is 1998 and "26" is 2026.


class Dates:
    """The dates of one file, whose other lines may show whether the day or the month comes first."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._read: dict[str, str] = {}

    def read(self, written: str) -> str:
        """As YYYY-MM-DD; as written, if it is no date. Raises ``ValueError`` if it could be either of two days."""
        if written not in self._read:
            self._read[written] = self._iso(written)
        return self._read[written]

    def _iso(self, written: str) -> str:
        if match := _YEAR_FIRST.fullmatch(written):
            year, month, day = filter(None, match.groups())
        elif match := _YEAR_LAST.fullmatch(written):
            first, sign, second, year = match.groups()
            orders = {True} if sign == "." or int(first) == int(second) else _order(match) or self._orders
            if len(orders) != 1:
                raise ValueError(f"In the date {written}, either number could be the month. Write it as YYYY-MM-DD.")
            day, month = (first, second) if True in orders else (second, first)
        elif match := _MONTH_NAMED.fullmatch(written.lower()):
            day, month, year = match[1], str(_MONTH_NAMES.index(match[2]) + 1), match[3]
        else:
            return written
        if len(year) == 2:
            year = ("19" if int(year) >= _FIRST_YEAR else "20") + year
        return f"{year}-{month:0>2}-{day:0>2}"

    @cached_property
    def _orders(self) -> set[bool]:
        return {order for match in _YEAR_LAST.finditer(self._text) if match[2] != "." for order in _order(match)}


def _order(match: re.Match[str]) -> set[bool]:
    """Holds True if the date shows that the day comes first, and False if it shows that the month does."""
    return {day_first for day_first, number in ((True, match[1]), (False, match[3])) if int(number) > len(_MONTH_NAMES)}
