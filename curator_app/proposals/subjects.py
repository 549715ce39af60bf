"""Which of the genes that a paper names it gives evidence for."""

from collections.abc import Sequence

import numpy as np

from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.files.tables import Array
from curator_app.proposals.scorer import log
from curator_app.proposals.sentences import Sentences

LEADING_GENES = 10


def leading_genes(paper: PaperGenes) -> Sequence[PaperGene]:
    """The genes that get proposals when none is asked for."""
    return paper.genes[:LEADING_GENES]


def subject_features(
    sentences: Sentences, genes: Sequence[PaperGene], weights: Array, named: Array
) -> dict[str, Array]:
    """By gene. By gene and sentence, ``weights`` are the chance of evidence, and ``named`` marks its name."""
    traits, own = sentences.traits, weights * named
    evidence = log(own.sum(axis=1), 0.05)
    return {
        "prominence": np.array([gene.weight for gene in genes]),
        "known": np.array([gene.likeliest is not None for gene in genes]),
        "evidence": evidence,
        "evidence, to best": evidence - evidence.max(),
        "best sentence": log(own.max(axis=1), 0.01),
        "mean sentence": evidence - np.log1p(named.sum(axis=1)),
        "in title": named @ traits["title"] > 0,
        "in abstract": np.log1p(named @ traits["abstract"]),
        "in headings": np.log1p(named @ traits["heading"]),
        "with loss": np.log1p(named @ traits["loss in results"]),
    }
