"""Sharing parcels out among workers, and collecting their outcomes in order."""

import copyreg
import secrets
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass, fields, replace
from functools import partial
from operator import attrgetter
from typing import Any

from curator_app.domain.article import Article, Mark, Section
from curator_app.domain.errors import CuratorError
from curator_app.workspace.batch.formats import Format
from curator_app.workspace.batch.parcels import Outcome, Parcel, work_on
from curator_app.workspace.batch.pools import Cluster, LocalPool, Pool, WorkerDied
from curator_app.workspace.batch.rows import Row
from curator_app.workspace.batch.tasks import Finder, Task
from curator_app.workspace.engine import ENGINE_TURN

_AHEAD = 4  # Bundles under way for each worker: enough to keep it busy, and all that a slow reader of the output costs.
_MOST_DEATHS = 5  # In a row. By then the fault is the machine's, and no article's.


def _send_as_arguments(kind: type) -> None:
    """Twice as quick as a frozen dataclass's own way of being pickled, which counts in a file of short records."""
    values = attrgetter(*(field.name for field in fields(kind)))
    copyreg.pickle(kind, lambda value: (kind, values(value)))


for _kind in (Article, Section, Mark):
    _send_as_arguments(_kind)


@dataclass(frozen=True, slots=True)
class _Order:
    """``installation`` is what a worker on another machine must have too."""

    run_id: str
    task: Task[Row]
    kind: Format | None
    installation: dict[str, str] | None


def share_out(
    task: Task[Row], kind: Format | None, bundles: Iterable[list[Parcel]], jobs: int, scheduler: str
) -> Iterator[Outcome]:
    """On the cluster of the ``scheduler``, or else in ``jobs`` processes."""
    paths: dict[str, Any] = {name: getattr(task, name) for name in ("ontology", "model", "project")}
    task = replace(task, **{name: path.absolute() for name, path in paths.items() if path})
    order = _Order(secrets.token_hex(8), task, kind, _installation(task) if scheduler else None)
    pool: Pool = Cluster(scheduler) if scheduler else LocalPool(jobs)
    with closing(pool):
        yield from _Dispatcher(pool, order).outcomes(bundles)


class _Dispatcher:
    def __init__(self, pool: Pool, order: _Order) -> None:
        self._pool = pool
        self._order = order
        self._pending: deque[tuple[list[Parcel], Callable[[], list[Outcome]]]] = deque()
        self._deaths = 0

    def outcomes(self, bundles: Iterable[list[Parcel]]) -> Iterator[Outcome]:
        for bundle in bundles:
            self._pending.append((bundle, self._submit(bundle)))
            while len(self._pending) > _AHEAD * self._pool.size():
                yield from self._collect()
        while self._pending:
            yield from self._collect()

    def _submit(self, bundle: list[Parcel]) -> Callable[[], list[Outcome]]:
        return self._pool.submit(partial(_work, self._order, bundle))

    def _collect(self) -> list[Outcome]:
        bundle, result = self._pending.popleft()
        try:
            outcomes = result()
        except WorkerDied:
            others = [other for other, _ in self._pending]
            self._pending.clear()
            self._pool.reset()
            outcomes = list(map(self._alone, bundle))
            self._pending.extend((other, self._submit(other)) for other in others)
        else:
            self._deaths = 0
        return outcomes

    def _alone(self, parcel: Parcel) -> Outcome:
        """With nothing else under way, a worker's death is this parcel's doing."""
        try:
            [outcome] = self._submit([parcel])()
        except WorkerDied as error:
            self._deaths += 1
            if self._deaths >= _MOST_DEATHS:
                raise CuratorError("The workers keep dying, perhaps for lack of memory; try fewer.") from error
            self._pool.reset()
            labels = [article.label for article in parcel.articles]
            what = f"{parcel.source}, from article {labels[0]} to {labels[-1]}," if labels else parcel.source
            return Outcome.of(parcel, f"{what} was skipped, as it ends the process that works on it.")
        self._deaths = 0
        return outcome


class _Bench:
    """What a worker keeps between bundles."""

    def __init__(self) -> None:
        self._open = ExitStack()
        self._ready: tuple[str, Finder[Row]] | None = None

    def finder(self, order: _Order) -> Finder[Row]:
        if not self._ready or self._ready[0] != order.run_id:
            self._ready = None
            self._open.close()
            find = self._open.enter_context(order.task.opened())
            if order.installation:
                from curator_app.workspace.batch.provenance import first_difference

                if what := first_difference(order.installation, _installation(order.task)):
                    raise CuratorError(f"It has another {what} than this machine, and so would give other results.")
            self._ready = (order.run_id, find)
        return self._ready[1]


_BENCH = _Bench()


def _work(order: _Order, bundle: list[Parcel]) -> list[Outcome]:
    with ENGINE_TURN:
        return work_on(bundle, _BENCH.finder(order), order.kind)


def _installation(task: Task[Row]) -> dict[str, str]:
    from curator_app.workspace.batch.provenance import installation

    return installation(task)
