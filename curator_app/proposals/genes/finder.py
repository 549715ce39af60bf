"""A paper's organisms and genes."""

from collections.abc import Sequence
from functools import lru_cache

from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneChoice, PaperGene, PaperGenes
from curator_app.proposals.genes.corrections import corrected_genes
from curator_app.proposals.genes.model import NameModel, load_name_model
from curator_app.proposals.genes.reading import Reading
from curator_app.proposals.genes.requested import requested_gene
from curator_app.proposals.genes.survey import Survey
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.document import Document

__all__ = ["PaperGenes", "find_genes", "named_gene"]


def find_genes(
    document: Document,
    table: GeneTable,
    choices: Sequence[GeneChoice] = (),
    taxon: int = 0,
    model: NameModel | None = None,
) -> PaperGenes:
    """``choices`` and ``taxon`` are the curator's. Settling a gene does not change its key."""
    reading = _reading(document, table, taxon, model or load_name_model())
    genes = sorted(corrected_genes(reading, choices), key=lambda gene: -gene.weight)
    return PaperGenes(reading.survey.taxa, tuple(genes))


def named_gene(
    symbol: str, document: Document, table: GeneTable, taxon: int = 0, model: NameModel | None = None
) -> PaperGene:
    """The gene with this symbol, synonym or id, which no table need know. Its ``symbol`` is the one given."""
    if not any(map(str.isalnum, symbol)):
        raise CuratorError(f"“{symbol}” is not a gene's symbol or id.")
    return requested_gene(_reading(document, table, taxon, model or load_name_model()), symbol)


@lru_cache(maxsize=2)
def _reading(document: Document, table: GeneTable, taxon: int, model: NameModel) -> Reading:
    """Kept, since a paper is asked about again for each gene and after each of the curator's choices."""
    return Reading(Survey(document, table, taxon), model)
