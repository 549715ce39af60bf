"""Training NCGOCR and compiling a release of GO, each with nothing cached."""

import sys

from harness import COMMAND, ONE_THREAD, Row, at_most, duration

from curator_app.files.folders import HOME_VARIABLE

# The authors' program (ncgocr 1.0.2) on the same hardware. It is too slow and large to run each time.
_AUTHORS_SECONDS, _AUTHORS_MEGABYTES = 170, 3500
_MOST_MEGABYTES = 1500
_COMPILE = "import pathlib, sys, curator_app.ontology.releases as go; go.load_ontology(pathlib.Path(sys.argv[1]))"
_PRONTO = "import sys, pronto; pronto.Ontology(sys.argv[1], import_depth=0, threads=1)"


def measure(bench):
    if not bench.obo:
        return

    def afresh(*command):
        return bench.cost(command, ONE_THREAD | {HOME_VARIABLE: str(bench.folder("home"))})

    rounds = [[afresh(sys.executable, "-c", code, bench.obo).cpu for code in (_COMPILE, _PRONTO)] for _ in range(2)]
    yield at_most("Compiling a new GO", *map(min, zip(*rounds, strict=True)), "pronto's load", 2.5)
    if bench.corpora:
        model = bench.folder("model") / "model.npz"
        cost = afresh(*COMMAND, "train", bench.corpora / "craft-1.0", "--ontology", bench.obo, "-o", model)
        yield Row(
            "Training on CRAFT 1.0, with compiling GO and building the index",
            f"{duration(cost.cpu)}, {cost.megabytes:,.0f} MB",
            f"the authors' program: {_AUTHORS_SECONDS} s, {_AUTHORS_MEGABYTES:,} MB",
            cost.cpu / _AUTHORS_SECONDS,
            f"≤ 0.33, {_MOST_MEGABYTES:,} MB",
            cost.cpu <= _AUTHORS_SECONDS / 3 and cost.megabytes <= _MOST_MEGABYTES,
        )
