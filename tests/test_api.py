import subprocess
import sys
import typing
from concurrent.futures import ThreadPoolExecutor

import pytest

import curator_app
from curator_app import EXAMPLE, CuratorError
from curator_app.workspace.engine import shared_engine

GAF = "!gaf-version: 2.2\nUniProtKB\tO95359\tTACC2\tlocated_in\tGO:0005634\tPMID:1\t{}\t\tC\t\t\tprotein\ttaxon:9606"
GAF += "\t20260115\tUniProt\t\t\n"


def test_importing_the_package_loads_nothing():
    code = "import sys, curator_app; print(*(name for name in sys.modules if name.startswith(('curator', 'numpy'))))"

    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["curator_app"]


def test_every_public_name_is_there_and_typed():
    for name in curator_app.__all__:
        assert name in dir(curator_app)
        assert not name.islower() or "return" in typing.get_type_hints(getattr(curator_app, name))
    assert not hasattr(curator_app, "anotate")


def test_paths_articles_and_text_give_the_same_rows(write):
    path = write("text.txt", "DNA repair is in the nucleus.")
    rows = curator_app.annotate(text=path.read_text())

    assert rows[0][:5] == ("text", 0, 10, "GO:0006281", "DNA repair")
    for sources in (path, str(path), [path], path.parent, curator_app.read(path), next(curator_app.read(path))):
        assert curator_app.annotate(sources) == rows


@pytest.mark.parametrize("text", ["", " \n", "?"])
def test_a_text_without_words_has_no_rows(text):
    assert curator_app.annotate(text=text) == curator_app.annotate(text=text, method="figo") == []
    assert curator_app.propose(text=text, genes="BRCA1") == []
    assert curator_app.evidence(text=text, pairs=[("BRCA1", "GO:0006281")]) == []


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: curator_app.annotate("DNA repair is slow."), "use text="),
        (lambda: curator_app.annotate(""), "use text="),
        (lambda: curator_app.annotate(EXAMPLE, text="Both."), "either"),
        (lambda: curator_app.annotate(text="A", method="oger"), "not one of ncgocr, figo"),
        (lambda: curator_app.evidence(text="A", pairs=("BRCA1", "GO:0006281")), "as a list"),
    ],
)
def test_a_wrong_call_is_a_value_error(call, said):
    with pytest.raises(ValueError, match=said):
        call()


def test_a_failure_is_raised_unless_it_is_collected(write, tmp_path):
    sources, errors = [tmp_path / "absent.txt", write("a.txt", "DNA repair is slow.")], []
    with pytest.raises(CuratorError, match="absent"):
        curator_app.annotate(sources)

    assert curator_app.annotate(sources, on_error=errors.append)
    assert len(list(curator_app.read(sources, on_error=errors.append))) == 1
    assert len(errors) == 2


def test_models_stay_loaded_until_their_file_changes(small_obo, write):
    obo = write("go.obo", small_obo.read_text("utf-8"))
    assert curator_app.annotate(text="A lysosome.", method="figo", ontology=obo)
    assert shared_engine(obo) is shared_engine(obo)
    assert "figo" in vars(shared_engine(obo))

    write("go.obo", small_obo.read_text("utf-8").replace("name: lysosome", "name: lytic body"))
    assert not curator_app.annotate(text="A lysosome.", method="figo", ontology=obo)


def test_threads_get_their_own_results():
    texts = [f"{'So, ' * number}DNA repair is slow." for number in range(16)]
    with ThreadPoolExecutor(4) as pool:
        starts = [rows[0].start for rows in pool.map(lambda text: curator_app.annotate(text=text), texts)]

    assert starts == [text.index("DNA") for text in texts]


def test_annotations_go_in_and_out_of_a_project(write, tmp_path):
    report = curator_app.import_files(tmp_path / "p.gocur", write("in.gaf", GAF.format("IDA")))
    exported = curator_app.export(tmp_path / "p.gocur", "gaf", output=tmp_path / "out.gaf")

    assert (report.counts["annotation"], exported.lines, exported.held_back) == (1, 1, [])
    assert (tmp_path / "out.gaf").read_text("utf-8") == exported.text
    assert curator_app.validate(tmp_path / "out.gaf").valid
    with pytest.raises(CuratorError, match="absent"):
        curator_app.import_files(tmp_path / "p.gocur", tmp_path / "absent.gaf")


def test_validation_names_the_line_and_rule(write):
    result = curator_app.validate(write("a.gaf", GAF.format("IEP")))

    assert not result.valid
    assert (2, "GORULE:0000006") in [(one.line, one.rule) for one in result.findings]


def test_an_update_from_a_file_reaches_the_next_call(small_obo):
    assert curator_app.annotate(text="The cell cycle.", method="figo")
    assert curator_app.update(small_obo)
    assert not curator_app.annotate(text="The cell cycle.", method="figo")


def test_fetch_gives_articles(server):
    found = '{"resultList": {"result": [{"pmid": "12", "pmcid": "PMC34", "isOpenAccess": "Y"}]}}'
    server.replies, errors = {"search": found, "fullTextXML": EXAMPLE.read_bytes()}, []

    [article] = curator_app.fetch([12, "twelve"], on_error=errors.append)

    assert (article.pmid, article.abstract_only, len(errors)) == ("12", False, 1)
