import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.files.tables import read_tables, write_tables
from curator_app.ontology.obo import compile_obo
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.model import FORMAT, Setting
from curator_app.recognition.ncgocr.recogniser import load_ncgocr
from curator_app.text.document import Document

REPAIR, BREAK_REPAIR, ANGIOGENESIS, NUCLEUS = "GO:0006281", "GO:0006302", "GO:0001525", "GO:0005634"


@pytest.fixture(scope="module")
def ncgocr(go):
    return load_ncgocr(go)


@pytest.fixture(scope="module", params=[False, True], ids=["default", "as published"])
def either(request, small_go):
    return load_ncgocr(small_go, as_published=request.param)


def shown(recogniser, text):
    found = recogniser.suggest(Document(Article(text)), recogniser.threshold)
    return {(text[one.mention.start : one.mention.end], one.mention.term_id) for one in found}


@pytest.mark.parametrize(
    ("written", "term_id"),
    [
        *[(f"DNA{space}repair", REPAIR) for space in (" ", "\u00a0", "\u2009", "\n", "-")],
        ("DNA REPAIR", REPAIR),
        ("double\u2010strand break repair", BREAK_REPAIR),
        ("double–strand break repair", BREAK_REPAIR),
        ("angio\u00adgenesis", ANGIOGENESIS),
        ("angio-\ngenesis", ANGIOGENESIS),
        ("fatty acid β-oxidation", "GO:0006635"),
        ("inﬂammatory response", "GO:0006954"),
        ("lysosomes", "GO:0005764"),
        ("nuclei", NUCLEUS),
        ("mitochondria", "GO:0005739"),
    ],
)
@pytest.mark.parametrize("sentence", ["In İzmir, 𝛽 cells had defects in {} after birth.", "We studied “{}” in mice."])
def test_every_spelling_is_found_at_its_true_offsets(ncgocr, sentence, written, term_id):
    assert (written, term_id) in shown(ncgocr, sentence.format(written))


@pytest.mark.parametrize(
    ("text", "words", "name"),
    [
        ("Shh is needed for development of the kidney.", "development of the kidney", "kidney development"),
        ("The mutant has defects in cardiac development.", "cardiac development", "heart development"),
        ("It acts in lung and heart development.", "lung and heart development", "lung development"),
        ("The synaptonemal complex (SC) forms early. The SC then dissolves.", "SC", "synaptonemal complex"),
        ("The enzyme has chitin synthase activity in vitro.", "chitin synthase activity", "chitin synthase activity"),
        ("It acts in pollen tube guidance in plants.", "pollen tube guidance", "pollen tube guidance"),
    ],
)  # fmt: skip
def test_terms_are_found_in_other_words_and_outside_the_corpus(ncgocr, go, text, words, name):
    assert (words, name) in {(found, go.name(term_id)) for found, term_id in shown(ncgocr, text)}


@pytest.mark.parametrize("aspect", range(3), ids=["function", "process", "component"])
def test_nine_in_ten_of_all_names_are_shown_when_quoted(ncgocr, go, aspect):
    rows = np.random.default_rng(0).choice(np.flatnonzero(~go.obsolete & (go.aspects == aspect)), 200, replace=False)

    found = shown(ncgocr, " ".join(f"These results link the protein to {go.names[row]} in adults." for row in rows))

    assert sum((go.names[row], go.ids[row]) in found for row in rows) >= 180


def test_context_tells_senses_apart(ncgocr):
    def confidence(text):
        return max(
            one.confidence for one in ncgocr.suggest(Document(Article(text)), 0) if one.mention.term_id == "GO:0065007"
        )

    assert confidence("Pax6 acts in the control of eye size.") > confidence("We compared mutants with control mice.")


def test_a_reason_leaves_out_the_skipped_words(ncgocr):
    text = "It controls cell migration and proliferation."
    found = ncgocr.suggest(Document(Article(text)), 0)
    index = next(i for i, one in enumerate(found) if (one.mention.start, one.mention.term_id) == (12, "GO:0008283"))

    assert [text[start:end] for start, end in found.explain(index).words] == ["cell", "proliferation"]


