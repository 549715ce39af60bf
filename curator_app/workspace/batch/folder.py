"""A run into an output folder: a file for each input, and nothing done twice when the run is repeated."""

import io
import secrets
from collections import deque
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from curator_app.files.atomic import replacing
from curator_app.workspace.batch.formats import Format, Rendered, write_results
from curator_app.workspace.batch.ledger import Ledger, open_ledger
from curator_app.workspace.batch.parcels import Outcome, Parcel, parcels_of
from curator_app.workspace.batch.provenance import settings
from curator_app.workspace.batch.running import Run
from curator_app.workspace.engine import file_stamp

PARCELS_TO_A_PART = 50
"""A long file's results are cut into parts of about 20 million characters of articles, so that a kill loses little."""


def write_folder(run: Run, kind: Format, folder: Path) -> str:
    """Returns a sentence that says what was done."""
    with open_ledger(folder) as ledger:
        ledger.agree(settings(run.task) | {"format": kind})
        writer = _Writer(run, kind, ledger)
        writer.write()
    earlier = f"; {writer.kept:,} more had been written before" if writer.kept else ""
    return f"Wrote {writer.written:,} file{'s' * (writer.written != 1)} to {folder}{earlier}."


class _Writer:
    def __init__(self, run: Run, kind: Format, ledger: Ledger) -> None:
        self.written = self.kept = 0
        self._run, self._kind, self._ledger = run, kind, ledger
        self._stamps: deque[str] = deque()  # Of the parts under way, as their sources were before being read.

    def write(self) -> None:
        outcomes = self._run.outcomes(self._parcels())
        for first in outcomes:
            stamp = self._stamps.popleft()
            if first.results or not first.last:
                self._write_part(first, outcomes, stamp)

    def _parcels(self) -> Iterator[Parcel]:
        for source in self._run.inputs:
            assert isinstance(source, Path)
            stamp = file_stamp(source) if source.is_file() else secrets.token_hex(8)  # A pipe is never the same.
            done, finished = self._ledger.done(source, stamp) if source.exists() else (set(), False)
            self.kept += len(done)
            if finished or self._ledger.holds(source):
                self._run.note(Outcome(source, 0, True, []))
                continue
            for parcel in parcels_of(source):
                part, place = divmod(parcel.number, PARCELS_TO_A_PART)
                if part in done:
                    self._run.note(Outcome.of(parcel))
                    continue
                if not place:
                    self._stamps.append(stamp)
                yield parcel

    def _write_part(self, first: Outcome, following: Iterator[Outcome], stamp: str) -> None:
        part, clean, last = first.number // PARCELS_TO_A_PART, True, False

        def results() -> Iterator[Rendered]:
            nonlocal clean, last
            for outcome in chain([first], following):
                clean, last = clean and not outcome.problems, outcome.last
                yield from outcome.results
                if last or (outcome.number + 1) % PARCELS_TO_A_PART == 0:
                    return

        path = self._ledger.place(first.source, part, self._kind.suffix)
        with replacing(path) as stream:
            text = io.TextIOWrapper(stream, encoding="utf-8", errors="replace", newline="\n")
            try:
                write_results(text, self._run.task, self._kind, results())
            finally:
                text.detach()
            self._ledger.enter(first.source, part, path, stamp, clean=clean, last=last)
        self.written += 1
