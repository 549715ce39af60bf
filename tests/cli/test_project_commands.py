import pytest

from curator_app.__main__ import main
from curator_app.workspace.exporting import ExportFormat

LINE = "UniProtKB\tO95359\tTACC2\tlocated_in\tGO:0005634\tPMID:15207008\tIDA\t{}"
LINE += "\tC\t\t\tprotein\ttaxon:9606\t20260115\tUniProt\t\t\n"


@pytest.fixture
def project(tmp_path, write):
    paper = write("paper.txt", "Human TACC2 localizes to the nucleus.\n")
    gaf = write("own.gaf", "!gaf-version: 2.2\n" + LINE.format(""))
    assert main(["import", str(tmp_path / "p.gocur"), str(paper), str(gaf)]) == 0
    return str(tmp_path / "p.gocur")


@pytest.mark.parametrize("kind", list(ExportFormat))
def test_each_format_is_written(project, tmp_path, kind):
    main(["export", project, "--format", kind, "-o", str(tmp_path / "out")])
    expected = {
        ExportFormat.DECISIONS: "verdict",
        ExportFormat.IEA: "not for submission",
        ExportFormat.PREDICTIONS: "go_id",
    }
    assert expected.get(kind, "O95359") in (tmp_path / "out").read_text(encoding="utf-8")


def test_bad_lines_are_numbered_and_invalid_ones_held_back(project, write, capsys):
    gaf = write("more.gaf", "!gaf-version: 2.2\nnot\ta line\n" + LINE.format("UniProtKB:P28702"))
    assert main(["import", project, str(gaf)]) == 1
    assert "line 2" in capsys.readouterr().err
    assert main(["export", project]) == 1
    printed = capsys.readouterr()
    assert printed.out.endswith("\n" + LINE.format(""))
    assert "rule 17" in printed.err


def test_exporting_creates_no_project(tmp_path, capsys):
    assert main(["export", str(tmp_path / "absent.gocur")]) == 1
    assert "no project" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_mistyped_command_is_a_wrong_call(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["anotate", "paper.xml"])
    assert "annotate" in capsys.readouterr().err


def test_decisions_on_files_with_one_stem_go_by_their_text_or_are_refused(tmp_path, write, capsys):
    for folder, word in (("x", "nucleus"), ("y", "cytosol")):
        (tmp_path / folder).mkdir()
        write(f"{folder}/p.txt", f"The {word} is big.")
    rows = [
        "p\t4\t11\tGO:0005829\taccept\tcytosol",
        "p\t4\t11\tGO:0005634\taccept\t",
        "p\t4\t11\tGO:1234567\taccept\tnucleus",
    ]
    table = write("decisions.tsv", "\n".join(["article\tstart\tend\tgo_id\tverdict\ttext", *rows]))
    project = str(tmp_path / "p.gocur")
    assert main(["import", project, str(tmp_path / "x"), str(tmp_path / "y"), str(table)]) == 1
    main(["export", project, "--format", "decisions"])
    printed = capsys.readouterr()
    assert [line.split("\t")[:4] for line in printed.out.splitlines()[1:]] == [["p (2)", "4", "11", "GO:0005829"]]
    assert "line 3: 2 articles" in printed.err and "line 4: GO:1234567" in printed.err


@pytest.mark.parametrize(
    ("column", "status", "said"), [("verdict", 0, "Added 1 decision"), ("choice", 1, "called verdict")]
)
def test_the_output_of_propose_is_imported_once_it_has_verdicts(project, tmp_path, write, capsys, column, status, said):
    capsys.readouterr()
    main(["propose", str(tmp_path / "paper.txt"), "--gene", "TACC2", "--top", "1"])
    header, row = capsys.readouterr().out.splitlines()
    assert main(["import", project, str(write("judged.tsv", f"{header}\t{column}\n{row}\taccept\n"))]) == status
    assert said in capsys.readouterr().err


def test_the_samples_are_not_doubled_by_their_own_export(shared, tmp_path, capsys):
    project, exported = str(tmp_path / "p.gocur"), str(tmp_path / "own.gpad")
    main(["import", project, str(shared / "go" / "samples" / "zfin-2.0.gpad")])
    main(["export", project, "--format", "gpad", "-o", exported])
    assert main(["import", project, exported]) == 0
    assert capsys.readouterr().err.endswith("Nothing new was added.\n")


def test_an_article_is_not_taken_for_the_project(tmp_path, write):
    assert main(["import", str(tmp_path / "first.xml"), str(write("second.txt", "The nucleus."))]) == 1
    assert not (tmp_path / "first.xml").exists()
