"""Cutting the input into parcels of work, and doing one. A parcel holds its own data, so a worker opens no article."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import chain
from pathlib import Path

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import read_articles
from curator_app.workspace.batch.formats import Format, Rendered, rendered
from curator_app.workspace.batch.rows import Row
from curator_app.workspace.batch.tasks import Finder
from curator_app.workspace.engine import ENGINE_TURN

PARCEL_WEIGHT = 400_000
"""In characters or bytes: a tenth of a second's work or more, beside which sending it to a worker costs little."""
_ARTICLE_WEIGHT = 1000  # An article costs about this many characters' time, however short it is.
_GROUP_CHARACTERS = 100_000  # Of the articles given to a finder at once.
# A larger file may hold thousands of records, so it is read here and its articles are shared out. A PDF holds one.
_WHOLE_FILE_BYTES, _WHOLE_PDF_BYTES = 1 << 20, 64 << 20

Source = Path | Article


@dataclass(slots=True)
class Parcel:
    """A whole file's ``data``, or else a run of a file's ``articles`` with the ``problems`` met in reading them.

    ``number`` counts the parcels of one source from 0.
    """

    source: Path
    number: int = 0
    last: bool = False
    weight: int = 0
    data: bytes | None = None
    articles: list[Article] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, article: Article) -> None:
        self.articles.append(article)
        self.weight += len(article.text) + _ARTICLE_WEIGHT


@dataclass(slots=True)
class Outcome:
    """What came of a parcel: a result for each article, and a sentence for each failure."""

    source: Path
    number: int
    last: bool
    problems: list[str]
    results: list[Rendered] = field(default_factory=list)

    @classmethod
    def of(cls, parcel: Parcel, *problems: str) -> "Outcome":
        return cls(parcel.source, parcel.number, parcel.last, [*parcel.problems, *problems])


def parcels_of(source: Source) -> Iterator[Parcel]:
    """At least one. Where a file is cut depends on that file alone."""
    if isinstance(source, Article):
        parcel = Parcel(Path(source.label), last=True)
        parcel.add(source)
        yield parcel
    elif (data := _whole(source)) is not None:
        yield Parcel(source, last=True, weight=len(data) + _ARTICLE_WEIGHT, data=data)
    else:
        yield from _streamed(source)


def bundles(parcels: Iterable[Parcel]) -> Iterator[list[Parcel]]:
    """Light parcels, put together."""
    bundle, weight = [], 0
    for parcel in parcels:
        bundle.append(parcel)
        weight += parcel.weight or _ARTICLE_WEIGHT
        if weight >= PARCEL_WEIGHT:
            yield bundle
            bundle, weight = [], 0
    if bundle:
        yield bundle


def work_on(bundle: list[Parcel], find: Finder[Row], kind: Format | None) -> list[Outcome]:
    outcomes = list(map(Outcome.of, bundle))
    group: list[tuple[Article, Outcome]] = []
    characters = 0
    for parcel, outcome in zip(bundle, outcomes, strict=True):
        unread = () if parcel.data is None else _articles(parcel.source, parcel.data, outcome.problems)
        for article in chain(parcel.articles, unread):
            group.append((article, outcome))
            characters += len(article.text)
            if characters >= _GROUP_CHARACTERS:
                _find_in(group, find, kind)
                group, characters = [], 0
    _find_in(group, find, kind)
    return outcomes


def _find_in(group: list[tuple[Article, Outcome]], find: Finder[Row], kind: Format | None) -> None:
    """Together, or if that fails, one by one."""
    articles = [article for article, _ in group]
    try:
        with ENGINE_TURN, _one_thread()():
            found = find(articles)
        results = [rendered(kind, article, rows) for article, rows in zip(articles, found, strict=True)]
    except CuratorError:
        raise  # A model or the project has failed, and would for every article.
    except Exception as error:
        for article, outcome in group:
            if len(group) > 1:
                _find_in([(article, outcome)], find, kind)
            else:
                outcome.problems.append(_fault(f"Article {article.label} in {outcome.source}", error))
    else:
        for (_, outcome), result in zip(group, results, strict=True):
            outcome.results.append(result)


@cache
def _one_thread() -> Callable[[], AbstractContextManager[object]]:
    """NumPy's threads gain nothing on one article's small products, and spin on the other cores between them."""
    if os.environ.get("OPENBLAS_NUM_THREADS") == "1":
        return nullcontext
    from threadpoolctl import ThreadpoolController

    return partial(ThreadpoolController().limit, limits=1)


def _whole(path: Path) -> bytes | None:
    """None also for a pipe, and for a file that cannot be read, of which the reader will say why."""
    limit = _WHOLE_PDF_BYTES if path.suffix.lower() == ".pdf" else _WHOLE_FILE_BYTES
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= limit else None
    except OSError:
        return None


def _streamed(path: Path) -> Iterator[Parcel]:
    parcel, problems = Parcel(path), list[str]()
    for article in _articles(path, None, problems):
        if parcel.weight >= PARCEL_WEIGHT:
            yield parcel
            parcel = Parcel(path, parcel.number + 1)
        parcel.add(article)
        parcel.problems += problems
        problems.clear()
    parcel.problems += problems
    parcel.last = True
    yield parcel


def _articles(path: Path, data: bytes | None, problems: list[str]) -> Iterator[Article]:
    try:
        yield from read_articles(path, data=data, on_error=lambda error: problems.append(str(error)))
    except CuratorError as error:
        problems.append(str(error))
    except Exception as error:
        problems.append(_fault(path, error))


def _fault(what: object, error: Exception) -> str:
    """One article in a million that meets a fault of ours must not end the run."""
    return f"{what} was skipped, as GO Curator failed on it ({error!r})."
