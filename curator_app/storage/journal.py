"""The append-only log of everything done in a project.

An *action* is one step that the user took and can undo. It makes *changes*, each of which sets or removes one *fact*.
A fact's value is that of its latest change, so undoing is one more action, and the history is always whole.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from curator_app.domain.errors import CuratorError
from curator_app.storage.database import Database

NO_ARTICLE = 0
_PAGE = 500  # Rows read at a time, so that a long read never keeps a decision waiting.
_UNDO_DEPTH = 2000  # How far back into earlier sittings undo reaches.
_SAME_FACT = "SELECT value FROM changes WHERE article = own.article AND kind = own.kind AND key = own.key"


class Kind(StrEnum):
    ENTRY = "entry"
    DECISION = "decision"
    ANNOTATION = "annotation"
    GENE_CHOICE = "gene"


class Change(NamedTuple):
    """A value of None removes the fact."""

    kind: Kind
    article: int
    key: str
    value: str | None


class Role(StrEnum):
    DO = "do"
    UNDO = "undo"
    REDO = "redo"


@dataclass(frozen=True, slots=True)
class Action:
    role: Role
    id: int
    time: str
    curator: str
    go_release: str
    article: int
    summary: str


class Journal:
    """``curator`` and ``go_release`` are stamped on each new action."""

    def __init__(self, database: Database, curator: str, go_release: str) -> None:
        self._database = database
        self.curator = curator
        self.go_release = go_release
        # Each window undoes its own steps and its curator's earlier ones, never those of a window beside it.
        self._done: list[int] = []
        self._undone: list[int] = []
        recent = "SELECT id, role, target FROM actions WHERE curator IN (?, '') ORDER BY id DESC LIMIT ?"
        for action, role, target in reversed(database.query(recent, curator, _UNDO_DEPTH)):
            self._stack(Role(role), target or action)

    def record(self, summary: str, changes: Iterable[Change], article: int = NO_ARTICLE, *, joining: int = 0) -> int:
        """Commit an action and return its id. A long job commits in parts, each ``joining`` the action of the first."""
        with self._database.transaction():
            action = joining or self._begin(summary, article, Role.DO)
            self._write(action, changes)
        if not joining:
            self._stack(Role.DO, action)
        return action

    def undo(self) -> Action | None:
        """Take back the last action, and return it; None if there is none."""
        return self._replay(Role.UNDO, self._done)

    def redo(self) -> Action | None:
        return self._replay(Role.REDO, self._undone)

    def fact(self, kind: Kind, article: int, key: str) -> str | None:
        latest = "SELECT value FROM changes WHERE article = ? AND kind = ? AND key = ? ORDER BY id DESC LIMIT 1"
        rows = self._database.query(latest, article, kind, key)
        return rows[0][0] if rows else None

    def facts(self, kind: Kind, article: int) -> dict[str, str]:
        """One article's facts of a kind, in the order in which they were first set."""
        rows = self._database.query(
            "SELECT key, value FROM changes INDEXED BY changes_by_fact WHERE article = ? AND kind = ? ORDER BY id",
            article,
            kind,
        )
        return {key: value for key, value in dict(rows).items() if value is not None}

    def facts_holding(self, kind: Kind, text: str) -> list[str]:
        """The values, in any article, of which this text is a part."""
        rows = self._database.query(
            "SELECT DISTINCT value FROM changes AS own WHERE kind = ? AND instr(value, ?)"
            f" AND value = ({_SAME_FACT} ORDER BY id DESC)",
            kind,
            text,
        )
        return [value for (value,) in rows]

    def all_facts(self, kind: Kind) -> dict[tuple[int, str], str]:
        latest = {(change.article, change.key): change.value for _, change in self.changes(kind)}
        return {fact: value for fact, value in latest.items() if value is not None}

    def changes(self, kind: Kind, after: int = 0) -> Iterator[tuple[int, Change]]:
        """The changes of a kind that came after the one with this id, oldest first, each with its id."""
        page = "SELECT id, article, key, value FROM changes WHERE kind = ? AND id > ? ORDER BY id LIMIT ?"
        while rows := self._database.query(page, kind, after, _PAGE):
            for after, article, key, value in rows:
                yield after, Change(kind, article, key, value)

    def history(self, limit: int) -> list[Action]:
        """The latest actions, newest first."""
        return self._actions("ORDER BY id DESC LIMIT ?", limit)

    def newest_release(self) -> str:
        """The newest release of GO under which anything was done."""
        return str(self._database.query("SELECT coalesce(max(go_release), '') FROM actions")[0][0])

    def _actions(self, clause: str, parameter: int) -> list[Action]:
        select = f"SELECT role, id, time, curator, go_release, article, summary FROM actions {clause}"
        return [Action(Role(role), *rest) for role, *rest in self._database.query(select, parameter)]

    def _begin(self, summary: str, article: int, role: Role, target: int | None = None) -> int:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        values = (now, self.curator, self.go_release, article, summary, role, target)
        with self._database.transaction() as connection:
            return connection.execute("INSERT INTO actions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", values).lastrowid or 0

    def _write(self, action: int, changes: Iterable[Change]) -> None:
        with self._database.transaction() as connection:
            rows = [(action, *change) for change in changes]
            connection.executemany("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, ?)", rows)

    def _replay(self, role: Role, stack: list[int]) -> Action | None:
        if not stack:
            return None
        [target] = self._actions("WHERE id = ?", stack[-1])
        with self._database.transaction():
            changes = self._reversal(target.id, role)
            if changes is not None:
                self._write(self._begin(target.summary, target.article, role, target.id), changes)
        if changes is None:
            stack.pop()
            raise CuratorError(f"“{target.summary}” was changed since by another window or command, so it is left be.")
        self._stack(role, target.id)
        return target

    def _reversal(self, action: int, role: Role) -> list[Change] | None:
        """The changes that undo or redo an action; None if they would wipe out what somebody else has done since."""
        rows = self._database.query(
            f"SELECT kind, article, key, ({_SAME_FACT} AND id < own.id ORDER BY id DESC), value,"
            f" ({_SAME_FACT} ORDER BY id DESC) FROM changes AS own WHERE action = ? ORDER BY id",
            action,
        )
        steps: dict[tuple[Kind, int, str], tuple[str | None, str | None, str | None]] = {}
        for kind, article, key, before, after, now in rows:
            fact = (Kind(kind), article, key)
            steps[fact] = (steps[fact][0] if fact in steps else before, after, now)
        undoing = role is Role.UNDO
        if any(now != (after if undoing else before) for before, after, now in steps.values()):
            return None
        return [Change(*fact, before if undoing else after) for fact, (before, after, _) in steps.items()]

    def _stack(self, role: Role, action: int) -> None:
        source, destination = (self._done, self._undone) if role is Role.UNDO else (self._undone, self._done)
        if role is Role.DO:
            self._undone.clear()
        elif action in source:
            source.remove(action)
        destination.append(action)
