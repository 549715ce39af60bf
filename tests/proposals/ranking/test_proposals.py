import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGenes
from curator_app.proposals.genes.finder import find_genes
from curator_app.readers.reading import EXAMPLE, read_articles
from curator_app.text.document import Document

PROTEIN_BINDING, LIFESPAN = "GO:0005515", "GO:0008340"
BINDING = "Zork1 co-immunoprecipitated with Blip2 from brain extracts (Fig. 3B)."


@pytest.fixture(scope="module")
def example(engine):
    document = Document(next(read_articles(EXAMPLE)))
    return document, find_genes(document, engine.genes)


def test_the_example_s_main_finding_is_recommended(proposer, example):
    proposals = proposer.propose(*example)

    assert ("nlp-29", "GO:0050832") in [(proposal.gene.symbol, proposal.term_id) for proposal in proposals[:5]]
    assert all(proposal.recommended for proposal in proposals)


def test_proposals_are_whole_and_best_first(proposer, example):
    proposals, text = proposer.propose(*example, floor=proposer.floor), example[0].text
    confidences = [proposal.confidence for proposal in proposals]

    assert confidences == sorted(confidences, reverse=True)
    assert proposer.floor <= confidences[-1] < confidences[0] < 1
    assert len({(proposal.gene.key, proposal.term_id) for proposal in proposals}) == len(proposals)
    for proposal in proposals:
        assert proposal.relation and proposal.evidence_code and 1 <= len(proposal.quotes) <= 3
        assert all(quote.text == text[quote.start : quote.end] for quote in proposal.quotes)


def test_top_is_per_gene_and_overrides_the_floor(proposer, example):
    document, found = example
    proposals = proposer.propose(document, found, found.genes[:2], top=7, floor=0.99)

    assert sorted(proposal.gene.key for proposal in proposals) == sorted([gene.key for gene in found.genes[:2]] * 7)
    assert not proposer.propose(document, found, found.genes[:2], floor=0.99)


def test_a_gene_s_proposals_do_not_depend_on_the_others_asked_for(proposer, example):
    document, found = example
    alone = proposer.propose(document, found, found.genes[:1], top=5)
    among = [one for one in proposer.propose(document, found, found.genes[:4], top=5) if one.gene is found.genes[0]]

    assert [one.term_id for one in alone] == [one.term_id for one in among]
    assert [one.confidence for one in alone] == pytest.approx([one.confidence for one in among], abs=1e-4)


def test_binding_offers_the_partner_and_the_figure(paper, propose):
    proposal = propose(paper(("results", BINDING)), top=3)[PROTEIN_BINDING]

    assert (proposal.relation, proposal.evidence_code) == ("enables", "IPI")
    assert (proposal.partner.symbol, proposal.figure) == ("Blip2", "Fig. 3B")


def test_a_phenotype_leads_to_its_process(paper, propose):
    made = paper(("results", "Zork1 mutants were long-lived at both temperatures (Figure 1)."), taxon=6239)

    assert LIFESPAN in propose(made, top=3)


def test_an_abbreviation_stands_for_its_long_form(paper, proposer):
    made = paper(
        ("introduction", "Vesicles are rich in phosphatidylserine (PS)."),
        ("results", "Zork1 bound to the beads (Figure 1)."),
        ("results", "Zork1 bound to PS (Figure 2)."),
    )

    assert "PS" in proposer.evidence(made.document, made.gene, "GO:0001786")[0][0].text


def test_a_general_term_is_folded_into_the_specific_one(paper, propose):
    text = "Zork1 localized to the apical plasma membrane. Zork1 is required for sprouting angiogenesis (Figure 2)."
    proposals = propose(paper(("results", text)))
    folded = [term_id for proposal in proposals.values() for term_id in proposal.relatives]

    assert "GO:0001525" in proposals["GO:0002040"].relatives
    assert len(folded) == len(set(folded)) and not set(folded) & set(proposals)


def test_a_very_long_text_is_cut_down_to_its_likeliest_sentences(paper, propose, monkeypatch):
    monkeypatch.setattr("curator_app.proposals.proposer._MOST_SENTENCES", 5)
    made = paper(*[("methods", "The cells were washed twice.")] * 30, ("results", BINDING))

    assert propose(made, top=3)[PROTEIN_BINDING].quotes[0].text == BINDING


def test_evidence_follows_an_obsolete_id_to_its_replacement(paper, proposer):
    made = paper(("results", BINDING))

    assert proposer.evidence(made.document, made.gene, "GO:0046965") == proposer.evidence(
        made.document, made.gene, "GO:0016922"
    )


@pytest.mark.parametrize(("term_id", "message"), [("GO:9999999", "is not a term"), ("GO:0005623", "is obsolete")])
def test_evidence_names_an_unusable_term(paper, proposer, term_id, message):
    made = paper(("results", BINDING))

    with pytest.raises(CuratorError, match=f"{term_id} {message}"):
        proposer.evidence(made.document, made.gene, term_id)


def test_nothing_is_proposed_without_a_gene_a_sentence_or_a_possible_term(paper, proposer, propose, go):
    made = paper(("results", BINDING))

    assert not proposer.propose(made.document, PaperGenes((), ()))
    assert not propose(made, impossible=np.ones(len(go), bool))
    assert not propose(paper())
    assert not propose(paper(("references", BINDING)))


_PIECES = [
    "Zork1",
    "Blip2",
    "nucleus",
    "DNA repair",
    "(DR)",
    "DR",
    "not",
    "the",
    "β",
    "12",
    ".",
    "\n",
    "\n\n",
    "\t",
    "😀",
]


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.sampled_from(["results", "legend", "back"]), st.lists(st.sampled_from(_PIECES)).map(" ".join))
    )
)
def test_any_text_gives_true_quotes_and_probabilities(paper, proposer, parts):
    made = paper(*parts)
    proposals = proposer.propose(made.document, made.found, top=2)
    quotes = proposer.evidence(made.document, made.gene, "GO:0006281")
    quotes += [(quote, proposal.confidence) for proposal in proposals for quote in proposal.quotes]

    assert all(0 <= odds <= 1 and made.document.text[quote.start : quote.end] == quote.text for quote, odds in quotes)
