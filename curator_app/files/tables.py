"""Named arrays in one ``.npz`` file: the form of every index and model. Loading one runs no code."""

import zipfile
import zlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from curator_app.domain.errors import CuratorError
from curator_app.files.atomic import replacing
from curator_app.files.folders import RESOURCES, cache_folder

Array = NDArray[Any]
Tables = Mapping[str, Array]

SHIPPED_INDEXES = RESOURCES / "indexes"
MAX_TABLE_BYTES = 2 << 30  # Unpacked; a hundred times the largest that the product writes.


def write_tables(path: Path, tables: Tables) -> None:
    """Uncompressed, since that loads fastest, and git and wheels compress it anyway."""
    arrays: dict[str, Any] = dict(tables)
    with replacing(path) as stream:
        np.savez(stream, **arrays)


def read_tables(path: Path) -> Tables:
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream, allow_pickle=False) as archive:
            if archive.zip and sum(member.file_size for member in archive.zip.infolist()) > MAX_TABLE_BYTES:
                raise CuratorError(f"{path} unpacks to more than {MAX_TABLE_BYTES >> 30} GB, which is the limit.")
            return dict(archive)
    except OSError as error:
        raise CuratorError(f"{path} could not be read: {error.strerror or error}.") from error
    except (ValueError, EOFError, MemoryError, zipfile.BadZipFile, zlib.error) as error:
        raise CuratorError(f"{path} is damaged, or is not a GO Curator model or table.") from error


def cached_tables(name: str, build: Callable[[], Tables]) -> Tables:
    """The tables called ``name``: shipped, cached, or else built now. The name must change whenever they would."""
    cached = cache_folder() / f"{name}.npz"
    for path in (SHIPPED_INDEXES / cached.name, cached):
        with suppress(CuratorError):
            return read_tables(path)
    tables = build()
    with suppress(CuratorError):  # A cache that cannot be written only costs time.
        write_tables(cached, tables)
    return tables


def pack_strings(strings: Iterable[str]) -> Array:
    """UTF-8 bytes, with a NUL after each string."""
    return np.frombuffer("".join(string.replace("\0", " ") + "\0" for string in strings).encode(), np.uint8)


def unpack_strings(packed: Array) -> list[str]:
    return str(packed.data, "utf-8").split("\0")[:-1]


class Strings:
    """Packed strings, for a table of which only a few rows are ever decoded."""

    def __init__(self, packed: Array) -> None:
        self._packed = packed

    @cached_property
    def _bounds(self) -> Array:
        return np.concatenate(([-1], np.flatnonzero(self._packed == 0)))

    def __len__(self) -> int:
        return len(self._bounds) - 1

    def __getitem__(self, row: int) -> str:
        return str(self._packed[self._bounds[row] + 1 : self._bounds[row + 1]].data, "utf-8")

    def all(self) -> list[str]:
        return unpack_strings(self._packed)


def first_rows(*columns: Array) -> Array:
    """A mask of the rows at which sorted columns start a new combination of values."""
    firsts = np.ones(len(columns[0]), bool)
    firsts[1:] = np.any([column[1:] != column[:-1] for column in columns], axis=0)
    return firsts
