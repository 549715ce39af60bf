"""SGML and ill-formed XML, read without a DTD: the end tags that were left out are inferred, and no text is lost."""

import re
from collections import Counter
from dataclasses import dataclass

from lxml import etree

from curator_app.readers.elements import Element
from curator_app.readers.entities import plain_characters
from curator_app.readers.source import MAX_DEPTH, Source
from curator_app.readers.vocabulary import ROLES, Role, local_name

_NAME = r"[A-Za-z][A-Za-z0-9_.:-]{0,60}+"
_VALUE = r"""(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
_TOKEN = re.compile(
    r"<!\[\s*R?CDATA\s*\[(?P<data>.*?)(?:\]\]>|\Z)|<!--.*?(?:--\s*>|(?P<unended>\Z))|<(?:\?|![A-Za-z])[^<>]*+>"
    rf"|</(?P<end>{_NAME})?\s*>|<(?P<start>{_NAME})(?P<attributes>(?:\s++{_NAME}(?:\s*=\s*{_VALUE})?)*+)\s*(?P<empty>/)?>",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"({_NAME})(?:\s*=\s*({_VALUE}))?")
_UNFINISHED_TAG = re.compile(r"</?[A-Za-z][\w.:-]*(?:\s+[\w:-]+=[^<>]*)?\Z|</\Z")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_OFTEN_EMPTY = {Role.LINK, Role.SPACE}
_ANCHORED_IN_TEXT = {Role.FIGURE, Role.TABLE, Role.FOOTNOTE}
_EMPTY_TAGS = {"graphic", "img", "hr", "col", "colspec", "etal", "bibr", "citeref", "figr", "tblr", "insr", "fnr"}

# An element whose end tag was left out ends where one of the same or a lower rank starts.
_DIVISION, _SECTION, _FLOAT, _ROW, _CELL, _TEXT, _INLINE = 1, 2, 10, 11, 12, 13, 14
_DIVISIONS = {"front", "fm", "header", "body", "bdy", "back", "bm", "tail"}
_RANKS = {Role.SECTION: _SECTION, Role.FIGURE: _FLOAT, Role.TABLE: _FLOAT, Role.ROW: _ROW, Role.CELL: _CELL}


@dataclass(slots=True)
class _Open:
    name: str
    rank: int
    end_optional: bool
    has_text: bool = False


def parse_sgml(text: str, source: Source) -> Element:
    """A tree with lower-case tags, under a root of its own."""
    tokens = list(_TOKEN.finditer(text))
    starts = Counter(local_name(token["start"]) for token in tokens if token["start"] and not token["empty"])
    ends = Counter(local_name(token["end"]) for token in tokens if token["end"])
    tree = _Tree(source)
    position = 0
    for token in tokens:
        name = local_name(token["start"] or token["end"] or "")
        if token["start"] and not _is_tag(name, token["attributes"], ends):
            continue
        tree.text(plain_characters(text[position : token.start()]))
        position = token.end()
        if token["unended"] is not None:
            raise source.cut_short()
        if token["start"]:
            # An unknown tag within a line of a paragraph most likely stands for a citation or a symbol.
            in_line = (
                name not in ROLES and name not in _DIVISIONS and tree.in_paragraph and text[token.start() - 1] != "\n"
            )
            never_ended = not ends[name] and (name in _EMPTY_TAGS or ROLES.get(name) in _OFTEN_EMPTY or in_line)
            empty = bool(token["empty"]) or token[0].endswith("/>") or never_ended
            tree.start(name, _attributes(token["attributes"]), starts[name] > ends[name], empty)
        elif token[0].startswith("</"):
            tree.end(name)
        else:
            tree.text(token["data"] or "")
    tree.text(plain_characters(text[position:]))
    # Where a file ends every element of some name but its last, it did not leave that end tag out by choice.
    if _UNFINISHED_TAG.search(text[-500:]) or any(starts[name] - 1 == ends[name] > 0 for name in tree.open_names()):
        raise source.cut_short()
    return tree.close()


def _is_tag(name: str, attributes: str, ends: Counter[str]) -> bool:
    """In "if a<b and c>d" there is no tag, although it could be one with two attributes."""
    bare = [match for match in _ATTRIBUTE.finditer(attributes) if not match[2]]
    if not _is_xml_name(name):
        return False
    return not bare or "=" in attributes or (len(bare) == 1 and (name in ROLES or ends[name] > 0))


def _is_xml_name(name: str) -> bool:
    return name[:1].isalpha()


def _attributes(text: str) -> dict[str, str]:
    pairs = ((local_name(name), value.strip("\"'")) for name, value in _ATTRIBUTE.findall(text))
    return {name: _NOT_XML.sub(" ", plain_characters(value)) for name, value in pairs if _is_xml_name(name)}


def _rank(name: str, end_optional: bool) -> int:
    role = ROLES.get(name, Role.UNKNOWN)
    if name in _DIVISIONS:
        return _DIVISION
    if role is Role.SECTION:
        return _SECTION + (int(name[-1]) - (not name.startswith("ss")) if name[-1].isdigit() else name.count("sub"))
    if role in (Role.INLINE, Role.LINK, Role.SPACE, Role.MATH) or (role is Role.UNKNOWN and not end_optional):
        return _INLINE
    return _RANKS.get(role, _TEXT)


class _Tree:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._builder = etree.TreeBuilder()
        self._builder.start("sgml", {})
        self._open: list[_Open] = []

    @property
    def in_paragraph(self) -> bool:
        return bool(self._open) and self._open[-1].has_text and ROLES.get(self._open[-1].name) is Role.PARAGRAPH

    def open_names(self) -> list[str]:
        return [element.name for element in self._open]

    def text(self, text: str) -> None:
        if text:
            self._builder.data(_NOT_XML.sub(" ", text))
            if self._open and not text.isspace():
                self._open[-1].has_text = True

    def start(self, name: str, attributes: dict[str, str], end_optional: bool, empty: bool) -> None:
        rank = _rank(name, end_optional)
        anchored = self.in_paragraph and not end_optional and ROLES.get(name) in _ANCHORED_IN_TEXT
        if not (empty or anchored):
            self._end_implied(name, rank)
        if len(self._open) >= MAX_DEPTH:
            raise self._source.too_deep()
        self._builder.start(name, dict(attributes.items()))
        if empty:
            self._builder.end(name)
        else:
            is_root = not self._open and rank >= _TEXT and ROLES.get(name) is None
            self._open.append(_Open(name, 0 if is_root else rank, end_optional))

    def end(self, name: str) -> None:
        """An empty name is SGML's ``</>``. The end tag of an element that is not open is passed over."""
        names = self.open_names()
        if names and (not name or name in names):
            self._pop(names[::-1].index(name) + 1 if name else 1)

    def close(self) -> Element:
        self._pop(len(self._open))
        self._builder.end("sgml")
        return self._builder.close()

    def _end_implied(self, name: str, rank: int) -> None:
        count = 0
        for depth, element in enumerate(reversed(self._open), 1):
            if not element.end_optional:
                break
            if element.name == name:
                count = depth
                break
            # A heading or caption that holds no text of its own may hold paragraphs.
            holds_it = element.rank == rank == _TEXT and not element.has_text and depth == 1
            if rank != _INLINE and element.rank >= rank and not holds_it and count == depth - 1:
                count = depth
        self._pop(count)

    def _pop(self, count: int) -> None:
        for _ in range(count):
            closed = self._open.pop()
            self._builder.end(closed.name)
            if self._open and closed.rank == _INLINE and closed.has_text:
                self._open[-1].has_text = True
