"""Unpacking gzip, zip and tar as streams. Nothing is written to disk."""

import gzip
import io
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePosixPath
from typing import IO, cast

from curator_app.domain.errors import CuratorError
from curator_app.readers.folders import is_companion
from curator_app.readers.formats import OFFICE_DOCUMENT, Format
from curator_app.readers.source import IMAGE_SUFFIXES, MAX_IMAGE_BYTES, Source, stem_of

MAX_ARCHIVE_DEPTH = 4  # A zip of PubMed Central's .tar.gz packages needs 3.
MAX_UNPACKING_RATIO = 100  # XML packs about 10 to 1.
FREE_UNPACKED_BYTES = 64 << 20
_DAMAGE = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, tarfile.TarError)
_ENCRYPTED = 1  # A flag of a zip file's member.

Opener = Callable[[], IO[bytes]]


class UnpackingLimitError(CuratorError):
    """Ends the reading of the whole file, not only of one member."""


@dataclass(slots=True)
class Allowance:
    """What a file may still unpack to, in all its layers."""

    name: str
    remaining: int

    @classmethod
    def for_file(cls, name: str, size: int) -> "Allowance":
        return cls(name, max(FREE_UNPACKED_BYTES, size * MAX_UNPACKING_RATIO))

    def spend(self, size: int) -> None:
        self.remaining -= size
        if self.remaining < 0:
            raise UnpackingLimitError(
                f"{self.name} unpacks to more than {MAX_UNPACKING_RATIO} times its size, which is the limit."
            )


@contextmanager
def unpacking(source: Source) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise source.error("is a damaged or incomplete archive") from error


def members(kind: Format, stream: IO[bytes], source: Source, allowance: Allowance) -> Iterator[tuple[Source, Opener]]:
    """What an archive holds that may be articles. Open each before asking for the next."""
    if kind is Format.GZIP:
        yield source, lambda: cast("IO[bytes]", _MeteredGzip(stream, allowance))
        return
    entries = _zip_entries(stream, source, allowance) if kind is Format.ZIP else _tar_entries(stream, allowance)
    images: dict[PurePosixPath, dict[str, Callable[[], bytes]]] = {}
    for path, size, opener in entries if source.attachments else ():
        if path.name.lower().endswith(IMAGE_SUFFIXES) and size <= MAX_IMAGE_BYTES:
            for folder in (path.parent, path.parent.parent):
                images.setdefault(folder, {}).setdefault(path.name.lower(), partial(_read, opener))
    wanted = [(path, opener) for path, _, opener in entries if not is_companion(path)]
    if not wanted:
        raise source.error("holds no articles")
    for path, opener in wanted:
        name = f"{path} in {source.name}"
        yield replace(source, name=name, stem=stem_of(path.name), images=images.get(path.parent, {})), opener


def _read(opener: Opener) -> bytes:
    with opener() as stream:
        return stream.read()


def _zip_entries(stream: IO[bytes], source: Source, allowance: Allowance) -> list[tuple[PurePosixPath, int, Opener]]:
    def open_member(info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & _ENCRYPTED:
            raise CuratorError(f"{info.filename} in {source.name} is encrypted; unpack it first.")
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise CuratorError(f"{info.filename} in {source.name} is packed in an unusual way; unpack it first.")
        with _as_damage():
            return archive.open(info)

    with _as_damage():
        archive = zipfile.ZipFile(stream)
    if {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
        raise source.error(OFFICE_DOCUMENT)
    files = sorted(
        (info for info in archive.infolist() if not info.filename.endswith("/")), key=lambda info: info.filename
    )
    allowance.spend(sum(info.file_size for info in files))
    return [(PurePosixPath(info.filename), info.file_size, partial(open_member, info)) for info in files]


@contextmanager
def _as_damage() -> Iterator[None]:
    """zipfile raises these, too, for a broken directory."""
    try:
        yield
    except (ValueError, NotImplementedError, OverflowError) as error:
        raise zipfile.BadZipFile from error


def _tar_entries(stream: IO[bytes], allowance: Allowance) -> list[tuple[PurePosixPath, int, Opener]]:
    """In the archive's own order, in which a packed stream need not be wound back for each."""
    archive = tarfile.TarFile(fileobj=stream, errors="replace")
    files = [info for info in archive if info.isreg()]
    allowance.spend(sum(info.size for info in files if info.issparse()))
    stream.seek(archive.offset)
    if len(stream.read(tarfile.BLOCKSIZE)) < tarfile.BLOCKSIZE:
        raise EOFError  # tarfile takes a missing end mark for the end.
    return [(PurePosixPath(info.name), info.size, cast("Opener", partial(archive.extractfile, info))) for info in files]


class _MeteredGzip(gzip.GzipFile):
    def __init__(self, packed: IO[bytes], allowance: Allowance) -> None:
        super().__init__(fileobj=packed, mode="rb")
        self._allowance = allowance
        self._reached = 0

    def read(self, size: int | None = -1) -> bytes:
        most = self._reached + self._allowance.remaining + 1
        data = super().read(most if size is None or size < 0 else min(size, most))
        self._reach(super().seek(0, io.SEEK_CUR))
        return data

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        if whence == io.SEEK_SET:
            self._reach(offset)
        return super().seek(offset, whence)

    def _reach(self, position: int) -> None:
        self._allowance.spend(max(position - self._reached, 0))
        self._reached = max(position, self._reached)
