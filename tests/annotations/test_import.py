import csv
import gzip
import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.annotations.cells import BadLine
from curator_app.annotations.decisions import DecisionRow, is_decisions, read_decisions, write_decisions
from curator_app.annotations.formats import Format, sniff
from curator_app.annotations.reading import read_annotations, read_products
from curator_app.annotations.screening import screen
from curator_app.annotations.validation import Validation
from curator_app.annotations.writing import write_gaf, write_gpad
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.domain.suggestion import Mention

GAF_HEADER = "!gaf-version: 2.2\n!generated-by: UniProt\n!date-generated: 2026-01-15\n"
GAF_LINE = (
    "UniProtKB→O95359→TACC2→located_in→GO:0005634→PMID:15207008→IDA→→C→coiled-coil, acidic→→protein"
    "→taxon:9606→20260115→UniProt→→\n"
)
GAF = (GAF_HEADER + GAF_LINE).replace("→", "\t")
GPAD_LINE = "UniProtKB:O95359→→RO:0001025→GO:0005634→PMID:15207008→ECO:0005589→→→{}→UniProt→→\n"


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "file"
        path.write_bytes(content if isinstance(content, bytes) else content.replace("→", "\t").encode())
        return path

    return save


def from_spreadsheet(text, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows((row.split("\t") + [""] * 20)[:20] for row in text.splitlines())
    return stream.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(GAF.encode(), mtime=0),
        GAF.replace("\n", "\r\n").encode("utf-16"),
        GAF.replace("\n", "\r").encode("utf-8-sig"),
        GAF.rstrip(),
        GAF_LINE,
        GAF_HEADER + "\nDB→DB Object ID→Symbol\n→→→\n" + GAF_LINE + "\n",
        GAF.replace("\t", " \t "),
        GAF.replace("IDA", "ida").replace("PMID:", "pmid: ").replace("protein", "Protein"),
        GAF.replace("20260115", "2026/1/15"),
        GAF.replace("20260115", "15-Jan-26"),
        *(from_spreadsheet(GAF, delimiter=sign) for sign in ",;"),
        from_spreadsheet(GAF, delimiter="\t", quoting=csv.QUOTE_ALL),
    ],
    ids=range(13),
)
def test_a_gaf_reads_the_same_however_it_was_saved(checker, saved, content):
    clean = list(read_annotations(saved(GAF), checker))

    assert (clean[0].date, clean[0].product.name) == ("2026-01-15", "coiled-coil, acidic")
    assert sniff(saved(content)) is Format.GAF
    assert list(read_annotations(saved(content), checker)) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("GO:0005634", "GO0005634", "not a GO id"),
        ("taxon:9606", "human", "not a taxon"),
        ("IDA", "MADEUP", "evidence codes"),
        ("located_in", "NOT", "relation is missing"),
        ("→UniProt→→", "", "14 columns"),
        ("→UniProt→→", "→UniProt→→→more", "18 columns"),
        ("20260115", "3/5/26", "could be the month"),
        ("TACC2", "x" * 200_000, "characters"),
    ],
    ids=range(8),
)
def test_a_bad_line_is_reported_by_number_and_stops_nothing(checker, saved, old, new, cause):
    bad, good = read_annotations(saved(GAF_HEADER + GAF_LINE.replace(old, new) + GAF_LINE), checker)

    assert (bad.number, cause in bad.message, good.term_id) == (4, True, "GO:0005634")


def test_gaf_2_1_gets_the_default_relations(checker, saved):
    lines = [("", "GO:0000124"), ("NOT", "GO:0006281"), ("NOT|contributes_to", "GO:0016922")]
    text = "".join(GAF_LINE.replace("located_in→GO:0005634", "→".join(pair)) for pair in lines)

    assert [(one.negated, one.relation) for one in read_annotations(saved("!gaf-version: 2.1\n" + text), checker)] == [
        (False, "part_of"),
        (True, "acts_upstream_of_or_within"),
        (True, "contributes_to"),
    ]


