"""Running a task over a stream of articles: in this process, on every core, or on a cluster."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.readers.reading import article_files
from curator_app.workspace.batch.formats import Format, Rendered
from curator_app.workspace.batch.parcels import Outcome, Parcel, Source, bundles, parcels_of, work_on
from curator_app.workspace.batch.rows import Row
from curator_app.workspace.batch.tasks import Finder, Task, WrongCall, check_counts

_TRIAL_SECONDS = 0.2  # Of work in this process, from which the rest is estimated.
_WORTH_SHARING_SECONDS = 2.5  # Starting workers takes most of a second, which two cores win back from about here.

OnError = Callable[[CuratorError], None]


@dataclass(frozen=True, slots=True)
class Workers:
    """With neither ``jobs`` nor a Dask ``scheduler``, every core is used once the job proves large enough to gain."""

    jobs: int | None = None
    scheduler: str = ""

    def __post_init__(self) -> None:
        check_counts(jobs=self.jobs)
        if self.jobs and self.scheduler:
            raise WrongCall("Give jobs or a scheduler, not both: a cluster has its own workers.")


class Inputs:
    """Files, folders and articles. Folders are listed anew each time, as a list of millions would fill memory."""

    def __init__(self, given: Iterable[Source]) -> None:
        self.given = given
        self.count = self.size = 0
        if isinstance(given, Sequence):
            for source in self:
                self.count += 1
                with suppress(OSError):
                    self.size += len(source.text) if isinstance(source, Article) else source.stat().st_size

    def __iter__(self) -> Iterator[Source]:
        for source in self.given:
            yield from article_files([source]) if isinstance(source, Path) else [source]


@dataclass(slots=True)
class Run:
    """Whatever the workers, outcomes are the same and come in the order of the input."""

    task: Task[Row]
    kind: Format | None
    inputs: Inputs
    workers: Workers
    on_error: OnError
    find: Finder[Row]
    progress: Progress = no_progress
    sources_done: int = 0
    articles_done: int = 0

    def results(self) -> Iterator[Rendered]:
        for outcome in self.outcomes(chain.from_iterable(map(parcels_of, self.inputs))):
            yield from outcome.results

    def outcomes(self, parcels: Iterator[Parcel]) -> Iterator[Outcome]:
        pending = bundles(parcels)
        for outcome in chain(self._done_here(pending), self._done_by_workers(pending)):
            self.note(outcome)
            yield outcome

    def note(self, outcome: Outcome) -> None:
        for problem in outcome.problems:
            self.on_error(CuratorError(problem))
        self.sources_done += outcome.last
        self.articles_done += len(outcome.results)
        self.progress(f"Articles: {self.articles_done:,}, files", self.sources_done, self.inputs.count)

    def _done_here(self, pending: Iterator[list[Parcel]]) -> Iterator[Outcome]:
        """Stops as soon as the rest is better shared out."""
        jobs, spent, weight = self.workers.jobs, 0.0, 0
        if self.workers.scheduler or (jobs or 1) > 1:
            return
        for count, bundle in enumerate(pending):
            started = time.perf_counter()
            outcomes = work_on(bundle, self.find, self.kind)
            # The first bundle also pays for imports and for filling caches.
            spent += (time.perf_counter() - started) * bool(count)
            weight += sum(parcel.weight for parcel in bundle)
            yield from outcomes
            # Sizes say little of packed files, so a job that has been long is taken to go on as long again.
            ahead = spent * max(self.inputs.size / max(weight, 1) - 1, 1)
            if not jobs and spent > _TRIAL_SECONDS and ahead > _WORTH_SHARING_SECONDS and (jobs := _cores()) > 1:
                return

    def _done_by_workers(self, pending: Iterator[list[Parcel]]) -> Iterator[Outcome]:
        if first := next(pending, None):
            from curator_app.workspace.batch.workers import share_out

            jobs = 0 if self.workers.scheduler else self.workers.jobs or _cores()
            yield from share_out(self.task, self.kind, chain([first], pending), jobs, self.workers.scheduler)


@contextmanager
def running(
    task: Task[Row],
    kind: Format | None,
    inputs: Inputs,
    workers: Workers,
    on_error: OnError,
    progress: Progress = no_progress,
) -> Iterator[Run]:
    """The task is loaded first, so that a bad model or project fails before anything is written."""
    with task.opened() as find:
        yield Run(task, kind, inputs, workers, on_error, find, progress)


def _cores() -> int:
    """Those that this process may use, which in a container are fewer than the machine's."""
    from joblib import cpu_count

    return int(cpu_count())
