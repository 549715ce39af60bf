"""Streaming the articles out of XML. The parser never sees a DOCTYPE, so it opens no DTD or external entity."""

import re
from collections.abc import Iterator
from itertools import chain

from lxml import etree

from curator_app.domain.article import Article
from curator_app.readers.bioc import is_bioc_document, read_bioc_element
from curator_app.readers.entities import Entities, without_doctype
from curator_app.readers.formats import first_tag
from curator_app.readers.jats import is_jats, read_jats
from curator_app.readers.markup import Element, named
from curator_app.readers.other_markup import read_other_markup
from curator_app.readers.pubmed import read_pubmed
from curator_app.readers.sgml import parse_sgml
from curator_app.readers.source import Source
from curator_app.readers.tei import read_tei
from curator_app.readers.vocabulary import local_name

_RECORD_TAGS = ("{*}article", "{*}PubmedArticle", "{*}PubmedBookArticle", "{*}document", "{*}TEI")
# Programs write these, so a syntax error in one is damage and not a looser dialect.
_STRICT_ROOTS = ("pubmedarticleset", "pubmedarticle", "collection", "tei", "teicorpus")
_ENVELOPES = (*_STRICT_ROOTS, "pmc-articleset", "oai-pmh")
_DECLARATION = re.compile(r"\A\s*<\?xml\s[^>]*>")
_XML_SIGNS = re.compile(r"<\?xml\s|\sxmlns[:=]|<article-meta\b")
_TAG_REACH = 2000  # Characters from either end of a file, within which its outermost tag stands.
_ENTITY_REACH = 48


def read_xml(head: str, rest: Iterator[str], source: Source) -> Iterator[Article]:
    """Mark-up that is not well-formed XML is read as SGML."""
    head, doctype = without_doctype(head)
    entities = Entities(doctype, source)
    root_name = first_tag(head)
    is_xml = root_name in _ENVELOPES or _XML_SIGNS.search(head, 0, _TAG_REACH) is not None
    pieces = _cut_between_entities(_DECLARATION.sub("", head, count=1), rest)
    parser = etree.XMLPullParser(tag=_RECORD_TAGS, resolve_entities=False, remove_comments=True, remove_pis=True)
    unread: list[str] = []  # The text since the last record.
    found = False
    try:
        for piece, is_last in pieces:
            unread.append(piece)
            source.check_length(sum(map(len, unread)))
            try:
                parser.feed(entities.in_xml(_mended(piece)).encode())
            finally:
                # Taken now, because closing the parser also ends a record that was cut short.
                ended = [element for _, element in parser.read_events() if isinstance(element, etree._Element)]
            if is_last:
                root = parser.close()
            for article in _finished_records(ended, source):
                found, unread = True, []
                yield article
    except etree.XMLSyntaxError as error:
        if found or root_name in _STRICT_ROOTS:
            yield from _finished_records(ended, source)
            if is_last and not _ends_with_tag(piece, root_name):
                raise source.cut_short() from error
            raise source.error(f"is damaged at line {error.lineno}") from error
        text = source.whole(chain(unread, (piece for piece, _ in pieces)))
        if is_xml and not _ends_with_tag(text, root_name):
            yield from _finished_records(ended, source)
            raise source.cut_short() from error
        root = parse_sgml(entities.expand_declared(text), source)
    yield from _remaining_articles(root, source, found)


def _mended(piece: str) -> str:
    """Scripts that download XML often take its UTF-8 for Latin-1 and encode that again. Dashes and quotes show it."""
    if "â\x80" not in piece:
        return piece
    import ftfy

    return ftfy.fix_encoding(piece)


def _ends_with_tag(text: str, name: str) -> bool:
    return re.search(rf"(?i)</(?:[\w.-]+:)?{re.escape(name)}\s*>", text.rstrip()[-_TAG_REACH:]) is not None


def _cut_between_entities(head: str, rest: Iterator[str]) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is the last."""
    piece = head
    for following in filter(None, rest):
        cut = piece.rfind("&", -_ENTITY_REACH)
        cut = len(piece) if cut < 0 else cut
        yield piece[:cut], False
        piece = piece[cut:] + following
    yield piece, True


def _finished_records(elements: list[Element], source: Source) -> Iterator[Article]:
    for element in elements:
        if article := _read_record(element, source):
            element.clear()
            parent, before = element.getparent(), element.getprevious()
            if parent is not None and before is not None and not len(before):
                parent.remove(before)
            yield article


def _read_record(element: Element, source: Source) -> Article | None:
    match local_name(element.tag):
        case "article" if is_jats(element):
            return read_jats(element, source)
        case "pubmedarticle" | "pubmedbookarticle":
            return read_pubmed(element, source)
        case "document" if is_bioc_document(element):
            return read_bioc_element(element, source)
        case "tei" if element.find("{*}teiHeader") is not None:
            return read_tei(element, source)
    return None


def _remaining_articles(root: Element, source: Source, found: bool) -> Iterator[Article]:
    """What is left when the known records are gone: one article in some other tag set, or a row of them."""
    articles = [element for element in named(root, "article", "art") if len(element)]
    nested = {inner for element in articles for inner in element.iterdescendants("{*}article", "{*}art")}
    articles = [element for element in articles if element not in nested]
    if not found and len(articles) < 2 and not any(map(is_jats, articles)):
        articles = [] if local_name(root.tag) in _ENVELOPES and not articles else [root]
    for element in articles:
        yield read_jats(element, source) if is_jats(element) else read_other_markup(element, source)
