"""Finding where sentences end, in clean and in hard-wrapped text."""

import re

import numpy as np

from curator_app.domain.article import Article, Style
from curator_app.files.tables import Array

_ABBREVIATION = re.compile(
    "al|approx|ca|cat|cf|co|corp|dept|drs?|eqs?|figs?|inc|ltd|mrs?|nos?|pp|prof|refs?|resp|spp?|st|subsp|suppl?|tab|"
    "univ|var|viz|vol|vs",
    re.IGNORECASE,
)
# A stop, any closing marks or flattened superscript citation, and the space after it.
_STOP = re.compile(r"""[.!?](?:(?<=[a-z)]\.)\[?\d[\d,–-]{0,20}+\]?(?=\s++[A-Z]))?["'’”)\]]{0,3}+(?=\s++(\S))""")
_LAST_WORD = re.compile(r"[^\W_]*+")
_LINE_BREAK = re.compile(r"[\n\r\t\f\u2028\u2029]\s*+")
_UNFINISHED = re.compile(r"(?:[,(-]|\b(?:an?|and|as|at|by|for|from|in|of|on|or|the|to|with))\s*$")
_WIDEST_WRAP = 200  # Characters; longer lines are paragraphs.
_FULL_LINE = 0.7  # A line that fills this much of the width, with the next word, was ended by the margin.


def sentence_cuts(article: Article) -> Array:
    """Sorted offsets, each in the white space between two sentences or at its edge."""
    cuts = _full_stops(article.text) + _line_ends(article.text)
    for section in article.sections:
        cuts += (section.start, section.end)
    for mark in article.marks:
        if mark.style is Style.HEADING:
            cuts += (mark.start, mark.end)
    return np.sort([0, len(article.text), *cuts]).clip(0, len(article.text))


def _full_stops(text: str) -> list[int]:
    cuts = []
    for stop in _STOP.finditer(text):
        place = stop.start()
        before = text[max(place - 8, 0) : place][::-1]
        last = _LAST_WORD.match(before)
        word = last.group()[::-1] if last else ""
        if _ABBREVIATION.fullmatch(word) and not word.isupper():
            continue
        if len(word) == 1 and word.islower() and before[1:2] == ".":  # e.g., i.e., i.p.
            continue
        # Gene symbols start sentences in lower case, so only a short word before one is taken for an abbreviation.
        if stop.group(1).islower() and (0 < len(word) < 4 or text[place] != "." or before[:1] == "."):
            continue
        cuts.append(stop.end())
    return cuts


def _line_ends(text: str) -> list[int]:
    """Blank lines and tabs always end a sentence; a single line break does unless the text merely wraps there."""
    gaps = [gap.span() for gap in _LINE_BREAK.finditer(text)]
    if not gaps:
        return []
    line_starts = [0, *(end for _, end in gaps)]
    line_ends = [*(start for start, _ in gaps), len(text)]
    lengths = sorted(end - start for start, end in zip(line_starts, line_ends, strict=True))
    width = lengths[len(lengths) * 9 // 10]
    cells = [False, *(text[start] == "\t" for start, _ in gaps), False]
    cuts = []
    for line, (start, end) in enumerate(gaps):
        gap = text[start:end].replace("\r\n", "\n").replace(" ", "")
        if gap not in ("\n", "\r", "\u2028") or cells[line] or cells[line + 2]:
            cuts.append(start)
        elif not text[end : end + 1].islower() and not _UNFINISHED.search(text, max(start - 8, 0), start):
            filled = start - line_starts[line] + len(text[end : end + _WIDEST_WRAP].split(" ", 1)[0])
            if width > _WIDEST_WRAP or filled < _FULL_LINE * width:
                cuts.append(start)
    return cuts
