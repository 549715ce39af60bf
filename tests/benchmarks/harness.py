"""What the subjects of the benchmark share. Processes are measured with ``wait4``, so it runs on Linux and macOS."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

COMMAND = (sys.executable, "-m", "curator_app")
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
_BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024  # Of ru_maxrss.


class Row(NamedTuple):
    """``met`` means nothing in a row that has no ``target``."""

    measure: str
    ours: str
    against: str = ""
    ratio: float | None = None
    target: str = ""
    met: bool = True


class Cost(NamedTuple):
    """Seconds, and the peak of resident memory."""

    cpu: float
    wall: float
    megabytes: float


@dataclass
class Bench:
    """``sets`` holds many text files of each size, and ``texts`` a typical one. ``oger`` is a command, less files."""

    scratch: Path
    repeats: int
    env: dict
    oger: tuple
    articles: Path
    corpora: Path | None
    obo: Path | None
    sets: dict
    texts: dict
    oger_start: float = 0.0

    def cost(self, command, env=ONE_THREAD):
        """Of a whole process, whose output goes to a file."""
        with tempfile.TemporaryFile(dir=self.scratch) as out, tempfile.TemporaryFile(dir=self.scratch) as errors:
            started = time.perf_counter()
            process = subprocess.Popen(list(map(str, command)), stdout=out, stderr=errors, env=self.env | env)
            _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode:
                errors.seek(0)
                raise SystemExit(f"{' '.join(map(str, command[:6]))} failed:\n{errors.read(2000).decode()}")
        return Cost(usage.ru_utime + usage.ru_stime, wall, usage.ru_maxrss * _BYTES_PER_UNIT / 2**20)

    def costs(self, commands, repeats=None, env=ONE_THREAD):
        """The least cost of each named command. They take turns, so that a busy moment harms all alike."""
        rounds = [[self.cost(one, env) for one in commands.values()] for _ in range(repeats or self.repeats)]
        by_name = zip(commands, zip(*rounds, strict=True), strict=True)
        return {name: Cost(*map(min, zip(*costs, strict=True))) for name, costs in by_name}

    def folder(self, name):
        return Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.scratch))


def best_of(calls, repeats):
    """The least wall time of each named call, in seconds. They take turns."""
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(repeats):
        for name, call in calls.items():
            started = time.perf_counter()
            call()
            best[name] = min(best[name], time.perf_counter() - started)
    return best


def duration(seconds):
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def at_most(measure, ours, theirs, whose, limit):
    """A row that compares two times."""
    against = f"{whose}: {duration(theirs)}"
    return Row(measure, duration(ours), against, ours / theirs, f"≤ {limit}", ours <= limit * theirs)
