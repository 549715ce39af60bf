import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

import curator_app
from curator_app.__main__ import main
from curator_app.proposals.model import SHIPPED_MODEL
from curator_app.recognition.ncgocr.model import Setting

TEXT = "𝛽-cells need DNA\nrepair. Later, DNA\u00a0repair and angiogenesis stop in the nucleus.\n"
REPAIR, ANGIOGENESIS = "GO:0006281", "GO:0001525"


@pytest.fixture
def paper(write):
    return write("paper.txt", TEXT)


@pytest.fixture
def annotate(capsys):
    def annotate(*words, status=0):
        assert main(["annotate", *map(str, words)]) == status
        header, *lines = (line.split("\t") for line in capsys.readouterr().out.split("\n")[:-1])
        return [dict(zip(header, cells, strict=True)) for cells in lines]

    return annotate


def project_of(paper, *verdicts):
    table, project = paper.with_name("decisions.tsv"), paper.with_name("p.gocur")
    lines = ["article start end go_id verdict", *(f"{next(curator_app.read(paper)).label} {one}" for one in verdicts)]
    table.write_text("\n".join(lines).replace(" ", "\t"))
    curator_app.import_files(project, [paper, table])
    return project


def span(words):
    return f"{TEXT.index(words)} {TEXT.index(words) + len(words)}"


@pytest.mark.parametrize("method", ["ncgocr", "figo"])
def test_a_row_holds_the_articles_own_characters(annotate, paper, method):
    rows = annotate(paper, "--method", method)

    assert " ".join(rows[0]) == "article start end go_id name aspect confidence method section text"
    assert [row["text"] for row in rows if row["go_id"] == REPAIR] == ["DNA repair", "DNA\u00a0repair"]
    assert all(TEXT[int(row["start"]) : int(row["end"])].replace("\n", " ") == row["text"] for row in rows)
    assert {(row["article"], row["method"]) for row in rows} == {("paper", method)}


@given(st.lists(st.sampled_from(["DNA", "repair", "nucleus", "𝛽", "=", '"', " ", "\t", "\n", "\r", "\u2028", "\x85"])))
def test_a_row_is_always_one_line(pieces):
    text = "".join(pieces)
    for row in curator_app.annotate(text=text, method="figo"):
        [line] = row.line().splitlines()
        assert text[row.start : row.end] == row.text
        assert list(map(len, line.split("\t")[9:])) == [row.end - row.start]


def test_sections_are_those_of_the_article():
    [article] = curator_app.read(curator_app.EXAMPLE)
    rows = curator_app.annotate(article)

    assert [row.section for row in rows] == [article.kind_at(row.start) for row in rows]
    assert {"abstract", "results", "legend"} <= {row.section for row in rows}


@pytest.mark.parametrize("options", [["--threshold"], ["--method", "figo", "--alpha"]])
def test_a_threshold_only_filters(annotate, options):
    low, high = (annotate(curator_app.EXAMPLE, *options, least) for least in (0.55555, 0.85555))

    assert high == [row for row in low if float(row["confidence"]) > 0.85555]
    assert 0 < len(high) < len(low)


def test_every_format_has_the_same_mentions(annotate, paper, tmp_path):
    spans = [(int(row["start"]), int(row["end"])) for row in annotate(paper)]
    for kind in ("jsonl", "bioc", "html"):
        assert main(["annotate", str(paper), "--format", kind, "-o", str(tmp_path / kind)]) == 0

    objects = map(json.loads, (tmp_path / "jsonl").read_text("utf-8").splitlines())
    assert [(one["start"], one["end"]) for one in objects] == spans
    locations = etree.parse(tmp_path / "bioc").iter("location")
    assert [(int(at.get("offset")), int(at.get("offset")) + int(at.get("length"))) for at in locations] == spans
    assert all(f'id="a1-{start}"' in (tmp_path / "html").read_text("utf-8") for start, _ in spans)


