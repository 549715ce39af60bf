"""Scoring FiGO across alpha. It learns nothing, so every article is scored and there are no folds."""

from collections.abc import Sequence

import numpy as np

from curator_app.domain.progress import Progress, no_progress
from curator_app.domain.term import Aspect
from curator_app.evaluation.craft import Corpus
from curator_app.evaluation.scores import Counts, counts_at
from curator_app.ontology.ontology import ASPECTS
from curator_app.recognition.figo.recogniser import Figo
from curator_app.text.document import Document

ALPHAS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 1.0)


def score_alphas(
    figo: Figo, corpus: Corpus, alphas: Sequence[float] = ALPHAS, progress: Progress = no_progress
) -> dict[float, dict[Aspect | None, Counts]]:
    """Exact counts at each alpha, for each aspect that the corpus marks and, under None, for them all.

    Gold mentions of retired terms count as missed, in the total alone.
    """
    ontology = figo.ontology
    aspects = [aspect for aspect in ASPECTS if aspect in corpus.aspects]
    table: dict[float, dict[Aspect | None, Counts]] = {
        alpha: dict.fromkeys([None, *aspects], Counts()) for alpha in alphas
    }
    for done, gold in enumerate(corpus.articles):
        progress("Scoring FiGO", done, len(corpus.articles))
        found = figo.suggest(Document(gold.article), min(alphas))
        right = np.array([suggestion.mention in gold.mentions for suggestion in found], bool)
        for aspect in aspects:
            kept = ontology.aspects[found.terms] == ASPECTS.index(aspect)
            wanted = sum(ontology.aspect(mention.term_id) is aspect for mention in gold.mentions)
            for alpha, row in table.items():
                counts = counts_at(found.confidences[kept], right[kept], wanted, alpha)
                row[aspect] += counts
                row[None] += counts
        for row in table.values():
            row[None] += Counts(missed=len(gold.retired))
    progress("Scoring FiGO", len(corpus.articles), len(corpus.articles))
    return table
