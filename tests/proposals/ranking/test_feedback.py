import pytest

from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.suggestion import Mention
from curator_app.proposals.feedback import Feedback

NUCLEUS, LYSOSOME = "GO:0005634", "GO:0005764"


@pytest.fixture(scope="module")
def made(paper):
    return paper(
        ("results", "Zork1 and Blip2 localized to the nucleus (Figure 1)."),
        ("results", "In adults, Zork1 was again found in the nucleus and in lysosomes (Figure 2)."),
    )


def decision(proposal, verdict):
    quote = proposal.quotes[0]
    return Decision(Mention(quote.start, quote.end, proposal.term_id), verdict, proposal.gene.key)


def test_a_project_s_verdicts_move_their_term(made, propose):
    def nucleus(verdict):
        return propose(made, feedback=Feedback({(NUCLEUS, verdict): 10}))[NUCLEUS].confidence

    plain = propose(made)[NUCLEUS].confidence

    assert nucleus(Verdict.NOT_EVIDENCE) < plain < nucleus(Verdict.ACCEPT)
    assert nucleus(Verdict.WRONG_GENE) == plain


def test_verdicts_reach_other_terms_of_the_kind_but_less(made, propose):
    plain, taught = propose(made), propose(made, feedback=Feedback({(NUCLEUS, Verdict.NOT_EVIDENCE): 40}))
    change = {term_id: taught[term_id].confidence / plain[term_id].confidence for term_id in (NUCLEUS, LYSOSOME)}

    assert change[NUCLEUS] < change[LYSOSOME] < 1


def test_accepting_a_term_for_one_gene_raises_it_for_the_others(made, propose):
    accepted = Feedback(decisions=[decision(propose(made)[NUCLEUS], Verdict.ACCEPT)])

    assert (
        propose(made, made.other, feedback=accepted)[NUCLEUS].confidence > propose(made, made.other)[NUCLEUS].confidence
    )


@pytest.mark.parametrize("verdict", [Verdict.NOT_EVIDENCE, Verdict.WRONG_GENE])
def test_a_refused_sentence_gives_way_to_another(made, propose, verdict):
    before = propose(made)[NUCLEUS]
    after = propose(made, feedback=Feedback(decisions=[decision(before, verdict)]))[NUCLEUS]

    assert after.quotes[0] != before.quotes[0]


def test_the_order_of_decisions_does_not_matter(made, propose):
    plain = propose(made)
    decisions = [decision(plain[NUCLEUS], Verdict.ACCEPT), decision(plain[LYSOSOME], Verdict.WRONG_GENE)]
    forwards, backwards = (
        propose(made, made.other, feedback=Feedback(decisions=decisions[::step])) for step in (1, -1)
    )

    assert forwards == backwards != propose(made, made.other)


def test_verdicts_on_highlights_and_unknown_terms_change_nothing(made, propose):
    highlight = Decision(Mention(0, 20, NUCLEUS), Verdict.NOT_EVIDENCE)

    assert propose(made, feedback=Feedback({("GO:9999999", Verdict.ACCEPT): 5}, [highlight])) == propose(made)
