"""Abstracts in formats of one field a line: MEDLINE (also saved as .nbib) and PubTator."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.identifiers import RETRACTED_TYPE, as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.passages import Passage, read_passages
from curator_app.readers.source import Source

_MEDLINE_FIELD = re.compile(r"\ufeff?([A-Z][A-Z0-9]{1,3})\s{0,2}[-–](?:\s|$)(.*)")
_PUBTATOR_TEXT = re.compile(r"\ufeff?([^|\t]+)\|(\w+)\|(.*)")


def read_medline(pieces: Iterable[str], source: Source) -> Iterator[Article]:
    fields: defaultdict[str, list[list[str]]] = defaultdict(list)
    value: list[str] = []
    length = 0
    for line in _lines(pieces, source):
        match = _MEDLINE_FIELD.match(line)
        if match and match[1] == "PMID" and fields:
            yield _medline_article(fields, source)
            fields, length = defaultdict(list), 0
        if match:
            value = [match[2]]
            fields[match[1]].append(value)
        else:
            value.append(line)
        length += len(line) + 1
        source.check_length(length)
    # PubMed ends each whole record, but a book's, with its source. A file of chosen fields has no status either.
    if "STAT" in fields and not fields.keys() & {"SO", "BTI"}:
        raise source.cut_short()
    yield _medline_article(fields, source)


def _medline_article(fields: defaultdict[str, list[list[str]]], source: Source) -> Article:
    def values(*tags: str) -> list[str]:
        return [" ".join(" ".join(lines).split()) for tag in tags for lines in fields.get(tag, ())]

    builder = ArticleBuilder()
    builder.title(next(iter(values("TI", "TT", "BTI")), ""))
    builder.heading("", 1, SectionKind.ABSTRACT)
    for abstract in values("AB", "OAB"):
        builder.paragraph(abstract)
    identity = Identity(
        pmid=as_pmid("".join(values("PMID"))),
        pmcid=as_pmcid("".join(values("PMC"))),
        doi=find_doi(" ".join(value for value in values("AID", "LID") if value.endswith("[doi]"))),
        retracted=RETRACTED_TYPE in values("PT") or "RIN" in fields,
    )
    return builder.finish(source.stem, identity)


def read_pubtator(pieces: Iterable[str], source: Source) -> Iterator[Article]:
    """The file's offsets hold in the article: they count one character between title and abstract."""
    key, offset = "", 0
    passages: list[Passage] = []
    for line in _lines(pieces, source):
        match = _PUBTATOR_TEXT.match(line)
        if match is None:
            continue  # A line of annotations.
        if passages and (match[1] != key or match[2] == "t"):
            yield read_passages(key, {}, passages, source)
            passages, offset = [], 0
        key = match[1]
        passages.append(Passage(offset, match[3], {"type": {"t": "title", "a": "abstract"}.get(match[2], match[2])}))
        offset += len(match[3]) + 1
        source.check_length(offset)
    yield read_passages(key, {}, passages, source)


def _lines(pieces: Iterable[str], source: Source) -> Iterator[str]:
    unfinished = ""
    for piece in pieces:
        *lines, unfinished = (unfinished + piece).split("\n")
        source.check_length(len(unfinished))
        yield from lines
    yield unfinished
