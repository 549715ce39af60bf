"""Names that a paper itself says are the same: "bone morphogenetic protein 2 (BMP2)", "TAZ (also called WWTR1)"."""

import re
from dataclasses import dataclass

from curator_app.recognition.ncgocr.abbreviations import long_form_length
from curator_app.text.document import Document
from curator_app.text.spelling import normalise

_BRACKETED = re.compile(
    r"\((?:(?:also |formerly |hereafter |here )?(?:known as|called|termed|named|referred to as|or) )?"
    r"([^\W_](?:[\w.\u2010\u2011-]{0,12}[^\W_])?)(?:\)|[,;] )"
)


@dataclass(frozen=True, slots=True)
class Bracket:
    """A short name at ``start:end``, in a bracket after the text that ends at ``before``.

    ``long_start`` is where the words that it abbreviates start, if it does abbreviate them.
    """

    start: int
    end: int
    before: int
    long_start: int | None


def brackets(document: Document) -> list[Bracket]:
    text, found = document.text, []
    for bracket in _BRACKETED.finditer(text):
        before = bracket.start() - 1
        if before > 0 and text[before].isspace() and len(bracket[1]) > 1 and not bracket[1][0].isdigit():
            found.append(Bracket(*bracket.span(1), before, _long_start(document, before, bracket[1])))
    return found


def _long_start(document: Document, end: int, short: str) -> int | None:
    stop = int(document.starts.searchsorted(end))
    if not stop or document.ends[stop - 1] != end:
        return None
    first = max(stop - min(len(short) + 5, 2 * len(short)), document.sentence_bounds[document.sentence_ids[stop - 1]])
    words = [document.forms[form] for form in document.form_ids[first:stop].tolist()]
    # Digits are often moved, as in "type 2 receptor (R2)", so only the letters must be in order.
    letters = "".join(normalise(letter)[:1] for letter in short if letter.isalpha())
    length = long_form_length(letters, words) if letters else 0
    return int(document.starts[stop - length]) if length else None
