"""From a user's file to text."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from curator_app.domain.errors import CuratorError

MAX_FILE_BYTES = 1 << 30  # Unpacked; ten times GOA's human GAF.
GZIP_MAGIC = b"\x1f\x8b"
_PIECE_BYTES = 1 << 20
# With more single-byte alphabets to choose from, a short Western text with one accent is taken for one of them.
_ENCODINGS = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp932", "gb18030")


def read_bytes(path: Path, first: int | None = None) -> bytes:
    """The whole file or its ``first`` bytes, unpacked if it is gzipped."""
    try:
        with path.open("rb") as stream:
            source = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(GZIP_MAGIC) else stream
            data = source.read(MAX_FILE_BYTES + 1 if first is None else first)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CuratorError(f"{path} is a damaged or incomplete gzip file.") from error
    except OSError as error:
        raise CuratorError(f"{path} could not be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise CuratorError(f"{path} holds more than {MAX_FILE_BYTES >> 30} GB, which is the limit.")
    return data


def text_pieces(stream: IO[bytes], name: str, declared: str = "") -> Iterator[str]:
    """A stream's text, a megabyte at a time, with LF line ends and no byte-order mark. ``name`` is for the error.

    ``declared`` is an encoding that the file names; the bytes decide whether it is the right one.
    """
    import chardet

    candidates = (*_ENCODINGS, declared) if declared else _ENCODINGS
    line_ends = io.IncrementalNewlineDecoder(None, translate=True)
    encoding: str | None = "ascii"
    decoder = codecs.getincrementaldecoder("ascii")()
    try:
        while piece := stream.read(_PIECE_BYTES):
            if encoding == "ascii":
                if not piece[-1:].isascii():
                    piece += stream.read(_PIECE_BYTES)  # Half a character cannot be told.
                encoding = chardet.detect(piece, max_bytes=len(piece), include_encodings=candidates)["encoding"]
                if encoding is None:
                    raise CuratorError(f"{name} is not a text file.")
                decoder = codecs.getincrementaldecoder(encoding)()
            text = line_ends.decode(decoder.decode(piece))
            if "\0" in text:
                raise CuratorError(f"{name} is not a text file, or is damaged: it holds NUL characters.")
            yield text.lstrip("\ufeff")
        yield line_ends.decode(decoder.decode(b"", final=True), final=True)
    except UnicodeError as error:
        raise CuratorError(f"{name} is cut short or mixes encodings; save it again as UTF-8.") from error


def decode_text(data: bytes, name: str) -> str:
    """Text with LF line ends and no byte-order mark. ``name`` is for the error."""
    return "".join(text_pieces(io.BytesIO(data), name))


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))
