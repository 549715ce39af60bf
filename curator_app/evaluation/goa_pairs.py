"""Proposing with no gene given, scored against GOA's own lines for CRAFT 5's articles."""

from collections import defaultdict
from pathlib import Path

from curator_app.annotations.checker import Checker
from curator_app.annotations.reading import read_annotations
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.domain.annotation import Annotation
from curator_app.domain.progress import Progress, no_progress
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.scores import Counts
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.table import load_gene_table
from curator_app.proposals.proposer import Proposer
from curator_app.proposals.term_kinds import PROTEIN_BINDING
from curator_app.text.document import Document

FIRST_PROPOSALS = 30


def curated_pairs(gaf: Path, ontology: Ontology) -> dict[str, set[tuple[str, str]]]:
    """By reference, the case-folded symbols with their terms, as today's ids. Protein binding is left aside."""
    pairs = defaultdict(set)
    for line in read_annotations(gaf, Checker(ontology, load_rule_tables())):
        if isinstance(line, Annotation) and not line.negated:
            term_id = ontology.current(line.term_id)
            for reference in line.references if term_id and term_id != PROTEIN_BINDING else ():
                pairs[reference].add((line.product.symbol.casefold(), str(term_id)))
    return pairs


def score_goa_pairs(folder: Path, proposer: Proposer, progress: Progress = no_progress) -> Counts:
    """The recall of these counts is the share of GOA's pairs that lead one of their paper's first proposals."""
    pairs, table = curated_pairs(folder / "goa-2019.gaf", proposer.ontology), load_gene_table()
    articles = [gold.article for gold in read_craft(folder, proposer.ontology).articles]
    articles = [article for article in articles if article.reference in pairs]
    counts = Counts()
    for done, article in enumerate(articles):
        progress("Proposing", done, len(articles))
        document = Document(article)
        proposals = proposer.propose(document, find_genes(document, table), top=FIRST_PROPOSALS)[:FIRST_PROPOSALS]
        proposed = {((one.gene.likeliest or one.gene).symbol.casefold(), one.term_id) for one in proposals}
        counts += Counts.of(proposed, pairs[article.reference])
    return counts
