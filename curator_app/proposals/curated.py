"""The papers that the ranker learns from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.files.tables import Array
from curator_app.proposals.sentences import Sentences
from curator_app.recognition.suggestions import Suggestions

_EXCERPT_LENGTHS = (1, 4, 16)  # Sentences.


@dataclass(frozen=True, slots=True)
class CuratedGene:
    """``evidence`` gives the ranges that support each of its terms, by their live ids."""

    gene: PaperGene
    evidence: Mapping[str, Sequence[tuple[int, int]]]

    def quoted(self, sentences: Sentences) -> Array:
        return sentences.overlapping([span for ranges in self.evidence.values() for span in ranges])

    def within(self, sentences: Sentences) -> "CuratedGene":
        kept = {term_id: ranges for term_id, ranges in self.evidence.items() if sentences.overlapping(ranges).any()}
        return CuratedGene(self.gene, kept)


@dataclass(frozen=True, slots=True)
class CuratedPaper:
    """``mentions`` are NCGOCR's, and ``found`` is what the gene finder makes of the paper unaided."""

    sentences: Sentences
    mentions: Suggestions
    found: PaperGenes
    genes: Sequence[CuratedGene]

    @property
    def quoted(self) -> Array:
        """By gene and sentence, a mask of the evidence."""
        return np.array([curated.quoted(self.sentences) for curated in self.genes])

    def excerpts(self, random: np.random.Generator) -> Iterator["CuratedPaper"]:
        """The abstract, and runs of sentences around some evidence, each with the annotations that it supports.

        Whole papers alone would teach nothing about an abstract or a pasted paragraph.
        """
        sentences = self.sentences
        parts = [sentences.numbers[sentences.traits["title"] | sentences.traits["abstract"]]]
        centres = random.permutation(np.flatnonzero(self.quoted.any(axis=0)))
        for length, centre in zip(_EXCERPT_LENGTHS, centres, strict=False):
            parts.append(sentences.numbers[max(centre - random.integers(length), 0) :][:length])
        for numbers in filter(len, parts):
            part = Sentences(sentences.document, numbers)
            genes = [curated.within(part) for curated in self.genes]
            if genes := [curated for curated in genes if curated.evidence]:
                yield replace(self, sentences=part, genes=genes)
