import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.article import Article, Mark, Section, SectionKind, Style
from curator_app.text.document import SECTION_KINDS, Document
from curator_app.text.spelling import normalise, singular
from curator_app.text.words import Wordings, Words

PROSE = (
    "Loss of daf-2 in C. elegans extends life (Fig. 2A; Kenyon et al. 1993). p53 is needed for double-strand break "
    "repair, e.g. after exposure to 2.5 Gy. Does the ATM kinase act through H2AX? Angiogenesis and the up-regulation "
    "of VEGF were normal in the Wnt-dependent mutants."
)


def forms(text):
    words = Words(text)
    return [words.forms[form] for form in words.form_ids]


def sentences(text, **parts):
    document = Document(Article(text, **parts))
    return [text[start:end] for start, end in zip(document.sentence_starts, document.sentence_ends, strict=True)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("TGFβ1", ["tgf", "beta", "1"]),
        ("İzmir 𝛽 µm", ["izmir", "beta", "mu", "m"]),
        ("inﬂammatory", ["inflammatory"]),
        ("angio\u00adgenesis", ["angiogenesis"]),
        ("angio\u00ad\ngenesis", ["angiogenesis"]),
        ("angio-\r\n  genesis", ["angiogenesis"]),
        ("double-\nstrand", ["double", "strand"]),
        ("IL-\n6", ["il", "6"]),
        ("nai\u0308ve", ["naive"]),
        ("zorbi-\nfex and zorbifex", ["zorbifex", "and", "zorbifex"]),
        ("up-\nregulated or up-regulated", ["up", "regulated", "or", "up", "regulated"]),
    ],
)
def test_words_are_normalised(text, expected):
    assert forms(text) == expected


@pytest.mark.parametrize(
    ("plural", "expected"),
    [("nuclei", "nucleus"), ("cilia", "cilium"), ("mitoses", "mitosis"), ("caveolae", "caveola"), ("fibres", "fiber")],
)
def test_plurals_and_british_spellings_have_one_singular(plural, expected):
    assert singular(plural) == singular(expected) == expected


def test_abbreviations_and_decimals_end_no_sentence():
    assert [sentence.split()[0] for sentence in sentences(PROSE)] == ["Loss", "p53", "Does", "Angiogenesis"]


@pytest.mark.parametrize("width", range(30, 90, 7))
def test_hard_wrapped_text_has_the_same_words_and_sentences(width):
    wrapped = f"Results\n{textwrap.fill(PROSE, width)}"
    clean, document = Document(Article(f"Results\n\n{PROSE}")), Document(Article(wrapped))

    assert forms(wrapped) == forms(clean.text)
    assert document.sentence_ids.tolist() == clean.sentence_ids.tolist()


def test_table_cells_and_rows_end_sentences():
    assert sentences("gene\tcell\ndeath\tyes") == ["gene", "cell", "death", "yes"]


def test_headings_and_sections_end_sentences():
    text = "Cell death signals act early and late"
    parts = {"marks": (Mark(0, 10, Style.HEADING),), "sections": (Section(29, len(text), SectionKind.METHODS),)}

    assert sentences(text, **parts) == ["Cell death", "signals act early", "and late"]
    kinds = [SECTION_KINDS[kind] for kind in Document(Article(text, **parts)).sentence_kinds]
    assert kinds == [SectionKind.OTHER, SectionKind.OTHER, SectionKind.METHODS]


@pytest.mark.parametrize("text", ["", " \n", "...", "\u00ad"])
def test_text_without_words_has_no_sentences(text):
    assert (forms(text), sentences(text)) == ([], [])


def test_wordings_are_split_apart():
    wordings = Wordings(["DNA repair", "", "trans-", "port"])

    assert wordings.bounds.tolist() == [0, 2, 2, 3, 4]
    assert wordings.wording_ids.tolist() == [0, 0, 2, 3]


@given(st.text(st.sampled_from("aB1 .-\n\tβ𝛽İﬂ\u00ad\u0301\u200b") | st.characters(), max_size=60))
def test_offsets_are_true_and_every_word_is_in_its_sentence(text):
    document = Document(Article(text))

    assert (document.ends[:-1] <= document.starts[1:]).all()
    assert (document.sentence_ends[:-1] <= document.sentence_starts[1:]).all()
    for word, (start, end) in enumerate(zip(document.starts, document.ends, strict=True)):
        sentence = document.sentence_ids[word]
        assert document.forms[document.form_ids[word]] == normalise(text[start:end]) != ""
        assert document.sentence_starts[sentence] <= start < end <= document.sentence_ends[sentence]
