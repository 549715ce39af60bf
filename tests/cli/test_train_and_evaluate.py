import csv
import re

import pytest

from curator_app.cli.commands import run_command
from curator_app.domain.article import Article
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.ncgocr_models import examples_of
from curator_app.recognition.ncgocr.recogniser import load_ncgocr
from curator_app.text.document import Document

CRAFT_1 = ("knowtator-xml/go_bpmf", "knowtator-xml/go_cc")
CRAFT_5 = tuple(f"concept-annotation/{layer}/{layer}/knowtator" for layer in ("GO_BP", "GO_CC"))
MARKS = {
    "diurnal cycle": "GO:0007623",
    "regulation of circadian rhythm": "GO:0042752",
    "DNA repair": "GO:0006281",
    "catalytic": "GO:0003824",
    "(?<!atomic )nucleus": "GO:0005634",
    r"private[a-z]+": "GO:0005764",
}
PROSE = (
    "The diurnal cycle is lost. We saw DNA repair in the nucleus. An atomic nucleus is small. "
    "It has catalytic activity. This is regulation of circadian rhythm. Binding was not marked. "
)


def write_corpus(folder, layout=CRAFT_1, marks=MARKS, articles=6):
    """Each article also has a word of its own for a lysosome, which no other article can teach."""
    for number in range(articles):
        text = PROSE * 8 + f"We stained the private{'bcdfgh'[number] * 3}."
        spans = [(match.span(), term_id) for pattern, term_id in marks.items() for match in re.finditer(pattern, text)]
        annotations = "".join(
            f'<annotation><mention id="m{place}"/><span start="{start}" end="{end}"/></annotation>'
            f'<classMention id="m{place}"><mentionClass id="{term_id}"/></classMention>'
            for place, ((start, end), term_id) in enumerate(spans)
        )
        files = {
            f"articles/txt/{number}.txt": text,
            f"{layout[0]}/{number}.txt.knowtator.xml": f"<annotations>{annotations}</annotations>",
            f"{layout[1]}/{number}.txt.knowtator.xml": "<annotations/>",
        }
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, "utf-8")
    return folder


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus")


@pytest.fixture
def run(small_obo, capsys):
    def run(command, *arguments):
        status = run_command(command, [*map(str, arguments), "--ontology", str(small_obo)])
        printed = capsys.readouterr()
        return status, list(csv.DictReader(printed.out.splitlines(), delimiter="\t")), printed.err

    return run


@pytest.mark.parametrize("setting", [[], ["--as-published"]])
def test_a_trained_model_carries_a_boosted_wording_into_longer_terms(run, corpus, small_go, tmp_path, setting):
    model = tmp_path / "model.npz"
    assert run("train", corpus, "-o", model, *setting)[0] == 0

    found = load_ncgocr(small_go, model).suggest(Document(Article("It is regulation of diurnal cycle.")), 0)

    assert (6, 33, "GO:0042752") in {(one.mention.start, one.mention.end, one.mention.term_id) for one in found}
    _, rows, _ = run("evaluate", corpus, "--model", model)
    assert float(rows[0]["F"]) > 0.75


@pytest.mark.parametrize("setting", [[], ["--as-published"]])
def test_cross_validation_learns_nothing_from_the_scored_articles(run, corpus, setting):
    status, rows, _ = run("evaluate", corpus, "--folds", 2, *setting)

    by_name = {row["measure"]: row for row in rows}
    assert status == 0
    assert by_name["overall"]["mentions"] == str(6 * 41)
    assert by_name["process"]["recall"] == "1.000"
    assert by_name["component"]["recall"] == f"{8 / 9:.3f}"
    assert float(by_name["candidates"]["recall"]) <= round(40 / 41, 3)


def test_ablation_gives_the_papers_nine_rows(run, corpus):
    _, rows, _ = run("evaluate", corpus, "--folds", 2, "--ablate")

    assert len(rows) == 10
    assert min(rows, key=lambda row: float(row["change"]))["removed"] == "boosting"


def test_figo_is_scored_across_alpha(run, corpus):
    _, rows, _ = run("evaluate", corpus, "--method", "figo")

    recalls = [float(row["recall"]) for row in rows if row["measure"] == "overall"]
    assert len(recalls) > 3
    assert recalls == sorted(recalls, reverse=True)
    assert recalls[-1] > 0


def test_functions_come_from_the_other_release_with_their_activity(corpus, tmp_path, small_go):
    newer = read_craft(write_corpus(tmp_path / "newer", CRAFT_5, {"DNA repair": "GO:0006281"}), small_go)

    example = examples_of(newer, small_go, functions_from=corpus)[0]

    assert example.wordings() == [("DNA repair", "GO:0006281"), ("catalytic activity", "GO:0003824")]


@pytest.mark.parametrize("setting", [[], ["--as-published"]])
def test_a_corpus_without_mentions_is_refused(run, tmp_path, setting):
    model = tmp_path / "model.npz"

    status, _, message = run("train", write_corpus(tmp_path / "bare", marks={}), "-o", model, *setting)

    assert (status, model.exists()) == (1, False)
    assert "too few mentions" in message


def test_one_article_is_enough_to_train_on(run, tmp_path):
    assert run("train", write_corpus(tmp_path / "one", articles=1), "-o", tmp_path / "model.npz")[0] == 0


def test_a_folder_that_is_no_corpus_is_named(run, tmp_path):
    status, _, message = run("evaluate", tmp_path)

    assert status == 1
    assert f"{tmp_path} is not a CRAFT corpus" in message


@pytest.mark.parametrize("arguments", [["--folds", 1], ["--method", "figo", "--ablate"]])
def test_options_that_make_no_sense_are_a_wrong_call(run, corpus, arguments):
    with pytest.raises(SystemExit) as stop:
        run("evaluate", corpus, *arguments)

    assert stop.value.code == 2
