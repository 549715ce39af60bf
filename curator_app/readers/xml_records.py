"""Streaming the articles out of well-formed XML. No DTD or external entity is ever opened."""

import re
from collections.abc import Iterable, Iterator

from lxml import etree

from curator_app.domain.article import Article
from curator_app.readers.entities import named_character
from curator_app.readers.jats import is_jats, read_jats
from curator_app.readers.source import Source

_RECORD_TAGS = ("{*}article",)
_ENTITY = re.compile(r"&(?!(?:amp|lt|gt|quot|apos);)([A-Za-z][\w.-]{0,40});")


def read_xml(chunks: Iterable[str], source: Source) -> Iterator[Article]:
    parser = etree.XMLPullParser(
        tag=_RECORD_TAGS, encoding="utf-8", resolve_entities=False, remove_comments=True, remove_pis=True
    )
    for chunk in chunks:
        parser.feed(
            _ENTITY.sub(lambda m: "".join(f"&#{ord(c)};" for c in named_character(m[1]) or m[0]), chunk).encode()
        )
        for _, element in parser.read_events():
            if is_jats(element):
                yield read_jats(element, source)
