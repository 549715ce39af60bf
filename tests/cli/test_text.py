import json

from curator_app.__main__ import main
from curator_app.readers.reading import EXAMPLE


def test_a_text_file_is_printed_as_it_is(tmp_path, capsys):
    (tmp_path / "a.txt").write_bytes("A title\n\nThe α  nucleus.\n".encode())

    assert main(["text", str(tmp_path)]) == 0
    assert capsys.readouterr().out == "A title\n\nThe α  nucleus.\n"


def test_a_bad_file_is_reported_and_the_others_are_read(tmp_path, capsys):
    (tmp_path / "empty.txt").touch()

    assert main(["text", str(tmp_path / "empty.txt"), "--json", str(EXAMPLE)]) == 1
    printed = capsys.readouterr()
    record = json.loads(printed.out)
    assert printed.err == f"{tmp_path / 'empty.txt'} is empty.\n"
    assert (record["pmid"], record["doi"]) == ("", "10.1371/journal.ppat.1000105")
    assert record["text"][: record["sections"][0]["end"]] == record["title"]


def test_an_input_is_not_overwritten(tmp_path):
    path = tmp_path / "a.xml"
    path.write_text("<p>Words.</p>")

    assert main(["text", str(path), "-o", str(path)]) == 1
    assert path.read_text() == "<p>Words.</p>"
