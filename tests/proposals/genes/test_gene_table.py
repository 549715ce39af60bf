import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.files.tables import read_tables
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.organisms import organism_name
from curator_app.proposals.genes.sources import write_gene_table
from curator_app.proposals.genes.table import GeneTable, install_products, load_gene_table

MOUSE = 10090
PAX6 = GeneProduct("MGI:MGI:97490", "Pax6", MOUSE, "paired box 6", ("Eyeless6",), "protein_coding_gene")


def ids(products):
    return [product.id for product in products]


@pytest.mark.parametrize(
    ("query", "taxon", "symbol"),
    [
        ("tacc2", 9606, "TACC2"),
        ("RXRβ", MOUSE, "Rxrb"),
        ("Kir6.1", 10116, "Kcnj8"),
        ("shha", 7955, "shha"),
        ("huckebe", 7227, "hkb"),
        ("CDC-14", 6239, "cdc-14"),
        ("at5g60410", 3702, "SIZ1"),
    ],
)
def test_each_organisms_genes_are_found_by_symbol_synonym_or_name(table, query, taxon, symbol):
    first = table.search(query, [taxon])[0]
    assert (first.symbol, first.taxon) == (symbol, taxon)


def test_an_id_is_found_whatever_the_organism(table):
    assert ids(table.search(" o95359", [MOUSE]))[0] == "UniProtKB:O95359"
    assert table.get("uniprotkb:O95359").symbol == "TACC2"
    assert table.get("UniProtKB:O9535") is None
    assert table.get("") is None


def test_search_is_limited_and_lists_no_gene_twice(table):
    assert len(set(ids(table.search("p", limit=30)))) == 30
    assert table.search("  ") == []


@given(st.text(max_size=12))
def test_any_typing_is_a_safe_query(text):
    small = GeneTable.of([PAX6])
    assert small.search(text) in ([], [PAX6])
    assert small.get(text) is None


def test_a_projects_product_takes_the_place_and_synonyms_of_the_shipped_one(table):
    own = table.with_products([PAX6])
    assert own.search("Sey", [MOUSE])[0] == own.search("Eyeless6")[0] == own.get(PAX6.id) == PAX6
    assert "UniProtKB:P63015" not in ids(own.search("Pax6", [MOUSE]))
    assert own.get("UniProtKB:P63015").symbol == "Pax6"
    assert own.search("PAX6", [9606])[0].id == "UniProtKB:P26367"


def test_a_renamed_gene_is_recognised_by_its_cross_reference():
    old = GeneProduct("UniProtKB:Q1", "Old1", MOUSE, synonyms=("Nickname",))
    new = GeneProduct("MGI:MGI:1", "New1", MOUSE, xrefs=("UniProtKB:Q1",))
    assert GeneTable.of([old]).with_products([new]).search("Nickname") == [new]


def test_one_gene_is_one_product_but_its_forms_keep_their_ids():
    form = GeneProduct("PR:000012318", "Pax6", MOUSE, parent=PAX6.id)
    small = GeneTable.of([form, PAX6])
    assert small.search("Pax6") == [PAX6]
    assert small.get(form.id) == form


def test_plant_genes_that_share_a_symbol_stay_apart():
    loci = [GeneProduct(f"UniProtKB:Q{n}", "PAP1", 3702, synonyms=(f"At{n}g56650",)) for n in (1, 2)]
    assert GeneTable.of(loci).search("PAP1") == loci


def test_installed_products_last_and_replace_earlier_ones():
    first = GeneProduct("PomBase:SPBC11B10.09", "cdc2", 4896)
    install_products([first, PAX6])
    install_products([GeneProduct(first.id, "cdk1", 4896)])
    loaded = load_gene_table()
    assert loaded.get(first.id).symbol == "cdk1"
    assert ids(loaded.search("cdc2", [4896])).count(first.id) == 1
    assert loaded.search("Pax6", [MOUSE])[0] == PAX6


def test_numbers_do_not_run_together():
    assert len(set(name_keys(["Nkx2-1", "Nkx21", "NKX2.1", "nkx 2 1"]))) == 2


def test_an_organism_without_a_name_shows_its_id():
    assert (organism_name(6239), organism_name(12345)) == ("Caenorhabditis elegans", "NCBITaxon:12345")


def test_the_table_is_built_from_annotations_and_the_committees_lists(tmp_path):
    def line(accession, symbol, taxon, pmid, code="IDA"):
        product = GeneProduct(f"UniProtKB:{accession}", symbol, taxon, "A protein", (symbol, "LOC123456"))
        return Annotation(product, "enables", "GO:0005515", (f"PMID:{pmid}",), code)

    (tmp_path / "hgnc").write_text(
        "Approved symbol\tApproved name\tStatus\tAlias symbols\tUniProt ID\tPrevious symbols\tLocus type\n"
        "NEW1\tnovel 1\tApproved\tALIAS1, ALIAS2\tP1\tOLD1\tgene with protein product\n"
    )
    (tmp_path / "mgi").write_text("symbol\tsynonyms\nAbc1\tNick1|Nick2\n")
    lines = [line("P1", "OLD1", 9606, 1), line("P1", "OLD1", 9606, 2), line("A0A0A0A0A1", "Abc1", MOUSE, 3, "IEA")]
    lines.append(line("Q2", "Abc1", MOUSE, 3))

    write_gene_table(lines, tmp_path / "hgnc", {MOUSE: tmp_path / "mgi"}, {"2"}, tmp_path / "genes.npz")

    built = GeneTable(read_tables(tmp_path / "genes.npz"))
    assert built.get("UniProtKB:P1").symbol == "NEW1"
    assert built.get("UniProtKB:P1").synonyms == ("OLD1", "ALIAS1", "ALIAS2", "novel 1")
    assert ids(built.search("Nick2")) == ids(built.search("Abc1")) == ["UniProtKB:Q2"]
    assert built.papers.tolist() == [1, 1]
