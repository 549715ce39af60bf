import gzip

import pytest

from curator_app.domain.errors import CuratorError
from curator_app.domain.term import Aspect
from curator_app.ontology.ontology import IS_A
from curator_app.ontology.releases import load_ontology


def test_a_term_has_what_the_obo_says(small_go):
    nucleus = small_go.term("GO:0005634")
    assert (nucleus.name, nucleus.aspect, nucleus.synonyms) == ("nucleus", Aspect.COMPONENT, ("cell nucleus",))
    assert nucleus.definition == "The organelle that holds the chromosomes."
    assert small_go.term("GO:0005488").do_not_annotate
    assert small_go.release == "2026-01-01"


@pytest.mark.parametrize(
    ("old", "current"),
    [("GO:0006917", "GO:0006915"), ("GO:0046965", "GO:0016922"), ("GO:0005623", None), ("GO:9999999", None)],
)
def test_merged_and_replaced_ids_lead_to_the_live_term(small_go, old, current):
    assert small_go.current(old) == current


def test_annotations_propagate_through_part_of_but_not_regulates(small_go):
    assert "GO:0005634" in small_go.ancestors("GO:0005730")
    assert "GO:0005634" not in small_go.ancestors("GO:0005730", IS_A)
    assert "GO:0007623" not in small_go.ancestors("GO:0042752")
    assert small_go.under(["GO:0005488"]).sum() == 3


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", " \n").rstrip().encode(),
        lambda text: text.replace('chromosomes." []', 'chromosomes." [IUPHAR:2.1 DA 5]').encode(),
        lambda text: text.replace("ontology: go", "import: missing.obo\nontology: go").encode(),
    ],
)
def test_an_obo_is_read_however_it_was_saved(tmp_path, small_obo, small_go, saved):
    (tmp_path / "go.obo").write_bytes(saved(small_obo.read_text(encoding="utf-8")))
    ontology = load_ontology(tmp_path / "go.obo")
    assert list(map(ontology.term, ontology.ids)) == list(map(small_go.term, small_go.ids))


def test_an_obo_is_compiled_once(small_obo, monkeypatch):
    load_ontology(small_obo)
    monkeypatch.delattr("curator_app.ontology.obo.compile_obo")
    assert len(load_ontology(small_obo)) == 22


@pytest.mark.parametrize("text", ["", "<html></html>", "format-version: 1.2\n\n[Term]\nid: CL:1\nname: cell\n"])
def test_what_is_not_go_gets_one_sentence(write, text):
    with pytest.raises(CuratorError, match=r"not\.obo"):
        load_ontology(write("not.obo", text))
