import pytest

from curator_app.cli.commands import run_command

HEADER = "!gaf-version: 2.2\n!generated-by: UniProt\n!date-generated: 2026-01-15\n"
LINE = "UniProtKB\tO95359\tTACC2\tlocated_in\tGO:0005634\tPMID:1\t{}\t\tC\t\t\tprotein\ttaxon:9606\t20260115\tGOA\t\t\n"


@pytest.mark.parametrize(
    ("code", "options", "status", "found"),
    [
        ("IDA", ["--strict"], 0, []),
        ("IEP", [], 1, [["4", "GORULE:0000006", "error"]]),
        ("IGI", [], 0, [["4", "GORULE:0000043", "warning"]]),
        ("IGI", ["--strict"], 1, [["4", "GORULE:0000043", "warning"]]),
    ],
)
def test_errors_fail_and_warnings_fail_only_when_strict(tmp_path, capsys, code, options, status, found):
    (tmp_path / "a.gaf").write_text(HEADER + LINE.format(code))

    assert run_command("validate", [str(tmp_path), *options]) == status

    out, err = capsys.readouterr()
    assert [row.split("\t")[1:4] for row in out.splitlines()[1:]] == found
    assert "Rule 22 (retracted papers): not checked" in err


def test_an_unreadable_file_fails_and_the_others_are_still_checked(tmp_path, capsys):
    (tmp_path / "notes").write_text("Some notes.")
    (tmp_path / "good").write_text(HEADER + LINE.format("IDA"))

    assert run_command("validate", [str(tmp_path / name) for name in ("missing", "notes", "good")]) == 1

    err = capsys.readouterr().err
    assert all(words in err for words in ("could not be read", "not a GAF", "1 line, 0 errors"))


def test_the_report_never_replaces_a_file_that_it_checks(tmp_path):
    path = tmp_path / "a.gaf"
    path.write_text(HEADER)

    with pytest.raises(SystemExit):
        run_command("validate", [str(path), "-o", str(path)])

    assert path.read_text() == HEADER
