import numpy as np
import pytest

from curator_app.proposals.published import PublishedProposer

DNA_REPAIR, BREAK_REPAIR, NUCLEUS, NUCLEOLUS = "GO:0006281", "GO:0006302", "GO:0005634", "GO:0005730"


@pytest.fixture(scope="module")
def published(small_go):
    return PublishedProposer(small_go)


def texts(found):
    return [quote.text for quote, _ in found]


def test_evidence_prefers_a_sentence_that_names_the_protein(paper, published):
    made = paper(("results", "DNA repair was slow. Zork1 holds DNA. Zork1 aids DNA repair."))

    assert texts(published.evidence(made.document, made.gene, DNA_REPAIR, 0.3, top=3)) == [
        "Zork1 aids DNA repair.",
        "Zork1 holds DNA.",
        "DNA repair was slow.",
    ]
    assert len(published.evidence(made.document, made.gene, DNA_REPAIR, 0.9, top=3)) == 2


def test_evidence_falls_back_on_the_most_similar_term(paper, published):
    made = paper(("results", "Zork1 aids angiogenesis. Zork1 aids DNA repair."))

    assert texts(published.evidence(made.document, made.gene, BREAK_REPAIR, 0.9)) == ["Zork1 aids DNA repair."]


def test_evidence_is_empty_when_no_term_is_found(paper, published):
    made = paper(("results", "Zork1 was there."))

    assert published.evidence(made.document, made.gene, DNA_REPAIR) == []


def test_similarity_falls_with_distance_in_the_hierarchy(published, small_go):
    others = np.array([small_go.rows[term_id] for term_id in (BREAK_REPAIR, DNA_REPAIR, "GO:0001525", NUCLEUS)])
    itself, parent, cousin, other_aspect = published.similarities(small_go.rows[BREAK_REPAIR], others)

    assert 1 == itself > parent > cousin > other_aspect == 0


def test_proposals_are_the_rarest_terms_of_each_aspect_beside_the_protein(paper, published):
    made = paper(
        ("methods", "Zork1 serves double-strand break repair, a DNA repair, in the nucleus and the nucleolus."),
        ("results", "The lysosome was large."),
    )

    def proposed(per_aspect):
        return {one.term_id for one in published.propose(made.document, [made.gene], 0.5, per_aspect)}

    assert proposed(1) == {BREAK_REPAIR, NUCLEOLUS}
    assert proposed(3) == {BREAK_REPAIR, DNA_REPAIR, NUCLEOLUS, NUCLEUS}
