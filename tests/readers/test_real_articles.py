import csv
import runpy
from pathlib import Path

import ftfy
import pytest
from lxml import etree

from curator_app.readers.reading import read_articles

MEASURE = runpy.run_path(str(Path(__file__).parents[1] / "benchmarks" / "reading.py"))


def test_each_sample_gives_its_identifiers_title_and_sentence(shared):
    with (shared / "articles" / "expected.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))
    assert rows
    for row in rows:
        first, *rest = read_articles(shared / "articles" / row["file"])

        found = (row["file"], str(1 + len(rest)), first.pmid, first.doi, first.title)
        assert found == tuple(row[column] for column in ("file", "articles", "pmid", "doi", "title"))
        assert row["sentence"] in " ".join(first.text.split())


def test_every_body_paragraph_of_craft_is_there_once(shared):
    paths = sorted((shared / "corpora" / "craft-5" / "articles" / "nxml").iterdir())
    assert paths
    for path in paths:
        text = "".join(next(read_articles(path)).text.split())
        tree = etree.parse(path, etree.XMLParser(resolve_entities=False))
        leaves = tree.xpath(
            "//body//p[not(.//p or .//fig or .//table-wrap or .//*[local-name() = 'math'] or .//tex-math)]"
        )
        paragraphs = ["".join("".join(leaf.itertext()).split()) for leaf in leaves]
        whole = "".join("".join(tree.getroot().itertext()).split())
        for paragraph in filter(None, paragraphs):
            assert 1 <= text.count(paragraph) <= whole.count(paragraph), path.name


@pytest.mark.parametrize(("suffix", "target"), [(".pdf", 0.95), (".html", 0.98)])
def test_sentences_come_out_whole(shared, suffix, target):
    whole = []
    for path in (shared / "articles").glob(f"*{suffix}"):
        if path.with_suffix(".xml").exists():
            read = MEASURE["letters"](next(read_articles(path)).text)
            sentences = MEASURE["body_sentences"](path.with_suffix(".xml"), ftfy.fix_encoding)
            whole += [MEASURE["letters"](sentence) in read for sentence in sentences]

    assert sum(whole) / len(whole) >= target
