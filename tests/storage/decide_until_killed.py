"""Kills a deciding process at random moments, and prints the numbers of kills, decisions shown and those lost."""

import os
import random
import signal
import sys
import time
from itertools import count
from pathlib import Path

from curator_app.domain.decision import Verdict
from curator_app.domain.suggestion import Mention
from curator_app.workspace.engine import Engine
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import Workspace


def decide(path, engine, run, pipe):
    review = Review(Workspace(path, engine), 1)
    for number in count():
        review.decide([Mention(0, 1 + run, f"GO:{number:07}")], Verdict.ACCEPT)
        os.write(pipe, b".")  # The window shows a decision at this point.


def main(path, kills):
    engine, moments, shown, lost = Engine(), random.Random(0), set(), set()
    with Workspace(path, engine) as workspace:  # Loads all that the children need, once.
        Review(workspace, 1)
        engine.ontology.name("GO:0005634")
    for run in range(kills):
        reading, writing = os.pipe()
        if (child := os.fork()) == 0:
            try:
                decide(path, engine, run, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with os.fdopen(reading, "rb") as pipe:
            made = len(pipe.read(1))
            time.sleep(moments.uniform(0, 0.01))
            os.kill(child, signal.SIGKILL)
            assert os.WIFSIGNALED(os.waitpid(child, 0)[1])
            made += len(pipe.read())
        shown |= {Mention(0, 1 + run, f"GO:{number:07}") for number in range(made)}
        with Workspace(path, engine) as workspace:
            assert workspace.project.database.query("PRAGMA integrity_check") == [("ok",)]
            lost |= shown - {decision.mention for decision in workspace.project.decisions(1)}
    print(kills, len(shown), len(lost))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
