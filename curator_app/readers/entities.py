"""Named characters, such as ``&alpha;`` and ``&agr;``, known without reading any DTD."""

import html
import json
import re
from functools import cache
from html.entities import html5

from curator_app.files.folders import RESOURCES
from curator_app.readers.source import Source

MAX_EXPANSION = 1_000_000  # Characters. Articles declare a few entities, for a symbol or a journal's name.
_MAX_ENTITY_DEPTH = 8
_DOCTYPE_REACH = 1 << 20
_NAMED = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]{0,40});")
_ANY_REFERENCE = re.compile(
    r"&(?:#(?P<number>\d{1,7}|[xX][\da-fA-F]{1,6});?|(?P<closed>[A-Za-z][\w.-]{0,40});|(?P<open>[A-Za-z]\w{1,30}+)(?!=))"
)
_DECLARATION = re.compile(r"""<!ENTITY\s+([\w.-]+)\s+(?:CDATA\s+)?(["'])(.*?)(?:\2|\Z)""", re.DOTALL | re.IGNORECASE)
_DOCTYPE = re.compile(
    r"""<!DOCTYPE(?:[^\["'>]++|"[^"]*+"|'[^']*+')*+"""
    r"""(?:\[(?:<!--.*?(?:-->|\Z)|"[^"]*+"|'[^']*+'|[^\]])*+\]?\s*+)?>?""",
    re.DOTALL | re.IGNORECASE,
)


@cache
def _table() -> dict[str, str]:
    """HTML has taken over all of ISO 8879's names but its Greek alphabets."""
    greek: dict[str, str] = json.loads((RESOURCES / "iso-8879-greek.json").read_bytes())
    return {name.removesuffix(";"): text for name, text in html5.items()} | greek


class Entities:
    """Replaces the entities that a document uses. Those that it says are in other files stay as they are written."""

    def __init__(self, doctype: str, source: Source) -> None:
        self._source = source
        self._declared = {match[1]: match[3] for match in _DECLARATION.finditer(doctype)}
        self._allowance = MAX_EXPANSION

    def in_xml(self, markup: str) -> str:
        """The same mark-up, needing only XML's own five entities."""
        return _NAMED.sub(self._as_xml, self.expand_declared(markup))

    def expand_declared(self, markup: str, depth: int = 0) -> str:
        def expand(match: re.Match[str]) -> str:
            value = self._declared.get(match[1])
            if value is None:
                return match[0]
            self._allowance -= len(value) + 1
            if self._allowance < 0 or depth >= _MAX_ENTITY_DEPTH:
                raise self._source.error(
                    f"defines entities that expand past the limit of {MAX_EXPANSION:,} characters"
                    f" or {_MAX_ENTITY_DEPTH} levels"
                )
            return self.expand_declared(value, depth + 1)

        return _NAMED.sub(expand, markup) if self._declared else markup

    @staticmethod
    def _as_xml(match: re.Match[str]) -> str:
        text = _table().get(match[1], match[0])
        return text.replace("&", "&amp;").replace("<", "&lt;").replace('"', "&quot;")


def plain_characters(text: str) -> str:
    """SGML's text with its references resolved. There, the closing semicolon is optional."""
    return _ANY_REFERENCE.sub(_character, text) if "&" in text else text


def _character(match: re.Match[str]) -> str:
    if match["number"]:
        return html.unescape(f"&#{match['number']};")
    name = match["closed"] or match["open"]
    # "R&D" and "a&lt=3" in an address are not references, but "&agr cells" is.
    return _table().get(name) or (name.isupper() and match["closed"] and _table().get(name.lower())) or match[0]


def without_doctype(markup: str) -> tuple[str, str]:
    """The mark-up without its DOCTYPE, and the DOCTYPE."""
    match = _DOCTYPE.search(markup, 0, _DOCTYPE_REACH)
    if match is None:
        return markup, ""
    return markup[: match.start()] + markup[match.end() :], match[0]
