"""Running slow work off the window's thread."""

import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from curator_app.domain.errors import Cancelled
from curator_app.domain.progress import Progress

Result = TypeVar("Result")
_REPORT_SECONDS = 0.1


@dataclass(slots=True, eq=False)
class _Job:
    work: Callable[[Progress], object]
    then: Callable[[Any], object]
    stopped: Callable[[], object]
    name: str
    cancelled: bool = False


class Jobs(QObject):
    """One background thread that takes its jobs in turn. Results and errors come back on the window's thread."""

    progressed = Signal(str, int, int)
    busy_changed = Signal(bool)
    _returned = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._pending: list[_Job] = []
        self._closed = False
        self._returned.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._pending)

    def run(
        self,
        work: Callable[[Progress], Result],
        then: Callable[[Result], object] = lambda _: None,
        *,
        replacing: str = "",
        stopped: Callable[[], object] = lambda: None,
    ) -> None:
        """Queue a job. It cancels earlier ones with the same ``replacing`` name, whose results are then dropped.

        ``stopped`` is called in place of ``then`` if the work is cancelled or fails; its error is raised afterwards.
        """
        if self._closed:
            return
        if replacing:
            self.cancel(replacing)
        job = _Job(work, then, stopped, replacing)
        self._pending.append(job)
        self.busy_changed.emit(True)
        self._thread.submit(self._work, job).add_done_callback(lambda future: self._returned.emit(job, future))

    def cancel(self, name: str | None = None) -> None:
        for job in self._pending:
            job.cancelled |= name in (None, job.name)

    def close(self) -> None:
        """Cancel everything, and wait until the running job has stopped."""
        self._closed = True
        self.cancel()
        self._thread.shutdown()

    def _work(self, job: _Job) -> object:
        reported = 0.0

        def progress(stage: str, done: int, total: int) -> None:
            nonlocal reported
            if job.cancelled:
                raise Cancelled
            if time.monotonic() - reported > _REPORT_SECONDS:
                reported = time.monotonic()
                # In thousandths, since a count of bytes can overflow Qt's integers.
                self.progressed.emit(stage, 1000 * done // total if total else 0, 1000 if total else 0)

        if job.cancelled and job.name:
            raise Cancelled
        return job.work(progress)

    def _deliver(self, job: _Job, future: Future[object]) -> None:
        self._pending.remove(job)
        if self._closed:
            return
        try:
            if job.cancelled and job.name:
                job.stopped()
            elif error := future.exception():
                job.stopped()
                if not isinstance(error, Cancelled):
                    raise error
            else:
                job.then(future.result())
        finally:
            self.busy_changed.emit(self.busy)
