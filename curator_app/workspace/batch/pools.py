"""The two places where work can be sent: this machine's cores, and a Dask cluster."""

import multiprocessing
import os
import secrets
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Protocol, TypeVar

from curator_app.domain.errors import CuratorError
from curator_app.workspace.batch.tasks import WrongCall

Result = TypeVar("Result")
_FROZEN = getattr(sys, "frozen", False)
_CONNECTING_SECONDS = 10
_FIRST_WORKER_SECONDS = 600  # A cluster's workers may have to wait in a queue.


class WorkerDied(Exception):
    """The work may be tried again."""


class Pool(Protocol):
    def size(self) -> int:
        """How many calls it can work on at once."""

    def submit(self, call: Callable[[], Result]) -> Callable[[], Result]:
        """Start a call, and return the function that waits for its result. That may raise ``WorkerDied``."""

    def reset(self) -> None:
        """Give up all calls, after a worker has died."""

    def close(self) -> None: ...


class LocalPool:
    def __init__(self, jobs: int) -> None:
        self._jobs = jobs
        self._start()

    def size(self) -> int:
        return self._jobs

    def submit(self, call: Callable[[], Result]) -> Callable[[], Result]:
        try:
            future = self._executor.submit(call)
        except BrokenExecutor as error:
            future = Future()
            future.set_exception(error)

        def result() -> Result:
            try:
                return future.result()
            except BrokenExecutor as error:
                raise WorkerDied from error

        return result

    def reset(self) -> None:
        self.close()
        self._start()

    def close(self) -> None:
        """Cutting the lifeline ends the workers at once, whatever they are doing."""
        for end in self._lifeline:
            end.close()
        self._executor.shutdown()

    def _start(self) -> None:
        self._lifeline = multiprocessing.Pipe(duplex=False)
        options: dict[str, Any] = {"initializer": _start_worker, "initargs": (self._lifeline[0],)}
        self._executor: Executor
        if _FROZEN:
            # joblib starts its workers with `python -m`, which a desktop bundle cannot do.
            self._executor = ProcessPoolExecutor(self._jobs, multiprocessing.get_context("spawn"), **options)
        else:
            # Unlike the standard library's, these workers do not run the caller's script again.
            from joblib.externals import loky

            self._executor = loky.ProcessPoolExecutor(self._jobs, **options)


def _start_worker(lifeline: Connection) -> None:
    """A worker uses one core, leaves Ctrl+C to its parent, and does not outlive it even if that is killed."""

    def follow_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv()
        os._exit(0)

    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()


class Cluster:
    """Dask itself gives a lost worker's calls to another, and gives up on one only when it has ended several."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError as error:
            raise CuratorError("A cluster needs Dask: install GO Curator with its “cluster” extra.") from error
        connect: Callable[..., Any] = distributed.Client  # Dask annotates only some of its functions.
        self._address = address
        try:
            distributed.comm.addressing.get_address_host_port(address)
        except ValueError as error:
            raise WrongCall(f"“{address}” is not a scheduler's address, which looks like tcp://HOST:8786.") from error
        try:
            self._client = connect(address, timeout=_CONNECTING_SECONDS, set_as_default=False)
        except (OSError, TypeError) as error:
            raise CuratorError(f"No Dask scheduler answers at {address}.") from error
        try:
            self._client.wait_for_workers(1, _FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            self.close()
            raise CuratorError(f"The Dask scheduler at {address} has no workers.") from error

    def size(self) -> int:
        return max(sum(self._asked(self._client.nthreads).values()), 1)

    def submit(self, call: Callable[[], Result]) -> Callable[[], Result]:
        future: Any = self._asked(lambda: self._client.submit(call, key=f"go-curator-{secrets.token_hex(16)}"))
        return lambda: self._asked(future.result)

    def reset(self) -> None:
        """Dask gives up a call as soon as nobody waits for it."""

    def close(self) -> None:
        self._client.close()

    def _asked(self, request: Callable[[], Result]) -> Result:
        from distributed import KilledWorker

        try:
            return request()
        except KilledWorker as error:
            raise WorkerDied from error
        except CuratorError as error:
            raise CuratorError(f"On a worker of {self._address}: {error}") from error
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise CuratorError(f"The cluster at {self._address} has failed ({cause}).") from error
