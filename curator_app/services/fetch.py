"""Fetching an article by PMID, PMCID or DOI: its open full text if there is one, and otherwise its abstract."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.services.fetch_ids import ArticleId
from curator_app.services.fetch_replies import Record, abstract_xml, full_text_xml
from curator_app.services.fetch_services import REQUEST_INTERVAL_SECONDS, EuropePmc, Ncbi
from curator_app.services.http import Client, HttpError

_Found = TypeVar("_Found")


@dataclass(frozen=True, slots=True)
class Fetched:
    """``data`` is JATS or PubMed XML, and ``name`` a file name for it. ``origin`` names the service."""

    id: ArticleId
    name: str
    data: bytes
    full_text: bool
    origin: str
    warning: str = ""  # Why there may be a full text all the same.

    @property
    def summary(self) -> str:
        found = "full text" if self.full_text else "abstract only"
        return f"{self.id}: {found}, from {self.origin}. {self.warning}".strip()


def fetch_articles(
    ids: Iterable[ArticleId],
    *,
    progress: Progress = no_progress,
    on_error: Callable[[CuratorError], None] | None = None,
    client: Client | None = None,
    europe_pmc_url: str = "",
    ncbi_url: str = "",
    interval: float = REQUEST_INTERVAL_SECONDS,
) -> Iterator[Fetched]:
    """Fetch each in turn. ``on_error`` is given the failure of one, and the rest are still fetched.

    An address that is not given comes from its environment variable, or else is the service's own.
    """
    wanted = list(ids)
    stage, done = "", 0

    def report(*_: object) -> None:
        progress(stage, done, len(wanted))

    with client or Client() as session:
        europe_pmc = EuropePmc(session, europe_pmc_url, interval, report)
        ncbi = Ncbi(session, ncbi_url, interval, report)
        for article_id in wanted:
            stage = f"Fetching {article_id}"
            try:
                fetched = _fetch(article_id, europe_pmc, ncbi)
            except CuratorError as error:
                if on_error is None:
                    raise
                on_error(error)
            else:
                yield fetched
            done += 1


def _fetch(article_id: ArticleId, europe_pmc: EuropePmc, ncbi: Ncbi) -> Fetched:
    """Either service may fail, as long as the other answers."""
    failures: list[HttpError] = []

    def attempt(ask: Callable[[], _Found | None]) -> _Found | None:
        try:
            return ask()
        except HttpError as error:
            failures.append(error)
            return None

    listed = attempt(lambda: europe_pmc.record(article_id))
    in_pubmed = None if listed else attempt(lambda: ncbi.record(article_id))
    record = listed or in_pubmed or Record(pmcid=article_id.value if article_id.kind == "pmcid" else "")
    name = f"{record.pmid or record.pmcid or article_id.file_stem}.xml"
    if record.pmcid:
        if record.open_access and (article := attempt(lambda: europe_pmc.full_text(record.pmcid))) is not None:
            return Fetched(article_id, name, full_text_xml(article, record), True, europe_pmc.name)
        # NCBI has some articles that are not flagged as open.
        if (article := attempt(lambda: ncbi.full_text(record.pmcid))) is not None:
            return Fetched(article_id, name, full_text_xml(article, record), True, ncbi.name)
    warning = f"There may be a full text, but {failures[-1]}" if failures and record.pmcid else ""
    if listed and listed.pmid and not listed.abstract:
        in_pubmed = attempt(lambda: ncbi.record(ArticleId("pmid", listed.pmid)))
    if in_pubmed:
        return Fetched(article_id, name, in_pubmed.pubmed_xml, False, ncbi.name, warning)
    if listed:
        return Fetched(article_id, name, abstract_xml(listed), False, europe_pmc.name, warning)
    if failures:
        raise CuratorError(f"{article_id} could not be fetched: {failures[-1]}")
    raise CuratorError(f"{article_id} was not found in Europe PMC or PubMed.")
