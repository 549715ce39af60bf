from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.annotations.checker import Checker
from curator_app.annotations.comparison import Standing, compare
from curator_app.annotations.editing import reciprocal, tidy
from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.relations import allowed_relations, default_relation
from curator_app.annotations.repairs import renew
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.annotations.rules.rule import Use
from curator_app.annotations.taxa import impossible_terms
from curator_app.domain.gene import GeneProduct

RXRB = GeneProduct("UniProtKB:P28702", "RXRB", 9606)
EXPORT = Use.GAF | Use.EXPORT
DIRECT = {"evidence_code": "IDA", "with_from": ""}
NUCLEUS = DIRECT | {"relation": "located_in", "term_id": "GO:0005634"}
PROCESS = DIRECT | {"relation": "involved_in", "term_id": "GO:0006281"}
BINDS = {"term_id": "GO:0005515", "extensions": "has_input(UniProtKB:P28702)"}
NO_DATA = {"term_id": "GO:0003674", "evidence_code": "ND", "with_from": "", "references": ("GO_REF:0000015",)}
AUTOMATIC = {"evidence_code": "IEA", "references": ("GO_REF:0000002",), "with_from": "InterPro:IPR000198"}
PHYLOGENY = {"evidence_code": "IBA", "references": ("GO_REF:0000033",), "assigned_by": "GO_Central"}
COMPLEX = {"product_id": "ComplexPortal:CPX-102", "product_type": "protein-containing complex"}

SOUND = [
    {},
    {"negated": True},
    NUCLEUS,
    BINDS,
    NO_DATA,
    AUTOMATIC,
    PHYLOGENY,
    COMPLEX,
    PROCESS | {"evidence_code": "IEP"},
    PROCESS | {"evidence_code": "IC", "with_from": "GO:0016922"},
    PROCESS | {"evidence_code": "IGI", "with_from": "UniProtKB:P28702,UniProtKB:P15056"},
    PROCESS | {"term_id": "GO:0015979", "negated": True},
    PROCESS | {"term_id": "GO:0050832", "interacting_taxon": 5476},
    {"evidence_code": "IKR", "negated": True, "with_from": ""},
    {"term_id": "GO:0042803", "with_from": "UniProtKB:O95359"},
    {"references": ("DOI:10.1016/S0092-8674(00)81683-9",)},
]

