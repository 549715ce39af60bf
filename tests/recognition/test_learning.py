import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from curator_app.domain.article import Article
from curator_app.recognition.learning.learner import Example, Learner, Lesson
from curator_app.recognition.ncgocr.recogniser import load_ncgocr
from curator_app.text.document import Document

RHYTHM, REGULATION, NUCLEUS, REPAIR = "GO:0007623", "GO:0042752", "GO:0005634", "GO:0006281"
TEXT = (
    "The protein enters the nucleus. We studied the regulation of solar ticking in flies. "
    "Solar tickings need DNA repair. Staining was strong in the nuclei, and apoptosis followed."
)
DOCUMENT = Document(Article(TEXT))


@pytest.fixture(scope="module")
def base(go):
    return load_ncgocr(go)


@pytest.fixture(scope="module", params=["default", "as published"])
def either(request, go, base):
    return Learner(base if request.param == "default" else load_ncgocr(go, as_published=True))


@pytest.fixture
def learner(base):
    return Learner(base)


def decision(number, text, term_id, accepted=True, article=None):
    return Example(number, number if article is None else article, text, "We saw the ", " change.", term_id, accepted)


def found(recogniser, text=TEXT, floor=None):
    suggestions = recogniser.suggest(Document(Article(text)), recogniser.threshold if floor is None else floor)
    return {(text[one.mention.start : one.mention.end], one.mention.term_id): one.confidence for one in suggestions}


def remarks(recogniser):
    suggestions = recogniser.suggest(DOCUMENT, recogniser.threshold)
    texts = (TEXT[one.mention.start : one.mention.end] for one in suggestions)
    return {text: suggestions.explain(index).remark for index, text in enumerate(texts)}


def test_without_examples_it_is_the_frozen_model(base, learner):
    assert list(learner.suggest(DOCUMENT, 0.05)) == list(base.suggest(DOCUMENT, 0.05)) != []
    assert remarks(learner) == remarks(base)
    assert learner.lessons() == []


@pytest.mark.parametrize("wording", ["diurnal cycle", "solar ticking", "dayclock"])
def test_one_accept_shows_a_wording_and_the_terms_built_on_it(either, wording):
    either.add([decision(1, wording, RHYTHM)])

    shown = found(either, f"We studied the regulation of {wording} in flies. Their {wording}s were short.")
    assert {(f"regulation of {wording}", REGULATION), (f"{wording}s", RHYTHM)} <= set(shown)


def test_punctuation_ends_a_wording_and_what_is_built_on_it(learner):
    learner.add([decision(1, "solar ticking", RHYTHM)])

    assert REGULATION not in {term_id for _, term_id in found(learner, "For its regulation, solar ticking is needed.")}
    assert not found(learner, "If it is solar, ticking is heard.")


@pytest.mark.parametrize(("accepts", "shown"), [(1, False), (2, True)])
def test_an_everyday_word_needs_a_second_accept(learner, accepts, shown):
    learner.add(decision(number, "gene", RHYTHM) for number in range(accepts))

    assert (("genes", RHYTHM) in found(learner, "These genes were cloned.")) is shown


def test_an_accepted_symbol_needs_its_capitals(learner):
    learner.add([decision(1, "ZIP", REPAIR)])

    assert [text for text, term_id in found(learner, "ZIP is fast. We zip it.") if term_id == REPAIR] == ["ZIP"]


def test_one_rejection_lowers_a_common_term_but_leaves_it_shown_and_others_alone(base, learner):
    before = found(base)

    learner.add([decision(1, "nucleus", NUCLEUS, accepted=False)])

    after = found(learner)
    assert set(after) == set(before)
    assert {mention for mention in after if after[mention] != before[mention]} <= {
        (text, NUCLEUS) for text in ("nucleus", "nuclei")
    }
    assert after["nucleus", NUCLEUS] < before["nucleus", NUCLEUS]


def test_one_accept_of_the_wrong_term_does_not_displace_the_right_one(base, learner):
    learner.add([decision(1, "nucleus", REPAIR)])

    assert found(learner)["nucleus", NUCLEUS] == found(base)["nucleus", NUCLEUS]


def test_rejections_in_several_articles_hide_a_term_but_weigh_less_in_one(base):
    apart, together = Learner(base), Learner(base)

    apart.add(decision(number, "nucleus", NUCLEUS, accepted=False) for number in range(6))
    together.add(decision(number, "nucleus", NUCLEUS, accepted=False, article=1) for number in range(6))

    assert ("nucleus", NUCLEUS) not in found(apart)
    assert found(apart, floor=0)["nucleus", NUCLEUS] < found(together, floor=0)["nucleus", NUCLEUS]


