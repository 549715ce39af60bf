import io
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree, html

from curator_app.annotations.bioc import write_bioc
from curator_app.annotations.formats import Format
from curator_app.annotations.highlights import Highlight, MarkedArticle
from curator_app.annotations.predictions import write_iea
from curator_app.annotations.reading import read_annotations, read_products
from curator_app.annotations.report import write_html
from curator_app.annotations.screening import screen
from curator_app.annotations.spreadsheet import write_tsv
from curator_app.annotations.validation import Validation
from curator_app.annotations.writing import gaf_row, write_gaf, write_gpad, write_gpi
from curator_app.domain.annotation import Quote
from curator_app.domain.article import Article, Mark, Section, SectionKind, Style
from curator_app.domain.gene import PaperGene
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention

NUCLEUS = {"relation": "located_in", "term_id": "GO:0005634", "evidence_code": "IDA", "with_from": ""}


def written(write, *arguments):
    stream = io.StringIO()
    write(stream, *arguments)
    return stream.getvalue()


def exported(format, checker, *annotations):
    ready = screen(annotations, checker, format).ready
    if format is Format.GPI:
        return written(write_gpi, ready)
    return written(write_gaf if format is Format.GAF else write_gpad, ready, checker.ontology)


def rows(format, checker, *annotations):
    return [row.split("\t") for row in exported(format, checker, *annotations).split("\n")[:-1] if row[0] != "!"]


def test_one_annotation_in_each_format(checker, line):
    annotation = line(date="2026-01-15", extensions="has_input(UniProtKB:P28702)", figure="Fig. 7")

    assert ["→".join(rows(format, checker, annotation)[0]) for format in Format] == [
        "UniProtKB→O95359→TACC2→enables→GO:0016922→PMID:15207008→IPI→UniProtKB:P28702→F→→→protein→taxon:9606→20260115"
        "→UniProt→has_input(UniProtKB:P28702)→",
        "UniProtKB:O95359→→RO:0002327→GO:0016922→PMID:15207008→ECO:0000353→UniProtKB:P28702→→2026-01-15→UniProt"
        "→RO:0002233(UniProtKB:P28702)→comment=Fig. 7",
        "UniProtKB:O95359→TACC2→TACC2→→PR:000000001→NCBITaxon:9606→→UniProtKB:O95359→→→",
    ]


def test_pasted_white_space_and_odd_comments_never_break_a_line(checker, line):
    pasted = line(references=("PMID: 15207008",), with_from="UniProtKB:P28702\n", comment="RXRβ3\tlane 1|2")

    [gaf], [gpad] = rows(Format.GAF, checker, pasted), rows(Format.GPAD, checker, pasted)

    assert (len(gaf), gaf[5], gaf[7]) == (17, "PMID:15207008", "UniProtKB:P28702")
    assert (len(gpad), gpad[11]) == (12, "comment=RXRbeta3 lane 1/2")


@pytest.mark.parametrize(
    ("changes", "rule"),
    [
        ({"references": ("PMD:15207008",)}, 33),
        ({"references": ("PMD:1", "PMID:15207008")}, 27),
        ({"references": ("PMID:99999991",)}, 22),
        ({"with_from": ""}, 18),
        ({"evidence_code": "IDA"}, 17),
        ({"relation": "located_in"}, 61),
    ],
)
@pytest.mark.parametrize("format", [Format.GAF, Format.GPAD])
def test_an_invalid_line_is_held_back_with_its_rule_and_the_rest_go(checker, line, changes, rule, format):
    invalid = line(**changes)

    ready, [held] = screen([invalid, line()], checker, format)

    assert ready == [line()]
    assert held.annotation is invalid
    assert f"(rule {rule})" in str(held)


def test_advice_holds_nothing_back(checker, line):
    assert len(rows(Format.GAF, checker, line(term_id="GO:0005515", assigned_by="Our lab"))) == 1


def test_negation_keeps_its_relation(checker, line):
    denied = line(**NUCLEUS, negated=True)

    assert rows(Format.GAF, checker, denied)[0][3] == "NOT|located_in"
    assert rows(Format.GPAD, checker, denied)[0][1:3] == ["NOT", "RO:0001025"]


