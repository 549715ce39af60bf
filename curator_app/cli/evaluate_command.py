"""Score a method on a corpus. Whatever learns is cross-validated by article, unless --model gives a trained model."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from curator_app.cli.corpora import add_corpus, chosen_setting, corpus_folder, refuse
from curator_app.cli.options import add_output, output, print_row, progress_bar
from curator_app.domain.progress import Progress
from curator_app.evaluation.alpha import score_alphas
from curator_app.evaluation.bc4go import is_bc4go
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.mentions import ABLATIONS, THRESHOLDS, TUNING_FOLDS, Outcome, cross_validate, score_model
from curator_app.evaluation.ncgocr_models import examples_of, train_ncgocr
from curator_app.evaluation.scores import Counts, calibration_error
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import load_ontology
from curator_app.recognition.figo.recogniser import Figo
from curator_app.recognition.ncgocr.published.pipeline import train_published
from curator_app.recognition.ncgocr.recogniser import load_ncgocr

Row = Sequence[str | float | None]

_SCORES = ("precision", "recall", "F")
_MENTION_FOLDS = 10  # As in the NCGOCR paper.
_OTHER_FOLDS = 5


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    parser.add_argument(
        "--method",
        choices=("ncgocr", "figo", "genes", "proposals"),
        help="what to score (default: ncgocr on CRAFT, proposals on BC4GO)",
    )
    parser.add_argument(
        "--folds", type=int, metavar="N", help=f"default: {_MENTION_FOLDS} for NCGOCR, otherwise {_OTHER_FOLDS}"
    )
    parser.add_argument("--ablate", action="store_true", help="NCGOCR as published, with each part removed in turn")
    parser.add_argument("--curve", action="store_true", help="also score NCGOCR at each threshold")
    parser.add_argument("--model", type=Path, help="score this model on the whole corpus, with no training")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.folds is not None and arguments.folds < 2:
        raise argparse.ArgumentError(None, f"--folds must be at least 2, not {arguments.folds}")
    table: Callable[[argparse.Namespace, Ontology, Progress], Iterator[Row]]
    if is_bc4go(corpus_folder(arguments)):
        table = _bc4go
    else:
        tables = {"figo": _figo, "genes": _genes, "proposals": _goa_pairs}
        table = tables.get(arguments.method, _ablations if arguments.ablate else _ncgocr)
    if table is not _ncgocr:
        refuse(arguments, "to anything but NCGOCR's scores", "--curve")
    ontology = load_ontology(arguments.ontology)
    with progress_bar() as progress:
        rows = list(table(arguments, ontology, progress))
    with output(arguments.output) as stream:
        for row in rows:
            cells = [f"{cell:.3f}" if isinstance(cell, float) else "" if cell is None else cell for cell in row]
            print_row(stream, cells + [""] * (len(rows[0]) - len(row)))
    return 0


def _scores(counts: Counts) -> Row:
    return counts.precision, counts.recall, counts.f


def _ncgocr(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    corpus = read_craft(arguments.corpus, ontology)
    examples = examples_of(corpus, ontology, arguments.functions_from)
    folds = arguments.folds or _MENTION_FOLDS
    if arguments.model:
        refuse(arguments, "with --model", "--folds")
        ncgocr = load_ncgocr(ontology, arguments.model, as_published=arguments.as_published)
        outcome = score_model(ncgocr, examples, progress)
    else:
        train = partial(train_ncgocr, ontology=ontology, setting=chosen_setting(arguments))
        outcome = cross_validate(examples, ontology, train, folds, progress)
    retired = Counts(missed=sum(len(gold.retired) for gold in corpus.articles))
    subsets = [("overall", outcome.counts() + retired)]
    if retired.missed:
        subsets.append(("terms that are live in this GO", outcome.counts()))
    subsets += [*outcome.by_aspect(), outcome.without_commonest()]
    if not arguments.model:
        subsets.append(("terms absent from the training folds", outcome.counts(lambda records: records["unseen"])))
        if folds == _MENTION_FOLDS:
            untuned = outcome.counts(lambda records: records["fold"] >= TUNING_FOLDS)
            subsets.append((f"folds {TUNING_FOLDS + 1} to {folds}, not used for tuning", untuned))
    if arguments.curve:
        subsets += [(f"at {threshold:.2f}", outcome.counts(threshold=threshold) + retired) for threshold in THRESHOLDS]
    yield "measure", *_SCORES, "mentions", "value"
    for name, counts in subsets:
        yield name, *_scores(counts), str(counts.right + counts.missed)
    yield "candidates", None, (outcome.counts(threshold=0) + retired).recall
    for name, value in _values(outcome).items():
        yield name, None, None, None, None, value


def _values(outcome: Outcome) -> dict[str, float | None]:
    return {
        "calibration error": calibration_error(outcome.candidates["confidence"], outcome.candidates["right"]),
        "threshold": outcome.threshold,
        "threshold of the best F": outcome.best_threshold(),
    }


def _ablations(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    refuse(arguments, "with --ablate", "--model")
    corpus = read_craft(arguments.corpus, ontology)
    examples = examples_of(corpus, ontology, arguments.functions_from)
    retired = Counts(missed=sum(len(gold.retired) for gold in corpus.articles))
    yield "removed", *_SCORES, "change"
    whole = None
    for name, removed in ABLATIONS.items():
        train = partial(train_published, ontology=ontology, removed=removed)
        counts = (
            cross_validate(examples, ontology, train, arguments.folds or _MENTION_FOLDS, progress).counts() + retired
        )
        whole = whole or counts
        yield name, *_scores(counts), (counts.f or 0.0) - (whole.f or 0.0)


def _figo(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    refuse(arguments, "to FiGO", "--ablate", "--model", "--functions-from")
    corpus = read_craft(arguments.corpus, ontology)
    table = score_alphas(Figo(ontology, as_published=arguments.as_published), corpus, progress=progress)
    yield "alpha", "measure", *_SCORES
    for alpha, row in table.items():
        for aspect, counts in row.items():
            yield str(alpha), aspect.name.lower() if aspect else "overall", *_scores(counts)


def _genes(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    from curator_app.evaluation.genes import evaluate_genes

    refuse(arguments, "to genes", "--ablate", "--model", "--functions-from", "--as-published")
    yield "measure", *_SCORES
    for name, counts in evaluate_genes(arguments.corpus, arguments.folds or _OTHER_FOLDS, progress):
        yield name, *_scores(counts)


def _goa_pairs(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    from curator_app.evaluation.goa_pairs import evaluate_goa_pairs

    refuse(arguments, "to proposals on CRAFT", "--ablate", "--folds", "--functions-from", "--as-published")
    counts = evaluate_goa_pairs(arguments.corpus, ontology, arguments.model, progress)
    yield "measure", "value"
    yield "GOA's pairs among the first proposals", counts.recall


def _bc4go(arguments: argparse.Namespace, ontology: Ontology, progress: Progress) -> Iterator[Row]:
    from curator_app.evaluation.bc4go_scores import evaluate_bc4go

    refuse(arguments, "to BC4GO", "--ablate", "--model", "--functions-from")
    if arguments.method in ("ncgocr", "genes"):
        raise argparse.ArgumentError(None, f"--method {arguments.method} needs a CRAFT corpus: BC4GO marks no mentions")
    as_published = arguments.as_published or arguments.method == "figo"
    yield "measure", "value"
    yield from evaluate_bc4go(
        arguments.corpus, ontology, arguments.folds or _OTHER_FOLDS, as_published=as_published, progress=progress
    )
