"""Training and scoring the gene finder: on CRAFT 5's protein spans, and on the genes that GOA has from its papers."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from curator_app.annotations.checker import Checker
from curator_app.annotations.reading import read_annotations
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGene
from curator_app.domain.progress import Progress, no_progress
from curator_app.evaluation.bc4go import is_bc4go, read_bc4go
from curator_app.evaluation.craft import Layer, Release, craft_release, read_craft, read_layer
from curator_app.evaluation.folds import splits
from curator_app.evaluation.scores import Counts
from curator_app.ontology.releases import load_ontology
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.survey import Survey
from curator_app.proposals.genes.table import load_gene_table
from curator_app.proposals.genes.training import (
    Examples,
    curated_examples,
    marked_examples,
    thinned,
    train_name_model,
)
from curator_app.text.document import Document

FIRST = 5
SPANS = "protein spans"
LIKELIEST = f"GOA's genes in the first {FIRST}, the likeliest choice"
OFFERED = f"GOA's genes in the first {FIRST}, any choice offered"
ANYWHERE = "GOA's genes anywhere in the list, any choice offered"
BEST_POSSIBLE = f"GOA's genes in the best possible first {FIRST}, one species each"
_GOA = "goa-2019.gaf"
_BC4GO = "bc4go"


@dataclass(frozen=True, slots=True)
class MarkedArticle:
    article: Article
    spans: frozenset[tuple[int, int]]


class GeneCorpora:
    """What the name model learns from: CRAFT 5, and the BC4GO corpus if a ``bc4go`` folder is beside it.

    CRAFT's papers are on the mouse; BC4GO's curated symbols add the names of fly, worm and plant genes.
    """

    def __init__(self, craft: Path, progress: Progress = no_progress) -> None:
        if craft_release(craft) is not Release.CRAFT_5:
            raise CuratorError(f"{craft} is not CRAFT 5, whose protein annotations the gene finder needs.")
        ontology, table = load_ontology(), load_gene_table()
        half = thinned(table)
        articles = [gold.article for gold in read_craft(craft, ontology).articles]
        bc4go = craft.resolve().parent / _BC4GO
        papers = read_bc4go(bc4go, ontology) if is_bc4go(bc4go) else []
        self.marked: list[MarkedArticle] = []
        self._examples: list[tuple[str, Examples]] = []
        for done, article in enumerate(articles):
            progress("Finding candidates", done, len(articles) + len(papers))
            spans = frozenset((mention.start, mention.end) for mention in read_layer(craft, Layer.PROTEIN, article))
            self.marked.append(MarkedArticle(article, spans))
            self._examples += [(article.label, each) for each in marked_examples(article, spans, table, half)]
        for done, paper in enumerate(papers, len(articles)):
            progress("Finding candidates", done, len(articles) + len(papers))
            symbols = [symbol for gene in paper.genes for symbol in gene.symbols]
            survey = Survey(Document(paper.article), table)
            self._examples.append((paper.article.label, curated_examples(survey, symbols)))

    def model(self, left_out: Collection[str] = ()) -> NameModel:
        """Trained on every article but those with these labels; with none left out, it is the shipped one."""
        return train_name_model(each for label, each in self._examples if label not in left_out)


def evaluate_genes(folder: Path, folds: int = 5, progress: Progress = no_progress) -> list[tuple[str, Counts]]:
    """Cross-validate by article over CRAFT 5. Recall is the figure that matters in the rows of GOA's genes."""
    corpora, table = GeneCorpora(folder, progress), load_gene_table()
    annotated = _annotated_genes(folder / _GOA) if (folder / _GOA).exists() else {}
    totals: dict[str, Counts] = defaultdict(Counts)
    for done, (_, scored) in enumerate(splits(corpora.marked, folds)):
        progress("Training", done, folds)
        model = corpora.model({marked.article.label for marked in scored})
        for marked in scored:
            genes = find_genes(Document(marked.article), table, model=model).genes
            totals[SPANS] += Counts.of({span for gene in genes for span in gene.spans}, marked.spans)
            if gold := annotated.get(marked.article.reference):
                for label, counts in _listing_counts(genes, gold).items():
                    totals[label] += counts
    return list(totals.items())


def _listing_counts(genes: Sequence[PaperGene], gold: Mapping[str, str]) -> dict[str, Counts]:
    possible = min(len({symbol.casefold() for symbol in gold.values()}), FIRST)
    return {
        LIKELIEST: Counts.of({gene.likeliest.id for gene in genes[:FIRST] if gene.likeliest}, gold.keys()),
        BEST_POSSIBLE: Counts(possible, 0, len(gold) - possible),
        OFFERED: Counts.of({choice.id for gene in genes[:FIRST] for choice in gene.choices}, gold.keys()),
        ANYWHERE: Counts.of({choice.id for gene in genes for choice in gene.choices}, gold.keys()),
    }


def _annotated_genes(gaf: Path) -> dict[str, dict[str, str]]:
    """By reference, the symbol of each product's id."""
    genes: dict[str, dict[str, str]] = defaultdict(dict)
    for line in read_annotations(gaf, Checker(load_ontology(), load_rule_tables())):
        if not isinstance(line, Annotation):
            raise CuratorError(f"{gaf}: {line}")
        for reference in line.references:
            genes[reference][line.product.id] = line.product.symbol
    return genes
