"""The record, inside an output folder, of which results are whole and what they were made from."""

import hashlib
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from curator_app.domain.errors import CuratorError
from curator_app.readers.source import stem_of
from curator_app.workspace.batch.provenance import first_difference
from curator_app.workspace.batch.tasks import WrongCall

NAME = ".go-curator-run"
FORMAT = 1
_LONGEST_STEM = 220  # Bytes, which leaves room for an ending within the 255 that file systems allow.
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS results (
    source BLOB NOT NULL, part INTEGER NOT NULL, name TEXT NOT NULL UNIQUE COLLATE NOCASE, stamp TEXT NOT NULL,
    clean INTEGER NOT NULL, last INTEGER NOT NULL, PRIMARY KEY (source, part));
PRAGMA user_version = {FORMAT};
"""


class Ledger:
    """A result is entered just before its file appears whole, so one that has both is done, whenever a run was killed.

    A ``stamp`` tells one state of a source from another. A result is ``clean`` if nothing failed in making it.
    """

    def __init__(self, folder: Path, connection: sqlite3.Connection) -> None:
        self._folder = folder
        self._connection = connection

    def agree(self, settings: dict[str, str]) -> None:
        """Refuse to mix results that were made in different ways."""
        what = first_difference(settings, dict(self._connection.execute("SELECT name, value FROM settings")))
        if not what:
            return
        if any((self._folder / name).exists() for (name,) in self._connection.execute("SELECT name FROM results")):
            raise WrongCall(f"{self._folder} holds the results of a run with another {what}; choose a new folder.")
        with self._connection:
            self._connection.execute("DELETE FROM results")
            self._connection.executemany("INSERT OR REPLACE INTO settings VALUES (?, ?)", settings.items())

    def holds(self, path: Path) -> bool:
        """Whether a file is one of the results."""
        found = self._connection.execute("SELECT 1 FROM results WHERE name = ?", [_storable(path.name)]).fetchone()
        return bool(found) and path.parent.resolve() == self._folder

    def done(self, source: Path, stamp: str) -> tuple[set[int], bool]:
        """The parts that need not be made again, and whether they are all. Those of a changed source are removed."""
        key = self._key(source)
        rows = self._connection.execute("SELECT part, name, stamp, clean, last FROM results WHERE source = ?", [key])
        parts, count = set(), 0
        for part, name, made_from, clean, last in rows.fetchall():
            if made_from != stamp:
                (self._folder / name).unlink(missing_ok=True)
            elif clean and (self._folder / name).is_file():
                parts.add(part)
                count = part + 1 if last else count
        return parts, bool(count) and len(parts) == count

    def place(self, source: Path, part: int, suffix: str) -> Path:
        """Where a result goes: never over another source's, nor over a file that no run wrote."""
        key = self._key(source)
        query = "SELECT name FROM results WHERE source = ? AND part = ?"
        if known := self._connection.execute(query, [key, part]).fetchone():
            return self._folder / str(known[0])
        stem = stem_of(source.name).encode()[:_LONGEST_STEM].decode(errors="ignore").lstrip(".") or "article"
        ending = f".part{part + 1:04}" * bool(part) + suffix
        path = self._folder / f"{stem}{ending}"
        while os.path.lexists(path) or self.holds(path):
            key = hashlib.sha256(key).digest()
            path = self._folder / f"{stem}-{key[:4].hex()}{ending}"
        return path

    def enter(self, source: Path, part: int, path: Path, stamp: str, *, clean: bool, last: bool) -> None:
        path.unlink(missing_ok=True)  # An earlier attempt must not pass for this one.
        with self._connection:
            values = (self._key(source), part, path.name, stamp, clean, last)
            self._connection.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?)", values)

    def _key(self, source: Path) -> bytes:
        """Relative, so that articles and results can be moved together."""
        with suppress(ValueError):  # On another drive.
            return os.fsencode(os.path.relpath(source.resolve(), self._folder))
        return os.fsencode(source.resolve())


@contextmanager
def open_ledger(folder: Path) -> Iterator[Ledger]:
    """The folder is this run's alone until the block ends."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(folder / NAME, timeout=0)) as connection:
            # With an exclusive lock, a write-ahead log needs no shared memory, and so works on a network drive.
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL")
            if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                raise CuratorError(f"{folder} was written by a newer version of GO Curator: upgrade to resume it.")
            connection.executescript(_SCHEMA)
            for draft in folder.glob(f".{'[0-9a-f]' * 16}.part"):
                draft.unlink()
            yield Ledger(folder.resolve(), connection)
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
            raise CuratorError(f"Another run is writing to {folder}.") from error
        raise CuratorError(f"{folder / NAME}, the record of the run, cannot be used: {error}.") from error
    except OSError as error:
        raise CuratorError(f"{folder} could not be written: {error.strerror or error}.") from error


def _storable(name: str) -> str:
    return name.encode(errors="replace").decode()
