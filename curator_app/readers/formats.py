"""Telling a file's format from how it starts."""

import codecs
import re
from enum import Enum, auto

from curator_app.files.decoding import GZIP_MAGIC
from curator_app.readers.source import Source

HEAD_BYTES = 4096
_TEXT_REACH = 1 << 16
OFFICE_DOCUMENT = "is an office document; save it as PDF or plain text, and open that"
_IMAGE = "is an image, not an article"
_ONTOLOGY = "is an ontology, not an article"


class Format(Enum):
    GZIP = auto()
    ZIP = auto()
    TAR = auto()
    PDF = auto()
    TEXT = auto()
    MARKUP = auto()
    HTML = auto()
    MHTML = auto()
    JSON = auto()
    MEDLINE = auto()
    PUBTATOR = auto()


_BINARY = (
    (re.escape(GZIP_MAGIC), Format.GZIP),
    (rb"PK(?:\x03\x04|\x05\x06)", Format.ZIP),
    (rb"(?s).{257}ustar(?:\0|  \0)", Format.TAR),
    (rb"(?s)(?:.{0,1024}[\r\n])?(?:\xef\xbb\xbf|\s)?%PDF-\d", Format.PDF),
    (rb"SQLite format 3\0", "is a project or another database, not an article"),
    (rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|%!PS", _IMAGE),
    (rb"\xd0\xcf\x11\xe0|\{\\rtf", OFFICE_DOCUMENT),
    (
        rb"BZh\d1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd",
        "is packed in a way that is not read here; unpack it first",
    ),
)
_TEXT = (
    (r"(?:!.*\n\s*)*?!\s*(?i:gaf|gpad?|gpi)-version", "holds annotations or genes (GAF, GPAD or GPI), not an article"),
    (r"(?:!.*\n\s*)*+(?:[^\t\n]*\t){3,4}GO:\d{7}\t[A-Z_]+:", "holds annotations (GAF or GPAD), not an article"),
    (r"format-version:|\[Term\]\s*\nid:", _ONTOLOGY),
    (r"PMID\s?[-–]\s+\d+\s*\n", Format.MEDLINE),
    (r"[\w:.-]+\|t\|", Format.PUBTATOR),
    (r'(?:\[\s*)*+\{\s*["}]|(?s:.*"passages"\s*:\s*\[)', Format.JSON),
    (
        r"(?i)(?:(?:from|subject|date|mime-version|snapshot-[\w-]+):.*\n(?:[ \t].*\n)*+)+"
        r"content-type: *multipart/related",
        Format.MHTML,
    ),
)
_ROOTS: dict[str, Format | str] = {
    **dict.fromkeys(("html", "head", "meta", "div", "main", "script"), Format.HTML),
    **dict.fromkeys(("rdf", "ontology"), _ONTOLOGY),
    **dict.fromkeys(
        ("efetchresult", "esearchresult", "esummaryresult", "errorbean", "responsewrapper"),
        "is a web service's message, not an article",
    ),
    "svg": _IMAGE,
    "stylesheet": "is a stylesheet, not an article",
    "worddocument": OFFICE_DOCUMENT,
}
_STARTS_AS_MARKUP = re.compile(r"<(?:[?!]|[A-Za-z][\w.:-]*(?:\s*/?>|\s+[\w.:-]+\s*=))")
_COMMENT_OR_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(?:[A-Za-z][\w.-]*+:)?([A-Za-z][\w.-]*+)", re.DOTALL)
_DECLARED_ENCODING = re.compile(
    rb"""<(?:\?xml[^>]*encoding|meta[^<>]*charset)\s*=\s*["']?([\w-]{3,20})""", re.IGNORECASE
)


def container_format(head: bytes, source: Source) -> Format:
    """TEXT stands for whatever must be decoded before more can be told."""
    return _accepted(next((found for pattern, found in _BINARY if re.match(pattern, head)), Format.TEXT), source)


def text_format(head: str, source: Source) -> Format:
    head = head.lstrip()[:_TEXT_REACH]
    if not _STARTS_AS_MARKUP.match(head):
        return _accepted(next((found for pattern, found in _TEXT if re.match(pattern, head)), Format.TEXT), source)
    if re.search(r"(?i)<!doctype\s+html", head[:HEAD_BYTES]):
        return Format.HTML
    return _accepted(_ROOTS.get(first_tag(head), Format.MARKUP), source)


def first_tag(markup: str) -> str:
    """In lower case and without its prefix; empty if there is none."""
    return next((match[1].lower() for match in _COMMENT_OR_TAG.finditer(markup) if match[1]), "")


def declared_encoding(head: bytes) -> str:
    """The national alphabet that XML or HTML says it is in, if any. Unicode and Western text need no declaration."""
    match = _DECLARED_ENCODING.search(head)
    try:
        name = codecs.lookup(match[1].decode()).name if match else ""
    except LookupError:
        return ""
    return name if re.fullmatch(r"cp125[013-8]|iso8859-(?:[2-9]|1[3-6])|koi8-[ru]|euc_kr|mac-roman", name) else ""


def _accepted(found: Format | str, source: Source) -> Format:
    if isinstance(found, str):
        raise source.error(found)
    return found
