"""What learning from a simulated curator gains, beside retraining. Prints a table and draws the curve.

Usage: python tests/benchmarks/learning_curve.py CRAFT_1 CRAFT_5 OBO [--plot docs/images/learning.png]

NCGOCR is trained on one half of the articles by CRAFT 1.0. Ten of the other half are reviewed one by one, and the rest
of that half are scored. Counts are summed over three runs, each of which reviews another ten.
"""

import argparse
from pathlib import Path

from curator_app.domain.progress import no_progress
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.folds import folds
from curator_app.evaluation.scores import Counts
from curator_app.evaluation.simulated_curator import SimulatedCurator
from curator_app.ontology.releases import load_ontology
from curator_app.recognition.learning.learner import Learner
from curator_app.recognition.ncgocr.boosting import Example
from curator_app.recognition.ncgocr.default import DefaultNcgocr
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.training import train_default

REVIEWED = 10
MISTAKES = 0.1


def corpus_arguments(description):
    parser = argparse.ArgumentParser(description=description)
    for name in ("craft_1", "craft_5", "obo"):
        parser.add_argument(name, type=Path)
    return parser


def load(arguments):
    ontology = load_ontology(arguments.obo)
    return Statements(ontology), read_craft(arguments.craft_1, ontology), read_craft(arguments.craft_5, ontology)


def train(statements, *parts):
    """On (corpus, some of its articles) pairs."""
    examples = [
        Example(one.article, one.mentions, one.pieces, corpus.aspects) for corpus, some in parts for one in some
    ]
    return DefaultNcgocr(statements, train_default(examples, statements, no_progress))


def runs(corpus):
    """The articles to review, and the rest."""
    half = folds(corpus.articles, 2)[1]
    for first in range(0, len(half) - REVIEWED + 1, REVIEWED):
        yield half[first : first + REVIEWED], half[:first] + half[first + REVIEWED :]


def summed_curve(base, corpus, mistakes):
    curves = [
        SimulatedCurator(corpus.aspects, mistakes, seed).curve(Learner(base), reviewed, rest)
        for seed, (reviewed, rest) in enumerate(runs(corpus))
    ]
    return [sum(step, Counts()) for step in zip(*curves, strict=True)]


def retrained(statements, corpus, *earlier):
    curator = SimulatedCurator(corpus.aspects)
    scores = (curator.score(train(statements, *earlier, (corpus, reviewed)), rest) for reviewed, rest in runs(corpus))
    return sum(scores, Counts())


def second_halves(base, corpus):
    """The counts on the second half of each article: before, and after reviewing its first half and nothing else."""
    curator, before, after = SimulatedCurator(corpus.aspects), Counts(), Counts()
    for gold in folds(corpus.articles, 2)[1]:
        middle, learner = len(gold.article.text) // 2, Learner(base)
        learner.add(curator.review(learner, gold, middle))
        wanted, frozen, learned = (
            {mention for mention in mentions if mention.start >= middle}
            for mentions in (gold.mentions, curator.shown(base, gold), curator.shown(learner, gold))
        )
        before, after = before + Counts.of(frozen, wanted), after + Counts.of(learned, wanted)
    return before, after


def print_row(label, counts, before):
    falls = f"{1 - counts.errors / before.errors:.1%}", f"{1 - counts.missed / before.missed:.1%}"
    print(label, counts.false, counts.missed, *falls, f"{counts.f:.3f}", sep="\t", flush=True)


def plot(right, careless, retraining, path):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for curve, label, colour in ((right, "right decisions", "#0072b2"), (careless, f"{MISTAKES:.0%} wrong", "#d55e00")):
        axes.plot([100 * step.errors / curve[0].errors for step in curve], "o-", color=colour, label=f"Errors, {label}")
        axes.plot([100 * step.missed / curve[0].missed for step in curve], ":", color=colour, label=f"Missed, {label}")
    axes.plot(REVIEWED, 100 * retraining.errors / right[0].errors, "kx", markersize=10, label="Errors, retrained")
    axes.set(xlabel="Articles reviewed", ylabel="Left on the other articles (%)", ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower left", ncols=2)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=120)


def main():
    parser = corpus_arguments(__doc__)
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    statements, old, new = load(arguments)
    training = old, folds(old.articles, 2)[0]
    base = train(statements, training)

    print("", "false", "missed", "fall in errors", "fall in missed", "F", sep="\t")
    right, careless = (summed_curve(base, new, mistakes) for mistakes in (0, MISTAKES))
    added, alone = retrained(statements, new, training), retrained(statements, new)
    print_row("By CRAFT 5: before", right[0], right[0])
    print_row("learning", right[-1], right[0])
    print_row(f"learning, {MISTAKES:.0%} wrong", careless[-1], right[0])
    print_row("retrained with the ten added", added, right[0])
    print_row("retrained on the ten alone", alone, right[0])
    agreeing = summed_curve(base, old, 0)
    print_row("By CRAFT 1.0: before", agreeing[0], agreeing[0])
    print_row("learning", agreeing[-1], agreeing[0])
    print_row("retrained with the ten added", retrained(statements, old, training), agreeing[0])
    before, after = second_halves(base, old)
    print_row("Second halves by CRAFT 1.0: before", before, before)
    print_row("learning from the first half", after, before)
    if arguments.plot:
        plot(right, careless, min(added, alone, key=lambda counts: counts.errors), arguments.plot)


if __name__ == "__main__":
    main()
