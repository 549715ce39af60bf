"""Ten times the articles, decisions and annotations, through a project. Each time is the API's, without starting."""

import time
from itertools import islice

from harness import at_most

import curator_app

_SMALL = {"articles": 10, "decisions": 2000, "annotations": 2000}
_GAF_LINE = (
    "UniProtKB\tP{0:05}\tG{0}\tlocated_in\tGO:0005634\tPMID:{1}\tIDA"
    "\t\tC\t\t\tprotein\ttaxon:9606\t20260115\tUniProt\t\t\n"
)


def measure(bench):
    paths = bench.sets["article"]
    found = curator_app.annotate(paths, threshold=0.02, jobs=1)
    rounds = [[_steps(bench, paths, found, times) for times in (1, 10)] for _ in range(2 * bench.repeats)]
    for step in rounds[0][0]:
        small, large = (min(one[side][step] for one in rounds) for side in (0, 1))
        noun, action = step
        yield at_most(f"{_SMALL[noun] * 10:,} {noun}: {action}", large, small, "a tenth", 12)


def _steps(bench, paths, found, times):
    folder, counts, seconds = bench.folder("project"), {noun: n * times for noun, n in _SMALL.items()}, {}
    project, decisions, gaf = folder / "p.gocur", folder / "decisions.tsv", folder / "lines.gaf"
    # Every tenth article has about a tenth of the text.
    paths = sorted(paths[: _SMALL["articles"] * 10], key=lambda path: path.stat().st_size)[5 // times :: 10 // times]
    labels = {path.stem for path in paths}
    rows = list(islice((row for row in found if row.article in labels), counts["decisions"]))
    assert len(rows) == counts["decisions"], "too few articles"
    verdicts = ((*row[:4], "accept" if row.confidence > 0.4 else "wrong-term") for row in rows)
    table = [("article", "start", "end", "go_id", "verdict"), *verdicts]
    decisions.write_text("".join("\t".join(map(str, cells)) + "\n" for cells in table))
    lines = (_GAF_LINE.format(number, number // 5 + 1) for number in range(counts["annotations"]))
    gaf.write_text("!gaf-version: 2.2\n" + "".join(lines))
    steps = {
        ("articles", "import"): lambda: curator_app.import_files(project, paths),
        ("decisions", "import"): lambda: curator_app.import_files(project, decisions),
        ("decisions", "learn, and annotate"): lambda: curator_app.annotate(bench.texts["abstract"], project=project),
        ("annotations", "import"): lambda: curator_app.import_files(project, gaf),
        ("annotations", "export as GAF"): lambda: curator_app.export(project),
        ("annotations", "validate"): lambda: curator_app.validate(gaf),
    }
    for step, call in steps.items():
        started = time.process_time()
        call()
        seconds[step] = time.process_time() - started
    return seconds