def test_names_and_text_stay_text(annotate, write, capsys):
    paper = write("=1+1.txt", "DNA repair <script>alert(1)</script> is shown.")

    assert {row["article"] for row in annotate(paper)} == {"'=1+1"}
    main(["annotate", str(paper), "--format", "html"])
    assert "<script" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--method", "figo", "--alpha", "1.5"], "from 0 to 1, not 1.5"),
        (["--threshold", "nan"], "from 0 to 1"),
        (["--alpha", "0.5"], "Only the method figo"),
        (["--method", "figo", "--alpha", "0.5", "--threshold", "0.5"], "not both"),
        (["--jobs", "0"], "1 or more"),
        (["-o", "paper.txt"], "one of the files to read"),
    ],
)
def test_a_wrong_call_gets_a_sentence(paper, monkeypatch, capsys, options, said):
    monkeypatch.chdir(paper.parent)
    with pytest.raises(SystemExit, match="2"):
        main(["annotate", str(paper.parent), *options])

    assert said in capsys.readouterr().err
    assert paper.read_text("utf-8") == TEXT


def test_a_run_does_not_read_its_own_standard_output(paper):
    with paper.with_name("rows.tsv").open("w") as stream:
        command = [sys.executable, "-m", "curator_app", "annotate", paper.parent]
        assert subprocess.run(command, stdout=stream, stderr=subprocess.DEVNULL, check=False).returncode == 2


def test_earlier_results_outlive_a_run_that_reads_nothing(write, tmp_path):
    earlier = write("rows.tsv", "earlier")

    assert main(["annotate", str(tmp_path / "mistyped.txt"), "-o", str(earlier)]) == 1
    assert earlier.read_text() == "earlier"


def test_a_model_is_taken_for_what_it_is(annotate, paper, capsys):
    assert annotate(paper, "--model", Setting.DEFAULT.bundled_model) == annotate(paper)
    assert main(["annotate", str(paper), "--model", str(SHIPPED_MODEL)]) == 0
    assert "changes nothing here" in capsys.readouterr().err
    assert main(["annotate", str(paper), "--model", str(paper)]) == 1
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("method", ["ncgocr", "figo"])
def test_a_projects_verdicts_hold_and_it_is_left_alone(annotate, paper, method):
    project = project_of(
        paper,
        f"{span('angiogen')} {ANGIOGENESIS} wrong-term",
        f"{span('stop')} GO:0006915 accept",
        f"{span('nucleus')} GO:0005634 not-evidence",
    )
    before = project.read_bytes()

    rows = {row["text"]: row for row in annotate(paper, "--project", project, "--method", method, "--threshold", 0.5)}

    assert ANGIOGENESIS in {row["go_id"] for row in annotate(paper, "--method", method)}
    assert ANGIOGENESIS not in {row["go_id"] for row in rows.values()}
    assert (rows["stop"]["go_id"], rows["stop"]["method"]) == ("GO:0006915", "curator")
    assert rows["nucleus"]["method"] == method
    assert project.read_bytes() == before


def test_a_verdict_follows_the_paper_into_another_copy(annotate, write):
    paper = write("a.txt", "PMID: 12\nWe saw angiogenesis.")
    project = project_of(paper, f"16 28 {ANGIOGENESIS} wrong-term")
    copy = write("b.txt", "PMID: 12\nTumours need angiogenesis to grow.\nWe saw angiogenesis.")

    rows = annotate(copy, "--project", project, "--method", "figo")

    assert [row["start"] for row in rows if row["go_id"] == ANGIOGENESIS] == ["22"]


def test_what_a_project_learned_reaches_other_articles(annotate, write):
    project = project_of(write("a.txt", "We saw vessel budlets there."), f"7 21 {ANGIOGENESIS} accept")
    other = write("b.txt", "Mutants have no vessel budlets at all.")

    assert ANGIOGENESIS not in {row["go_id"] for row in annotate(other)}
    assert ANGIOGENESIS in {row["go_id"] for row in annotate(other, "--project", project)}
