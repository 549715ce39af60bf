"""The domain's values as JSON. Field names are part of the project format: renaming one needs a migration."""

import json
from dataclasses import MISSING, fields
from functools import cache
from typing import Any

from curator_app.domain.annotation import Annotation, Quote
from curator_app.domain.article import Article, Figure, Mark, PageRun, Section, SectionKind, Style
from curator_app.domain.gene import GeneChoice, GeneProduct
from curator_app.domain.queue import QueueEntry, Status


@cache
def _defaults(record_type: Any) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(record_type)]


def _as_object(record: Any) -> dict[str, Any]:
    record_type: Any = type(record)
    values = ((name, getattr(record, name), default) for name, default in _defaults(record_type))
    return {name: value for name, value, default in values if default is MISSING or value != default}


encode = json.JSONEncoder(default=_as_object, separators=(",", ":")).encode
"""Any of the domain's values; fields at their default are left out."""


def _frozen(value: Any) -> Any:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _arguments(record: dict[str, Any], **replaced: Any) -> dict[str, Any]:
    return {name: _frozen(value) for name, value in record.items()} | replaced


def _product(record: dict[str, Any]) -> GeneProduct:
    return GeneProduct(**_arguments(record))


def decode_product(text: str) -> GeneProduct:
    return _product(json.loads(text))


def decode_annotation(text: str) -> Annotation:
    record = json.loads(text)
    quotes = tuple(Quote(**quote) for quote in record.get("quotes", ()))
    return Annotation(**_arguments(record, product=_product(record["product"]), quotes=quotes))


def decode_gene_choice(text: str) -> GeneChoice:
    record = json.loads(text)
    return GeneChoice(**_arguments(record, product=record["product"] and _product(record["product"])))


def decode_entry(text: str) -> QueueEntry:
    record = json.loads(text)
    return QueueEntry(**_arguments(record, status=Status(record.get("status", Status.TO_READ))))


def encode_layout(article: Article) -> str:
    """All of an article but its text, its attachments and what its queue entry holds."""
    return encode(
        {
            "pmcid": article.pmcid,
            "sections": [(part.start, part.end, part.kind, part.heading, part.level) for part in article.sections],
            "marks": [(mark.start, mark.end, mark.style) for mark in article.marks],
            "figures": [(figure.start, figure.end, figure.label, figure.image) for figure in article.figures],
            "pages": [(run.start, run.page) for run in article.pages],
        }
    )


def decode_article(text: str, layout: str, entry: QueueEntry) -> Article:
    record = json.loads(layout)
    return Article(
        text=text,
        name=entry.name,
        title=entry.title,
        pmid=entry.pmid,
        doi=entry.doi,
        abstract_only=entry.abstract_only,
        pmcid=record["pmcid"],
        retracted=entry.retracted,
        sections=tuple(Section(start, end, SectionKind(kind), *rest) for start, end, kind, *rest in record["sections"]),
        marks=tuple(Mark(start, end, Style(style)) for start, end, style in record["marks"]),
        figures=tuple(Figure(*figure) for figure in record["figures"]),
        pages=tuple(PageRun(*run) for run in record["pages"]),
    )
