"""From files to articles. The reader of a format is imported when it is first needed, to keep start-up short."""

import io
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import IO, TYPE_CHECKING

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.files.decoding import text_pieces
from curator_app.files.folders import RESOURCES
from curator_app.readers.folders import files_in, images_beside
from curator_app.readers.formats import HEAD_BYTES, Format, container_format, declared_encoding, text_format
from curator_app.readers.plain import read_plain
from curator_app.readers.source import Source, stem_of

if TYPE_CHECKING:
    from curator_app.readers.archives import Allowance

EXAMPLE: Path = RESOURCES / "example" / "journal.ppat.1000105.xml"
MAX_PDF_BYTES = 512 << 20  # A paper with all its supplementary figures reaches 100 MB.


def article_files(paths: Iterable[Path]) -> Iterator[Path]:
    """The paths, with each folder replaced by the files in it that may be articles, in order of name.

    A folder with no such file is passed on, so that reading it gives the error.
    """
    for path in paths:
        files = files_in(path, set()) if path.is_dir() else iter(())
        yield next(files, path)
        yield from files


def read_articles(
    path: Path,
    *,
    attachments: bool = False,
    on_error: Callable[[CuratorError], None] | None = None,
    data: bytes | None = None,
) -> Iterator[Article]:
    """Stream the articles in a file of any format, told by its content. Raises ``CuratorError``.

    With ``attachments``, each carries its PDF or the figures that lie beside it. ``on_error`` is given the failure of
    one record or archive member, and the others are still read.
    ``data`` is the file's content, if it is in hand already.
    """
    source = Source(str(path), stem_of(path.name), attachments, on_error=on_error)
    if data is not None:
        yield from _read(io.BytesIO(data), source)
        return
    try:
        if path.is_dir():
            next(path.iterdir(), None)  # Fails if the folder may not be read.
            raise source.error("is a folder with no articles in it")
        with path.open("rb") as stream:
            if attachments:
                source = replace(source, images=images_beside(path))
            yield from _read(stream if stream.seekable() else io.BytesIO(stream.read(MAX_PDF_BYTES)), source)
    except OSError as error:
        raise source.error(f"could not be read: {error.strerror or error}") from error


def parse_articles(data: bytes, name: str) -> Iterator[Article]:
    """The articles in a download, with their attachments. ``name`` is that of a file that would hold it."""
    return read_articles(Path(name), attachments=True, data=data)


def _read(stream: IO[bytes], source: Source, allowance: "Allowance | None" = None, depth: int = 0) -> Iterator[Article]:
    head = stream.read(HEAD_BYTES)
    stream.seek(0)
    match kind := container_format(head, source):
        case Format.PDF:
            from curator_app.readers.pdf.reader import read_pdf

            pdf = stream.read(MAX_PDF_BYTES + 1)
            if len(pdf) > MAX_PDF_BYTES:
                raise source.error(f"is over the limit of {MAX_PDF_BYTES >> 20} MB for a PDF file")
            yield read_pdf(pdf, source)
        case Format.TEXT:
            yield from _checked(_read_text(text_pieces(stream, source.name, declared_encoding(head)), source), source)
        case _:
            yield from _read_archive(kind, stream, source, allowance, depth)


def _read_archive(
    kind: Format, stream: IO[bytes], source: Source, allowance: "Allowance | None", depth: int
) -> Iterator[Article]:
    from curator_app.readers import archives

    if depth >= archives.MAX_ARCHIVE_DEPTH:
        raise source.error(f"is packed more than {archives.MAX_ARCHIVE_DEPTH} times over, which is the limit")
    if allowance is None:
        allowance = archives.Allowance.for_file(source.name, stream.seek(0, io.SEEK_END))
        stream.seek(0)
    with archives.unpacking(source):
        for member, opener in archives.members(kind, stream, source, allowance):
            try:
                with archives.unpacking(member), opener() as inner:
                    yield from _read(inner, member, allowance, depth + 1)
            except CuratorError as error:
                if kind is Format.GZIP or isinstance(error, archives.UnpackingLimitError):
                    raise
                source.report(error)


def _read_text(pieces: Iterator[str], source: Source) -> Iterator[Article]:
    head = next(pieces)
    everything = chain([head], pieces)
    match text_format(head, source):
        case Format.MARKUP:
            from curator_app.readers.xml_records import read_xml

            yield from read_xml(head, pieces, source)
        case Format.HTML | Format.MHTML as kind:
            from curator_app.readers.web_page import read_html, read_mhtml

            yield (read_html if kind is Format.HTML else read_mhtml)(source.whole(everything), source)
        case Format.JSON:
            from curator_app.readers.bioc import read_bioc_json

            yield from read_bioc_json(everything, source)
        case Format.MEDLINE | Format.PUBTATOR as kind:
            from curator_app.readers.line_records import read_medline, read_pubtator

            yield from (read_medline if kind is Format.MEDLINE else read_pubtator)(everything, source)
        case _:
            text = source.whole(everything)
            if not text.strip():
                raise source.error("is empty")
            yield read_plain(text, source.stem)


def _checked(articles: Iterable[Article], source: Source) -> Iterator[Article]:
    """Reports records without text, and numbers the later ones that have no PMID, so that their labels differ."""
    number = 0
    for number, article in enumerate(articles, 1):
        if not article.text.strip():
            record = f"PMID {article.pmid}" if article.pmid else f"record {number}"
            source.report(
                source.error(f"holds no text for {record}" if article.pmid or number > 1 else "holds no text")
            )
        elif number > 1 and not article.pmid:
            yield replace(article, name=f"{article.name}-{number}")
        else:
            yield article
    if not number:
        raise source.error("holds no articles")
