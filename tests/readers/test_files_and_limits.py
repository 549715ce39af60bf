import gzip
import io
import tarfile
import zipfile

import pytest

from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import EXAMPLE, article_files, read_articles
from curator_app.readers.source import MAX_ARTICLE_CHARACTERS, MAX_DEPTH


def zipped(members):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def tarred(members):
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, content in members.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            archive.addfile(info, io.BytesIO(content))
    return stream.getvalue()


def test_folders_are_expanded_in_order_without_what_lies_beside_articles(tmp_path):
    names = (
        "b.xml",
        "a/z.pdf",
        "c.html",
        "a/fig.JPG",
        ".hidden/x.txt",
        "._b.xml",
        "c_files/ad.html",
        "s.css",
        "p.gocur",
    )
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "a" / "loop").symlink_to(tmp_path)

    assert list(article_files([tmp_path, tmp_path / "s.css"])) == [
        tmp_path / name for name in ("a/z.pdf", "b.xml", "c.html", "s.css")
    ]


def test_an_empty_folder_or_a_missing_file_is_reported(tmp_path):
    folder, missing = article_files([tmp_path, tmp_path / "absent.xml"])

    with pytest.raises(CuratorError, match="folder with no articles"):
        next(read_articles(folder))
    with pytest.raises(CuratorError, match=r"absent\.xml could not be read"):
        next(read_articles(missing))


def test_packing_and_the_file_s_name_change_nothing(read):
    xml = EXAMPLE.read_bytes()
    plain = read(xml, "paper.pdf")

    assert read(gzip.compress(xml), "paper.xml.gz") == plain
    assert read(zipped({"in/paper.nxml.gz": gzip.compress(xml), "__MACOSX/._paper": "junk"}), "all.zip") == plain


def test_a_package_from_pubmed_central_brings_its_figures(read):
    xml = b'<article><p>Text.</p><fig><label>Fig 1</label><graphic href="g1"/></fig></article>'
    article = read(gzip.compress(tarred({"PMC1/g1.jpg": b"pixels", "PMC1/a.nxml": xml})))

    assert (article.name, article.attachments) == ("a", {"g1.jpg": b"pixels"})


def test_a_bad_member_is_reported_and_the_rest_are_read(tmp_path):
    path, errors = tmp_path / "all.zip", []
    path.write_bytes(zipped({"a.txt": "", "b.gz": gzip.compress(b"Words.")[:-6], "c.txt": "Words."}))

    assert [article.name for article in read_articles(path, on_error=errors.append)] == ["c"]
    assert [str(error) for error in errors] == [
        f"a.txt in {path} is empty.",
        f"b.gz in {path} is a damaged or incomplete archive.",
    ]


WRONG_FILES = {
    "is empty": [b"", b"\xef\xbb\xbf \r\n"],
    "GAF": [
        b"!gaf-version: 2.2\n",
        b"!date\n!gpi-version: 2.0\n",
        b"MGI\tMGI:1\tTaz\tenables\tGO:0005515\tPMID:1\tIPI",
    ],
    "ontology": [b"format-version: 1.2\n", b'<?xml version="1.0"?><rdf:RDF xmlns:rdf="x"/>'],
    "database": [b"SQLite format 3\0"],
    "image": [b"\x89PNG\r\n", b"\xff\xd8\xff\xe0", b"<svg><text>Label</text></svg>"],
    "office": [zipped({"[Content_Types].xml": "<Types/>"}), b"{\\rtf1 Words}", b"\xd0\xcf\x11\xe0"],
    "not a text file": [bytes(range(256))],
    "no BioC": [b'{"hitCount": 0}'],
    "no articles": [b"<PubmedArticleSet></PubmedArticleSet>", zipped({"fig.png": "pixels"})],
    "no text": [b"<article><front><article-meta/></front></article>", b"<html><body></body></html>"],
    "damaged": [zipped({"a.txt": "Words."})[:-9], tarred({"a.txt": b"Words."})[:1024], b'{"passages": [}'],
    "cut short": [EXAMPLE.read_bytes()[:50_000], b'{"passages": [', b"<article><front><article-meta><p>Words"],
}


@pytest.mark.parametrize(
    ("words", "content"),
    [pytest.param(words, content, id=words) for words, files in WRONG_FILES.items() for content in files],
)
def test_a_wrong_file_gets_one_clear_sentence(refusal, words, content):
    message = refusal(content)

    assert words in message
    assert message.endswith(".") and "\n" not in message


@pytest.mark.parametrize("closing", ["</p></article>", ""], ids=["xml", "sgml"])
def test_a_file_named_as_dtd_or_entity_is_not_opened(read, tmp_path, closing):
    (tmp_path / "own.txt").write_text("contents")
    (tmp_path / "own.dtd").write_text('<!ENTITY two "contents">')
    text, dtd = (tmp_path / "own.txt").as_uri(), (tmp_path / "own.dtd").as_uri()
    doctype = f'<!DOCTYPE article SYSTEM "{dtd}" [<!ENTITY one SYSTEM "{text}"><!ENTITY % more SYSTEM "{dtd}">%more;]>'

    assert read(f"{doctype}<article><p>&one; &two;{closing}").text == "&one; &two;"


def test_entities_may_not_expand_without_end(refusal):
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 100}">' for n in range(6))

    assert "limit" in refusal(f'<!DOCTYPE a [<!ENTITY e0 "ha">{laughs}]><a>&e6;</a>')
    assert "limit" in refusal('<!DOCTYPE a [<!ENTITY e "&e;">]><a>&e;</a>')


@pytest.mark.parametrize(
    ("outer", "opening", "closing"),
    [("<a>{}</a>", "<p>", "</p>"), ("<html><body>{}</body></html>", "<div>", "</div>"), ("<a>&{}</a>", "<i>", "</i>")],
)
def test_nesting_has_a_limit(read, refusal, outer, opening, closing):
    def nested(depth):
        return outer.format(opening * depth + " Words" + closing * depth)

    assert read(nested(MAX_DEPTH - 10)).text.endswith("Words")
    assert "nested" in refusal(nested(MAX_DEPTH * 20))


def test_json_and_archives_have_a_limit_of_nesting(refusal):
    packed = b"Words."
    for _ in range(5):
        packed = gzip.compress(packed)

    assert "limit" in refusal(packed)
    assert "nested" in refusal('{"a":' * 5000)


def test_size_has_limits(refusal):
    piece = gzip.compress(b"Words. " * (1 << 20))

    assert "limit" in refusal(piece * (MAX_ARTICLE_CHARACTERS // (7 << 20) + 1))
    assert "100 times" in refusal(zipped(dict.fromkeys("abcde", b" " * (16 << 20))))
