"""The two public functions that use the network."""

from collections.abc import Iterable

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import parse_articles
from curator_app.services.download import Part
from curator_app.services.fetch import fetch_articles
from curator_app.services.fetch_ids import parse_ids
from curator_app.workspace import update as updating
from curator_app.workspace.api.arguments import OnError, PathName, chosen, paths, raise_error, words


def fetch(ids: str | int | Iterable[str | int], *, on_error: OnError | None = None) -> list[Article]:
    """Download articles by PMID, PMCID or DOI. One whose full text is not open is ``abstract_only``."""
    report, articles = on_error or raise_error, list[Article]()
    known, unknown = parse_ids(str(ids) if isinstance(ids, str | int) else " ".join(map(str, ids)))
    for word in unknown:
        report(CuratorError(f"{word} is not a PMID, PMCID or DOI."))
    for fetched in fetch_articles(known, on_error=report):
        try:
            articles += parse_articles(fetched.data, fetched.name)
        except CuratorError as error:
            report(error)
    return articles


def update(
    files: PathName | Iterable[PathName] = (),
    *,
    only: str | Iterable[str] = tuple(Part),
    species: str | Iterable[str] = (),
    mirror: str = "",
    on_error: OnError | None = None,
) -> list[str]:
    """Install a newer GO, gene names and rule tables from files, or else download them. Says what became of each."""
    parts, messages = [chosen(Part, part) for part in words(only)], []
    for outcome in updating.update(paths(files), parts=parts, species=words(species), mirror=mirror):
        if outcome.failed:
            (on_error or raise_error)(CuratorError(outcome.message))
        messages.append(outcome.message)
    return messages
