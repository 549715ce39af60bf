import pytest

from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.evaluation.alpha import score_alphas
from curator_app.evaluation.craft import Layer, Release, read_craft, read_layer
from curator_app.evaluation.scores import Counts
from curator_app.ontology.releases import load_ontology
from curator_app.recognition.figo.recogniser import Figo

TEXT = "β cell nuclei\n\nDNA damage repair needs binding."
NUCLEI, REPAIR, BINDING = Mention(2, 13, "GO:0005634"), Mention(15, 32, "GO:0006281"), Mention(39, 46, "GO:0005488")
MARKS = [
    (NUCLEI.term_id, [(2, 13)]),
    (REPAIR.term_id, [(26, 32), (15, 18)]),
    (BINDING.term_id, [(39, 46)]),
    ("GO:0005623", [(2, 6)]),
    ("independent_continuant", [(15, 18)]),
]
CRAFT_1 = ("knowtator-xml/go_bpmf", "knowtator-xml/go_cc")
CRAFT_5 = tuple(f"concept-annotation/{layer}/{layer}/knowtator" for layer in ("GO_BP", "GO_CC", "PR"))


def knowtator(marks):
    parts = []
    for number, (label, ranges) in enumerate(marks):
        spans = "".join(f'<span start="{start}" end="{end}"/>' for start, end in ranges)
        parts.append(f'<annotation><mention id="m{number}"/>{spans}</annotation>')
        parts.append(f'<classMention id="m{number}"><mentionClass id="{label}"/></classMention>')
    return f"<annotations>{''.join(parts)}</annotations>"


def write_corpus(folder, layout, *contents):
    files = {"articles/txt/7.txt": TEXT}
    for place, part in enumerate(layout):
        files[f"{part}/7.txt.knowtator.xml"] = contents[place] if place < len(contents) else knowtator([])
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_bytes(content.encode())
    return folder


def test_craft_1_keeps_outer_spans_and_sets_retired_terms_aside(tmp_path, small_go):
    corpus = read_craft(write_corpus(tmp_path, CRAFT_1, knowtator(MARKS)), small_go)

    (gold,) = corpus.articles
    assert (corpus.release, gold.article.pmid, gold.article.text) == (Release.CRAFT_1, "7", TEXT)
    assert gold.mentions == {NUCLEI, REPAIR, BINDING}
    assert gold.retired == {Mention(2, 6, "GO:0005623")}
    assert gold.pieces == {REPAIR: ((15, 18), (26, 32))}


def test_craft_5_has_no_functions_but_has_proteins(tmp_path, small_go):
    write_corpus(tmp_path, CRAFT_5, knowtator(MARKS), knowtator([]), knowtator([("PR:1", [(0, 1)])]))

    corpus = read_craft(tmp_path, small_go)

    assert (corpus.release, corpus.aspects) == (Release.CRAFT_5, {Aspect.PROCESS, Aspect.COMPONENT})
    assert corpus.articles[0].mentions == {NUCLEI, REPAIR}
    assert read_layer(tmp_path, Layer.PROTEIN, corpus.articles[0].article) == [Mention(0, 1, "PR:1")]


def test_a_merged_id_is_moved(tmp_path, go):
    old, new = next((old, new) for old, new in go.alternate_ids.items() if go.current(new) == new)

    corpus = read_craft(write_corpus(tmp_path, CRAFT_1, knowtator([(old, [(0, 1)])])), go)

    assert corpus.articles[0].mentions == {Mention(0, 1, new)}


def test_another_folder_is_refused(tmp_path, small_go):
    with pytest.raises(CuratorError, match="is not a CRAFT corpus"):
        read_craft(tmp_path, small_go)


@pytest.mark.parametrize(
    "content", ["", knowtator(MARKS)[:-9], *(knowtator([("GO:1", [span])]) for span in [(5, 2), (0, 999), ("x", 2)])]
)
def test_a_damaged_file_is_named(tmp_path, small_go, content):
    with pytest.raises(CuratorError, match=r"7\.txt\.knowtator\.xml"):
        read_craft(write_corpus(tmp_path, CRAFT_1, content), small_go)


def test_offsets_into_another_text_are_refused(tmp_path, small_go):
    content = knowtator(MARKS[:1]).replace("</annotation>", "<spannedText> cell nucle</spannedText></annotation>")

    with pytest.raises(CuratorError, match="does not fit the text of article 7 at offset 2"):
        read_craft(write_corpus(tmp_path, CRAFT_1, content), small_go)


def test_figo_is_scored_by_alpha_and_aspect(tmp_path, small_go):
    corpus = read_craft(write_corpus(tmp_path, CRAFT_1, knowtator(MARKS)), small_go)

    table = score_alphas(Figo(small_go), corpus, (0.8, 1))

    assert table[1][None] == Counts(right=2, missed=2)
    assert table[1][Aspect.PROCESS] == Counts(missed=1)
    assert table[0.8][Aspect.PROCESS] == Counts(right=1)


def test_default_figo_beats_a_dictionary_on_the_real_corpus(shared):
    ontology = load_ontology(shared / "go" / "go-2007-11-28.obo.gz")
    corpus = read_craft(shared / "corpora" / "craft-1.0", ontology)
    figo = Figo(ontology)

    counts = score_alphas(figo, corpus, [figo.threshold])[figo.threshold][None]

    assert counts.right + counts.missed == 29_446
    assert counts.f > 0.5
