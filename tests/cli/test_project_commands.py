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
