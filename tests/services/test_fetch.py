"""Every request here goes to a server on the loopback address that the test has started."""

import json
import socket
import time

import pytest

from curator_app.__main__ import main
from curator_app.domain.errors import Cancelled, CuratorError
from curator_app.readers.reading import parse_articles
from curator_app.services.fetch import fetch_articles
from curator_app.services.fetch_ids import parse_ids
from curator_app.services.http import Client, HttpError

FRONT = "<front><article-meta><title-group><article-title>A title</article-title></title-group></article-meta></front>"
FULL = f"<article>{FRONT}<body><p>The whole story.</p></body></article>"
CLOSED = f"<pmc-articleset><article>{FRONT}<!-- not to be downloaded --></article></pmc-articleset>"
PUBMED = """<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>12</PMID><ArticleTitle>A title</ArticleTitle>
<AbstractText>From PubMed.</AbstractText></MedlineCitation><PubmedData><ArticleIdList>
<ArticleId IdType="doi">10.1000/X</ArticleId></ArticleIdList></PubmedData></PubmedArticle></PubmedArticleSet>"""
TOO_FAST = '{"error": "API rate limit exceeded", "api-key": "own-key"}'


def hits(**fields):
    hit = {"pmid": "12", "pmcid": "PMC34", "doi": "10.1000/x", "title": "A title", "isOpenAccess": "Y"}
    hit["abstractText"] = "<h4>Results</h4>It binds <i>bar-1</i> at p<0.05."
    return json.dumps({"resultList": {"result": [hit | fields]}})


pytestmark = pytest.mark.usefixtures("server")


def fetch(text, **options):
    options = {"client": Client(retries=2, backoff=0), "interval": 0} | options
    found = list(fetch_articles(parse_ids(text)[0], **options))
    return [(fetched, next(parse_articles(fetched.data, fetched.name))) for fetched in found]


def test_a_pasted_list_is_understood():
    ids, unknown = parse_ids(
        "1. PMID: 12, 13;14\n2) pmc 34; PMCID: PMC35.1 https://pmc.ncbi.nlm.nih.gov/articles/PMC36/\n"
        "https://pubmed.ncbi.nlm.nih.gov/15/ (doi: 10.1000/a(1)b). https://doi.org/10.1000%2Fc?via=x 12 PMD:16\n"
        "10.1002/(SICI)1097(1999)4:1<1::AID-X>3.0.CO;2-A"
    )

    assert list(map(str, ids)) == [
        *("PMID:12", "PMID:13", "PMID:14", "PMC34", "PMC35", "PMC36", "PMID:15", "DOI:10.1000/a(1)b", "DOI:10.1000/c"),
        "DOI:10.1002/(SICI)1097(1999)4:1<1::AID-X>3.0.CO;2-A",
    ]
    assert unknown == ["PMD:16"]


@pytest.mark.parametrize("asked", ["12", "PMC34", "10.1000/X"])
def test_open_full_text_comes_with_its_pmid_and_retraction(server, asked):
    server.replies = {"search": hits(pubTypeList={"pubType": ["Retracted Publication"]}), "fullTextXML": FULL}

    ((fetched, article),) = fetch(asked)

    assert fetched.summary.endswith("full text, from Europe PMC.")
    assert (article.pmid, article.retracted, article.text) == ("12", True, "A title\n\nThe whole story.")


@pytest.mark.parametrize(("is_open", "tries"), [("N", 0), ("Y", 3)])
def test_ncbi_is_asked_for_what_europe_pmc_withholds(server, is_open, tries):
    server.replies = {
        "search": hits(isOpenAccess=is_open),
        "fullTextXML": (500, ""),
        "efetch pmc": f"<pmc-articleset>{FULL}</pmc-articleset>",
    }

    ((fetched, article),) = fetch("12")

    assert (fetched.full_text, fetched.origin, article.abstract_only) == (True, "NCBI", False)
    assert [key for key, _ in server.requests].count("fullTextXML") == tries


def test_a_closed_article_gives_its_abstract(server):
    server.replies = {"search": hits(isOpenAccess="N"), "efetch pmc": CLOSED}

    ((fetched, article),) = fetch("12")

    assert fetched.summary == "PMID:12: abstract only, from Europe PMC."
    assert (article.abstract_only, article.text) == (True, "A title\n\nResults: It binds bar-1 at p<0.05.")


def test_an_abstract_given_because_of_a_fault_says_so(server):
    server.replies = {"search": hits(), "fullTextXML": FULL[:-9], "efetch pmc": (503, "")}

    assert "There may be a full text" in fetch("12")[0][0].summary


