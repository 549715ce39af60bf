"""Reading articles, and finding terms, annotations and evidence in them.

``sources`` is a path (of a file, an archive or a folder), an ``Article``, or any number of these. A string is always
a path: the words of an article go in ``text``. The other options are those of the command of the same name. Models
stay loaded between calls, and calls from several threads take turns.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from os import PathLike
from pathlib import Path
from typing import Literal, cast

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Method
from curator_app.readers.plain import read_plain
from curator_app.readers.reading import article_files, read_articles
from curator_app.workspace.api.arguments import OnError, PathName, chosen, optional_path, raise_error, words
from curator_app.workspace.batch.parcels import Source
from curator_app.workspace.batch.rows import EvidenceRow, MentionRow, ProposalRow
from curator_app.workspace.batch.running import Inputs, Workers, running
from curator_app.workspace.batch.tasks import Annotate, AnyRow, FindEvidence, Propose, Task, WrongCall, taxon_number

Sources = PathName | Article | Iterable[PathName | Article]


def read(
    sources: Sources | None = None, *, text: str | None = None, on_error: OnError | None = None
) -> Iterator[Article]:
    """The articles, one at a time. Every offset that the other functions give counts characters in their ``text``."""
    return _read(_sources(sources, text), on_error or raise_error)


def annotate(
    sources: Sources | None = None,
    *,
    text: str | None = None,
    method: Literal["ncgocr", "figo"] = "ncgocr",
    threshold: float | None = None,
    alpha: float | None = None,
    as_published: bool = False,
    project: PathName | None = None,
    model: PathName | None = None,
    ontology: PathName | None = None,
    jobs: int | None = None,
    scheduler: str = "",
    on_error: OnError | None = None,
) -> list[MentionRow]:
    """The mentions of GO terms, in reading order."""
    task = Annotate(
        method=chosen(Method, method),
        threshold=threshold,
        alpha=alpha,
        as_published=as_published,
        project=optional_path(project),
        model=optional_path(model),
        ontology=optional_path(ontology),
    )
    return _rows(task, _sources(sources, text), Workers(jobs, scheduler), on_error)


def propose(
    sources: Sources | None = None,
    *,
    text: str | None = None,
    genes: str | Iterable[str] = (),
    taxon: int | str | None = None,
    top: int | None = None,
    threshold: float | None = None,
    as_published: bool = False,
    alpha: float | None = None,
    per_aspect: int | None = None,
    project: PathName | None = None,
    model: PathName | None = None,
    ontology: PathName | None = None,
    jobs: int | None = None,
    scheduler: str = "",
    on_error: OnError | None = None,
) -> list[ProposalRow]:
    """Whole annotations for the ``genes``, or else for each article's leading ones; within an article, best first."""
    task = Propose(
        genes=words(genes),
        taxon=taxon_number(taxon),
        top=top,
        threshold=threshold,
        as_published=as_published,
        alpha=alpha,
        per_aspect=per_aspect,
        project=optional_path(project),
        model=optional_path(model),
        ontology=optional_path(ontology),
    )
    return _rows(task, _sources(sources, text), Workers(jobs, scheduler), on_error)


def evidence(
    sources: Sources | None = None,
    *,
    pairs: Iterable[tuple[str, str]],
    text: str | None = None,
    taxon: int | str | None = None,
    top: int | None = None,
    as_published: bool = False,
    alpha: float | None = None,
    project: PathName | None = None,
    model: PathName | None = None,
    ontology: PathName | None = None,
    jobs: int | None = None,
    scheduler: str = "",
    on_error: OnError | None = None,
) -> list[EvidenceRow]:
    """For each pair of a gene and a GO id, the sentences that support it, best first."""
    given = list(map(words, pairs))
    if any(len(pair) != 2 for pair in given):
        raise WrongCall('Give pairs as a list, such as [("nlp-29", "GO:0050832")].')
    task = FindEvidence(
        pairs=tuple((gene, term_id) for gene, term_id in given),
        taxon=taxon_number(taxon),
        top=top,
        as_published=as_published,
        alpha=alpha,
        project=optional_path(project),
        model=optional_path(model),
        ontology=optional_path(ontology),
    )
    return _rows(task, _sources(sources, text), Workers(jobs, scheduler), on_error)


def _rows(task: Task[AnyRow], sources: Iterable[Source], workers: Workers, on_error: OnError | None) -> list[AnyRow]:
    with running(task, None, Inputs(sources), workers, on_error or raise_error) as run:
        return [row for rows in run.results() for row in cast("Sequence[AnyRow]", rows)]


def _read(sources: Iterable[Source], on_error: OnError) -> Iterator[Article]:
    for source in sources:
        if isinstance(source, Article):
            yield source
            continue
        for path in article_files([source]):
            try:
                yield from read_articles(path, on_error=on_error)
            except CuratorError as error:
                on_error(error)


def _sources(sources: Sources | None, text: str | None) -> Iterable[Source]:
    """An iterator stays one, so that it can be longer than memory."""
    if text is not None and sources is None:
        return [read_plain(text, "text")]
    if text is not None or sources is None:
        raise WrongCall("Give either sources or text.")
    if isinstance(sources, str | PathLike | Article):
        return [_source(sources)]
    return list(map(_source, sources)) if isinstance(sources, Sequence) else map(_source, sources)


def _source(given: PathName | Article) -> Source:
    if isinstance(given, str) and not os.path.lexists(given) and not Path(given).suffix[1:].isalnum():
        raise WrongCall(f"There is no file “{given[:60]}”. To give the words of an article, use text=.")
    return given if isinstance(given, Article) else Path(given)
