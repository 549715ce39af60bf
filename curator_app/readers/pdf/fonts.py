"""What a font's name tells: its style and, for fonts of symbols, what its characters really show."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_BOLD = re.compile(r"bold|black|heavy|demi|medi\b|medi?ital|cmbx|[.-](?:bi?|bd\w*|sb)$", re.IGNORECASE)
_ITALIC = re.compile(r"ital|obli|cmti|[.-]b?i$|(?-i:It)\b", re.IGNORECASE)
_ITALIC_FLAG = 1 << 6
# One typeface is often embedded as several subsets, each with a tag before or after its name.
_SUBSET_TAG = re.compile(r"^[A-Z]{6}\+|^[A-Z][a-z]{5}(?=Adv)|\+[0-9a-f]{2}$")
_LINE_END_HYPHEN = 2  # PDFium's code for one.
_SYMBOL_AREA = 0xF000  # Word processors add this to a character's code in the Symbol font.

_GREEK = dict(zip("abdegiklmnoprstzDFGLPS", "αβδεγικλμνοπρστζΔΦΓΛΠΣ", strict=True))
_SYMBOL_LETTERS = _GREEK | dict(zip("cfhjquwxyQWY", "χφηϕθυωξψΘΩΨ", strict=True))
_SYMBOL = _SYMBOL_LETTERS | dict(zip("\xa2\xa3\xae\xb0\xb1\xb3\xb4\xb7\xbb-+=<>", "′≤→°±≥×•≈−+=<>", strict=True))
# Typesetters' fonts of symbols seldom say what they show, so that "10 μm ± 2" would be read as "10 mm 6 2".
_MISLABELLED = {
    r"Symbol(?:MT)?(?:\W.*)?": _SYMBOL_LETTERS,
    r"MathematicalPi-One.*|Universal-GreekwithMathPi|AdvP7DA6|AdvPS?586B": _GREEK
    | dict(zip("12356890,.#$", "+−×=±°′″<>≤≥", strict=True)),
    r"AdvP4C4E74": dict(zip("¼þðÞ", "=+()", strict=True)),
}


class Font(NamedTuple):
    name: str
    size: float
    bold: bool
    italic: bool


@lru_cache(maxsize=1024)
def named_font(embedded_name: bytes, size: float, flags: int) -> Font:
    name = _SUBSET_TAG.sub("", embedded_name.decode("latin-1"))
    return Font(name, size, bool(_BOLD.search(name)), bool(flags & _ITALIC_FLAG or _ITALIC.search(name)))


@lru_cache(maxsize=4096)
def character(code: int) -> str:
    """The text for one of PDFium's codes; empty for one that shows nothing known."""
    if code in (_LINE_END_HYPHEN, 0xAD, 0x2010, 0x2011, 0xFFFE):
        return "-"
    if code > 0x10FFFF:
        return ""
    if _SYMBOL_AREA <= code <= _SYMBOL_AREA + 0xFF:
        return _SYMBOL.get(chr(code - _SYMBOL_AREA), "")
    text = chr(code)
    if 0xFB00 <= code <= 0xFB06:
        return unicodedata.normalize("NFKC", text)
    if text.isspace():
        return " "
    return text if text.isprintable() or 0xD800 <= code <= 0xDFFF else ""


def as_shown(text: str, font: Font) -> str:
    """A word as the page shows it. PDFium may give a character above U+FFFF in two halves."""
    if table := _corrections(font.name):
        text = text.translate(table)
    return text if text.isascii() else text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")


@lru_cache(maxsize=1024)
def _corrections(name: str) -> dict[int, str]:
    tables = (table for pattern, table in _MISLABELLED.items() if re.fullmatch(pattern, name))
    return {ord(given): shown for given, shown in next(tables, {}).items()}