@pytest.mark.parametrize(
    "search", ['{"errCode": 404, "errMsg": "No"}', "<html>Sign in</html>", (503, ""), hits(doi="")]
)
def test_pubmed_stands_in_and_its_rate_limit_is_waited_out(server, search):
    server.replies = {
        "search": search,
        "esearch pubmed": "<eSearchResult><IdList><Id>12</Id></IdList></eSearchResult>",
        "efetch pubmed": [(429, TOO_FAST), TOO_FAST, PUBMED],
    }

    ((fetched, article),) = fetch("10.1000/x")

    assert (fetched.origin, article.pmid, article.text) == ("NCBI", "12", "A title\n\nFrom PubMed.")


def test_an_unknown_id_is_reported_and_the_rest_are_fetched(server):
    server.replies = {"search": hits(), "fullTextXML": FULL, "efetch pubmed": "<PubmedArticleSet/>"}
    errors = []

    assert [article.pmid for _, article in fetch("99 12", on_error=errors.append)] == ["12"]
    assert list(map(str, errors)) == ["PMID:99 was not found in Europe PMC or PubMed."]


def test_the_api_key_goes_to_ncbi_alone_and_into_no_message(server, monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", "own-key")
    server.replies = {"efetch pubmed": (429, TOO_FAST)}

    with pytest.raises(CuratorError, match="429") as caught:
        fetch("12")

    assert "own-key" not in str(caught.value)
    assert {(key, query.get("api_key")) for key, query in server.requests} == {
        ("search", None),
        ("efetch pubmed", "own-key"),
    }


def test_requests_to_one_service_are_spaced(server, monkeypatch):
    server.replies = {"search": hits(), "fullTextXML": FULL}
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)

    fetch("12", interval=1000)

    assert [wait > 500 for wait in waits] == [False, True]


def test_cancelling_stops_the_requests(server):
    server.replies = {"search": hits(), "fullTextXML": FULL}

    def progress(stage, done, total):
        if (stage, done, total) == ("Fetching PMC34", 1, 2):
            raise Cancelled

    with pytest.raises(Cancelled):
        fetch("12 PMC34", progress=progress)
    assert len(server.requests) == 2


def test_a_silent_server_times_out():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url, errors = f"http://127.0.0.1:{silent.getsockname()[1]}", []
        fetch("1 2", client=Client(timeout=0.05, retries=0), europe_pmc_url=url, ncbi_url=url, on_error=errors.append)

    assert ["did not answer" in str(error) for error in errors] == [True, True]


@pytest.mark.parametrize(("reply", "words"), [((200, "half", 8), "broke off"), ((200, "x" * 101), "limit")])
def test_a_cut_or_oversized_download_is_refused(server, reply, words):
    server.replies = {"file": reply}

    with Client() as client, pytest.raises(HttpError, match=words):
        client.get(f"{server.url}/file", limit=100)


def test_the_command_saves_files_and_overwrites_none(server, tmp_path, capsys):
    server.replies = {"search": hits(), "fullTextXML": FULL}
    (tmp_path / "12.xml").write_text("mine")

    assert main(["fetch", "PMID:12", "nonsense", "-o", str(tmp_path)]) == 1
    printed = capsys.readouterr()
    assert printed.out.splitlines()[1] == f"PMID:12\tfull-text\tEurope PMC\t{tmp_path / '12-2.xml'}"
    assert "nonsense is not a PMID" in printed.err
    assert (tmp_path / "12.xml").read_text() == "mine"
    assert "whole story" in (tmp_path / "12-2.xml").read_text()


@pytest.mark.parametrize(
    ("asked", "recordings", "summary"),
    [
        (
            "20516115",
            {"search": "europepmc_search_pmid.json", "efetch pmc": "ncbi_efetch_pmc_no_body.xml"},
            "abstract only, from Europe PMC",
        ),
        (
            "PMC534114",
            {
                "search": "europepmc_search_empty.json",
                "esearch pubmed": "ncbi_esearch_empty.xml",
                "efetch pmc": "ncbi_efetch_pmc_534114.xml",
            },
            "full text, from NCBI",
        ),
        (
            "22351513",
            {"search": "europepmc_error_pagesize.transcribed.json", "efetch pubmed": "ncbi_efetch_pubmed_22351513.xml"},
            "abstract only, from NCBI",
        ),
    ],
)
def test_recorded_replies(server, shared, asked, recordings, summary):
    server.replies = {key: (shared / "services" / name).read_bytes() for key, name in recordings.items()}

    ((fetched, article),) = fetch(asked)

    assert summary in fetched.summary
    assert asked in (article.pmid, article.pmcid)
    assert article.abstract_only is not fetched.full_text


def test_a_recorded_full_text_is_read_as_it_was_sent(server, shared):
    recording = (shared / "services" / "europepmc_fulltextxml_PMC8118396.xml").read_bytes()
    server.replies = {"search": hits(), "fullTextXML": recording}

    assert fetch("12")[0][1].text == next(parse_articles(recording, "sent.xml")).text
