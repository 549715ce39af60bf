"""Training and scoring the choice of evidence code on BC4GO's curated sentences."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGenes
from curator_app.evaluation.bc4go import GoldPaper
from curator_app.evaluation.folds import splits
from curator_app.files.tables import Tables
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.evidence_codes.chooser import CodeExamples, EvidenceCodes, train_codes
from curator_app.proposals.evidence_codes.contexts import Claim, Contexts
from curator_app.proposals.evidence_codes.cues import CODES
from curator_app.proposals.evidence_codes.priors import count_codes
from curator_app.proposals.genes.finder import find_genes, named_gene
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.table import GeneTable, load_gene_table
from curator_app.proposals.goa import load_goa
from curator_app.text.document import Document


@dataclass(frozen=True, slots=True)
class CodeScores:
    """How many passages had each (curator's code, chosen code)."""

    confusions: Counter[tuple[str, str]]

    @property
    def accuracy(self) -> float:
        return sum(self.confusions[code, code] for code in CODES) / self.confusions.total()

    @property
    def baseline(self) -> float:
        """The accuracy of always choosing the commonest code."""
        return max(sum(self.confusions[gold, code] for code in CODES) for gold in CODES) / self.confusions.total()


@dataclass(frozen=True, slots=True)
class _Paper:
    article: Article
    document: Document
    genes: PaperGenes
    claims: list[Claim]
    examples: CodeExamples | None


def train_code_model(papers: Sequence[GoldPaper], ontology: Ontology) -> Tables:
    """The tables of an ``EvidenceCodes``."""
    counts = count_codes(load_goa(), ontology)
    return _train(_prepare(papers, ontology, counts), counts)


def cross_validate_codes(
    papers: Sequence[GoldPaper], ontology: Ontology, folds: int = 5, names: NameModel | None = None
) -> CodeScores:
    """Every distinct (gene, term, passage) with one of the five experimental codes counts once.

    ``names`` finds the genes, in place of the shipped model, which has seen BC4GO's symbols.
    """
    counts = count_codes(load_goa(), ontology)
    confusions: Counter[tuple[str, str]] = Counter()
    for training, scored in splits(_prepare(papers, ontology, counts, names), folds):
        chooser = EvidenceCodes(ontology, _train(training, counts))
        for paper in scored:
            if paper.examples:
                chosen = chooser.likely(paper.document, paper.genes, paper.claims)
                confusions.update(zip(paper.examples.codes, (likely.code for likely in chosen), strict=True))
    return CodeScores(confusions)


def _train(papers: Sequence[_Paper], counts: Tables) -> Tables:
    examples = [paper.examples for paper in papers if paper.examples]
    if len({code for paper in examples for code in paper.codes}) < 2:
        raise CuratorError(f"To learn evidence codes, the training articles must use two of {', '.join(CODES)}.")
    return train_codes(examples, counts)


def _prepare(
    papers: Sequence[GoldPaper], ontology: Ontology, counts: Tables, names: NameModel | None = None
) -> list[_Paper]:
    table, untrained = load_gene_table(), EvidenceCodes(ontology, counts)
    return [_paper(paper, table, untrained, names) for paper in papers]


def _paper(gold: GoldPaper, table: GeneTable, untrained: EvidenceCodes, names: NameModel | None) -> _Paper:
    document = Document(gold.article)
    genes = find_genes(document, table, model=names)
    claims, codes = [], []
    for gene in gold.genes:
        named = named_gene(gene.symbol, document, table, model=names)
        for evidence in gene.evidence:
            if evidence.code in CODES and evidence.ranges:
                claims.append(Claim(named, evidence.term_id, evidence.ranges))
                codes.append(evidence.code)
    examples = CodeExamples(untrained.features(Contexts(document, genes), genes, claims), codes) if claims else None
    return _Paper(gold.article, document, genes, claims, examples)
