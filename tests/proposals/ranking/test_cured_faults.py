"""The faults that the FiGO paper lists for itself, and the default's cure for each."""

import numpy as np
import pytest

from curator_app.proposals.genes.finder import named_gene
from curator_app.proposals.goa import load_goa
from curator_app.proposals.published import PublishedProposer
from curator_app.proposals.term_index import TermIndex

ANGIOGENESIS, GERMINATION, DNA_REPAIR, LYSOSOME = "GO:0001525", "GO:0009845", "GO:0006281", "GO:0005764"
FILLER = ("results", "Zork1 was present in every litter that we examined (Figure 1A). Blip2 was present as well.")
FINDING = "Loss of Zork1 impaired angiogenesis in the embryo (Figure 2B)."


@pytest.fixture(scope="module")
def index(engine):
    return TermIndex(engine.ontology, load_goa())


def confidence(proposals, term_id):
    return proposals[term_id].confidence if term_id in proposals else 0.0


def test_no_obsolete_or_too_general_term_is_offered(paper, propose, go):
    text = "Zork1 showed nuclear retinoid X receptor binding and binding in the cell, and it promoted cell death."
    proposals = propose(paper(("results", text)))
    offered = [*proposals, *(term_id for proposal in proposals.values() for term_id in proposal.relatives)]

    assert go.term("GO:0008219").do_not_annotate, "cell death"
    assert len(offered) > 200
    assert not [term_id for term_id in offered if go.term(term_id).obsolete or go.term(term_id).do_not_annotate]
    assert "GO:0005488" not in offered


def test_a_term_that_the_taxon_constraints_rule_out_is_never_offered(paper, propose, go):
    made = paper(("results", FINDING))

    assert ANGIOGENESIS in propose(made)
    assert ANGIOGENESIS not in propose(made, impossible=go.under([ANGIOGENESIS]))


def test_without_constraints_a_branch_foreign_to_the_organism_is_demoted(paper, propose, go):
    made = paper(("results", "Loss of Zork1 impaired seed germination (Figure 2B)."), taxon=9606)
    allowed_by_go = propose(made, impossible=np.zeros(len(go), bool))

    assert confidence(propose(made), GERMINATION) < confidence(allowed_by_go, GERMINATION) / 5


def test_germination_is_foreign_to_humans_and_not_to_plants(index, go):
    assert [bool(index.foreign(taxon)[go.rows[GERMINATION]]) for taxon in (9606, 3702, 4577, 0)] == [
        True,
        False,
        False,
        False,
    ]


def test_a_term_younger_than_goa_counts_as_one_in_ordinary_use(index, go):
    migrasome = go.rows["GO:0140494"]

    assert "GO:0140494" not in load_goa().term_ids
    assert not index.foreign(9606)[migrasome]
    assert index.papers[:, migrasome].sum() == pytest.approx(3, abs=0.01)


@pytest.mark.parametrize("kind", ["methods", "introduction"])
def test_results_count_for_more_than_other_sections(paper, propose, kind):
    own, elsewhere = (propose(paper(FILLER, (section, FINDING))) for section in ("results", kind))

    assert confidence(own, ANGIOGENESIS) > confidence(elsewhere, ANGIOGENESIS)


def test_the_bibliography_is_never_quoted(paper, propose):
    proposals = propose(paper(FILLER, ("references", FINDING)))

    assert not [quote for proposal in proposals.values() for quote in proposal.quotes if quote.text == FINDING]


@pytest.mark.parametrize(
    "weaker",
    [
        "Loss of Zork1 impaired angiogenesis in the embryo [12].",
        "Loss of Zork1 impaired angiogenesis in the embryo (Smith et al., 2004).",
        "Loss of Zork1 might possibly have impaired angiogenesis in the embryo.",
        "Loss of Zork1 did not affect angiogenesis in the embryo.",
    ],
)
def test_a_cited_hedged_or_negative_sentence_is_weaker_evidence(paper, proposer, propose, weaker):
    plain = "Loss of Zork1 impaired angiogenesis in the embryo."
    made = paper(FILLER, ("results", weaker), ("results", plain))
    alone = [confidence(propose(paper(FILLER, ("results", text))), ANGIOGENESIS) for text in (plain, weaker)]

    assert proposer.evidence(made.document, made.gene, ANGIOGENESIS)[0][0].text == plain
    assert alone[0] > alone[1]


def test_gene_and_term_may_be_in_neighbouring_sentences(paper, propose):
    made = paper(
        FILLER, ("results", "We then knocked out Zork1. In these mice, angiogenesis was impaired (Figure 2B).")
    )

    assert "angiogenesis was impaired" in propose(made, top=3)[ANGIOGENESIS].quotes[0].text


def test_a_term_that_recurs_is_likelier(paper, propose):
    def ending_with(process):
        repair = "Loss of Zork1 impaired DNA repair (Figure 4). Thus Zork1 is required for DNA repair."
        again = f"In adult Zork1 mutants, {process} was also impaired (Figure 3). Zork1 restored {process}."
        return propose(paper(*[FILLER] * 25, ("results", FINDING), ("results", repair), ("results", again)))

    vessels, repair = ending_with("angiogenesis"), ending_with("DNA repair")

    assert confidence(vessels, ANGIOGENESIS) > confidence(repair, ANGIOGENESIS)


def test_scattered_words_count_for_less_than_the_phrase(paper, propose):
    phrase = "Loss of Zork1 impaired DNA repair in old mice with wounds of the skin."
    scattered = "Loss of Zork1 impaired repair in old mice with wounds of the skin DNA."
    together, apart = (propose(paper(FILLER, ("results", text))) for text in (phrase, scattered))

    assert confidence(together, DNA_REPAIR) > 1.5 * confidence(apart, DNA_REPAIR)


def test_a_term_goes_to_the_gene_in_whose_context_it_stands(paper, propose):
    made = paper(("results", FINDING), ("results", "Blip2 localized to lysosomes in all cells (Figure 5)."))
    zork, blip = propose(made), propose(made, made.other)

    assert confidence(zork, ANGIOGENESIS) > 2 * confidence(blip, ANGIOGENESIS)
    assert confidence(blip, LYSOSOME) > 2 * confidence(zork, LYSOSOME)


def test_a_gene_is_recognised_in_a_spelling_that_naive_matching_misses(paper, proposer, engine):
    made = paper(("results", "Depletion of hTERT in human cells impaired DNA repair (Figure 1)."), taxon=9606)
    gene = named_gene("TERT", made.document, engine.genes, 9606)
    best = proposer.propose(made.document, made.found, [gene], top=3)

    assert not PublishedProposer(engine.ontology).propose(made.document, [gene])
    assert DNA_REPAIR in [proposal.term_id for proposal in best]
