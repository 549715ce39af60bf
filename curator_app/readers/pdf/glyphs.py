"""The words on a page, with their places and fonts, as PDFium finds them."""

import ctypes
import math
import unicodedata
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

from curator_app.readers.pdf.fonts import Font, as_shown, character, named_font

_ACCENTS = dict(zip("¨´`ˆ˜ˇ˚", "\u0308\u0301\u0300\u0302\u0303\u030c\u030a", strict=True))
_STANDS_ALONE = {"-", *_ACCENTS}  # PDFium gives no line break after a hyphen.
_MAX_ACCENTS = 300  # On a page; each is compared with every word.


@dataclass(slots=True)
class Word:
    """A word, or the part of one that is in one font. Distances are in points; ``baseline`` grows down the page."""

    text: str
    left: float
    right: float
    baseline: float
    font: Font
    spaced: bool  # Whether a space comes before it.


class Sheet(NamedTuple):
    """The words of a page that run in one direction, turned upright, in the order in which they were drawn."""

    page: int
    top: float
    bottom: float
    words: list[Word]


def sheets_of(document: pypdfium2.PdfDocument, number: int) -> list[Sheet]:
    """The fullest first."""
    with closing(document[number]) as page, closing(page.get_textpage()) as text:
        box = page.get_bbox()
        turned = _words(text.raw, text.count_chars())
    sheets = []
    for quarter, words in sorted(turned.items(), key=lambda item: -len(item[1])):
        corners = [_upright(quarter, x, y)[1] for x, y in (box[:2], box[2:])]
        sheets.append(Sheet(number, min(corners), max(corners), _with_accents(words)))
    return sheets


def _upright(quarter: int, x: float, y: float) -> tuple[float, float]:
    return ((x, -y), (y, x), (-x, y), (-y, -x))[quarter]


def _words(text_page: Any, count: int) -> dict[int, list[Word]]:
    words: defaultdict[int, list[Word]] = defaultdict(list)
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    fonts: dict[int, tuple[Font, int | None]] = {}
    letters: list[str] = []
    first = last = owner = 0
    spaced = True

    def flush() -> None:
        font, quarter = fonts[owner]
        if quarter is not None and (text := as_shown("".join(letters), font)):
            raw.FPDFText_GetCharOrigin(text_page, first, x, y)
            raw.FPDFText_GetLooseCharBox(text_page, last, box)
            left, baseline = _upright(quarter, x.value, y.value)
            right = max(_upright(quarter, box.left, box.top)[0], _upright(quarter, box.right, box.bottom)[0], left)
            if math.isfinite(left + right + baseline):
                words[quarter].append(Word(text, left, right, baseline, font, spaced))
        letters.clear()

    for index in range(count):
        letter = character(raw.FPDFText_GetUnicode(text_page, index))
        handle = None if letter == " " else raw.FPDFText_GetTextObject(text_page, index)
        address = ctypes.addressof(handle.contents) if handle else 0
        if letters and (address != owner or letters[-1] in _STANDS_ALONE or letter in _ACCENTS):
            flush()
            spaced = False
        if not address:
            spaced = True
            continue
        if address not in fonts:
            fonts[address] = _font(text_page, index)
        if not letters:
            first, owner = index, address
        letters.append(letter)
        last = index
    if letters:
        flush()
    return words


def _font(text_page: Any, index: int) -> tuple[Font, int | None]:
    """A character's font, and its direction in quarter turns; None for a slanting watermark or label."""
    matrix, flags, buffer = raw.FS_MATRIX(), ctypes.c_int(), ctypes.create_string_buffer(128)
    raw.FPDFText_GetMatrix(text_page, index, matrix)
    raw.FPDFText_GetFontInfo(text_page, index, buffer, len(buffer), flags)
    across = math.hypot(matrix.a, matrix.b)
    height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / across if across else 0
    size = abs(raw.FPDFText_GetFontSize(text_page, index)) * height
    turns = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
    legible = 1 < size < 1000 and abs(turns - round(turns)) < 0.05
    return named_font(buffer.value, round(size, 1), flags.value), round(turns) % 4 if legible else None


def _with_accents(words: list[Word]) -> list[Word]:
    """Put each accent that was drawn by itself on the letter under it. One over no letter is a prime or a tilde."""
    placed = set()
    for accent in [word for word in words if word.text in _ACCENTS][:_MAX_ACCENTS]:
        middle = (accent.left + accent.right) / 2
        for word in words:
            level = abs(word.baseline - accent.baseline) < word.font.size * 0.5
            if level and word.left < middle < word.right and word.text not in _ACCENTS:
                guess = (middle - word.left) / (word.right - word.left) * len(word.text) - 0.5
                bearers = (index for index, letter in enumerate(word.text) if letter.lower() in "aeiouycnszrı")
                if (index := min(bearers, key=lambda index: abs(index - guess), default=None)) is not None:
                    letter = unicodedata.normalize("NFC", word.text[index].replace("ı", "i") + _ACCENTS[accent.text])
                    word.text = word.text[:index] + letter + word.text[index + 1 :]
                    placed.add(id(accent))
                break
    return [word for word in words if id(word) not in placed] if placed else words
