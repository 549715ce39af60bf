"""The cues in a claim's sentence, and in the wider circles around it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.files.tables import Array
from curator_app.proposals.evidence_codes.cues import FAMILY_CODES, find_cues
from curator_app.text.document import SECTION_KINDS, Document

Range = tuple[int, int]

_NEIGHBOURS = 3  # Sentences on each side.
_WIDER_WEIGHT = 0.25  # Scaling a feature down makes the regression trust it less.
_FIGURE = re.compile(r"\bFig(?:s|ures?)?\.?\s?(\d{1,3})")
_FIGURE_REACH = 400  # Characters after a sentence, within which the next citation of a figure is likely its own.
_FINDINGS = [SECTION_KINDS.index(SectionKind(kind)) for kind in ("abstract", "results", "legend", "other")]


@dataclass(frozen=True, slots=True)
class Claim:
    """That the text at ``ranges`` (at least one; the best first) shows this term for this gene."""

    gene: PaperGene
    term_id: str
    ranges: Sequence[Range]


class Contexts:
    def __init__(self, document: Document, paper: PaperGenes) -> None:
        self.document = document
        spans = sorted((*span, place) for place, gene in enumerate(paper.genes) for span in gene.spans)
        self._cues = cues = find_cues(document, np.array(spans, np.int64).reshape(-1, 3))
        self._listed = list(zip(cues.starts.tolist(), cues.ends.tolist(), cues.families.tolist(), strict=True))
        self._before = np.zeros((len(cues.starts) + 1, len(FAMILY_CODES)), np.float32)
        self._before[np.arange(len(cues.starts)) + 1, cues.families] = 1
        self._before = self._before.cumsum(axis=0)
        self._by_sentence = np.minimum(self._counts(document.sentence_starts, document.sentence_ends), 1)
        self._findings = np.isin(document.sentence_kinds, _FINDINGS)
        legends = {number[1]: each for each in document.article.figures if (number := re.search(r"(\d+)", each.label))}
        cited = [(at.start(), legends[at[1]]) for at in _FIGURE.finditer(document.text) if at[1] in legends]
        self._citations = np.array([(at, figure.start, figure.end) for at, figure in cited], np.int64).reshape(-1, 3)
        self._of_genes: dict[str, Array] = {}

    def features(self, claims: Sequence[Claim]) -> Array:
        """A row for each claim: the families in its quotes, near them, in their legend, and wherever its gene is."""
        owners, ranks = np.array([(at, rank) for at, c in enumerate(claims) for rank in range(len(c.ranges))]).T
        starts, ends = np.array([span for claim in claims for span in claim.ranges], np.int64).T
        quoted = np.zeros((len(claims), len(FAMILY_CODES)))
        np.add.at(quoted, owners, self._counts(starts, ends) / (1 + ranks[:, None]) ** 2)
        starts, ends = starts[ranks == 0], ends[ranks == 0]
        wider = (np.log1p(self._counts(*circle)) * _WIDER_WEIGHT for circle in self._circles(starts, ends))
        return np.hstack((np.sqrt(np.minimum(quoted, 4)), *wider, [self._of_gene(claim.gene) for claim in claims]))

    def cues(self, claims: Sequence[Claim], codes: Sequence[str]) -> list[str]:
        """The most telling wording for each code in its claim's quotes, or else in their legend or around them."""
        starts, ends = np.array([claim.ranges[0] for claim in claims], np.int64).T
        circles = np.array(self._circles(starts, ends)).transpose(2, 0, 1).tolist()
        return [self._cue([*c.ranges, *wider], code) for c, wider, code in zip(claims, circles, codes, strict=True)]

    def _cue(self, ranges: Sequence[Sequence[int]], code: str) -> str:
        for start, end in ranges:
            within = self._listed[bisect_left(self._listed, (start,)) : bisect_left(self._listed, (end,))]
            if fitting := [(family, first, last) for first, last, family in within if FAMILY_CODES[family] == code]:
                _, first, last = min(fitting)
                return " ".join(self.document.text[first:last].split())
        return ""

    def _circles(self, starts: Array, ends: Array) -> list[tuple[Array, Array]]:
        return [self._legends(starts, ends), self._surroundings(starts, ends)]

    def _counts(self, starts: Array, ends: Array) -> Array:
        counts: Array = self._before[self._cues.starts.searchsorted(ends)]
        return counts - self._before[self._cues.starts.searchsorted(starts)]

    def _surroundings(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        document = self.document
        first = document.sentence_starts.searchsorted(starts, "right") - 1 - _NEIGHBOURS
        last = document.sentence_ends.searchsorted(ends) + _NEIGHBOURS
        return document.sentence_starts.take(first, mode="clip"), document.sentence_ends.take(last, mode="clip")

    def _legends(self, starts: Array, ends: Array) -> tuple[Array, Array]:
        """The legend that each range is in or cites; an empty range if there is none."""
        legends = np.zeros((2, len(starts)), np.int64)
        if len(self._citations):
            at, first, last = self._citations.take(self._citations[:, 0].searchsorted(starts), axis=0, mode="clip").T
            legends = np.where((at >= starts) & (at < ends + _FIGURE_REACH), [first, last], 0)
        for figure in self.document.article.figures:
            legends[:, (starts >= figure.start) & (starts < figure.end)] = [[figure.start], [figure.end]]
        return legends[0], legends[1]

    def _of_gene(self, gene: PaperGene) -> Array:
        """How often each family is in the paper's findings about the gene."""
        if gene.key not in self._of_genes:
            named = np.zeros(len(self._findings), bool)
            named[self.document.sentence_starts.searchsorted([start for start, _ in gene.spans], "right") - 1] = True
            sentences = self._by_sentence[named & self._findings]
            self._of_genes[gene.key] = np.sqrt(sentences.sum(axis=0) / (len(sentences) + 1))
        return self._of_genes[gene.key]
