"""Long runs: their memory, and what every core gains over one."""

import os
import random
import string
from itertools import cycle, islice

from harness import COMMAND, Row, duration
from samples import JOBS, write_texts

_MANY, _FEWER = 5000, 1000
_NEW_WORDS = 300  # For each copy of an article: about as many as a real one brings after a hundred others.
_RECORDS = (15_000, 60_000)  # Half of one of PubMed's baseline files, and two.
_FOR_PROPOSE = 400
_MOST_MEGABYTES, _MOST_GROWTH, _LEAST_GAIN = 400, 1.1, 1.7


def measure(bench):
    paths = write_texts(bench.folder("many"), _copies(bench.sets["article"], _MANY))
    fewer, for_propose = (_linked(bench, paths[:count]) for count in (_FEWER, _FOR_PROPOSE))
    annotate = JOBS["NCGOCR"].command
    few, many = (bench.cost(annotate([folder])) for folder in (fewer, paths[0].parent))
    growth = many.megabytes / few.megabytes
    yield Row(
        f"Peak memory, annotating {_MANY:,} articles",
        f"{many.megabytes:.0f} MB",
        f"{_FEWER:,} articles: {few.megabytes:.0f} MB",
        growth,
        f"≤ {_MOST_MEGABYTES} MB, flat",
        many.megabytes <= _MOST_MEGABYTES and growth <= _MOST_GROWTH,
    )
    ratio = many.cpu / _MANY / (few.cpu / _FEWER)
    each = [f"{duration(cost.cpu / count)} each" for cost, count in ((many, _MANY), (few, _FEWER))]
    yield Row(f"Time for {_MANY:,} articles", each[0], f"{_FEWER:,} articles: {each[1]}", ratio, "≤ 1.2", ratio <= 1.2)

    jobs = {
        f"`annotate`, {_MANY:,} files": (("annotate", paths[0].parent), many),
        **{f"`annotate`, one file of {n:,} abstracts": (("annotate", _records(bench, n)), None) for n in _RECORDS},
        f"`propose`, {_FOR_PROPOSE} files": (("propose", for_propose), None),
    }
    for name, (words, known) in jobs.items():
        alone, shared = known or bench.cost((*COMMAND, *words, "--jobs", 1)), bench.cost((*COMMAND, *words), {})
        gain = alone.wall / shared.wall
        times = duration(shared.wall), f"one core: {duration(alone.wall)}"
        yield Row(f"On {os.cpu_count()} cores: {name}", *times, gain, f"≥ {_LEAST_GAIN}", gain >= _LEAST_GAIN)
    yield Row(f"Peak memory, `propose` on {_FOR_PROPOSE} articles", f"{alone.megabytes:.0f} MB")


def _copies(paths, count):
    """Each has words of its own, so that caches of words fill as they would over real articles."""
    chance = random.Random(0)
    for path in islice(cycle(paths), count):
        words = ("".join(chance.choices(string.ascii_lowercase, k=8)) for _ in range(_NEW_WORDS))
        yield f"{path.read_text('utf-8')}\n\n{' '.join(words)}."


def _linked(bench, paths):
    folder = bench.folder("some")
    for path in paths:
        (folder / path.name).hardlink_to(path)
    return folder


def _records(bench, count):
    """In PubTator's format."""
    texts = [" ".join(path.read_text("utf-8").split()) for path in bench.sets["abstract"]]
    path = bench.folder("records") / "records.txt"
    with path.open("w", encoding="utf-8") as stream:
        for pmid, text in enumerate(islice(cycle(texts), count), 1):
            stream.write(f"{pmid}|t|Paper {pmid}\n{pmid}|a|{text}\n\n")
    return path
