"""Training and scoring the gene finder: on CRAFT 5's protein spans, and on the genes that GOA has from its papers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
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
from curator_app.evaluation.bc4go import GoldPaper, is_bc4go, read_bc4go
from curator_app.evaluation.craft import Layer, Release, craft_release, read_craft, read_layer
from curator_app.evaluation.folds import splits
from curator_app.evaluation.scores import Counts
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import load_ontology
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.survey import Survey
from curator_app.proposals.genes.table import GeneTable, load_gene_table
from curator_app.proposals.genes.training import Examples, curated_examples, examples, train_name_model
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
    examples: Examples


def evaluate_genes(folder: Path, folds: int = 5, progress: Progress = no_progress) -> list[tuple[str, Counts]]:
    """Cross-validate by article over CRAFT 5. Recall is the figure that matters in the rows of GOA's genes."""
    table = load_gene_table()
    annotated = _annotated_genes(folder / _GOA) if (folder / _GOA).exists() else {}
    totals: dict[str, Counts] = defaultdict(Counts)
    for model, scored in fold_models(folder, folds, progress):
        for marked in scored:
            genes = find_genes(Document(marked.article), table, model=model).genes
            totals[SPANS] += Counts.of({span for gene in genes for span in gene.spans}, marked.spans)
            if gold := annotated.get(marked.article.reference):
                totals[LIKELIEST] += Counts.of(
                    {gene.likeliest.id for gene in genes[:FIRST] if gene.likeliest}, gold.keys()
                )
                totals[OFFERED] += _offered(genes[:FIRST], gold)
                totals[ANYWHERE] += _offered(genes, gold)
                possible = min(len({symbol.casefold() for symbol in gold.values()}), FIRST)
                totals[BEST_POSSIBLE] += Counts(possible, 0, len(gold) - possible)
    return list(totals.items())


def fold_models(
    folder: Path, folds: int, progress: Progress = no_progress
) -> Iterator[tuple[NameModel, list[MarkedArticle]]]:
    """For each fold of CRAFT 5, a model that has not seen it, and its articles."""
    marked, curated = _training_sets(folder, progress)
    for done, (training, scored) in enumerate(splits(marked, folds)):
        progress("Training", done, folds)
        yield train_name_model([*(each.examples for each in training), *curated]), scored


def train_gene_model(folder: Path, progress: Progress = no_progress) -> NameModel:
    """The shipped model, from all of CRAFT 5."""
    marked, curated = _training_sets(folder, progress)
    return train_name_model([*(each.examples for each in marked), *curated])


def _training_sets(folder: Path, progress: Progress) -> tuple[list[MarkedArticle], list[Examples]]:
    """CRAFT's papers are on the mouse; a ``bc4go`` folder beside it adds the names of fly, worm and plant genes."""
    if craft_release(folder) is not Release.CRAFT_5:
        raise CuratorError(f"{folder} is not CRAFT 5, whose protein annotations the gene finder is scored on.")
    ontology, table = load_ontology(), load_gene_table()
    articles = [gold.article for gold in read_craft(folder, ontology).articles]
    marked = []
    for done, article in enumerate(articles):
        progress("Finding candidates", done, len(articles))
        spans = frozenset((mention.start, mention.end) for mention in read_layer(folder, Layer.PROTEIN, article))
        marked.append(MarkedArticle(article, spans, examples(Survey(Document(article), table), spans)))
    labels = {article.label for article in articles}
    papers = _curated_papers(folder.resolve().parent / _BC4GO, ontology)
    return marked, [_curated(paper, table) for paper in papers if paper.article.label not in labels]


def _curated_papers(folder: Path, ontology: Ontology) -> list[GoldPaper]:
    return read_bc4go(folder, ontology) if is_bc4go(folder) else []


def _curated(paper: GoldPaper, table: GeneTable) -> Examples:
    symbols = [symbol for gene in paper.genes for symbol in gene.symbols]
    return curated_examples(Survey(Document(paper.article), table), symbols)


def _annotated_genes(gaf: Path) -> dict[str, dict[str, str]]:
    """By reference, the symbol of each product's id."""
    genes: dict[str, dict[str, str]] = defaultdict(dict)
    for line in read_annotations(gaf, Checker(load_ontology(), load_rule_tables())):
        if not isinstance(line, Annotation):
            raise CuratorError(f"{gaf}: {line}")
        for reference in line.references:
            genes[reference][line.product.id] = line.product.symbol
    return genes


def _offered(genes: Sequence[PaperGene], gold: dict[str, str]) -> Counts:
    return Counts.of({choice.id for gene in genes for choice in gene.choices}, gold.keys())
