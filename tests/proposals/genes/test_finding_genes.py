from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.article import Article, Mark, Section, SectionKind, Style
from curator_app.domain.gene import GeneProduct
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.table import GeneTable
from curator_app.readers.reading import EXAMPLE, read_articles
from curator_app.text.document import Document

HUMAN, MOUSE, WORM = 9606, 10090, 6239


def written(text, gene):
    return [text[start:end] for start, end in gene.spans]


@pytest.mark.parametrize(
    ("text", "symbol", "taxon", "spellings"),
    [
        ("Human cells expressing hTERT were immortal, so TERT suffices.", "TERT", HUMAN, ["hTERT", "TERT"]),
        ("Pax6-/- mice lack eyes, and PAX-6 protein is nuclear.", "Pax6", MOUSE, ["Pax6", "PAX-6"]),
        ("Cln3Δex7 mice express no Cln3 protein.", "Cln3", MOUSE, ["Cln3", "Cln3"]),
        ("In mice, TGF-β2 expression rose, and TGFbeta2 was secreted.", "Tgfb2", MOUSE, ["TGF-β2", "TGFbeta2"]),
        ("Zebrafish shha mutants lack a floor plate.", "shha", 7955, ["shha"]),
        ("In Drosophila, the gene crumbs (crb) is needed: crb mutants die.", "crb", 7227, ["crumbs", "crb", "crb"]),
        ("In C. elegans, CeCDC-14 is lost in cdc-14(he118) mutants.", "cdc-14", WORM, ["CeCDC-14", "cdc-14"]),
        ("Arabidopsis AtSIZ1 is the SIZ1 gene, or At5g60410.", "SIZ1", 3702, ["AtSIZ1", "SIZ1", "At5g60410"]),
        ("𝛽-catenin\r\nenters the nucleus in mouse cells.", "Ctnnb1", MOUSE, ["𝛽-catenin"]),
        (
            "Human 53BP1 binds chromatin, and 53BP1 mutants do not; 53BP1 protein is large.",
            "TP53BP1",
            HUMAN,
            ["53BP1"] * 3,
        ),
    ],
)
def test_a_genes_spellings_are_one_settled_gene(genes_of, text, symbol, taxon, spellings):
    (gene,) = genes_of(text).values()
    assert (gene.product.symbol, gene.product.taxon, written(text, gene)) == (symbol, taxon, spellings)


def test_an_abbreviation_that_the_paper_defines_means_its_long_form(genes_of):
    text = "In mice, sonic hedgehog (SHG1) is secreted. SHG1 expression is high, and SHG1 mutants die."
    (gene,) = genes_of(text).values()
    assert (gene.key, gene.product.symbol, len(gene.spans)) == ("SHG1", "Shh", 4)


def test_a_symbol_that_the_paper_defines_as_something_else_is_not_settled(genes_of):
    text = (
        "Human APC protein binds the spindle. APC expression rose. APC mutants divide. Loss of the {} (APC) is lethal."
    )
    assert genes_of(text.format("adenomatous polyposis coli protein"))["APC"].product.symbol == "APC"
    assert not any(gene.product for gene in genes_of(text.format("anaphase promoting complex")).values())
    assert genes_of(text.format("antigen presenting cell kinase"))["APC"].product is None


def test_a_symbol_that_is_also_another_genes_synonym_offers_both(genes_of, table):
    taz = GeneProduct("MGI:MGI:109626", "Taz", MOUSE, "tafazzin")
    wwtr1 = GeneProduct("MGI:MGI:1917649", "Wwtr1", MOUSE, "WW domain containing transcription regulator 1", ("Taz",))
    for genes in (GeneTable.of([taz, wwtr1]), table.with_products([taz, wwtr1])):
        gene = genes_of("TAZ enters the nucleus.", genes)["TAZ"]
        assert gene.product is None
        assert set(gene.choices[:2]) == {taz, wwtr1}


def test_a_symbol_with_a_greek_letter_does_not_lose_to_another_genes_synonym(genes_of):
    gene = genes_of("In rats, TGF-β2 expression rose.")["TGF-β2"]
    assert (gene.product, [choice.symbol for choice in gene.choices]) == (None, ["Tgfb2", "Tgfbr2"])


def test_the_paper_can_settle_an_ambiguous_symbol(genes_of):
    (gene,) = genes_of("In mice, TAZ (also known as Wwtr1) enters the nucleus. TAZ expression is high.").values()
    assert gene.product.symbol == "Wwtr1"


def test_short_synonyms_fill_in_no_gene(genes_of):
    own = GeneTable.of(
        [GeneProduct(f"MGI:MGI:{n}", f"Abc{n}", MOUSE, synonyms=(s,)) for n, s in enumerate(("B1", "CAT"))]
    )
    genes = genes_of("Lane B1 shows the CAT reporter in the cytoplasm.", own, taxon=MOUSE)
    assert genes["CAT"].choices
    assert not any(gene.product for gene in genes.values())


def test_a_familys_name_is_not_settled_as_one_member(genes_of):
    gene = genes_of("In mice, TGF-β expression rose. TGF-β is secreted, and TGF-β binds its receptor.")["TGF-β"]
    assert gene.choices
    assert gene.product is None


