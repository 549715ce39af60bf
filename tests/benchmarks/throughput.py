"""Characters a second, from text files to written rows. The cost of starting is measured apart, and taken off."""

from harness import Row, at_most, duration
from samples import JOBS, article_paths, characters, write_texts

import curator_app

_LEAST = {"NCGOCR": 1, "FiGO": 2}  # Times OGER's speed.
_SIZES = {"abstract": "abstracts", "article": "articles", "tenfold": "ten-fold texts"}


def measure(bench):
    [sentence] = write_texts(bench.folder("sentence"), ["TP53 is needed for apoptosis and DNA repair in the nucleus."])
    runners = {("OGER", ""): lambda files: (*bench.oger, *files)}
    for name, job in JOBS.items():
        runners |= {(name, "command"): job.command, (name, "API"): job.script}
    sets = {"start": [sentence], **bench.sets}
    jats = article_paths(bench.articles)
    commands = {(*runner, size): make(files) for size, files in sets.items() for runner, make in runners.items()}
    commands |= {(name, "command", "JATS"): JOBS[name].command(jats) for name in ("NCGOCR", "FiGO", "propose")}
    costs = bench.costs(commands)
    seconds = {key: cost.cpu - costs[*key[:2], "start"].cpu for key, cost in costs.items()}

    for name, least in _LEAST.items():
        for size, label in _SIZES.items():
            length, theirs = characters(sets[size]) / 1e6, seconds["OGER", "", size]
            for route in ("command", "API"):
                ours = seconds[name, route, size]
                speeds = f"{length / ours:.2f} M/s", f"OGER: {length / theirs:.2f} M/s"
                yield Row(f"{name} on {label}, {route}", *speeds, theirs / ours, f"≥ {least}", theirs >= least * ours)
    for name in ("propose", "evidence"):
        for size, label in _SIZES.items():
            keys = ((name, "command"), (name, "API"), ("NCGOCR", "command"))
            ours, api, theirs = (seconds[*key, size] / len(sets[size]) for key in keys)
            row = at_most(f"`{name}` on {label}, each", ours, theirs, "`annotate`", 5)
            yield row._replace(ours=f"{row.ours} (API {duration(api)})", target=row.target * (name == "propose"))
    for name in JOBS:
        long, usual = (seconds[name, "command", size] / len(sets[size]) for size in ("tenfold", "article"))
        yield at_most(f"Ten times the text: {name}", long, usual, "one article", 12)
    length = sum(len(article.text) for article in curator_app.read(jats))
    for name in ("NCGOCR", "FiGO", "propose"):
        # Short editorials are among the files, so the time is scaled to an article of the usual length.
        each = seconds[name, "command", "JATS"] / length * characters(sets["article"]) / len(sets["article"])
        yield Row(f"{name} from JATS: an article; six million", f"{duration(each)}; {each * 6e6 / 3600:.0f} core-hours")