def test_both_versions_of_gpad_mean_the_same(checker, saved):
    old = "MGI→MGI:88039→NOT|involved_in→GO:0050832→PMID:1→ECO:0000315→→5476→20100825→MGI→occurs_in(CL:0000540)→"
    new = "MGI:MGI:88039→NOT→RO:0002331→GO:0050832→PMID:1→ECO:0000315→→NCBITaxon:5476→2010-08-25T10:00:00→MGI"

    [first] = read_annotations(
        saved(f"!gpa-version: 1.1\n{old}contributor=http://orcid.org/0000-0002-1825-0097"), checker
    )
    [second] = read_annotations(
        saved(f"!gpad-version: 2.0\n{new}→BFO:0000066(CL:0000540)→contributor-id=orcid:0000-0002-1825-0097"), checker
    )

    assert first == second
    assert (first.product.symbol, first.product.taxon, first.evidence_code) == ("MGI:MGI:88039", 0, "IMP")


@pytest.mark.parametrize(("telling", "date"), [("25/12/2025", "2026-05-03"), ("12/25/25", "2026-03-05")])
def test_another_line_settles_a_spreadsheets_dates(checker, saved, telling, date):
    path = saved("!gpad-version: 2.0\n" + GPAD_LINE.format("3/5/2026") + GPAD_LINE.format(telling))

    assert [(one.date, one.eco_id) for one in read_annotations(path, checker)] == [
        (date, "ECO:0005589"),
        ("2025-12-25", "ECO:0005589"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "!gpi-version: 1.2\nPomBase→SPBC1→pmp1→a phosphatase→dsp1|x→tRNA→taxon:4896→→UniProtKB:O13453\nPomBase→b",
        "!gpi-version: 2.0\nPomBase:SPBC1→pmp1→a phosphatase→dsp1|x→SO:0000253→NCBITaxon:4896→→→→UniProtKB:O13453\nb",
    ],
)
def test_both_versions_of_gpi_mean_the_same(saved, text):
    product, bad = read_products(saved(text))

    assert product == GeneProduct(
        "PomBase:SPBC1", "pmp1", 4896, "a phosphatase", ("dsp1", "x"), "tRNA", "", ("UniProtKB:O13453",)
    )
    assert bad.number == 3


@pytest.mark.parametrize("content", [b"", b"%PDF-1.4\0\xff", "An article.\nIt quotes a file:\n" + GAF])
def test_other_files_are_not_taken_for_annotations(checker, saved, content):
    assert sniff(saved(content)) is None
    assert not is_decisions(saved(content))
    with pytest.raises(CuratorError):
        list(read_annotations(saved(content), checker))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("\tO95359", "\tO95359-1", "isoform"),
        ("\tC\t", "\tP\t", "should be C"),
        ("20260115", "2026-01-15", "should be written 20260115"),
        ("UniProt\t\t", "UniProt\t", "16 columns"),
        ("located_in", "located_in|NOT", "before the relation"),
        ("\tTACC2", '\t"TACC2"', "quotation marks"),
        ("!generated-by: UniProt\n", "", "lacks"),
        ("15\nUniProtKB", "15\n\nUniProtKB", "blank"),
    ],
)
def test_validation_reports_what_importing_forgives(checker, saved, old, new, cause):
    path = saved(GAF.replace(old, new))

    [(_, finding)] = Validation(path, checker)

    assert (finding.rule, cause in finding.message) == (1, True)
    assert [one.term_id for one in read_annotations(path, checker)] == ["GO:0005634"]


def test_validation_names_the_organisms_that_it_could_not_check(checker, saved):
    validation = Validation(saved(GAF.replace("9606", "12345")), checker)

    assert list(validation) == []
    assert "taxon 12345" in validation.not_checked[0]


def test_gos_own_examples_break_the_rules_that_they_name(updated_checker, shared):
    path = shared / "go" / "rule-examples" / "gorules_test_errors.gaf"
    found = {(number, finding.rule) for number, finding in Validation(path, updated_checker)}
    named = {
        (number + 1, int(text.split("GORULE:")[1][:7]))
        for number, text in enumerate(path.read_text("utf-8").split("\n"), 1)
        if text.lstrip("! ").startswith("FAIL") and "GORULE:" in text
    }

    # 28, 29 and 64 are not among the rules. The rest: an organism outside GO's lineage, merged ids (which are
    # rule 20's), and a line with too few columns.
    missed = {pair for pair in named - found if pair[1] not in (28, 29, 64)}
    assert len(named) > 100
    assert missed == {(105, 13), (147, 27), (149, 27), (341, 65)}


