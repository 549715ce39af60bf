import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.article import Article
from curator_app.ontology.obo import compile_obo
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.figo import search
from curator_app.recognition.figo.recogniser import Figo
from curator_app.text.document import Document

WORDS = ["regulation", "of", "circadian", "rhythm", "DNA", "repair", "repairs", "break", "cell", "nucleus", "nuclear"]
WORDS += ["protein", "binding", "mice", ",", ".", "\n"]
texts = st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join)


@pytest.fixture(scope="module")
def figo(go):
    return Figo(go)


@pytest.fixture(scope="module")
def small(small_go):
    return Figo(small_go)


@pytest.fixture(scope="module", params=[False, True], ids=["default", "as published"])
def either(request, small_go):
    return Figo(small_go, as_published=request.param)


def found(figo, text, alpha):
    """{(marked text, term name): confidence}"""
    return {
        (text[hit.mention.start : hit.mention.end], figo.ontology.name(hit.mention.term_id)): hit.confidence
        for hit in figo.suggest(Document(Article(text)), alpha)
    }


def test_the_papers_worked_example(tmp_path):
    names = ["punt binding", *(f"b{'x' * n} binding" for n in range(3)), *(f"f{'x' * n} function" for n in range(7))]
    names += [f"c{'x' * n} common" for n in range(16)]
    stanzas = [f"[Term]\nid: GO:{n:07}\nname: {name}\nnamespace: molecular_function\n" for n, name in enumerate(names)]
    stanzas[0] += 'synonym: "punt function" EXACT []\n'
    (tmp_path / "punt.obo").write_text("\n".join(["format-version: 1.2\n", *stanzas]), encoding="utf-8")
    figo = Figo(Ontology(compile_obo(tmp_path / "punt.obo", "punt")), as_published=True)
    text = " ".join(f"The protein has a {words} activity." for words in ("binding", "punt", "punt binding"))

    scores = figo.sentence_scores(Document(Article(text)), 0.01)
    assert scores.confidences[scores.terms == 0].tolist() == [1 / 3, 2 / 3, 1]
    assert found(figo, text, 0.7) == {("punt binding", "punt binding"): 1}


def test_as_published_a_long_synonym_lowers_an_exact_name(small, small_go):
    assert found(Figo(small_go, as_published=True), "The nucleus", 0.3)["nucleus", "nucleus"] < 0.8
    assert found(small, "The nucleus", 0.3)["nucleus", "nucleus"] == 1


def test_names_quoted_exactly_score_one(figo, go):
    rows = np.flatnonzero(~go.obsolete)[::40].tolist()
    document = Document(Article("\n\n".join(f"We saw {go.names[row]} here" for row in rows)))

    assert set(rows) <= set(figo.suggest(document, 1).terms.tolist())


@pytest.mark.parametrize(
    ("before", "spelling", "name"),
    [
        *(("In ", f"DNA{gap}repair", "DNA repair") for gap in "\u00a0\u2009\n-"),
        *((before, "DNA repair", "DNA repair") for before in ("“", "İzmir ", "𝛽 ")),
        ("", "DNA REPAIR", "DNA repair"),
        ("", "dna repair", "DNA repair"),
        ("", "REGULATION OF CIRCADIAN RHYTHM", "regulation of circadian rhythm"),
        *(("", f"double{dash}strand break repair", "double-strand break repair") for dash in "\u2010–"),
        *(("In ", f"angio{hyphen}genesis", "angiogenesis") for hyphen in ("\u00ad", "-\n")),
        ("", "fatty acid β-oxidation", "fatty acid beta-oxidation"),
        ("", "inﬂammatory response", "inflammatory response"),
        ("", "lysosomes", "lysosome"),
        ("", "nuclei", "nucleus"),
        ("", "mitochondria", "mitochondrion"),
    ],
)
def test_spellings_match_at_true_offsets(figo, before, spelling, name):
    assert found(figo, f"{before}{spelling}” was seen.", figo.threshold)[spelling, name] == 1


def test_gaps_disorder_and_missing_words_each_lower_the_confidence(figo):
    phrases = ["neuron differentiation", "differentiation of neurons", "differentiation of young neurons", "neuron"]
    scores = [found(figo, f"We saw {phrase} there.", 0.3)[phrase, phrases[0]] for phrase in phrases]

    assert scores[0] == 1 > scores[1] >= figo.threshold > scores[2] > scores[3]


