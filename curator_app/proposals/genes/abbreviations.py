"""Names that a paper itself says are the same: "bone morphogenetic protein 2 (BMP2)", "TAZ (also called WWTR1)"."""

import re
from dataclasses import dataclass

from curator_app.text.spelling import normalise

_BRACKETED = re.compile(
    r"\((?:(?:also |formerly |hereafter |here )?(?:known as|called|termed|named|referred to as|or) )?"
    r"([^\W_](?:[\w.\u2010\u2011-]{0,12}[^\W_])?)(?:\)|[,;] )"
)
_WORD = re.compile(r"[^\W_]+")
_CLAUSE_END = re.compile(r".*(?:[.;:] |[()\[\]\t]|\n\n)", re.DOTALL)
_LONGEST = 120  # Characters in a long form.


@dataclass(frozen=True, slots=True)
class Bracket:
    """A short name at ``start:end``, in a bracket after the text that ends at ``before``.

    ``long_start`` is where the words that it abbreviates start, if it does abbreviate them.
    """

    start: int
    end: int
    before: int
    long_start: int | None


def brackets(text: str) -> list[Bracket]:
    found = []
    for bracket in _BRACKETED.finditer(text):
        before = bracket.start() - 1
        if before > 0 and text[before].isspace() and len(bracket[1]) > 1 and not bracket[1][0].isdigit():
            found.append(Bracket(*bracket.span(1), before, _long_start(text, before, bracket[1])))
    return found


def _long_start(text: str, end: int, short: str) -> int | None:
    """Schwartz and Hearst's rule: the letters occur in order, and the first starts a word."""
    start = max(end - _LONGEST, 0)
    if clause := _CLAUSE_END.match(text, start, end):
        start = clause.end()
    words = list(_WORD.finditer(text, start, end))[-min(len(short) + 5, 2 * len(short)) :]
    letters = [normalise(letter)[:1] for letter in short if letter.isalnum()]
    # Digits are often moved ("type 2 receptor (R2)"), so they need only be there.
    first, *rest = [letter for letter in letters if not letter.isdigit()] or [""]
    tail = ""
    for word in reversed(words):
        tail = normalise(word[0]) + tail
        remaining = iter(tail[1:])
        if tail[:1] == first and len(tail) > len(letters) and all(letter in remaining for letter in rest):
            return word.start()
    return None