def test_an_isoform_goes_where_each_format_wants_it(checker, line):
    [gaf], [gpad], [gpi] = (rows(format, checker, line(product_id="UniProtKB:O95359-1")) for format in Format)

    assert (gaf[1], gaf[16]) == ("O95359", "UniProtKB:O95359-1")
    assert (gpad[0], gpi[0], gpi[7]) == ("UniProtKB:O95359-1", "UniProtKB:O95359-1", "UniProtKB:O95359")


def test_an_interacting_organism_has_each_formats_prefix(checker, line):
    defence = line(relation="involved_in", term_id="GO:0050832", evidence_code="IMP", interacting_taxon=5476)

    assert rows(Format.GAF, checker, defence)[0][12] == "taxon:9606|taxon:5476"
    assert rows(Format.GPAD, checker, defence)[0][7] == "NCBITaxon:5476"


def test_a_databases_own_reference_stays_unless_gos_parser_would_refuse_it(checker, line):
    def cited(own):
        return rows(Format.GAF, checker, line(references=(own, "PMID:15207008")))[0][5]

    assert cited("MGI:MGI:3836072") == "MGI:MGI:3836072|PMID:15207008"
    assert cited("ZFIN:ZDB-PUB-050711-7") == "PMID:15207008"


def test_an_imported_eco_id_lasts_only_as_long_as_its_code(checker, line):
    imported = line(**NUCLEUS, eco_id="ECO:0005589")

    assert rows(Format.GPAD, checker, imported)[0][5] == "ECO:0005589"
    assert rows(Format.GPAD, checker, replace(imported, evidence_code="IMP"))[0][5] == "ECO:0000315"


def test_a_subject_of_unknown_organism_can_go_into_a_gpad_only(checker, line):
    bare = line(product_taxon=0)

    assert [len(rows(format, checker, bare)) for format in Format] == [0, 1, 0]
    assert write_gpi(io.StringIO(), [bare]) == [bare.product]
    assert rows(Format.GPI, checker, line(product_id="MGI:MGI:88039", product_taxon=0))[0][5] == "NCBITaxon:10090"


@given(st.permutations(range(4)))
def test_identical_lines_merge_and_the_order_is_stable(checker, line, order):
    lines = [
        line(with_from="UniProtKB:P28702|UniProtKB:P15056", quotes=(Quote(0, 3, "one"),), comment="first"),
        line(with_from="UniProtKB:P15056|UniProtKB:P28702", quotes=(Quote(4, 7, "two"),), comment="second"),
        line(**NUCLEUS),
        line(**NUCLEUS, negated=True),
    ]

    found = rows(Format.GPAD, checker, *(lines[index] for index in order))

    assert found == rows(Format.GPAD, checker, *lines)
    assert [row[3] for row in found] == ["GO:0005634", "GO:0005634", "GO:0016922"]
    assert all(word in found[2][11] for word in ("one", "two", "first", "second"))


def test_gpad_takes_only_its_own_keys(checker, line):
    properties = (("model-state", "production"), ("go_evidence", "IPI"))

    [row] = rows(Format.GPAD, checker, line(contributor="https://orcid.org/0000-0002-1825-0097", properties=properties))

    assert row[11] == "model-state=production|contributor-id=orcid:0000-0002-1825-0097|comment=go_evidence: IPI"


@given(
    product=st.sampled_from([("UniProtKB:O95359", ""), ("UniProtKB:O95359-1", ""), ("PR:000012345", "MGI:MGI:109626")]),
    statement=st.sampled_from(
        [{}, NUCLEUS, {"relation": "involved_in", "term_id": "GO:0050832", "interacting_taxon": 2}]
    ),
    negated=st.booleans(),
    extensions=st.sampled_from(["", "has_input(UniProtKB:P28702),occurs_in(CL:0000540)|part_of(GO:0006281)"]),
    text=st.text(max_size=20),
)
def test_an_export_validates_and_reads_back_the_same(
    checker, line, tmp_path_factory, product, statement, negated, extensions, text
):
    def meaning(one):
        return replace(one, product=(one.product.id, one.product.parent, one.product.taxon), comment="")

    annotation = line(**statement, product_id=product[0], product_parent=product[1], negated=negated)
    annotation = replace(
        annotation, product=replace(annotation.product, name="a" + text), extensions=extensions, comment=text
    )
    folder = tmp_path_factory.mktemp("export")
    for format in Format:
        (folder / format).write_text(exported(format, checker, annotation), "utf-8", newline="\n")
    products = {one.id: one for one in read_products(folder / "gpi")}

    for format in ("gaf", "gpad"):
        assert [meaning(one) for one in read_annotations(folder / format, checker, products)] == [meaning(annotation)]
    for format in Format:
        assert not [finding for _, finding in Validation(folder / format, checker, products) if finding.blocking]


