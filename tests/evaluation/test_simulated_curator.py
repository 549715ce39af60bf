import pytest

from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.evaluation.craft import GoldArticle
from curator_app.evaluation.scores import Counts
from curator_app.evaluation.simulated_curator import SimulatedCurator
from curator_app.recognition.learning.learner import Learner
from curator_app.recognition.ncgocr.recogniser import load_ncgocr

TEXT = "The solar ticking needs DNA repair in the nucleus."
RHYTHM, REPAIR, NUCLEUS = "GO:0007623", "GO:0006281", "GO:0005634"
# By these annotators' conventions, the nucleus goes unmarked.
GOLD = GoldArticle(Article(TEXT), frozenset({Mention(4, 17, RHYTHM), Mention(24, 34, REPAIR)}), frozenset(), {})
ASPECTS = frozenset({Aspect.PROCESS, Aspect.COMPONENT})


@pytest.fixture(scope="module")
def base(go):
    return load_ncgocr(go)


def verdicts(examples):
    return {(example.text, example.term_id, example.accepted) for example in examples}


def test_it_judges_what_is_shown_and_adds_what_was_missed(base):
    examples = SimulatedCurator(ASPECTS).review(base, GOLD)

    assert verdicts(examples) == {
        ("solar ticking", RHYTHM, True),
        ("DNA repair", REPAIR, True),
        ("nucleus", NUCLEUS, False),
    }
    assert {example.before + example.text + example.after for example in examples} == {TEXT}


def test_a_mistake_is_the_opposite_verdict_or_another_term(base):
    examples = SimulatedCurator(frozenset({Aspect.PROCESS}), mistakes=1).review(base, GOLD)

    assert verdicts(examples) == {("solar ticking", REPAIR, True), ("DNA repair", REPAIR, False)}


def test_reviews_cure_both_kinds_of_error(base):
    first, *_, last = SimulatedCurator(ASPECTS).curve(Learner(base), [GOLD] * 5, [GOLD])

    assert (first, last) == (Counts(right=1, false=1, missed=1), Counts(right=2))
