import pytest

from curator_app.domain.article import Article
from curator_app.files.tables import read_tables
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.table import SHIPPED_GENES, GeneTable
from curator_app.text.document import Document


@pytest.fixture(scope="session")
def table():
    return GeneTable(read_tables(SHIPPED_GENES))


@pytest.fixture
def genes_of(table):
    """The genes of a text or article, by key and best first."""

    def find(text, table=table, **settings):
        article = text if isinstance(text, Article) else Article(text)
        return {gene.key: gene for gene in find_genes(Document(article), table, **settings).genes}

    return find