# The changes to a sound line, the one rule that they break, its severity, the field at fault, and whether it has a fix.
BROKEN = [
    ({"product_id": ""}, 1, "error", "product", False),
    ({"product_symbol": ""}, 1, "error", "product", True),
    ({"product_symbol": "2-Sep"}, 1, "warning", "product", False),
    ({"product_taxon": 0}, 1, "error", "product", False),
    ({"product_type": "enzyme"}, 1, "warning", "product", True),
    ({"relation": ""}, 1, "error", "relation", True),
    ({"term_id": "GO:16922"}, 1, "error", "term_id", False),
    ({"evidence_code": ""}, 1, "error", "evidence_code", False),
    ({"references": ()}, 1, "error", "references", False),
    ({"with_from": "P28702"}, 1, "error", "with_from", True),
    ({"with_from": "UniProtKB:P28702 UniProtKB:P15056"}, 1, "error", "with_from", True),
    ({"extensions": "occurs_in(neuron)"}, 1, "error", "extensions", False),
    ({"extensions": "happens_in(CL:0000540)"}, 1, "warning", "extensions", False),
    ({"date": "2026-02-30"}, 1, "error", "date", True),
    ({"assigned_by": ""}, 1, "error", "assigned_by", False),
    (BINDS | DIRECT, 3, "warning", "evidence_code", False),
    (BINDS | {"evidence_code": "ISS"}, 5, "warning", "evidence_code", False),
    (NUCLEUS | {"evidence_code": "HEP"}, 6, "error", "evidence_code", False),
    ({"term_id": "GO:0004674"}, 7, "warning", "evidence_code", False),
    (PROCESS | {"term_id": "GO:0007049"}, 8, "warning", "term_id", False),
    (NO_DATA | {"term_id": "GO:0016922"}, 11, "error", "evidence_code", False),
    (DIRECT | {"term_id": "GO:0003674"}, 11, "error", "term_id", False),
    (PROCESS | {"term_id": "GO:0015979"}, 13, "warning", "term_id", False),
    (PROCESS | {"term_id": "GO:0001525", "product_taxon": 3702, "evidence_code": "TAS"}, 13, "error", "term_id", False),
    ({"interacting_taxon": 5476}, 15, "warning", "interacting_taxon", True),
    (PROCESS | {"term_id": "GO:0050832", "interacting_taxon": 9606}, 15, "warning", "interacting_taxon", True),
    ({"evidence_code": "IC"}, 16, "error", "with_from", False),
    ({"evidence_code": "IC", "with_from": "GO:0016922"}, 16, "error", "with_from", False),
    ({"evidence_code": "IDA"}, 17, "warning", "with_from", True),
    ({"with_from": ""}, 18, "warning", "with_from", False),
    (COMPLEX | {"with_from": ""}, 18, "warning", "with_from", False),
    (NUCLEUS | {"term_id": "GO:0016021"}, 20, "repair", "term_id", True),
    ({"extensions": "part_of(GO:0014067)"}, 20, "repair", "extensions", True),
    ({"evidence_code": "IC", "with_from": "GO:0090503"}, 20, "error", "with_from", False),
    ({"references": ("PMID:99999991",)}, 22, "error", "references", False),
    ({"product_id": "UniPotKB:O95359"}, 27, "warning", "product", True),
    ({"with_from": "FLYBASE:FBgn0004907"}, 27, "warning", "with_from", True),
    ({"with_from": "FB:FBgn10004907"}, 27, "warning", "with_from", False),
    ({"references": ("PMID:PMID:15207008",)}, 27, "warning", "references", True),
    ({"assigned_by": "uniprot"}, 27, "warning", "assigned_by", True),
    ({"term_id": "GO:9999999"}, 27, "error", "term_id", False),
    (AUTOMATIC | {"date": "2020-01-01"}, 29, "warning", "date", False),
    ({"references": ("GO_REF:0000001",)}, 30, "error", "references", False),
    ({"references": ("GO_REF:0009999",)}, 30, "error", "references", False),
    ({"references": ("PMCID:PMC446210",)}, 33, "error", "references", False),
    ({"references": ("MGI:MGI:3836072", "PMID:15207008")}, 33, "repair", "references", True),
    (NO_DATA | {"references": ("MGI:MGI:2156816",)}, 33, "repair", "references", True),
    (PHYLOGENY | {"references": ("PMID:21873635",)}, 37, "error", "evidence_code", False),
    (COMPLEX | DIRECT | {"relation": "part_of", "term_id": "GO:0000124"}, 39, "error", "term_id", False),
    ({"evidence_code": "IKR"}, 42, "error", "negated", True),
    ({"evidence_code": "IGI", "with_from": ""}, 43, "warning", "with_from", False),
    ({"evidence_code": "EXP"}, 43, "warning", "with_from", True),
    ({"evidence_code": "ISO", "with_from": "RGD:1234,RGD:1235"}, 43, "warning", "with_from", True),
    (NO_DATA | {"term_id": "GO:0016922", "evidence_code": "IKR", "negated": True}, 43, "warning", "with_from", False),
    (NO_DATA | {"references": ("PMID:15207008",)}, 43, "warning", "references", True),
    (AUTOMATIC | {"references": ("PMID:15207008",)}, 43, "warning", "references", False),
    (DIRECT | {"term_id": "GO:0042803"}, 46, "warning", "with_from", True),
    ({"with_from": "CHEBI:15422"}, 47, "warning", "with_from", False),
    ({"evidence_code": "ISS", "with_from": "UniProtKB:O95359|UniProtKB:P28702"}, 50, "warning", "with_from", False),
    ({"term_id": "GO:0005515"}, 51, "warning", "extensions", True),
    ({"negated": True, "extensions": "occurs_in(CL:0000540)"}, 53, "warning", "extensions", False),
    ({"references": ("PMID:15207008", "PMID:15207009")}, 55, "warning", "references", False),
    (NUCLEUS | {"relation": "part_of"}, 61, "repair", "relation", True),
    ({"evidence_code": "ISA", "with_from": ""}, 63, "warning", "with_from", False),
    (PROCESS | {"term_id": "GO:0030047"}, 65, "warning", "term_id", False),
]