@pytest.mark.parametrize(("accepts", "shown"), [(1, False), (8, True)])
def test_one_rejection_undoes_only_a_barely_taught_wording(learner, accepts, shown):
    learner.add(decision(number, "solar ticking", RHYTHM, accepted=number > 0) for number in range(accepts + 1))

    assert (("Solar tickings", RHYTHM) in found(learner)) is shown


def test_reasons_say_what_was_learned_and_what_came_before(base, learner):
    learner.add([decision(1, "solar ticking", RHYTHM), decision(2, "nucleus", NUCLEUS, accepted=False)])

    said = remarks(learner)

    assert "“solar ticking” was accepted as circadian rhythm" in said["regulation of solar ticking"]
    assert "was accepted" in said["Solar tickings"]
    assert "was rejected" in said["nucleus"]
    assert f"was {found(base)['nucleus', NUCLEUS]:.2f}." in said["nucleus"]
    assert said["DNA repair"] == remarks(base)["DNA repair"]


def test_earlier_suggestions_outlive_later_decisions(learner):
    learner.add([decision(1, "solar ticking", RHYTHM)])
    earlier = learner.suggest(DOCUMENT, 0.3)
    then = list(earlier), [earlier.explain(index) for index in range(len(earlier))]

    learner.add([decision(1, "nucleus", NUCLEUS, accepted=False)])

    assert list(learner.suggest(DOCUMENT, 0.3)) != then[0]
    assert (list(earlier), [earlier.explain(index) for index in range(len(earlier))]) == then


def test_lessons_group_inflections_and_tell_their_reach(learner):
    learner.add(
        [decision(1, "nucleus", NUCLEUS), decision(2, "nuclei", NUCLEUS, False), decision(3, "nucleus", NUCLEUS)]
    )
    learner.add([decision(4, "solar\nticking", RHYTHM)])

    new, known = learner.lessons()

    assert new == Lesson("solar ticking", RHYTHM, 1, 0, True, (4,))
    assert known == Lesson("nucleus", NUCLEUS, 2, 1, False, (1, 2, 3))
    assert learner.reach(new)[0] == RHYTHM
    assert REGULATION in learner.reach(new)
    assert learner.reach(known) == []
    assert learner.movement(new)[0] < learner.threshold < learner.movement(new)[1]


def test_old_ids_are_moved_and_unusable_examples_passed_over(go, learner):
    old, current = next((old, new) for old, new in go.alternate_ids.items() if go.current(new) == new)
    unusable = [("cell", "GO:0005623"), ("cell", "GO:9999999"), ("(+)", NUCLEUS), ("", NUCLEUS)]

    learner.add([decision(9, "solar ticking", old), *(decision(number, *pair) for number, pair in enumerate(unusable))])
    learner.remove([0, 77])

    assert [lesson.term_id for lesson in learner.lessons()] == [current]
    assert ("Solar tickings", current) in found(learner)


@pytest.mark.parametrize("text", ["", "of the", "xyzzy", "solar"])
def test_text_without_mentions_gives_nothing(learner, text):
    learner.add([decision(1, "solar ticking", RHYTHM), decision(2, "of the", RHYTHM)])

    assert not found(learner, text)


wordings = ["nucleus", "nuclei", "solar ticking", "sol-\nar ticking", "solar", "A", "DNA repair", "apoptosis", "flies"]
contexts = st.sampled_from(["", " ", " the ", ". ", "post", " in flies"])
examples = st.builds(
    Example,
    id=st.integers(0, 9),
    article=st.integers(0, 3),
    text=st.sampled_from(wordings),
    before=contexts,
    after=contexts,
    term_id=st.sampled_from([RHYTHM, NUCLEUS, REPAIR]),
    accepted=st.booleans(),
)


@settings(max_examples=40)
@given(st.lists(st.lists(examples, max_size=8) | st.sets(st.integers(0, 9)), max_size=6))
def test_its_state_depends_only_on_the_examples_that_it_holds(base, steps):
    stepwise, at_once, held = Learner(base), Learner(base), {}
    for step in steps:
        if isinstance(step, set):
            stepwise.remove(step)
            held = {number: example for number, example in held.items() if number not in step}
        else:
            stepwise.add(step)
            held |= {example.id: example for example in step}
        stepwise.suggest(DOCUMENT, 0.5)
    at_once.add(reversed(held.values()))

    everything = list(stepwise.suggest(DOCUMENT, 0))
    places = [(one.mention.start, one.mention.end, -one.confidence) for one in everything]
    assert everything == list(at_once.suggest(Document(Article(TEXT)), 0))
    assert stepwise.lessons() == at_once.lessons()
    assert list(stepwise.suggest(DOCUMENT, 0.25)) == [one for one in everything if one.confidence >= 0.25]
    assert places == sorted(places)
    assert len({one.mention for one in everything}) == len(everything)