def test_a_distant_common_word_does_not_stretch_the_span(figo):
    hits = found(figo, "The helicase was purified from cells with high activity.", 0.5)

    assert [text for text, name in hits if name == "helicase activity"] == ["helicase"]


def test_an_adjective_counts_but_a_thing_is_not_its_process(figo):
    names = {name for _, name in found(figo, "Mitochondrial genes lie in this region of pigment.", figo.threshold)}

    assert names == {"mitochondrion"}


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("The endoplasmic reticulum. In the ER", True),
        ("The endoplasmic reticulum. In the er", False),
        ("In the ER", False),
    ],
)
def test_a_symbol_needs_its_capitals_and_its_term_spelled_out(figo, text, shown):
    symbol = text[-2:], "endoplasmic reticulum"

    assert (symbol in found(figo, text, figo.threshold)) is shown
    assert symbol in found(figo, text, figo.floor)


def test_part_of_another_symbol_is_not_shown(figo):
    assert [text for text, _ in found(figo, "ZFP and ER2 left the endoplasmic reticulum.", figo.threshold)] == [
        "endoplasmic reticulum"
    ]
    assert 1 in found(figo, "zFPS activity", figo.threshold).values()


def test_a_repeated_word_must_be_there_twice(figo):
    assert ("cell adhesion", "cell-cell adhesion") not in found(figo, "cell adhesion", figo.threshold)
    assert found(figo, "cell-cell adhesion", figo.threshold)["cell-cell adhesion", "cell-cell adhesion"] == 1


def test_no_match_crosses_sentences_or_is_obsolete(either):
    hits = found(either, "We read DNA. Repair followed. Nuclear retinoid X receptor binding in an obsolete cell.", 0.3)

    names = {name for _, name in hits}
    assert "nuclear receptor binding" in names
    assert not any(name.startswith("obsolete") for name in names)
    assert all("." not in text for text, _ in hits)


@pytest.mark.parametrize("text", ["", " \n", "of the", "xyzzy"])
def test_text_without_known_words_gives_nothing(either, text):
    assert not found(either, text, 0)
    assert not len(either.sentence_scores(Document(Article(text)), 0.01).terms)


def test_the_reason_names_what_matched_and_what_did_not(small):
    text = "A break in repair."
    hits = small.suggest(Document(Article(text)), 0.2)

    reason = hits.explain(hits.terms.tolist().index(small.ontology.names.index("double-strand break repair")))

    assert reason.wording == "double-strand break repair"
    assert [text[start:end] for start, end in reason.words] == ["break", "repair"]
    assert reason.remark == "Words not found: double, strand."


@given(texts, st.floats(0, 1))
def test_a_floor_only_filters(either, text, floor):
    document = Document(Article(text))
    everything = list(either.suggest(document, 0))
    places = [(hit.mention.start, hit.mention.end, -hit.confidence) for hit in everything]

    assert list(either.suggest(document, floor)) == [hit for hit in everything if hit.confidence >= floor]
    assert places == sorted(places)
    assert len({hit.mention for hit in everything}) == len(everything)
    assert all(0 <= hit.confidence <= 1 for hit in everything)


@given(texts)
def test_a_higher_floor_loses_no_sentence_score_above_it(either, text):
    document = Document(Article(text))
    high, low = either.sentence_scores(document, 0.4), either.sentence_scores(document, 0.001)

    for column in ("sentences", "terms", "confidences"):
        assert getattr(high, column).tolist() == getattr(low, column)[low.confidences >= 0.4].tolist()


def test_batches_do_not_change_the_result(either, monkeypatch):
    document = Document(Article("Regulation of circadian rhythm needs DNA repair. The cell nucleus is binding. " * 30))
    whole = list(either.suggest(document, 0.3))
    monkeypatch.setattr(search, "_BATCH", 7)

    assert list(either.suggest(document, 0.3)) == whole != []


def test_one_very_long_sentence_is_read_to_its_end(small):
    document = Document(Article("DNA repair and " * 14_000))

    assert len(small.suggest(document, small.threshold)) == 14_000