def test_the_row_of_an_unfinished_annotation_still_has_its_columns(go, line):
    assert len(gaf_row(line(term_id="", product_id="", with_from="a\tb\n"), go).split("\t")) == 17


def proposal(line, product):
    gene = PaperGene("TACC2", product and line().product, (), (), 1.0)
    return Proposal(gene, "located_in", "GO:0005634", 0.75, (Quote(2, 9, "=1+1 in the nucleus"),), evidence_code="IDA")


def test_the_table_keeps_a_spreadsheet_from_acting_on_a_cell(checker, line):
    awkward = line(with_from="", comment='"open\tquote', figure="@x", quotes=(Quote(0, 4, "-2 fold"),), confidence=0.5)

    text = written(write_tsv, [("1", awkward), ("+2", proposal(line, True))], checker)

    header, *cells = (row.split("\t") for row in text.splitlines())
    first, second = (dict(zip(header, row, strict=True)) for row in cells)
    assert not [cell for row in cells for cell in row if cell.startswith(("=", "+", "-", "@", '"'))]
    assert (first["quote"], first["confidence"], first["status"]) == ("'-2 fold", "0.500", "held back")
    assert "rule 18" in first["problems"]
    assert (second["status"], second["gene_id"]) == ("unreviewed", "UniProtKB:O95359")


def test_predictions_are_only_ever_iea_and_say_so(checker, line):
    stream, article = io.StringIO(), Article("text", pmid="15207008")

    left_out = write_iea(stream, [(article, proposal(line, True)), (article, proposal(line, None))], checker)

    *header, row = stream.getvalue().splitlines()
    assert "not for submission" in " ".join(header)
    assert row.split("\t")[5:7] == ["PMID:15207008", "IEA"]
    assert len(left_out) == 1


@st.composite
def marked_articles(draw):
    text = draw(st.text("a <&>\"'\n𝛽", min_size=4, max_size=30))
    ranges = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    middle = len(text) // 2
    sections = (Section(0, middle, SectionKind.TITLE), Section(middle, len(text), SectionKind.RESULTS))
    article = Article(text, title="<script>", sections=sections, marks=(Mark(*draw(ranges), Style.ITALIC),))
    highlights = [Highlight(Mention(*span, "GO:0005634"), 0.5, "figo") for span in draw(st.lists(ranges, max_size=4))]
    start, end = draw(ranges)
    return article, highlights, Quote(start, end, text[start:end])


@given(marked_articles())
def test_bioc_offsets_point_at_the_text(go, line, case):
    article, highlights, quote = case

    text = written(write_bioc, [MarkedArticle(article, highlights, [line(quotes=(quote,), comment="\x00")])], go)

    root = etree.fromstring(text.encode())
    assert "".join(root.xpath("//passage/text/text()")) == article.text
    assert len(root.xpath("//annotation")) == len(highlights) + 1
    for location in root.iter("location"):
        passage = location.getparent().getparent()
        start = int(location.get("offset")) - int(passage.findtext("offset"))
        assert passage.findtext("text")[start:][: int(location.get("length"))] == location.getparent().findtext("text")
    assert root.xpath("//annotation[@id=//node/@refid]/text/text()") == [quote.text]


@given(marked_articles())
def test_the_report_shows_text_as_text_and_needs_no_other_file(checker, line, case):
    article, highlights, quote = case
    annotation = line(quotes=(quote,), comment="<img src=x>", product_symbol='"><script>')

    page = html.fromstring(written(write_html, [MarkedArticle(article, highlights, [annotation])], checker))

    [text] = page.find_class("text")
    covered = {offset for one in highlights for offset in range(one.mention.start, one.mention.end)}
    assert text.text_content() == article.text
    assert "".join(text.xpath(".//mark/text()")) == "".join(article.text[offset] for offset in sorted(covered))
    assert not page.xpath("//script | //link | //*[@src]")
    assert {href[1:] for href in page.xpath("//@href")} <= set(page.xpath("//@id"))
