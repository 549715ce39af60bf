import json
import tracemalloc
from pathlib import Path

import pytest

from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import read_articles


def pubmed(pmid, title="A <i>title</i>.", more=""):
    return f"""<PubmedArticle><MedlineCitation><PMID>{pmid}</PMID><Article><ArticleTitle>{title}</ArticleTitle>{more}
        </Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">10.1000/{pmid}</ArticleId>
        </ArticleIdList><ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId>
        </ArticleIdList></Reference></ReferenceList></PubmedData></PubmedArticle>"""


def test_pubmed_xml_gives_an_article_a_record(read_all):
    abstract = '<Abstract><AbstractText Label="RESULTS">It binds.</AbstractText></Abstract>'
    retracted = "<PublicationTypeList><PublicationType>Retracted Publication</PublicationType></PublicationTypeList>"
    first, second = read_all(
        f"<PubmedArticleSet>{pubmed(1, more=abstract)}{pubmed(2, more=retracted)}</PubmedArticleSet>"
    )

    assert (first.pmid, first.doi, first.text) == ("1", "10.1000/1", "A title.\n\nRESULTS: It binds.")
    assert (first.abstract_only, first.retracted, second.retracted) == (True, False, True)


def test_an_empty_record_is_reported_and_the_rest_are_read(tmp_path):
    path, errors = tmp_path / "set.xml", []
    path.write_text(f"<PubmedArticleSet>{pubmed(1, title='')}{pubmed(2)}</PubmedArticleSet>")

    assert [article.pmid for article in read_articles(path, on_error=errors.append)] == ["2"]
    assert [str(error) for error in errors] == [f"{path} holds no text for PMID 1."]


def test_whole_records_before_a_cut_are_given_and_the_cut_is_reported(tmp_path):
    path = tmp_path / "set.xml"
    path.write_text(f"<PubmedArticleSet>{pubmed(1)}{pubmed(2)[:90]}")
    articles = read_articles(path)

    assert next(articles).pmid == "1"
    with pytest.raises(CuratorError, match="cut short"):
        next(articles)


ABSTRACT = "It binds &alpha; again. " * 900
MANY = {
    "pubmed": ("<PubmedArticleSet>", pubmed(7, title=ABSTRACT), "</PubmedArticleSet>"),
    "medline": ("", f"PMID- 7\nTI  - {ABSTRACT}\n\n", ""),
    "pubtator": ("", f"7|t|{ABSTRACT}\n\n", ""),
    "json": ('{"documents": [', json.dumps({"id": "7", "passages": [{"text": ABSTRACT}]}) + ",", "{}]}"),
}


@pytest.mark.parametrize("parts", MANY.values(), ids=MANY)
def test_a_large_file_is_streamed(tmp_path, parts):
    path = tmp_path / "many"
    path.write_text(parts[0] + parts[1] * 1000 + parts[2])
    next(read_articles(path))
    tracemalloc.start()
    try:
        articles = read_articles(path)
        lengths = {len(next(articles).text) for _ in range(120)}
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

    assert len(lengths) == 1
    assert peak < path.stat().st_size * 0.7


MEDLINE = """
PMID- 11
STAT- MEDLINE
TI  - A title that is
      wrapped.
AB  - It binds.
AID - S0001 [pii]
AID - 10.1000/a(1)b [doi]
SO  - J Things.

PMID- 12
STAT- MEDLINE
TI  - Another.
PT  - Retracted Publication
SO  - J Things.
"""


def test_medline_gives_an_article_a_record(read_all, refusal):
    first, second = read_all(MEDLINE)

    assert (first.pmid, first.doi, first.text) == ("11", "10.1000/a(1)b", "A title that is wrapped.\n\nIt binds.")
    assert (second.pmid, second.retracted) == ("12", True)
    assert "cut short" in refusal(MEDLINE[:-25])


