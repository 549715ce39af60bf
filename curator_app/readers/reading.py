"""From files to articles."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.files.decoding import decode_text, read_bytes
from curator_app.files.folders import RESOURCES
from curator_app.readers.plain import read_plain
from curator_app.readers.source import Source

EXAMPLE: Path = RESOURCES / "example" / "journal.ppat.1000105.xml"


def article_files(paths: Iterable[Path]) -> Iterator[Path]:
    for path in paths:
        yield from sorted(p for p in path.rglob("*") if p.is_file()) if path.is_dir() else [path]


def read_articles(
    path: Path, *, attachments: bool = False, on_error: Callable[[CuratorError], None] | None = None
) -> Iterator[Article]:
    yield from parse_articles(read_bytes(path), path.name)


def parse_articles(data: bytes, name: str) -> Iterator[Article]:
    text = decode_text(data, name)
    if text.lstrip().startswith("<"):
        from curator_app.readers.xml_records import read_xml

        yield from read_xml([text.lstrip()], Source(name, Path(name).stem))
    else:
        yield read_plain(text, Path(name).stem)