@pytest.mark.parametrize(("format", "write"), [(Format.GAF, write_gaf), (Format.GPAD, write_gpad)])
def test_each_line_of_the_samples_is_exported_unchanged_or_held_back(updated_checker, shared, tmp_path, format, write):
    def meaning(one):
        papers = frozenset(reference for reference in one.references if reference.startswith("PMID:"))
        return (one.product.id, one.negated, one.relation, one.term_id, papers, one.evidence_code, one.date,
                frozenset(one.with_from.split("|")), frozenset(one.extensions.split("|")), one.assigned_by)  # fmt: skip

    samples = [path for path in (shared / "go" / "samples").iterdir() if sniff(path) is not Format.GPI]
    imported = [one for path in samples for one in read_annotations(path, updated_checker)]
    ready, held_back = screen(imported, updated_checker, format)
    with (tmp_path / "out").open("w", encoding="utf-8") as stream:
        write(stream, ready, updated_checker.ontology)

    passed = Counter(map(meaning, imported)) - Counter(meaning(held.annotation) for held in held_back)
    assert len(imported) == 825
    assert len(ready) > 200
    assert {meaning(one) for one in read_annotations(tmp_path / "out", updated_checker)} == set(passed)


DECISION = Decision(Mention(1200, 1207, "GO:0005634"), Verdict.WRONG_TERM)


@pytest.mark.parametrize(
    "content",
    [
        "article→start→end→go_id→verdict\n15207008→1200→1207→GO:0005634→wrong-term\n",
        "My verdicts\n\nVerdict;GO ID;Note;Start;End;Article\r\n"
        "Wrong term;go:0005634;a;1.200;1207,0;PMID:15207008\r\n;;;;;\r\n",
        '"article","start","end","go_id","verdict"\n"15207008","1,200","1207.0","GO:0005634","WRONG_TERM"'.encode(
            "utf-16"
        ),
        'article→start→end→go_id→name→verdict\n1→1→2→GO:0005634→"open\n15207008→1200→1207→GO:0005634→x→wrong-term\n',
    ],
    ids=range(4),
)
def test_decisions_read_the_same_however_they_were_saved(saved, content):
    assert is_decisions(saved(content))
    assert [(row.article, row.decision) for row in read_decisions(saved(content))] == [("15207008", DECISION)]


@pytest.mark.parametrize(
    ("row", "cause"),
    [("a→9→5→GO:0005634→accept", "after the start"), ("a→1.5→5→GO:0005634→accept", "whole number"),
     ("a→1→5→nucleus→accept", "GO id"), ("a→1→5→GO:0005634→reject", "not a verdict"), ("a 1 5 accept", "whole number")],
)  # fmt: skip
def test_a_bad_decision_is_reported_by_number(saved, row, cause):
    bad, good = read_decisions(saved(f"article→start→end→go_id→verdict\n{row}\na→1200→1207→GO:0005634→wrong-term"))

    assert isinstance(bad, BadLine)
    assert (bad.number, cause in bad.message, good.decision) == (2, True, DECISION)


def test_a_missing_column_of_decisions_is_named(saved):
    with pytest.raises(CuratorError, match="called end"):
        list(read_decisions(saved("article→start→go_id→verdict\n")))


WORD = st.text("ab=+-@'\"#,;β\u00ad", min_size=1, max_size=6)


@given(WORD, WORD, WORD, st.booleans())
def test_written_decisions_read_back(tmp_path_factory, article, gene, text, teaches):
    row = DecisionRow(article, Decision(DECISION.mention, Verdict.WRONG_GENE, gene, teaches), text, line=2)
    path = tmp_path_factory.mktemp("decisions") / "file"
    with path.open("w", encoding="utf-8") as stream:
        write_decisions(stream, [row])

    assert list(read_decisions(path)) == [row]