def test_pubtator_offsets_stay_true(read_all, kind_of):
    first, second = read_all("5|t|A  title.\n5|a|The nucleus.\n5\t14\t21\tnucleus\tPart\n\n6|t|Next.\n6|a|\n")

    assert (first.text[14:21], first.title, kind_of(first, "nucleus")) == ("nucleus", "A title.", "abstract")
    assert second.pmid == "6"


PASSAGES = [
    ("front", 0, "A title"),
    ("abstract", 8, "In brief."),
    ("title_1", 30, "RESULTS"),
    ("title_2", 38, "It binds"),
    ("paragraph", 47, "Two  spaces."),
    ("fig_title_caption", 60, "A gel."),
    ("fig_caption", 67, "(A) Lanes."),
    ("paragraph", 78, "More."),
    ("ref", 84, "Cited."),
]
BIOC_XML = "<collection><document><id>77</id>{}</document></collection>".format(
    "".join(
        f'<passage><infon key="type">{kind}</infon><offset>{offset}</offset><text>{text}</text></passage>'
        for kind, offset, text in PASSAGES
    )
)
DOCUMENT = {"id": "77", "passages": [{"infons": {"type": k}, "offset": o, "text": t} for k, o, t in PASSAGES]}


@pytest.mark.parametrize("content", [BIOC_XML, *map(json.dumps, (DOCUMENT, [{"documents": [DOCUMENT]}]))])
def test_bioc_passages_keep_their_offsets_and_kinds(read, content):
    article = read(content)

    assert [article.text[offset : offset + len(text)] for _, offset, text in PASSAGES] == [p[2] for p in PASSAGES]
    assert [article.kind_at(offset) for _, offset, _ in PASSAGES] == [
        *("title", "abstract", "results", "results", "results", "legend", "legend", "results", "references")
    ]
    assert (article.pmid, [(figure.start, figure.end) for figure in article.figures]) == ("77", [(60, 77)])


def test_impossible_offsets_lose_no_text(read):
    passages = [{"offset": offset, "text": "Word"} for offset in (0, 0, 10**10, None)]

    assert read(json.dumps({"passages": passages})).text == "Word\nWord\nWord\nWord"


def test_a_pmc_number_is_not_taken_for_a_pmid(read):
    article = read(json.dumps({"id": "55", "passages": [{"infons": {"article-id_pmc": "55"}, "text": "Words."}]}))

    assert (article.pmid, article.pmcid) == ("", "PMC55")


def test_grobid_tei(read, kind_of, marked):
    article = read(
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><titleStmt><title>A title</title></titleStmt>'
        '<idno type="DOI">10.1000/x</idno><abstract><div><p>In brief.</p></div></abstract></teiHeader><text><body>'
        "<div><head>Results</head></div><div><head>It binds</head>"
        '<p><s>One <ref type="bibr">[1]</ref>.</s><s>Two.</s></p>'
        "</div><figure><head>Fig. 1</head><label>1</label><figDesc>A gel.</figDesc></figure></body></text></TEI>"
    )

    assert article.text == "A title\n\nIn brief.\n\nResults\n\nIt binds\n\nOne [1]. Two.\n\nFig. 1\n\nA gel."
    assert (article.doi, kind_of(article, "Two"), kind_of(article, "gel")) == ("10.1000/x", "results", "legend")
    assert marked(article, "citation") == ["[1]"]


@pytest.mark.parametrize("damaged", [pubmed(2, title="<i>Unclosed"), pubmed(2)[:90]])
def test_a_damaged_record_is_reported_and_the_rest_are_read(damaged):
    data, errors = f"<PubmedArticleSet>{pubmed(1)}{damaged}{pubmed(3)}</PubmedArticleSet>".encode(), []

    assert [article.pmid for article in read_articles(Path("set.xml"), data=data, on_error=errors.append)] == ["1", "3"]
    assert list(map(str, errors)) == ["set.xml is damaged in record 2."]


def test_files_that_were_joined_are_all_read(read_all):
    one = f'<?xml version="1.0"?>\n<!DOCTYPE PubmedArticleSet>\n<PubmedArticleSet>{pubmed(1)}</PubmedArticleSet>\n'

    assert len(read_all(one * 3)) == 3
