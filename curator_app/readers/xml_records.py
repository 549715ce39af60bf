"""Streaming the articles out of XML. The parser never sees a DOCTYPE, so it opens no DTD or external entity."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from lxml import etree

from curator_app.domain.article import Article
from curator_app.readers.bioc import read_bioc_element
from curator_app.readers.elements import Element, named
from curator_app.readers.entities import Entities, without_doctype
from curator_app.readers.formats import first_tag
from curator_app.readers.jats import is_jats, read_jats
from curator_app.readers.other_markup import read_other_markup
from curator_app.readers.pubmed import read_pubmed
from curator_app.readers.sgml import parse_sgml
from curator_app.readers.source import Source
from curator_app.readers.tei import read_tei

_PREFIX = r"(?:[\w.-]{1,20}:)?"


class _Records(NamedTuple):
    sign: str  # A pattern that the start of such a file holds.
    tags: str
    # Programs write the formats that have a reader here, so a syntax error in one is damage and not a dialect.
    read: Callable[[Element, Source], Article] | None


_KINDS_OF_RECORD = (
    _Records(r"<Pubmed(?:Book)?Article", "PubmedArticle|PubmedBookArticle", read_pubmed),
    _Records(r"</offset>\s*<(?:text|sentence|/passage)\b", "document", read_bioc_element),
    _Records(r"[<:]teiHeader[\s>]", "TEI", read_tei),
    _Records(r"[<:]article-meta[\s>/]|<pmc-articleset|<OAI-PMH", "article", None),
)
_NAMES_FOR_ARTICLE = ("article", "art", "doc", "document", "paper")
_HEAD_REACH = 1 << 16
_TAG_REACH = 2000  # Characters from either end of a file, within which its outermost tag stands.
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_SIGNS_OF_XML = re.compile(r"<\?xml\s|\sxmlns[:=]")
_NAMESPACE = re.compile(r"""\sxmlns:([A-Za-z][\w.-]*)\s*=""", re.ASCII)
_PREFIXES_FROM_DTD = {"xlink", "mml", "ali", "xsi"}


def read_xml(head: str, rest: Iterator[str], source: Source) -> Iterator[Article]:
    """Mark-up that is not well-formed XML is read as SGML."""
    head, doctype = without_doctype(head)
    entities = Entities(doctype, source)
    root_name = first_tag(head)
    kind = next((kind for kind in _KINDS_OF_RECORD if re.search(kind.sign, head[:_HEAD_REACH])), None)
    # A record is parsed away from the tag around it, which may have declared its prefixes. Only local names matter.
    prefixes = (_PREFIXES_FROM_DTD | set(_NAMESPACE.findall(head, 0, _TAG_REACH))) - {"xml"}
    wrapper = "<records {}>".format(" ".join(f'xmlns:{prefix}="urn:{prefix}"' for prefix in prefixes))
    if kind is None:
        text = source.whole(chain([head], rest))
        if _SIGNS_OF_XML.search(head, 0, _TAG_REACH) and not _ends_with_tag(text, root_name):
            raise source.cut_short()
        yield from _articles_within(_tree(_DECLARATION.sub("", text), wrapper, entities, source), source)
        return
    for number, record in enumerate(_records(chain([head], rest), kind.tags, root_name, source), 1):
        try:
            if kind.read is None:
                yield from _articles_within(_tree(record, wrapper, entities, source), source)
            else:
                yield kind.read(_well_formed(record, wrapper, entities)[0], source)
        except etree.XMLSyntaxError:
            source.report(source.error(f"is damaged in record {number}"))


def _records(pieces: Iterable[str], tags: str, root_name: str, source: Source) -> Iterator[str]:
    """The text of each record. Parsing them one by one keeps memory flat, and a fault in one from the others."""
    edge = re.compile(rf"<(/?){_PREFIX}(?:{tags})(?:\s[^<>]*)?(?<!/)>")
    text = ending = ""
    start = None
    for piece in pieces:
        text += piece
        ending = (ending + piece).rstrip()[-_TAG_REACH:]
        source.check_length(len(text))
        start, done = None, 0
        for match in edge.finditer(text):
            if start is not None:
                # A record that lacks its end tag lasts until the next one starts.
                done = match.end() if match[1] else match.start()
                yield text[start:done]
            start = None if match[1] else match.start()
        text = text[done:]
    if start is not None or not _ends_with_tag(ending, root_name):
        raise source.cut_short()


def _ends_with_tag(text: str, name: str) -> bool:
    name = _PREFIX + re.escape(name)
    return re.search(rf"(?i)</{name}\s*>|<{name}(?:\s[^<>]*)?/>", text.rstrip()[-_TAG_REACH:]) is not None


def _tree(markup: str, wrapper: str, entities: Entities, source: Source) -> Element:
    try:
        return _well_formed(markup, wrapper, entities)
    except etree.XMLSyntaxError:
        return parse_sgml(entities.expand_declared(markup), source)


def _well_formed(markup: str, wrapper: str, entities: Entities) -> Element:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(f"{wrapper}{entities.in_xml(_mended(markup))}</records>".encode(), parser)


def _mended(markup: str) -> str:
    """Scripts that download XML often take its UTF-8 for Latin-1 and encode that again. Dashes and quotes show it."""
    if "â\x80" not in markup and "â€" not in markup:
        return markup
    import ftfy

    return ftfy.fix_encoding(markup)


def _articles_within(root: Element, source: Source) -> Iterator[Article]:
    """One article in whatever tag set, or a row of them."""
    if len(root) == 1 and is_jats(root[0]):
        yield read_jats(root[0], source)
        return
    for element in _row_of_articles(root) or [root]:
        yield read_jats(element, source) if is_jats(element) else read_other_markup(element, source)


def _row_of_articles(root: Element) -> list[Element]:
    for name in _NAMES_FOR_ARTICLE:
        row = [element for element in named(root, name) if len(element)]
        row = [element for element in row if next(element.iterancestors(element.tag), None) is None]
        if len(row) > 1 or any(map(is_jats, row)):
            return row
    return []
