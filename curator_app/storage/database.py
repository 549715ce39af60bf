"""The SQLite file of a project: its format, its transactions, and its failures in plain words."""

import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from curator_app.domain.errors import CuratorError
from curator_app.files.atomic import PROJECT_MARK

SUFFIX = ".gocur"
APPLICATION_ID = int.from_bytes(PROJECT_MARK)
_BUSY_SECONDS = 20  # Every transaction of ours is short, so only a stuck program holds the file this long.

# Step n turns format n - 1 into format n. A released step is never edited.
FORMAT_STEPS: list[Sequence[str]] = [
    (
        "CREATE TABLE articles (id INTEGER PRIMARY KEY, digest TEXT NOT NULL, layout TEXT NOT NULL,"
        " text TEXT NOT NULL)",
        "CREATE INDEX articles_by_digest ON articles (digest)",
        "CREATE TABLE attachments (article INTEGER NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL,"
        " PRIMARY KEY (article, name))",
        "CREATE TABLE actions (id INTEGER PRIMARY KEY, time TEXT NOT NULL, curator TEXT NOT NULL,"
        " go_release TEXT NOT NULL, article INTEGER NOT NULL, summary TEXT NOT NULL, role TEXT NOT NULL,"
        " target INTEGER)",
        "CREATE TABLE changes (id INTEGER PRIMARY KEY, action INTEGER NOT NULL, kind TEXT NOT NULL,"
        " article INTEGER NOT NULL, key TEXT NOT NULL, value TEXT)",
        "CREATE INDEX changes_by_fact ON changes (article, kind, key)",
        "CREATE INDEX changes_by_kind ON changes (kind)",
        "CREATE INDEX changes_by_action ON changes (action)",
        "CREATE TABLE products (id TEXT PRIMARY KEY, value TEXT NOT NULL)",
        "CREATE TABLE known (digest BLOB PRIMARY KEY, product TEXT NOT NULL, symbol TEXT NOT NULL,"
        " taxon INTEGER NOT NULL, reference TEXT NOT NULL, value TEXT NOT NULL)",
        "CREATE INDEX known_by_product ON known (product)",
        "CREATE INDEX known_by_symbol ON known (symbol, taxon)",
        "CREATE INDEX known_by_reference ON known (reference)",
        "CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL)",
    )
]

_READ_ONLY = "cannot be written, as it or its folder is read-only or has been moved"
_FAILURES = {
    sqlite3.SQLITE_FULL: "cannot be written, as the disk is full",
    sqlite3.SQLITE_IOERR: "cannot be read or written, as the disk is full or has failed",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "cannot be opened, as it or its folder is read-only or missing",
    sqlite3.SQLITE_BUSY: "is locked by another program",
    sqlite3.SQLITE_NOTADB: "is not a GO Curator project",
    sqlite3.SQLITE_CORRUPT: "is damaged",
    sqlite3.SQLITE_TOOBIG: "cannot hold an item this large",
}


class ProjectError(CuratorError):
    """The project's own file has failed, so there is no point in going on to the next input."""


class Database:
    """Safe to share between threads.

    It keeps SQLite's rollback journal, not a write-ahead log: each commit is then in the one file, even after a crash,
    and the file may lie on a network drive.
    """

    def __init__(self, path: Path, *, create: bool) -> None:
        if not create and not path.is_file():
            raise CuratorError(f"There is no project at {path}.")
        self.path = path.resolve()
        self._lock = threading.RLock()
        with self._explained():
            self._connection = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self.query("PRAGMA trusted_schema = OFF")
            self._bring_up_to_date(create)
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(sql, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of the block is on the disk when it ends, or none of it. An inner block is part of the outer one."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection

    def outside_version(self) -> int:
        """A number that changes whenever another window or command has written to the file."""
        return int(self.query("PRAGMA data_version")[0][0])

    def copy_to(self, path: Path) -> None:
        """Write a whole copy to a new file."""
        if path.exists():
            raise CuratorError(f"{path} exists already, and a project is never written over: choose another name.")
        try:
            with self._explained(path), closing(sqlite3.connect(self.path, timeout=_BUSY_SECONDS)) as source:
                source.execute("VACUUM INTO ?", [str(path)])
        except CuratorError:
            path.unlink(missing_ok=True)
            raise

    def _format(self, create: bool) -> int:
        [(application, version, tables)] = self.query(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        # SQLite takes a file of one byte for an empty database.
        if application != APPLICATION_ID and (tables or version or not create or self.path.stat().st_size == 1):
            raise CuratorError(f"{self.path} is not a GO Curator project.")
        if version > len(FORMAT_STEPS):
            raise CuratorError(f"{self.path} was made by a newer version of GO Curator: upgrade to open it.")
        return int(version)

    def _bring_up_to_date(self, create: bool) -> None:
        version = self._format(create)
        if version == len(FORMAT_STEPS):
            return
        if version:
            moment = f"{datetime.now():%Y%m%d-%H%M%S}"
            self.copy_to(self.path.with_name(f"{self.path.stem}.format-{version}.{moment}{SUFFIX}"))
        with self.transaction() as connection:
            # Asked again, since another process may have got here first.
            for step in FORMAT_STEPS[self._format(create) :]:
                for statement in step:
                    connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            connection.execute(f"PRAGMA user_version = {len(FORMAT_STEPS)}")

    @contextmanager
    def _explained(self, path: Path | None = None) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            failure = _FAILURES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            if failure is None:
                raise
            raise ProjectError(f"{path or self.path} {failure}; nothing was changed.") from error
