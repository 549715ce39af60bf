"""Scoring NCGOCR's mentions against a corpus's: right means the same start, end and term."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.domain.progress import Progress
from curator_app.evaluation.folds import splits
from curator_app.evaluation.scores import Counts, counts_at
from curator_app.files.tables import Array, Tables
from curator_app.ontology.ontology import ASPECTS, Ontology
from curator_app.recognition.ncgocr.boosting import Example
from curator_app.recognition.ncgocr.candidates import mention_hashes
from curator_app.recognition.ncgocr.published.pipeline import Part
from curator_app.recognition.ncgocr.recogniser import Ncgocr, ncgocr_of
from curator_app.text.document import Document

ABLATIONS = {
    "nothing": Part.NOTHING,
    "boosting": Part.BOOSTING,
    "concept features": Part.STATEMENT_ID | Part.NAMESPACE,
    "statement id": Part.STATEMENT_ID,
    "namespace": Part.NAMESPACE,
    "evidence features": Part.LENGTH | Part.TEXT | Part.AFFIXES,
    "length": Part.LENGTH,
    "text": Part.TEXT,
    "prefix and suffix": Part.AFFIXES,
    "saturation": Part.SATURATION,
}
"""The rows of the paper's Table 4."""

TUNING_FOLDS = 5
"""Of ten folds, the first so many were used to choose NCGOCR's rules, features and settings."""

THRESHOLDS = tuple(step / 20 for step in range(1, 20))
_COMMONEST = 20

_MENTION = np.dtype([("term", np.int32), ("fold", np.int16), ("unseen", bool), ("right", bool), ("confidence", "f4")])


@dataclass(frozen=True, slots=True)
class Outcome:
    """Every candidate and every gold mention of the scored articles, as records.

    A term is ``unseen`` if no training article mentions it.
    """

    ontology: Ontology
    threshold: float
    candidates: Array
    gold: Array

    def counts(self, among: Callable[[Array], Array] | None = None, threshold: float | None = None) -> Counts:
        candidates, gold = (records[among(records)] if among else records for records in (self.candidates, self.gold))
        least = self.threshold if threshold is None else threshold
        return counts_at(candidates["confidence"], candidates["right"], len(gold), least)

    def by_aspect(self) -> Iterator[tuple[str, Counts]]:
        def of_aspect(aspect: int) -> Counts:
            return self.counts(lambda records: self.ontology.aspects[records["term"]] == aspect)

        for aspect in np.unique(self.ontology.aspects[self.gold["term"]]).tolist():
            yield ASPECTS[aspect].name.lower(), of_aspect(aspect)

    def without_commonest(self) -> tuple[str, Counts]:
        commonest = [term for term, _ in Counter(self.gold["term"].tolist()).most_common(_COMMONEST)]
        counts = self.counts(lambda records: ~np.isin(records["term"], commonest))
        return f"without the {_COMMONEST} commonest terms", counts

    def best_threshold(self) -> float:
        return max(THRESHOLDS, key=lambda threshold: self.counts(threshold=threshold).f or 0)


def score_model(ncgocr: Ncgocr, examples: Sequence[Example], progress: Progress) -> Outcome:
    return _outcome(ncgocr, list(_records(ncgocr, examples, 0, [], progress)))


def cross_validate(
    examples: Sequence[Example],
    ontology: Ontology,
    train: Callable[..., Tables],
    folds: int,
    progress: Progress,
) -> Outcome:
    """Score each fold with a model that was trained on the others alone, by ``train(examples, progress=...)``."""

    def in_fold(stage: str, done: int, total: int) -> None:
        progress(f"Fold {fold + 1}: {stage}", fold, folds)

    records: list[tuple[Array, Array]] = []
    for fold, (taught, scored) in enumerate(splits(examples, folds)):
        ncgocr = ncgocr_of(ontology, train(taught, progress=in_fold))
        records += _records(ncgocr, scored, fold, taught, in_fold)
    return _outcome(ncgocr, records)


def _outcome(ncgocr: Ncgocr, records: list[tuple[Array, Array]]) -> Outcome:
    candidates, gold = map(np.concatenate, zip(*records, strict=True))
    return Outcome(ncgocr.ontology, ncgocr.threshold, candidates, gold)


def _records(
    ncgocr: Ncgocr, scored: Sequence[Example], fold: int, taught: Sequence[Example], progress: Progress
) -> Iterator[tuple[Array, Array]]:
    ontology = ncgocr.ontology
    unseen = np.ones(len(ontology), bool)
    unseen[[ontology.rows[mention.term_id] for example in taught for mention in example.mentions]] = False

    def of_terms(terms: Array) -> Array:
        records = np.zeros(len(terms), _MENTION)
        records["term"], records["fold"], records["unseen"] = terms, fold, unseen[terms]
        return records

    for place, example in enumerate(scored):
        progress("Scoring", place, len(scored))
        found, gold = ncgocr.suggest(Document(example.article), 0), example.gold(ontology)
        candidates = of_terms(found.terms)
        candidates["confidence"] = found.confidences
        candidates["right"] = np.isin(mention_hashes(found.starts, found.ends, found.terms), mention_hashes(*gold))
        yield candidates[example.marked(ontology)[found.terms]], of_terms(gold[2])
