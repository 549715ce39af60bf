"""Cutting the input into parcels of work, and doing one. A parcel holds its own data, so a worker opens no article."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache, partial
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
_ARTICLE_WEIGHT = 4000  # An article costs about this many characters' time, however short it is.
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


def work_on(parcel: Parcel, find: Finder[Row], kind: Format | None) -> Outcome:
    outcome = Outcome.of(parcel)
    articles = parcel.articles if parcel.data is None else _articles(parcel.source, parcel.data, outcome.problems)
    for article in articles:
        try:
            with ENGINE_TURN, _one_thread()():
                rows = find(article)
            outcome.results.append(rendered(kind, article, rows))
        except CuratorError:
            raise  # A model or the project has failed, and would for every article.
        except Exception as error:
            outcome.problems.append(_fault(f"Article {article.label} in {parcel.source}", error))
    return outcome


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
