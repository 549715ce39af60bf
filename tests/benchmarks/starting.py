"""From a new process to its last row, in wall time. Each run has empty user folders, as after installing."""

from harness import at_most
from samples import JOBS

from curator_app.files.folders import HOME_VARIABLE

_ROUNDS_PER_REPEAT = 3  # These runs are short, and so the noisiest.


def measure(bench):
    abstract, article = ([bench.texts[size]] for size in ("abstract", "article"))
    commands = {
        "OGER": (*bench.oger, *article),
        "NCGOCR, an article": JOBS["NCGOCR"].command(article),
        "NCGOCR, an article, API": JOBS["NCGOCR"].script(article),
        "FiGO, an article": JOBS["FiGO"].command(article),
        "`propose`, an article": JOBS["propose"].command(article),
        "OGER, short": (*bench.oger, *abstract),
        "NCGOCR, an abstract": JOBS["NCGOCR"].command(abstract),
    }
    rounds = [
        {name: bench.cost(one, {HOME_VARIABLE: str(bench.folder("home"))}).wall for name, one in commands.items()}
        for _ in range(bench.repeats * _ROUNDS_PER_REPEAT)
    ]
    best = {name: min(one[name] for one in rounds) for name in commands}
    for name in (name for name in commands if not name.startswith("OGER")):
        theirs = best["OGER, short" if "abstract" in name else "OGER"]
        yield at_most(f"First run after installing: {name}", best[name], theirs, "OGER", 3)
