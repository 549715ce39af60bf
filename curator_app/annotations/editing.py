"""Changes that a form makes to an annotation."""

from dataclasses import replace
from functools import lru_cache

from curator_app.annotations.extensions import with_relation_labels
from curator_app.annotations.identifiers import one_line, tidy_ids, tidy_reference
from curator_app.annotations.products import type_label
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct

PROTEIN_BINDING = "GO:0005515"


def tidy(annotation: Annotation) -> Annotation:
    """Remove pasted white space, and spell prefixes and codes as GO does. The meaning never changes."""
    references = (tidy_reference(one) for listed in annotation.references for one in listed.split("|"))
    return replace(
        annotation,
        product=tidy_product(annotation.product),
        relation="_".join(annotation.relation.lower().split()),
        term_id=tidy_ids(annotation.term_id),
        references=tuple(dict.fromkeys(filter(None, references))),
        evidence_code=annotation.evidence_code.strip().upper(),
        with_from=tidy_ids(annotation.with_from),
        extensions=with_relation_labels(tidy_ids(annotation.extensions)),
        date=annotation.date.strip(),
        assigned_by="_".join(annotation.assigned_by.split()),
        contributor=one_line(annotation.contributor),
        figure=one_line(annotation.figure),
        comment=one_line(annotation.comment),
    )


@lru_cache(256)  # A file's lines come grouped by product.
def tidy_product(product: GeneProduct) -> GeneProduct:
    return replace(
        product,
        id=tidy_ids(product.id),
        symbol=one_line(product.symbol),
        name=one_line(product.name),
        synonyms=tuple(filter(None, map(one_line, product.synonyms))),
        type=type_label(one_line(product.type)),
        parent=tidy_ids(product.parent),
    )


def reciprocal(annotation: Annotation, partner: GeneProduct) -> Annotation:
    """The same interaction from the partner's side.

    A function becomes plain protein binding, for the curator to refine: that A binds a kinase does not mean that the
    kinase binds one. Of the extensions, only the partner as input has a mirror image.
    """
    return replace(
        annotation,
        product=partner,
        term_id=PROTEIN_BINDING if annotation.relation == "enables" else annotation.term_id,
        with_from=annotation.product.id,
        extensions=f"has_input({annotation.product.id})" if f"has_input({partner.id})" in annotation.extensions else "",
        interacting_taxon=annotation.product.taxon if annotation.interacting_taxon else 0,
        confidence=None,
        properties=(),
    )
