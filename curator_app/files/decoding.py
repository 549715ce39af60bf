"""From a user's file to text."""

import gzip
import zlib
from pathlib import Path

from curator_app.domain.errors import CuratorError

MAX_FILE_BYTES = 1 << 30  # Unpacked; ten times GOA's human GAF.
_GZIP_MAGIC = b"\x1f\x8b"


def read_bytes(path: Path) -> bytes:
    """The whole file, unpacked if it is gzipped."""
    try:
        with path.open("rb") as stream:
            source = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(_GZIP_MAGIC) else stream
            data = source.read(MAX_FILE_BYTES + 1)
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise CuratorError(f"{path} is a damaged or incomplete gzip file.") from error
    except OSError as error:
        raise CuratorError(f"{path} could not be read: {error.strerror}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise CuratorError(f"{path} holds more than {MAX_FILE_BYTES >> 30} GB, which is the limit.")
    return data


def decode_text(data: bytes, name: str) -> str:
    """Text with LF line ends and no byte-order mark. ``name`` is for the error."""
    import charset_normalizer

    match = charset_normalizer.from_bytes(data).best()
    if match is None:
        raise CuratorError(f"{name} is not a text file.")
    return str(match).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), str(path))
