"""From an article and its genes to ranked annotations, and from an annotation to its evidence."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from curator_app.annotations.relations import default_relation
from curator_app.domain.annotation import Quote
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.domain.proposal import Proposal
from curator_app.files.tables import Array
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.details import figure_of, partner_of
from curator_app.proposals.evidence_codes.chooser import Claim, EvidenceCodes
from curator_app.proposals.feedback import Feedback
from curator_app.proposals.folding import fold_relatives
from curator_app.proposals.goa import load_goa
from curator_app.proposals.matching import Text
from curator_app.proposals.model import SHIPPED_MODEL, RankerModel, read_ranker
from curator_app.proposals.quote_features import SENTENCES_PER_PAIR, quote_features
from curator_app.proposals.scorer import Features
from curator_app.proposals.sentence_model import gene_features
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.term_features import Shortlist
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.ncgocr.trees import probability
from curator_app.text.document import Document

LEADING_GENES = 6
QUOTES = 3
_LEAST_WEIGHT = 0.25
_FLOOR = 0.03
_FOREIGN_ODDS = 0.05
_CONSIDERED = 40  # Terms of a gene beyond those asked for, some of which are folded away.
_WEAK_QUOTE = 0.2  # A further quote is given if it is at least this likely, beside the first.
_NO_FEEDBACK = Feedback()


@dataclass(frozen=True, slots=True)
class _Genes:
    """An article read for some genes. ``shifts`` and ``weights`` (the chance of evidence) are by gene and sentence."""

    text: Text
    features: Features
    shifts: Array
    weights: Array


@dataclass(frozen=True, slots=True)
class _Row:
    gene: int
    term_id: str
    confidence: float
    relatives: tuple[str, ...]


class Proposer:
    """A confidence is the chance that a curator would choose that very term for the gene, or quote that sentence."""

    floor = _FLOOR
    """The lowest confidence worth offering."""

    def __init__(self, ontology: Ontology, model: Path | RankerModel | None = None) -> None:
        self.ontology = ontology
        self._model = model if isinstance(model, RankerModel) else read_ranker(model or SHIPPED_MODEL)
        self._index = TermIndex(ontology, load_goa())
        self._codes = EvidenceCodes(ontology)
        self.threshold = self._model.threshold

    def propose(
        self,
        document: Document,
        paper: PaperGenes,
        genes: Sequence[PaperGene] | None = None,
        *,
        impossible: Array | None = None,
        feedback: Feedback = _NO_FEEDBACK,
        top: int | None = None,
        floor: float | None = None,
    ) -> list[Proposal]:
        """Proposals for these genes, or else for the paper's leading ones, best first across genes.

        Each gene gets its ``top`` best; else those from ``floor`` up; else those from the threshold up, and a gene that
        was asked for gets its best in any case. ``impossible`` masks the rows that GO rules out for the organism.
        """
        asked = genes is not None
        genes = leading_genes(paper) if genes is None else genes
        read = self._read(document, genes, feedback)
        if read is None:
            return []
        taxon = next(iter(paper.taxa), 0)
        shortlist = Shortlist(read.text, taxon, self._index.offered & (True if impossible is None else ~impossible))
        if not len(shortlist.rows):
            return []
        features = shortlist.features(read.weights, read.features["named"], self._model.term_papers)
        log_odds = self._model.terms.log_odds(features) + feedback.term_shifts(self._index, shortlist.rows, genes)
        if impossible is None:
            log_odds += self._index.foreign(taxon)[shortlist.rows] * np.log(_FOREIGN_ODDS)
        confidences = probability(log_odds)
        if not asked:
            confidences *= np.array([_chance_of_annotation(gene) for gene in genes])[:, None]

        least = (self.threshold if floor is None else floor) if top is None else np.inf
        count = int(asked and floor is None) if top is None else top
        rows = [row for gene, own in enumerate(confidences) for row in _rows(shortlist, gene, own, least, count)]
        rows.sort(key=lambda row: -row.confidence)
        return self._proposals(read, paper, genes, rows) if rows else []

    def evidence(
        self, document: Document, gene: PaperGene, term_id: str, top: int = QUOTES
    ) -> list[tuple[Quote, float]]:
        """The sentences that best support annotating the gene with the term, each with its confidence."""
        row = live_row(self.ontology, term_id)
        read = self._read(document, [gene], _NO_FEEDBACK)
        return self._quotes(read, np.array([0]), np.array([row]), top)[0] if read else []

    def _read(self, document: Document, genes: Sequence[PaperGene], feedback: Feedback) -> _Genes | None:
        """None if there is no gene or no sentence."""
        if not genes or not len(document) or not len(sentences := Sentences(document)):
            return None
        judged = self._model.sentences.judge(sentences)
        features, shifts = gene_features(judged, genes), feedback.sentence_shifts(sentences, genes)
        weights = probability(self._model.genes.log_odds(features) + shifts)
        return _Genes(Text(judged, self._index), features, shifts, weights)

    def _quotes(self, read: _Genes, genes: Array, rows: Array, top: int) -> list[list[tuple[Quote, float]]]:
        count = max(top, SENTENCES_PER_PAIR)
        chosen, features = quote_features(read.text, genes, rows, read.weights, read.features, count)
        confidences = probability(self._model.quotes.log_odds(features) + read.shifts[genes[:, None], chosen])
        best = np.argsort(-confidences, axis=1, kind="stable")[:, :top]
        found = (np.take_along_axis(column, best, axis=1).tolist() for column in (chosen, confidences))
        return [
            list(zip(map(read.text.sentences.quote, at), odds, strict=True)) for at, odds in zip(*found, strict=True)
        ]

    def _proposals(
        self, read: _Genes, paper: PaperGenes, genes: Sequence[PaperGene], rows: Sequence[_Row]
    ) -> list[Proposal]:
        document = read.text.sentences.document
        pairs = np.array([(row.gene, self.ontology.rows[row.term_id]) for row in rows])
        quoted = [
            tuple(quote for quote, confidence in ranked if confidence >= _WEAK_QUOTE * ranked[0][1])
            for ranked in self._quotes(read, pairs[:, 0], pairs[:, 1], QUOTES)
        ]
        claims = [
            Claim(genes[row.gene], row.term_id, tuple((quote.start, quote.end) for quote in quotes))
            for row, quotes in zip(rows, quoted, strict=True)
        ]
        codes, binding = (
            self._codes.likely(document, paper, claims),
            self._index.kinds[pairs[:, 1]] == Kind.PROTEIN_BINDING,
        )
        return [
            Proposal(
                gene=genes[row.gene],
                relation=default_relation(self.ontology, row.term_id),
                term_id=row.term_id,
                confidence=row.confidence,
                quotes=quotes,
                evidence_code=likely.code,
                cue=likely.cue,
                figure=figure_of(document.article, quotes),
                partner=partner_of(genes[row.gene], row.term_id, quotes, paper.genes) if binds else None,
                relatives=row.relatives,
            )
            for row, quotes, likely, binds in zip(rows, quoted, codes, binding, strict=True)
        ]


def leading_genes(paper: PaperGenes) -> list[PaperGene]:
    """The genes that get proposals when none is asked for."""
    return [gene for gene in paper.genes[:LEADING_GENES] if gene.weight >= _LEAST_WEIGHT]


def live_row(ontology: Ontology, term_id: str) -> int:
    """The row of the term that an id stands for today."""
    if live := ontology.current(term_id):
        return ontology.rows[live]
    state = "is obsolete, with no sole replacement," if ontology.primary(term_id) else "is not a term"
    raise CuratorError(f"{term_id} {state} in GO of {ontology.release or 'this release'}.")


def _chance_of_annotation(gene: PaperGene) -> float:
    """The ranker learned from genes that all had annotations; one that was merely found may have none."""
    return min(1.0, gene.weight / 0.7)


def _rows(shortlist: Shortlist, gene: int, confidences: Array, least: float, count: int) -> list[_Row]:
    """A gene's first ``count`` rows, and any others from the ``least`` confidence up."""
    places = np.argsort(-confidences, kind="stable")[
        : 2 * max(count, np.count_nonzero(confidences >= least)) + _CONSIDERED
    ]
    names = shortlist.term_ids
    return [
        _Row(
            gene, names[lead], float(confidences[lead]), tuple(names[at] for at in folded if confidences[at] >= _FLOOR)
        )
        for rank, (lead, folded) in enumerate(fold_relatives(shortlist, places, confidences[places]).items())
        if rank < count or confidences[lead] >= least
    ]
