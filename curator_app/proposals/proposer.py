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
from curator_app.proposals.choosing import fold_relatives, recommended
from curator_app.proposals.details import figure_of, partner_of
from curator_app.proposals.evidence_codes.chooser import Claim, EvidenceCodes
from curator_app.proposals.feedback import Feedback
from curator_app.proposals.goa import load_goa
from curator_app.proposals.matching import Text
from curator_app.proposals.model import SHIPPED_MODEL, RankerModel, read_ranker
from curator_app.proposals.quote_features import SENTENCES_PER_PAIR, quote_features
from curator_app.proposals.scorer import Features
from curator_app.proposals.sentence_model import Judged, gene_features
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.subjects import leading_genes, subject_features
from curator_app.proposals.term_features import MENTION_FLOOR, Shortlist
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.ncgocr.recogniser import load_ncgocr
from curator_app.recognition.ncgocr.trees import probability
from curator_app.recognition.suggestions import Recogniser
from curator_app.text.document import Document

QUOTES = 3
_FOREIGN_ODDS = 0.05
# Not learned: BC4GO's curators also quote negative results, and many of its articles have lost their citation marks.
_DENIED_ODDS, _OTHERS_WORK_ODDS = 0.4, 0.4
_USUAL_SUBJECT = 0.5  # The chance of having annotations that BC4GO's curated genes get, on average, when only found.
_CONSIDERED = 40  # Terms of a gene beyond those asked for, some of which are folded away.
_WEAK_QUOTE = 0.2  # A further quote is given if it is at least this likely, beside the first.
_MOST_SENTENCES = 4000  # Ten papers' worth. Of a longer text only the likeliest are weighed, which bounds memory.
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
    recommended: bool


class Proposer:
    """A confidence is the chance that a curator would choose that very term for the gene, or quote that sentence."""

    floor = 0.03
    """The lowest confidence worth offering."""

    def __init__(
        self, ontology: Ontology, model: Path | RankerModel | None = None, ncgocr: Recogniser | None = None
    ) -> None:
        """``ncgocr`` is the default NCGOCR, if it is already loaded; otherwise it is loaded when first needed."""
        self._ncgocr = ncgocr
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

        Each gene gets its ``top`` best; else those from ``floor`` up; else the recommended ones, of which a gene that
        was asked for has at least one. ``impossible`` masks the rows that GO rules out for the organism.
        """
        asked = genes is not None
        genes = leading_genes(paper) if genes is None else genes
        allowed = self._index.offered if impossible is None else self._index.offered & ~impossible
        if not allowed.any() or not (read := self._read(document, genes, feedback)):
            return []
        self._ncgocr = self._ncgocr or load_ncgocr(self.ontology)
        shortlist = Shortlist(read.text, paper.taxon, allowed, self._ncgocr.suggest(document, MENTION_FLOOR))
        features = shortlist.features(read.weights, read.features["named"])
        log_odds = self._model.terms.log_odds(features) + feedback.term_shifts(self._index, shortlist.rows, genes)
        log_odds += shortlist.shifts(read.weights, read.shifts)
        if impossible is None:
            log_odds += self._index.foreign(paper.taxon)[shortlist.rows] * np.log(_FOREIGN_ODDS)
        confidences = probability(log_odds)
        if not asked:  # Terms were learned from genes that all had some; a gene that was merely found may have none.
            subjects = subject_features(read.text.sentences, genes, read.weights, read.features["named"])
            confidences *= probability(self._model.subjects.log_odds(subjects))[:, None]

        rows = []
        for gene, own in enumerate(confidences):
            count = top or (0 if floor is None else int(np.count_nonzero(own >= floor)))
            ranked = self._rows(shortlist, gene, own, count, asked)
            if top is not None:
                rows += ranked[:top]
            else:
                rows += [row for row in ranked if (row.recommended if floor is None else row.confidence >= floor)]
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
        judged, features, weights = self._weigh(sentences, genes)
        if len(sentences) > _MOST_SENTENCES:
            likeliest = np.sort(np.argsort(-weights.max(axis=0), kind="stable")[:_MOST_SENTENCES])
            sentences = Sentences(document, sentences.numbers[likeliest])
            judged, features, weights = self._weigh(sentences, genes)
        shifts = feedback.sentence_shifts(sentences, genes)
        traits = sentences.traits
        shifts += traits["denied"] * np.log(_DENIED_ODDS)
        shifts += (traits["cited"] & ~traits["figure"] & ~traits["own"]) * np.log(_OTHERS_WORK_ODDS)
        return _Genes(Text(judged, self._index), features, shifts, weights)

    def _weigh(self, sentences: Sentences, genes: Sequence[PaperGene]) -> tuple[Judged, Features, Array]:
        judged = self._model.sentences.judge(sentences)
        features = gene_features(judged, genes)
        return judged, features, probability(self._model.genes.log_odds(features))

    def _rows(self, shortlist: Shortlist, gene: int, confidences: Array, count: int, asked: bool) -> list[_Row]:
        """A gene's rows, best first: about ``count`` at least, and all that are recommended."""
        # Found genes' confidences are lower all round, and so is the point at which a row is worth showing.
        scaled = confidences if asked else confidences / _USUAL_SUBJECT
        count = max(count, int(np.count_nonzero(scaled >= self.threshold)))
        places = np.argsort(-confidences, kind="stable")[: 2 * count + _CONSIDERED]
        folded, names = fold_relatives(shortlist, places, confidences[places]), shortlist.term_ids
        chosen = recommended(shortlist, folded, scaled, self.threshold) | set(list(folded)[:asked])
        return [
            _Row(gene, names[lead], float(confidences[lead]), tuple(names[place] for place in near), lead in chosen)
            for lead, near in folded.items()
        ]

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
                recommended=row.recommended,
            )
            for row, quotes, likely, binds in zip(rows, quoted, codes, binding, strict=True)
        ]


def live_row(ontology: Ontology, term_id: str) -> int:
    """The row of the term that an id stands for today."""
    if live := ontology.current(term_id):
        return ontology.rows[live]
    state = "is obsolete, with no sole replacement," if ontology.primary(term_id) else "is not a term"
    raise CuratorError(f"{term_id} {state} in GO of {ontology.release or 'this release'}.")
