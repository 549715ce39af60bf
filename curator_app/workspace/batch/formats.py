"""Writing results. Each article's are ``rendered`` where they were found, and then written in order in one place."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TextIO, cast

from curator_app.annotations.highlights import Highlight, MarkedArticle
from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention
from curator_app.workspace.batch.mentions import CURATOR
from curator_app.workspace.batch.rows import MentionRow, Row
from curator_app.workspace.batch.tasks import Task

Rendered = str | MarkedArticle | Sequence[Row]


class Format(StrEnum):
    """BioC and HTML are for mentions only."""

    TSV = "tsv"
    JSONL = "jsonl"
    BIOC = "bioc"
    HTML = "html"

    @property
    def suffix(self) -> str:
        return ".xml" if self is Format.BIOC else f".{self}"


def rendered(kind: Format | None, article: Article, rows: Sequence[Row]) -> Rendered:
    """With no format, the rows themselves."""
    match kind:
        case None:
            return rows
        case Format.TSV:
            return "".join([row.line() for row in rows])
        case Format.JSONL:
            import json

            return "".join([json.dumps(row._asdict()) + "\n" for row in rows])
        case _:
            return MarkedArticle(article, list(map(_highlight, cast("Sequence[MentionRow]", rows))))


def write_results(stream: TextIO, task: Task[Row], kind: Format, results: Iterable[Rendered]) -> None:
    """One whole file."""
    marked = cast("Iterable[MarkedArticle]", results)
    if kind is Format.BIOC:
        from curator_app.annotations.bioc import write_bioc

        write_bioc(stream, marked, task.engine().ontology)
    elif kind is Format.HTML:
        from curator_app.annotations.checker import Checker
        from curator_app.annotations.report import write_html

        engine = task.engine()
        write_html(stream, marked, Checker(engine.ontology, engine.rule_tables), "GO terms mentioned")
    else:
        if kind is Format.TSV:
            stream.write("\t".join(task.columns) + "\n")
        stream.writelines(cast("Iterable[str]", results))


def _highlight(row: MentionRow) -> Highlight:
    mention = Mention(row.start, row.end, row.go_id)
    if row.method == CURATOR:
        return Highlight(mention, accepted=True)
    return Highlight(mention, row.confidence, row.method)
