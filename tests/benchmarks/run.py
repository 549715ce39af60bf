"""Time the commands, the API and the window beside OGER, and print Markdown tables. A missed target gives status 1.

    python tests/benchmarks/run.py ARTICLES OGER_PYTHON OGER_SCRIPT [--corpora FOLDER] [--obo FILE] [--only SUBJECT]...

docs/performance.md gives the method.
"""

import argparse
import os
import platform
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from harness import ONE_THREAD, Bench
from samples import JOBS, characters, typical, write_sets

from curator_app.files.folders import HOME_VARIABLE

# Those that load models into this process come last: a child's peak memory is never reported as less than its parent's.
SUBJECTS = ("throughput", "starting", "batches", "building", "scaling", "window")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("articles", type=Path, help="a folder of JATS files, 100 or more of them research articles")
    parser.add_argument("oger_python", help="the interpreter of an environment that has OGER")
    parser.add_argument("oger_script", help="run as SCRIPT CACHE_FOLDER TEXT_FILE..., it prints OGER's mentions")
    parser.add_argument("--corpora", type=Path, help="the folder that holds craft-1.0, to time training")
    parser.add_argument("--obo", type=Path, help="a release of GO, to time compiling and training")
    parser.add_argument("--only", action="append", choices=SUBJECTS, help="may be given again")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        bench = prepare(arguments, Path(scratch))
        sizes = (f"{len(paths):,} x {characters(paths) // len(paths):,}" for paths in bench.sets.values())
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}.")
        print(f"Texts x characters: {', '.join(sizes)}.")
        met = [report(subject, bench) for subject in SUBJECTS if subject in (arguments.only or SUBJECTS)]
    return 0 if all(met) else 1


def prepare(arguments, scratch):
    """Both programs get compiled bytecode and buffered output, as they have when installed, and a first run."""
    os.environ[HOME_VARIABLE] = str(scratch / "home")
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED", *ONE_THREAD)
    env = {name: value for name, value in os.environ.items() if name not in unset}
    env["PYTHONPYCACHEPREFIX"] = str(scratch / "bytecode")
    oger = (arguments.oger_python, arguments.oger_script, scratch / "oger")
    sets = write_sets(arguments.articles, scratch)
    texts = {size: typical(paths) for size, paths in sets.items()}
    folders = arguments.articles, arguments.corpora, arguments.obo
    bench = Bench(scratch, arguments.repeats, env, oger, *folders, sets, texts)
    for job in JOBS.values():
        bench.cost(job.command([texts["abstract"]]))
    bench.oger_start = bench.costs({"OGER": (*oger, texts["article"])}, 6, {})["OGER"].wall
    return bench


def report(subject, bench):
    print(f"\n### {subject.capitalize()}\n\n| Measure | GO Curator | Against | Ratio | Target |\n|---|---|---|---|---|")
    met = True
    for row in import_module(subject).measure(bench):
        missed = bool(row.target) and not row.met
        ratio = "" if row.ratio is None else f"{row.ratio:.2f}"
        cells = row.measure, row.ours, row.against, ratio, row.target + " (missed)" * missed
        print(f"| {' | '.join(cells)} |", flush=True)
        met &= not missed
    return met


if __name__ == "__main__":
    sys.exit(main())
