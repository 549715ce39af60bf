"""The words on a page, with their places and fonts, as PDFium finds them."""

import ctypes
import math
import re
import unicodedata
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import pypdfium2
from pypdfium2 import raw

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|medi?ital|cmbx|[.-](?:bi?|bd\w*|sb)(?:\+\w+)?$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|cmti|[.-]b?i(?:\+\w+)?$|(?-i:It)\b", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
_LINE_END_HYPHEN = 2  # PDFium's code for one.
# Word processors put the Symbol font's characters at U+F000 plus their code in that font.
_SYMBOLS = dict(
    zip(
        "abcdefghijklmnopqrstuwxyzDFGLPQSWY\xa2\xa3\xae\xb0\xb1\xb3\xb4\xb7\xbb-+=<>",
        "αβχδεφγηιϕκλμνοπθρστυωξψζΔΦΓΛΠΘΣΩΨ′≤→°±≥×•≈−+=<>",
        strict=True,
    )
)
_LOOSE_ACCENT = re.compile("([¨´`ˆ˜ˇ˚])([aeiouycnszıAEIOUCNSZ])")
_COMBINING = dict(zip("¨´`ˆ˜ˇ˚", "\u0308\u0301\u0300\u0302\u0303\u030c\u030a", strict=True))


class Font(NamedTuple):
    name: str
    size: float
    bold: bool
    italic: bool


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
        sheets.append(Sheet(number, min(corners), max(corners), words))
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
        if quarter is not None and (text := _composed("".join(letters))):
            raw.FPDFText_GetCharOrigin(text_page, first, x, y)
            raw.FPDFText_GetLooseCharBox(text_page, last, box)
            left, baseline = _upright(quarter, x.value, y.value)
            right = max(_upright(quarter, box.left, box.top)[0], _upright(quarter, box.right, box.bottom)[0], left)
            if math.isfinite(left + right + baseline):
                words[quarter].append(Word(text, left, right, baseline, font, spaced))
        letters.clear()

    for index in range(count):
        character = _character(raw.FPDFText_GetUnicode(text_page, index))
        handle = None if character == " " else raw.FPDFText_GetTextObject(text_page, index)
        address = ctypes.addressof(handle.contents) if handle else 0
        if letters and (address != owner or letters[-1] == "-"):
            flush()
            spaced = False
        if not address:
            spaced = True
            continue
        if address not in fonts:
            fonts[address] = _font(text_page, index)
        if not letters:
            first, owner = index, address
        letters.append(character)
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
    return _named_font(buffer.value, round(size, 1), flags.value), round(turns) % 4 if legible else None


@lru_cache(maxsize=1024)
def _named_font(raw_name: bytes, size: float, flags: int) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", raw_name.decode("latin-1"))
    return Font(name, size, bool(_BOLD.search(name)), bool(flags & _ITALIC_FLAG or _ITALIC.search(name)))


@lru_cache(maxsize=4096)
def _character(code: int) -> str:
    if code in (_LINE_END_HYPHEN, 0xAD, 0x2010, 0x2011, 0xFFFE):
        return "-"
    if code > 0x10FFFF:
        return ""
    if 0xF020 <= code <= 0xF0FF:
        return _SYMBOLS.get(chr(code - 0xF000), "")
    character = chr(code)
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", character)
    if character.isspace():
        return " "
    return character if character.isprintable() or 0xD800 <= code <= 0xDFFF else ""


def _composed(text: str) -> str:
    """Joins the halves of a character above U+FFFF, and a letter to an accent that was drawn before it."""
    if text.isascii():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _COMBINING[match[1]], text)
    return unicodedata.normalize("NFC", text)