@pytest.mark.parametrize("changes", SOUND, ids=str)
def test_a_sound_line_has_no_finding(checker, line, changes):
    assert checker.check_alone(line(**changes), EXPORT) == []


@pytest.mark.parametrize(("changes", "rule", "severity", "field", "mendable"), BROKEN, ids=str)
def test_a_fault_is_found_by_its_rule_alone_and_its_fix_cures_it(
    checker, line, changes, rule, severity, field, mendable
):
    [finding] = checker.check_alone(line(**changes), EXPORT)

    assert (finding.rule, finding.severity, finding.field) == (rule, severity, field)
    assert bool(finding.fixed) == bool(finding.fix_label) == mendable
    if mendable:
        assert checker.check_alone(finding.fixed, EXPORT) == []


def test_rules_that_come_with_another(checker, line):
    def broken(**changes):
        return {finding.rule for finding in checker.check_alone(line(**changes), EXPORT) if finding.blocking}

    assert broken(term_id="GO:0005515", negated=True) == {2}
    assert broken(**PHYLOGENY | {"assigned_by": "UniProt"}) == {26, 37}
    assert broken(references=("PMD:15207008",)) == {27, 33}


def test_rules_on_other_lines_are_met_by_adding_one(checker, line):
    def rules(annotation, *others):
        return [finding.rule for finding in checker.check(annotation, others)]

    binding, subunit = line(), line(**DIRECT, relation="contributes_to")
    assert (rules(binding), rules(binding, reciprocal(binding, RXRB))) == ([4], [])
    assert (rules(subunit), rules(subunit, line(**DIRECT, relation="part_of", term_id="GO:0000124"))) == ([49], [])
    assert (rules(line(**NO_DATA), binding), rules(line(**NO_DATA), line(**NUCLEUS))) == ([54], [])


def test_the_reciprocal_line_claims_only_binding(line):
    other = reciprocal(line(extensions="has_input(UniProtKB:P28702),occurs_in(CL:0000540)"), RXRB)

    assert (other.product, other.with_from, other.term_id, other.extensions) == (
        RXRB,
        "UniProtKB:O95359",
        "GO:0005515",
        "has_input(UniProtKB:O95359)",
    )


def test_rules_without_their_tables_are_said_to_be_unchecked(go, checker, line):
    fresh = Checker(go, load_rule_tables())

    assert set(fresh.not_checked) == {13, 22, 27}
    assert fresh.check(line(**NUCLEUS, references=("PMID:99999991",))) == []
    assert checker.not_checked == {}


def test_a_paper_found_retracted_later_is_noticed(go, line):
    retracted = set()
    checker = Checker(go, load_rule_tables(), retracted)
    assert checker.check(line(**NUCLEUS)) == []

    retracted.add("PMID:15207008")

    assert [finding.rule for finding in checker.check(line(**NUCLEUS))] == [22]


TYPED = st.one_of(st.text(max_size=12), st.text("GOPMID:0159|,() \n", max_size=14))
FIELDS = ("relation", "term_id", "with_from", "extensions", "date", "assigned_by", "product_id", "product_type")


@given(
    st.dictionaries(st.sampled_from(FIELDS), TYPED), st.sampled_from(["", *EVIDENCE_CODES]), st.lists(TYPED, max_size=2)
)
def test_a_half_filled_form_is_checked_and_tidying_settles(checker, line, typed, code, references):
    annotation = line(**typed, evidence_code=code, references=tuple(references))

    for finding in checker.check(annotation):
        assert hasattr(annotation, finding.field)
        assert finding.fixed != annotation
    assert tidy(tidy(annotation)) == tidy(annotation)


