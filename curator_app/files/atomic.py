"""Writing a file so that it is either whole or as it was."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from curator_app.domain.errors import CuratorError

PROJECT_MARK = b"GOcu"
"""The application id in the SQLite header of a project."""


def is_project(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as stream:
                header = stream.read(72)
            return header.startswith(b"SQLite format 3") and header.endswith(PROJECT_MARK)
    return False


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace ``path`` when the block ends without an error."""
    try:
        if path.exists() and not path.is_file():
            # A device or pipe is written to, never swapped for a file.
            with path.open("wb") as stream:
                yield stream
            return
        if is_project(path):
            raise CuratorError(f"{path} is a project, which is never written over.")
        target = path.resolve()
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("xb") as stream:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise CuratorError(f"{path} could not be written: {error.strerror or error}.") from error