def test_case_tells_fly_genes_apart(genes_of):
    genes = genes_of("In Drosophila, dl mutants and Dl mutants differ.")
    assert {key: gene.product.symbol for key, gene in genes.items()} == {"dl": "dl", "Dl": "Dl"}


def test_italics_make_an_english_word_a_gene(genes_of):
    text = "In Drosophila we asked for what reason, and how far, flies that lack for will walk."
    start = text.rindex("for")
    assert "for" not in genes_of(text)
    assert genes_of(Article(text, marks=(Mark(start, start + 3, Style.ITALIC),)))["for"].spans == ((start, start + 3),)


@pytest.mark.parametrize("organism", ["", "In Xenopus, ", "In mice and in rats, "])
def test_no_product_is_settled_unless_the_organism_is_clear(genes_of, organism):
    gene = genes_of(f"{organism}Pax6 expression is high.")["Pax6"]
    assert gene.product is None
    assert len({choice.taxon for choice in gene.choices}) > 1


def test_the_curators_organism_overrules_the_papers(genes_of):
    assert genes_of("In mice, Pax6 expression is high.", taxon=HUMAN)["Pax6"].product.id == "UniProtKB:P26367"


def test_a_species_prefix_keeps_an_orthologue_apart(genes_of):
    genes = genes_of("Mice lacking Pygo2 are small. In mice, Pygo2 is nuclear, and in these mice human hPygo2 rescues.")
    assert (genes["Pygo2"].product.taxon, genes["hPygo2"].product.taxon) == (MOUSE, HUMAN)


def test_an_antibodys_host_is_not_the_papers_organism(table):
    text = "Zebrafish embryos were stained with a mouse monoclonal, then anti-mouse IgG and anti-rat IgG."
    assert find_genes(Document(Article(text)), table).taxa == (7955,)


def test_a_projects_genes_may_be_of_any_organism(genes_of, table):
    own = GeneProduct("CGD:CAL0001", "qzx7", 237561)
    assert (
        genes_of("Cells lacking qzx7 grew slowly, as Qzx7p is a pump.", table.with_products([own]))["qzx7"].product
        == own
    )


def test_an_unknown_gene_is_listed_without_an_id(genes_of):
    gene = genes_of("We cloned the mouse Qzrk4 gene. Qzrk4 expression is high, and Qzrk4-/- mice die.")["Qzrk4"]
    assert (gene.product, gene.choices, len(gene.spans)) == (None, (), 3)


def test_reagents_and_loading_controls_rank_below_the_subject(genes_of):
    text = "Mouse Sox9 is nuclear. " + "The lacZ gene, GFP expression and β-actin protein were measured. " * 4
    genes = genes_of(text)
    assert next(iter(genes)) == "Sox9"
    assert "β-actin" in genes


def test_the_bibliography_names_no_genes(genes_of):
    body, cited = "Mouse Sox9 expression is high.\n\n", "Smith J. Pax6 expression in mice."
    sections = (
        Section(0, len(body), SectionKind.RESULTS),
        Section(len(body), len(body + cited), SectionKind.REFERENCES),
    )
    assert list(genes_of(Article(body + cited, sections=sections))) == ["Sox9"]


def test_the_example_is_a_worm_paper_on_antimicrobial_peptides(table):
    paper = find_genes(Document(next(read_articles(EXAMPLE))), table)
    assert paper.taxa[0] == WORM
    assert paper.genes[0].product.symbol == "nlp-29"
    assert all(gene.product.taxon == WORM for gene in paper.genes[:5])


PIECES = [
    "Pax6",
    "hTERT",
    "β",
    "𝛽",
    "-",
    "/",
    " ",
    "(",
    ")",
    ". ",
    "\n",
    "mouse ",
    "Su(H)",
    "dl",
    "7",
    "\u00ad",
    "İ",
    ", ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_spans_lie_apart_in_the_text_and_keys_are_distinct(table, text):
    genes = find_genes(Document(Article(text)), table).genes
    spans = sorted(span for gene in genes for span in gene.spans)
    assert all(0 <= start < end <= len(text) for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert len({gene.key for gene in genes}) == len(genes)
    assert all(0 <= gene.weight <= 1 for gene in genes)


def test_an_orthologue_with_a_prefix_does_not_settle_the_bare_name(genes_of):
    text = "In maize, maize SIZ1 expression is high, and maize SIZ1 mutants die. Arabidopsis AtSIZ1 rescues them."
    genes = genes_of(text)
    assert (genes["SIZ1"].product, genes["AtSIZ1"].product.taxon) == (None, 3702)


def test_a_synonym_also_offers_the_orthologue_of_the_gene_that_has_it_elsewhere(genes_of):
    gene = genes_of("In mice, p85 expression is high, p85 binds Gab1, and p85 mutants die.")["p85"]
    assert gene.product is None
    assert {("Pik3r1", MOUSE), ("Ecm1", MOUSE)} <= {(choice.symbol, choice.taxon) for choice in gene.choices}