@pytest.mark.parametrize(
    ("pasted", "meant"),
    [
        (" pmid: 15207008\u200b\n", "PMID:15207008"),
        ("https://pubmed.ncbi.nlm.nih.gov/15207008/", "PMID:15207008"),
        ("https://doi.org/10.1186/1471-2148-4-16", "DOI:10.1186/1471-2148-4-16"),
        ("doi: 10.1016/S0092-8674(00)81683-9", "DOI:10.1016/S0092-8674(00)81683-9"),
    ],
)
def test_a_pasted_reference_is_tidied(line, pasted, meant):
    assert tidy(line(references=(pasted,))).references == (meant,)


def test_tidying_lists_keeps_their_meaning(line):
    tidied = tidy(line(with_from="uniprot: P28702 ,mgi:109626|\n", extensions="RO:0002233( go:0005634 )"))

    assert (tidied.with_from, tidied.extensions) == ("UniProtKB:P28702,MGI:MGI:109626", "has_input(GO:0005634)")


def test_each_kind_of_term_has_its_default_relation(go):
    terms = ("GO:0003674", "GO:0008150", "GO:0005575", "GO:0006281", "GO:0000124", "GO:0005634", "GO:9999999")

    assert [default_relation(go, term) for term in terms] == [
        *("enables", "involved_in", "is_active_in", "acts_upstream_of_or_within", "part_of", "located_in", "")
    ]
    assert len(allowed_relations(go, "GO:0006281")) == 7
    assert [default_relation(go, term, "involved_in") for term in terms[3:5]] == ["involved_in", "part_of"]


def test_terms_impossible_for_an_organism(go, checker):
    def impossible(taxon):
        return {go.ids[row] for row in impossible_terms(go, checker.tables, taxon).nonzero()[0]}

    assert impossible(9606) == {"GO:0015979", "GO:0009288"}
    assert impossible(562) == {"GO:0001525"}
    assert impossible_terms(go, checker.tables, 12345) is None
    assert impossible_terms(go, load_rule_tables(), 9606) is None


@pytest.mark.parametrize(
    ("new", "old", "standings"),
    [
        ({}, {}, [Standing.DUPLICATE]),
        ({}, {"references": ("PMID:1",)}, [Standing.KNOWN]),
        ({}, {"term_id": "GO:0005730"}, [Standing.LESS_SPECIFIC]),
        ({"term_id": "GO:0005730"}, {}, []),
        ({"term_id": "GO:0005730"}, {"negated": True}, [Standing.CONFLICT]),
        ({"negated": True}, {"term_id": "GO:0005730"}, [Standing.CONFLICT]),
        ({"negated": True, "term_id": "GO:0005730"}, {}, []),
        ({"negated": True, "term_id": "GO:0005730"}, {"negated": True}, [Standing.LESS_SPECIFIC]),
    ],
)
def test_what_is_known_holds_upwards_and_not_downwards(go, line, new, old, standings):
    remarks = compare(line(**NUCLEUS | new), [line(**NUCLEUS | old)] * 2, go)

    assert [remark.standing for remark in remarks] == standings


def test_a_new_release_repairs_what_it_can_and_lists_the_rest(go, line):
    old = line(**NUCLEUS | {"term_id": "GO:0016021", "extensions": "part_of(GO:0014067),part_of(GO:0005623)"})

    renewal = renew(old, go)

    assert renewal.annotation == replace(
        old, term_id="GO:0016020", extensions="part_of(GO:0051898),part_of(GO:0005623)"
    )
    assert ["merged" in sentence for sentence in renewal.record] == [True, False]
    assert [(one.field, one.term_id) for one in renewal.stranded] == [("extensions", "GO:0005623")]
    assert renew(line(), go).record == ()


def test_an_obsolete_term_comes_with_gos_suggestions_and_a_newer_one_is_left_alone(small_go, line):
    [obsolete] = renew(line(term_id="GO:0005623"), small_go).stranded
    newer = renew(line(term_id="GO:7770001"), small_go)

    assert obsolete.suggestions == small_go.term("GO:0005623").consider != ()
    assert newer.annotation.term_id == "GO:7770001"
    assert "newer" in newer.stranded[0].message
