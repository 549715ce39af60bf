"""Proposing with no gene given, scored against GOA's own lines for CRAFT 5's articles."""

from collections import defaultdict
from pathlib import Path

from curator_app.annotations.checker import Checker
from curator_app.annotations.reading import read_annotations
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.genes import GeneCorpora
from curator_app.evaluation.ncgocr_models import examples_of, train_ncgocr
from curator_app.evaluation.scores import Counts
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.table import load_gene_table
from curator_app.proposals.proposer import Proposer
from curator_app.proposals.term_kinds import PROTEIN_BINDING
from curator_app.recognition.ncgocr.model import Setting
from curator_app.recognition.ncgocr.recogniser import ncgocr_of
from curator_app.text.document import Document

FIRST_PROPOSALS = 30
_GAF = "goa-2019.gaf"


def curated_pairs(gaf: Path, ontology: Ontology) -> dict[str, set[tuple[str, str]]]:
    """By reference, the case-folded symbols with their terms, as today's ids. Protein binding is left aside."""
    pairs = defaultdict(set)
    for line in read_annotations(gaf, Checker(ontology, load_rule_tables())):
        if isinstance(line, Annotation) and not line.negated:
            term_id = ontology.current(line.term_id)
            for reference in line.references if term_id and term_id != PROTEIN_BINDING else ():
                pairs[reference].add((line.product.symbol.casefold(), str(term_id)))
    return pairs


def evaluate_goa_pairs(
    folder: Path, ontology: Ontology, model: Path | None = None, progress: Progress = no_progress
) -> Counts:
    """The shipped NCGOCR and gene finder learned from CRAFT, so both are first trained without the scored articles."""
    if not (folder / _GAF).is_file():
        raise CuratorError(f"{folder} has no {_GAF}, against which proposals are scored.")
    scored = curated_pairs(folder / _GAF, ontology)
    examples = examples_of(read_craft(folder, ontology), ontology)
    others = [example for example in examples if example.article.reference not in scored]
    ncgocr = ncgocr_of(ontology, train_ncgocr(others, ontology, Setting.DEFAULT, progress))
    names = GeneCorpora(folder, progress).model({reference.removeprefix("PMID:") for reference in scored})
    return score_goa_pairs(folder, Proposer(ontology, model, ncgocr), progress, names)


def score_goa_pairs(
    folder: Path, proposer: Proposer, progress: Progress = no_progress, names: NameModel | None = None
) -> Counts:
    """The recall of these counts is the share of GOA's pairs that lead one of their paper's first proposals."""
    pairs, table = curated_pairs(folder / _GAF, proposer.ontology), load_gene_table()
    articles = [gold.article for gold in read_craft(folder, proposer.ontology).articles]
    articles = [article for article in articles if article.reference in pairs]
    counts = Counts()
    for done, article in enumerate(articles):
        progress("Proposing", done, len(articles))
        document = Document(article)
        proposals = proposer.propose(document, find_genes(document, table, model=names), top=FIRST_PROPOSALS)[
            :FIRST_PROPOSALS
        ]
        proposed = {((one.gene.likeliest or one.gene).symbol.casefold(), one.term_id) for one in proposals}
        counts += Counts.of(proposed, pairs[article.reference])
    return counts
