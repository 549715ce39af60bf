"""Annotations with their quotes and confidences, as a table that is safe to open in a spreadsheet."""

from collections.abc import Iterable
from typing import TextIO

from curator_app.annotations.cells import write_safe_row
from curator_app.annotations.checker import Checker
from curator_app.annotations.rules.rule import Use
from curator_app.annotations.screening import prepared
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.domain.proposal import Proposal

COLUMNS = (
    *("article", "status", "gene", "gene_id", "taxon", "negation", "relation", "go_id", "name", "aspect", "reference"),
    *("evidence_code", "with_from", "extensions", "interacting_taxon", "confidence", "start", "end", "quote"),
    *("figure", "comment", "date", "assigned_by", "contributor", "problems"),
)
_QUOTE_JOINT = " […] "


def write_tsv(stream: TextIO, rows: Iterable[tuple[str, Annotation | Proposal]], checker: Checker) -> None:
    """A row for each annotation or proposal, after its article's label. Nothing is held back: ``status`` tells.

    ``start`` and ``end`` are those of the first quote.
    """
    write_safe_row(stream, COLUMNS)
    ontology = checker.ontology
    for article, item in rows:
        term_id = ontology.primary(item.term_id)
        cells: dict[str, object] = {
            "article": article,
            "relation": item.relation,
            "go_id": item.term_id,
            "name": ontology.name(term_id) if term_id else "",
            "aspect": ontology.aspect(term_id) if term_id else "",
            "evidence_code": item.evidence_code,
            "confidence": "" if item.confidence is None else f"{item.confidence:.3f}",
            "quote": _QUOTE_JOINT.join(quote.text for quote in item.quotes),
            "figure": item.figure,
        }
        if item.quotes:
            cells |= {"start": item.quotes[0].start, "end": item.quotes[0].end}
        product: GeneProduct | None
        if isinstance(item, Annotation):
            product = item.product
            cells |= _reviewed_cells(item, checker)
        else:
            product = item.gene.product
            cells |= {"status": "unreviewed", "gene": item.gene.symbol}
        if product:
            cells |= {"gene": product.symbol, "gene_id": product.id, "taxon": product.taxon or ""}
        write_safe_row(stream, (cells.get(column, "") for column in COLUMNS))


def blocking_problems(annotation: Annotation, checker: Checker) -> list[str]:
    """Why the annotation would be held back from a GAF, in words."""
    findings = checker.check_alone(prepared(annotation, checker), Use.GAF | Use.EXPORT)
    return [str(finding) for finding in findings if finding.blocking]


def _reviewed_cells(annotation: Annotation, checker: Checker) -> dict[str, object]:
    problems = blocking_problems(annotation, checker)
    return {
        "status": "held back" if problems else "reviewed",
        "negation": "NOT" * annotation.negated,
        "reference": "|".join(annotation.references),
        "with_from": annotation.with_from,
        "extensions": annotation.extensions,
        "interacting_taxon": annotation.interacting_taxon or "",
        "comment": annotation.comment,
        "date": annotation.date,
        "assigned_by": annotation.assigned_by,
        "contributor": annotation.contributor,
        "problems": " ".join(problems),
    }
