import pytest

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneChoice, GeneProduct
from curator_app.proposals.genes.finder import find_genes, named_gene
from curator_app.text.document import Document

TEXT = "In mice, TAZ expression is high, and TAZ binds Ctnnb1. Mice lacking β-catenin, or the shuttle factor, die."
WWTR1 = GeneProduct("MGI:MGI:1917649", "Wwtr1", 10090)


def test_settling_keeps_the_key_and_holds_for_that_call_only(table):
    document = Document(Article(TEXT))
    before = find_genes(document, table).genes
    after = find_genes(document, table, [GeneChoice("taz", WWTR1)]).genes
    assert [(gene.key, gene.spans) for gene in after] == [(gene.key, gene.spans) for gene in before]
    assert {gene.key: gene.product for gene in after}["TAZ"] == WWTR1
    assert {gene.key: gene.product for gene in find_genes(document, table).genes}["TAZ"] is None


def test_the_later_of_two_choices_holds(genes_of):
    assert "TAZ" not in genes_of(TEXT, choices=[GeneChoice("TAZ", WWTR1), GeneChoice("Taz", None)])
    assert genes_of(TEXT, choices=[GeneChoice("Taz", None), GeneChoice("TAZ", WWTR1)])["TAZ"].product == WWTR1


def test_dismissing_a_synonym_leaves_the_genes_other_names(genes_of):
    assert len(genes_of(TEXT)["Ctnnb1"].spans) == 2
    assert len(genes_of(TEXT, choices=[GeneChoice("β-catenin", None)])["Ctnnb1"].spans) == 1


def test_a_synonym_can_be_given_to_another_gene(genes_of):
    genes = genes_of(TEXT, choices=[GeneChoice("β-catenin", WWTR1)])
    assert (genes["Ctnnb1"].product.symbol, genes["β-catenin"].product) == ("Ctnnb1", WWTR1)


def test_a_taught_name_joins_its_gene(genes_of):
    gene = genes_of(TEXT)["Ctnnb1"]
    taught = genes_of(TEXT, choices=[GeneChoice("Shuttle  factor", gene.product)])["Ctnnb1"]
    assert [TEXT[start:end] for start, end in taught.spans] == ["Ctnnb1", "β-catenin", "shuttle factor"]


def test_a_gene_that_the_text_never_names_can_be_added(genes_of):
    other = GeneProduct("MGI:MGI:2", "Xyz2", 10090)
    genes = genes_of(TEXT, choices=[GeneChoice("Wwtr1", WWTR1), GeneChoice("Xyz2", other)])
    assert [(genes[key].product, genes[key].spans) for key in ("Wwtr1", "Xyz2")] == [(WWTR1, ()), (other, ())]


@pytest.mark.parametrize(
    ("asked", "text", "symbol", "spellings"),
    [
        ("Kcnj8", "In rats, the Kir6.1 subunit opens.", "Kcnj8", ["Kir6.1"]),
        ("UniProtKB:P28702", "It binds RXRβ and RXR-β.", "RXRB", ["RXRβ", "RXR-β"]),
        ("O95359", "TACC2 is centrosomal.", "TACC2", ["TACC2"]),
        ("Cdc42 mouse", "In mice, CDC42 is active.", "Cdc42", ["CDC42"]),
        ("rps-3", "In C. elegans, RPS-1, -3 and -30 were depleted for 3 days.", "rps-3", ["3"]),
        ("Dl", "In Drosophila, dl mutants and Dl mutants differ.", "Dl", ["Dl"]),
        ("WAS", "Human WAS was lost.", "WAS", ["WAS"]),
        ("zork-9", "In maize, ZORK9 and ZmZORK9 but not zork-91 are made.", None, ["ZORK9", "ZmZORK9"]),
        ("Qzrk4", "", None, []),
    ],
)
def test_a_gene_that_is_asked_for_is_found_under_any_name(table, asked, text, symbol, spellings):
    gene = named_gene(asked, Document(Article(text)), table)
    assert (gene.symbol, gene.product and gene.product.symbol) == (asked, symbol)
    assert [text[start:end] for start, end in gene.spans] == spellings


def test_an_ambiguous_gene_that_is_asked_for_is_not_settled(table):
    gene = named_gene("Taz", Document(Article(TEXT)), table)
    assert gene.product is None
    assert {"Tafazzin", "Wwtr1"} <= {choice.symbol for choice in gene.choices}


def test_a_blank_is_no_symbol(table):
    with pytest.raises(CuratorError, match="not a gene's symbol"):
        named_gene(" - ", Document(Article(TEXT)), table)
