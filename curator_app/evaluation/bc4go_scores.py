"""Scoring proposals and evidence sentences on BC4GO, and training the ranker on it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import numpy as np

from curator_app.domain.annotation import Quote
from curator_app.domain.article import Article
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.domain.progress import Progress, no_progress
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.evaluation.bc4go import GoldGene, GoldPaper, read_bc4go
from curator_app.evaluation.craft import Release, craft_release
from curator_app.evaluation.evidence_codes import cross_validate_codes
from curator_app.evaluation.folds import splits
from curator_app.evaluation.genes import GeneCorpora
from curator_app.evaluation.scores import Counts, calibration_error
from curator_app.files.tables import Tables
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.curated import CuratedGene, CuratedPaper
from curator_app.proposals.feedback import Feedback
from curator_app.proposals.genes.finder import find_genes, named_gene
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.table import load_gene_table
from curator_app.proposals.goa import load_goa
from curator_app.proposals.model import RankerModel
from curator_app.proposals.proposer import Proposer
from curator_app.proposals.published import EVIDENCE_ALPHAS, PER_ASPECT, PROPOSAL_ALPHAS, PublishedProposer
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.term_features import MENTION_FLOOR
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.training import train_ranker
from curator_app.recognition.ncgocr.recogniser import load_ncgocr
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document

TOP_TERMS, TOP_SENTENCES = 10, 3
_CRAFT = "craft-5"
_TUNING_FOLDS, _TUNING_SPLIT = 3, 5  # Settings were chosen on the first three of five folds.
Measures = list[tuple[str, float | None]]


@dataclass(frozen=True, slots=True)
class Case:
    """A gold paper as the product reads it. ``given`` pairs each gold gene with what its commonest symbol finds."""

    document: Document
    mentions: Suggestions
    found: PaperGenes
    given: tuple[tuple[GoldGene, PaperGene], ...]

    @property
    def article(self) -> Article:
        return self.document.article

    @property
    def genes(self) -> list[PaperGene]:
        return [gene for _, gene in self.given]


@dataclass(slots=True)
class TermScores:
    """Sums over (article, gene, term)."""

    ontology: Ontology
    exact: Counts = field(default_factory=Counts)
    hierarchical: Counts = field(default_factory=Counts)
    top: Counts = field(default_factory=Counts)
    ranked: list[tuple[float, bool]] = field(default_factory=list)

    def add(self, case: Case, shown: Sequence[Proposal], ranked: Sequence[Proposal]) -> None:
        """``shown`` are the proposals at the default settings, and ``ranked`` has at least each gene's top ten."""
        for gold, gene in case.given:
            right, chosen = set(gold.term_ids), {proposal.term_id for proposal in shown if proposal.gene is gene}
            top = [proposal for proposal in ranked if proposal.gene is gene][:TOP_TERMS]
            self.exact += Counts.of(chosen, right)
            self.hierarchical += Counts.of(self._with_ancestors(chosen), self._with_ancestors(right))
            self.top += Counts.of({proposal.term_id for proposal in top}, right)
            self.ranked += [(proposal.confidence, proposal.term_id in right) for proposal in top]

    def measures(self, suffix: str = "") -> Measures:
        return [
            (f"terms, exact precision{suffix}", self.exact.precision),
            (f"terms, exact recall{suffix}", self.exact.recall),
            (f"terms, exact F{suffix}", self.exact.f),
            (f"terms, hierarchical F{suffix}", self.hierarchical.f),
            (f"terms, recall in the top {TOP_TERMS}{suffix}", self.top.recall),
        ]

    def _with_ancestors(self, term_ids: Iterable[str]) -> set[str]:
        return {ancestor for term_id in term_ids for ancestor in self.ontology.ancestors(term_id)}


@dataclass(slots=True)
class SentenceScores:
    """For each (article, gene, term), its first sentences: their confidence, and whether they overlap a gold one."""

    pairs: list[list[tuple[float, bool]]] = field(default_factory=list)

    def add(self, ranges: Sequence[tuple[int, int]], quotes: Sequence[tuple[Quote, float]]) -> None:
        self.pairs.append([(odds, any(q.start < end and start < q.end for start, end in ranges)) for q, odds in quotes])

    def measures(self, suffix: str = "") -> Measures:
        def right_within(count: int) -> float | None:
            right = sum(any(hit for _, hit in pair[:count]) for pair in self.pairs)
            return Counts(right, missed=len(self.pairs) - right).recall

        return [
            (f"evidence sentence, right first{suffix}", right_within(1)),
            (f"evidence sentence, right in the top {TOP_SENTENCES}{suffix}", right_within(TOP_SENTENCES)),
        ]


def read_cases(
    papers: Sequence[GoldPaper], ontology: Ontology, names: NameModel | None = None, progress: Progress = no_progress
) -> list[Case]:
    table, ncgocr, cases = load_gene_table(), load_ncgocr(ontology), []
    for done, paper in enumerate(papers):
        progress("Reading papers", done, len(papers))
        document = Document(paper.article)
        found = find_genes(document, table, model=names)
        given = tuple((gold, named_gene(gold.symbol, document, table, model=names)) for gold in paper.genes)
        cases.append(Case(document, ncgocr.suggest(document, MENTION_FLOOR), found, given))
    return cases


def names_unaware_of(papers: Sequence[GoldPaper], folder: Path, progress: Progress = no_progress) -> NameModel | None:
    """The shipped gene finder has seen BC4GO's symbols, so it is trained again without these papers.

    That takes CRAFT 5, in a folder beside the corpus; without it the result is None, for the shipped one.
    """
    beside = (parent / _CRAFT for parent in folder.resolve().parents[:2])
    craft = next((path for path in beside if craft_release(path) is Release.CRAFT_5), None)
    return GeneCorpora(craft, progress).model({paper.article.label for paper in papers}) if craft else None