def test_no_obsolete_term_is_a_candidate(ncgocr, go):
    names = [go.names[row].removeprefix("obsolete ") for row in np.flatnonzero(go.obsolete)[::40]]
    found = ncgocr.suggest(Document(Article(". ".join(names))), 0)

    assert len(found) > 100
    assert not go.obsolete[found.terms].any()


def test_a_term_of_a_newer_go_needs_no_retraining(small_obo, tmp_path):
    newer = tmp_path / "newer.obo"
    term = "[Term]\nid: GO:0999999\nname: zorbisome tethering\nnamespace: biological_process\n\n"
    newer.write_text(small_obo.read_text("utf-8").replace("[Term]\n", f"{term}[Term]\n", 1), "utf-8")

    found = shown(
        load_ncgocr(Ontology(compile_obo(newer, "newer"))), "Zrb1 is needed for zorbisome tethering in nuclei."
    )

    assert found == {("zorbisome tethering", "GO:0999999"), ("nuclei", NUCLEUS)}


PIECES = ["DNA", "repair", "of", "the", "nuclei", "(DR)", "DR", "postnuclear", "cell", "A", "β", "2", ".", ",", "\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join), st.floats(0, 1))
def test_suggestions_are_sorted_distinct_explained_and_independent_of_the_floor(either, text, floor):
    document = Document(Article(text))
    found = either.suggest(document, 0)
    everything = list(found)

    keys = [(one.mention.start, one.mention.end, -one.confidence) for one in everything]
    assert keys == sorted(keys)
    assert len({one.mention for one in everything}) == len(everything)
    assert list(either.suggest(document, floor)) == [one for one in everything if np.float32(one.confidence) >= floor]
    for index, one in enumerate(everything):
        words = found.explain(index).words
        assert (words[0][0], max(end for _, end in words)) == (one.mention.start, one.mention.end)
        assert 0 <= one.confidence <= 1


def test_candidates_grow_linearly_in_one_long_sentence(either):
    short, long = (
        len(either.suggest(Document(Article("DNA repair in the cell nucleus " * n)), 0)) for n in (650, 6500)
    )

    assert 9 * short < long < 11 * short


def test_the_default_runs_without_scikit_learn_or_scipy(small_obo):
    program = f"""
import sys, pathlib
from curator_app.ontology.releases import load_ontology
from curator_app.recognition.ncgocr.recogniser import Article, Document, load_ncgocr
ncgocr = load_ncgocr(load_ontology(pathlib.Path({str(small_obo)!r})))
print(len(ncgocr.suggest(Document(Article("DNA repair")), 0.4)), {{"sklearn", "scipy"}} & set(sys.modules))
"""
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)

    assert result.stdout.strip() == "1 set()"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda model: {**model, "format": np.array(FORMAT + 1)}, "needs a newer GO Curator"),
        (lambda model: {"ids": np.arange(3)}, "is not an NCGOCR model"),
        (lambda model: {name: table for name, table in model.items() if name != "sieve.leaves"}, "damaged"),
        (lambda model: {**model, "reader.weights": model["reader.weights"][:5]}, "damaged"),
    ],
)
def test_a_newer_or_wrong_model_gets_a_clear_message(small_go, tmp_path, change, message):
    path = tmp_path / "mine.npz"
    write_tables(path, change(read_tables(Setting.DEFAULT.bundled_model)))

    with pytest.raises(CuratorError, match=rf"mine\.npz .*{message}"):
        load_ncgocr(small_go, path)


def test_a_default_model_is_not_passed_off_as_published(small_go):
    with pytest.raises(CuratorError, match="not trained with --as-published"):
        load_ncgocr(small_go, Setting.DEFAULT.bundled_model, as_published=True)
