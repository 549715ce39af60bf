"""Articles with their mentions and annotations, as BioC XML. Offsets are those of ``Article.text``."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from datetime import date
from itertools import pairwise
from typing import NamedTuple, TextIO

import numpy as np
from lxml import etree

from curator_app.annotations.highlights import MarkedArticle
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.ontology.ontology import Ontology

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class _Span(NamedTuple):
    start: int
    end: int
    id: str
    infons: Mapping[str, object]


def write_bioc(stream: TextIO, articles: Iterable[MarkedArticle], ontology: Ontology) -> None:
    """A mention or a quote is a BioC annotation. A GO annotation is a BioC relation, whose nodes are its quotes."""
    stream.write('<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE collection SYSTEM "BioC.dtd">\n<collection>\n')
    stream.write(f"<source>GO Curator</source>\n<date>{date.today():%Y%m%d}</date>\n<key></key>\n")
    stream.write(f'<infon key="go_release">{ontology.release}</infon>\n')
    for marked in articles:
        stream.write(etree.tostring(_document(marked, ontology), encoding="unicode", pretty_print=True))
    stream.write("</collection>\n")


def _document(marked: MarkedArticle, ontology: Ontology) -> etree._Element:
    article = marked.article
    document = etree.Element("document")
    _add(document, "id", article.label)
    _add_infons(document, {"pmid": article.pmid, "pmcid": article.pmcid, "doi": article.doi, "title": article.title})
    spans = []
    for number, highlight in enumerate(marked.highlights, 1):
        mention = highlight.mention
        infons = {
            "type": "GO",
            **_term(mention.term_id, ontology),
            "confidence": _rounded(highlight.confidence),
            "method": highlight.method,
            "status": "accepted" if highlight.accepted else "unreviewed",
        }
        spans.append(_Span(mention.start, mention.end, f"M{number}", infons))
    quotes: dict[tuple[int, int], str] = {}
    for annotation in marked.annotations:
        for quote in annotation.quotes:
            if quote.end <= len(article.text):
                quotes.setdefault((quote.start, quote.end), f"Q{len(quotes) + 1}")
    spans += [_Span(start, end, name, {"type": "evidence"}) for (start, end), name in quotes.items()]
    _add_passages(document, article, sorted(spans, key=lambda span: span[:2]))
    for number, annotation in enumerate(marked.annotations, 1):
        relation = etree.SubElement(document, "relation", id=f"A{number}")
        _add_infons(relation, _statement(annotation, ontology))
        for quote in annotation.quotes:
            if name := quotes.get((quote.start, quote.end)):
                etree.SubElement(relation, "node", refid=name, role="evidence")
    return document


def _add_passages(document: etree._Element, article: Article, spans: list[_Span]) -> None:
    """A passage for each section, but that no span is cut in two."""
    crossed = np.zeros(len(article.text) + 1, bool)
    for span in spans:
        crossed[span.start + 1 : span.end] = True
    starts = sorted({0, *(section.start for section in article.sections if not crossed[section.start])})
    passages = []
    for start, end in pairwise([*starts, len(article.text)]):
        passages.append(etree.SubElement(document, "passage"))
        _add_infons(passages[-1], {"type": article.kind_at(start)})
        _add(passages[-1], "offset", start)
        _add(passages[-1], "text", article.text[start:end])
    for span in spans:
        element = etree.SubElement(passages[bisect_right(starts, span.start) - 1], "annotation", id=span.id)
        _add_infons(element, span.infons)
        etree.SubElement(element, "location", offset=str(span.start), length=str(span.end - span.start))
        _add(element, "text", article.text[span.start : span.end])


def _term(term_id: str, ontology: Ontology) -> dict[str, object]:
    primary = ontology.primary(term_id)
    return {"identifier": term_id} | (
        {"name": ontology.name(primary), "aspect": ontology.aspect(primary)} if primary else {}
    )


def _statement(annotation: Annotation, ontology: Ontology) -> dict[str, object]:
    return {
        "type": "GO annotation",
        "gene": annotation.product.symbol,
        "gene_id": annotation.product.id,
        "taxon": annotation.product.taxon or "",
        "relation": "NOT|" * annotation.negated + annotation.relation,
        **_term(annotation.term_id, ontology),
        "reference": "|".join(annotation.references),
        "evidence_code": annotation.evidence_code,
        "with_from": annotation.with_from,
        "extensions": annotation.extensions,
        "interacting_taxon": annotation.interacting_taxon or "",
        "date": annotation.date,
        "assigned_by": annotation.assigned_by,
        "figure": annotation.figure,
        "comment": annotation.comment,
        "confidence": _rounded(annotation.confidence),
    }


def _rounded(confidence: float | None) -> str:
    return "" if confidence is None else f"{confidence:.3f}"


def _add_infons(parent: etree._Element, infons: Mapping[str, object]) -> None:
    for key, value in infons.items():
        if value != "":
            _add(parent, "infon", value).set("key", key)


def _add(parent: etree._Element, tag: str, value: object) -> etree._Element:
    """A character that XML cannot hold becomes a space, which keeps the offsets."""
    element = etree.SubElement(parent, tag)
    element.text = _NOT_XML.sub(" ", str(value))
    return element
