"""Asking Europe PMC and NCBI, no faster than they allow."""

import json
import os
import time
from collections.abc import Mapping
from http import HTTPStatus

from lxml import etree

from curator_app.domain.progress import Progress
from curator_app.services.fetch_ids import ArticleId
from curator_app.services.fetch_replies import Element, Record, article_with_body, listed_record, pubmed_record
from curator_app.services.http import Client, HttpError, NoAnswer

EUROPE_PMC_VARIABLE = "GO_CURATOR_EUROPE_PMC_URL"
NCBI_VARIABLE = "GO_CURATOR_NCBI_URL"
REQUEST_INTERVAL_SECONDS = 0.35  # NCBI allows 3 requests a second; Europe PMC states no limit.
_SPEED_WITH_KEY = 3  # NCBI allows 10 a second with an API key.
_MAX_REPLY_BYTES = 64 << 20
_RATE_LIMIT_TRIES = 3
_RATE_LIMIT_INTERVALS = 6  # About the 2 seconds that NCBI asks for.


class _Service:
    name: str

    def __init__(self, client: Client, url: str, interval: float, progress: Progress) -> None:
        self._client = client
        self._url = url.rstrip("/")
        self._interval = interval
        self._progress = progress
        self._free_at = 0.0
        self._silence: HttpError | None = None

    def _get(self, path: str, params: Mapping[str, str]) -> bytes:
        """A service that did not answer once is not waited for again, so that a long list fails quickly offline."""
        if self._silence:
            raise self._silence
        time.sleep(max(self._free_at - time.monotonic(), 0))
        try:
            return self._client.get(f"{self._url}/{path}", params, progress=self._progress, limit=_MAX_REPLY_BYTES)
        except NoAnswer as error:
            self._silence = error
            raise
        finally:
            self._free_at = time.monotonic() + self._interval

    def _xml(self, data: bytes) -> Element:
        try:
            return etree.fromstring(data.lstrip(), etree.XMLParser(resolve_entities=False, load_dtd=False))
        except etree.XMLSyntaxError:
            raise self._unexpected() from None

    def _unexpected(self) -> HttpError:
        return HttpError(f"{self.name} sent an error message or an incomplete reply; try again later.")


class EuropePmc(_Service):
    name = "Europe PMC"

    def __init__(self, client: Client, url: str, interval: float, progress: Progress) -> None:
        url = url or os.environ.get(EUROPE_PMC_VARIABLE) or "https://www.ebi.ac.uk/europepmc/webservices/rest"
        super().__init__(client, url, interval, progress)

    def record(self, article_id: ArticleId) -> Record | None:
        query = {"pmid": "EXT_ID:{} AND SRC:MED", "pmcid": "PMCID:{}", "doi": 'DOI:"{}"'}[article_id.kind]
        params = {"query": query.format(article_id.value.replace("\\", "")), "format": "json", "resultType": "core"}
        try:
            # A bad request is answered with status 200 and no list.
            records = [listed_record(hit) for hit in json.loads(self._get("search", params))["resultList"]["result"]]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise self._unexpected() from None
        matching = (record for record in records if record.has(article_id))
        return max(matching, key=lambda record: (bool(record.pmcid), bool(record.pmid)), default=None)

    def full_text(self, pmcid: str) -> Element | None:
        try:
            return article_with_body(self._xml(self._get(f"{pmcid}/fullTextXML", {})))
        except HttpError as error:
            # Both are how the service says that it may not give the text out.
            if error.status in (HTTPStatus.NOT_FOUND, HTTPStatus.INTERNAL_SERVER_ERROR):
                return None
            raise


class Ncbi(_Service):
    name = "NCBI"

    def __init__(self, client: Client, url: str, interval: float, progress: Progress) -> None:
        url = url or os.environ.get(NCBI_VARIABLE) or "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
        user = {"api_key": os.environ.get("NCBI_API_KEY", ""), "email": os.environ.get("NCBI_EMAIL", "")}
        self._caller = {"tool": "go-curator"} | {key: value for key, value in user.items() if value}
        super().__init__(client, url, interval / _SPEED_WITH_KEY if user["api_key"] else interval, progress)

    def record(self, article_id: ArticleId) -> Record | None:
        pmids = [article_id.value]
        if article_id.kind != "pmid":
            term = f'"{article_id.value}"[doi]' if article_id.kind == "doi" else article_id.value
            found = self._ask("esearch.fcgi", db="pubmed", term=term, retmax="5")
            pmids = [item.text or "" for item in found.iterfind("IdList/Id")]
        if not pmids:
            return None
        # An unknown id is left out without a word, and a search may find other papers.
        reply = self._ask("efetch.fcgi", db="pubmed", id=",".join(pmids), retmode="xml")
        records = map(pubmed_record, reply.iter("PubmedArticle", "PubmedBookArticle"))
        return next((record for record in records if record.has(article_id)), None)

    def full_text(self, pmcid: str) -> Element | None:
        return article_with_body(self._ask("efetch.fcgi", db="pmc", id=pmcid.removeprefix("PMC"), retmode="xml"))

    def _ask(self, path: str, **params: str) -> Element:
        for _ in range(_RATE_LIMIT_TRIES):
            try:
                data = self._get(path, params | self._caller)
            except HttpError as error:
                if error.status == HTTPStatus.BAD_REQUEST and "api_key" not in self._caller:
                    return etree.Element("empty")  # It has no such id.
                raise
            # The refusal for asking too fast is JSON, and has been seen with status 200.
            if not data.lstrip().startswith(b"{"):
                reply = self._xml(data)
                if reply.find("ERROR") is not None or not reply.tag.lower().startswith(("pubmed", "pmc", "esearch")):
                    raise self._unexpected()
                return reply
            self._free_at += self._interval * _RATE_LIMIT_INTERVALS
        raise HttpError("NCBI is getting too many requests from this address; try again later.")