def train_on(cases: Sequence[Case], ontology: Ontology, progress: Progress = no_progress) -> RankerModel:
    papers = [
        CuratedPaper(
            Sentences(case.document),
            case.mentions,
            case.found,
            [CuratedGene(gene, {term: gold.ranges(term) for term in gold.term_ids}) for gold, gene in case.given],
        )
        for case in cases
        if len(case.document)
    ]
    return train_ranker(papers, TermIndex(ontology, load_goa()), progress)


def train_bc4go(folder: Path, ontology: Ontology, progress: Progress = no_progress) -> Tables:
    """The tables of a model for proposals, learned from every paper in the folder."""
    return train_on(read_cases(read_bc4go(folder, ontology), ontology, None, progress), ontology, progress).tables()


def score_default(rounds: Iterable[tuple[Proposer, Sequence[Case]]], ontology: Ontology) -> Measures:
    """Each round is a proposer, and papers that it did not learn from."""
    terms, taught, sentences = TermScores(ontology), TermScores(ontology), SentenceScores()
    for proposer, cases in rounds:
        verdicts: Counter[tuple[str, Verdict]] = Counter()
        for case in cases:
            propose = partial(proposer.propose, case.document, case.found, case.genes)
            terms.add(case, propose(), propose(top=TOP_TERMS))
            taught.add(case, reviewed(proposer, case, verdicts), [])
            for gold, gene in case.given:
                for term_id in gold.term_ids:
                    sentences.add(gold.ranges(term_id), proposer.evidence(case.document, gene, term_id, TOP_SENTENCES))
    return [
        *terms.measures(),
        ("terms, calibration error", _calibration(terms.ranked)),
        ("terms, exact F when learning from verdicts", taught.exact.f),
        *sentences.measures(),
        ("evidence sentence, calibration error", _calibration([one for pair in sentences.pairs for one in pair])),
    ]


def reviewed(proposer: Proposer, case: Case, verdicts: Counter[tuple[str, Verdict]]) -> list[Proposal]:
    """What a curator is shown who goes gene by gene and judges every row as the gold does. Adds to ``verdicts``."""
    shown: list[Proposal] = []
    decisions: list[Decision] = []
    in_paper = {term_id for gold, _ in case.given for term_id in gold.term_ids}
    for gold, gene in case.given:
        proposals = proposer.propose(case.document, case.found, [gene], feedback=Feedback(verdicts, decisions))
        for proposal in proposals:
            term_id, quote = proposal.term_id, proposal.quotes[0]
            refusal = Verdict.WRONG_GENE if term_id in in_paper else Verdict.NOT_EVIDENCE
            verdict = Verdict.ACCEPT if term_id in gold.term_ids else refusal
            decisions.append(Decision(Mention(quote.start, quote.end, term_id), verdict, gene.key))
            verdicts[term_id, verdict] += 1
        shown += proposals
    return shown


def score_published(cases: Sequence[Case], ontology: Ontology, progress: Progress = no_progress) -> Measures:
    """At the paper's settings of alpha. Nothing is learned, so there are no folds."""
    proposer = PublishedProposer(ontology)
    terms = {alpha: TermScores(ontology) for alpha in PROPOSAL_ALPHAS}
    sentences = {alpha: SentenceScores() for alpha in EVIDENCE_ALPHAS}
    for done, case in enumerate(cases):
        progress("Scoring", done, len(cases))
        for alpha, scores in terms.items():
            # Ten terms in all are about three of each aspect.
            counts = (PER_ASPECT, -(-TOP_TERMS // 3))
            scores.add(case, *(proposer.propose(case.document, case.genes, alpha, count) for count in counts))
        for alpha, found in sentences.items():
            for gold, gene in case.given:
                for term_id in gold.term_ids:
                    found.add(
                        gold.ranges(term_id), proposer.evidence(case.document, gene, term_id, alpha, TOP_SENTENCES)
                    )
    tasks: list[tuple[float, TermScores | SentenceScores]] = [*terms.items(), *sentences.items()]
    return [measure for alpha, scores in tasks for measure in scores.measures(f", alpha {alpha}")]


def evaluate_bc4go(
    folder: Path, ontology: Ontology, folds: int = 5, *, as_published: bool = False, progress: Progress = no_progress
) -> Measures:
    """Cross-validate by article: each fold's words, weights and threshold come from the other folds."""
    papers = read_bc4go(folder, ontology)
    names = names_unaware_of(papers, folder, progress)
    cases = read_cases(papers, ontology, names, progress)
    if as_published:
        return score_published(cases, ontology, progress)
    rounds = [(Proposer(ontology, train_on(rest, ontology, progress)), scored) for rest, scored in splits(cases, folds)]
    measures = score_default(rounds, ontology)
    if folds == _TUNING_SPLIT:
        untuned = score_default(rounds[_TUNING_FOLDS:], ontology)
        measures += [(f"{name}, folds not used for tuning", value) for name, value in untuned]
    codes = cross_validate_codes(papers, ontology, folds, names=names)
    return [
        *measures,
        ("evidence code, accuracy", codes.accuracy),
        ("evidence code, always the commonest", codes.baseline),
    ]


def _calibration(scored: Sequence[tuple[float, bool]]) -> float | None:
    return calibration_error(np.array([odds for odds, _ in scored]), np.array([right for _, right in scored]))
