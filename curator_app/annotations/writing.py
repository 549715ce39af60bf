"""Writing GAF 2.2, GPAD 2.0 and GPI 2.0. The writers take what ``screen`` has passed for their format."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import TextIO

from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.extensions import with_relation_ids
from curator_app.annotations.formats import CURRENT_VERSIONS, Format
from curator_app.annotations.identifiers import one_line
from curator_app.annotations.products import TYPE_IDS, UNKNOWN_TYPE, canonical_id, known_taxon, type_label
from curator_app.annotations.properties import plain_ascii, write_properties
from curator_app.annotations.relations import RELATION_IDS
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.ontology.ontology import Ontology

PROGRAM = "GO_Curator"  # For a file that neither the caller nor its lines put a group's name to.


def write_gaf(
    stream: TextIO,
    annotations: Sequence[Annotation],
    ontology: Ontology,
    generated_by: str = "",
    notes: Iterable[str] = (),
) -> None:
    """``generated_by`` is the group that makes the file; by default, the one that assigned every line."""
    _write_header(stream, Format.GAF, generated_by or _sole_group(annotations), ontology)
    stream.writelines(f"!{one_line(note)}\n" for note in notes)
    stream.writelines(gaf_row(annotation, ontology) + "\n" for annotation in annotations)


def write_gpad(stream: TextIO, annotations: Sequence[Annotation], ontology: Ontology, generated_by: str = "") -> None:
    _write_header(stream, Format.GPAD, generated_by or _sole_group(annotations), ontology)
    stream.writelines(gpad_row(annotation) + "\n" for annotation in annotations)


def write_gpi(stream: TextIO, annotations: Sequence[Annotation], generated_by: str = "") -> list[GeneProduct]:
    """A row for each subject. Returns those that can have none, since their organism is not known."""
    _write_header(stream, Format.GPI, generated_by or _sole_group(annotations))
    products = sorted({annotation.product for annotation in annotations}, key=_fullest_last)
    latest = {product.id: product for product in products}.values()
    stream.writelines(_gpi_row(product) + "\n" for product in latest if known_taxon(product))
    return [product for product in latest if not known_taxon(product)]


def gaf_row(annotation: Annotation, ontology: Ontology) -> str:
    """Always seventeen columns on one line, even for an annotation that is not finished."""
    product, term_id = annotation.product, ontology.primary(annotation.term_id)
    gene = canonical_id(product)
    database, _, local_id = gene.partition(":")
    cells = (
        database,
        local_id,
        product.symbol,
        "NOT|" * annotation.negated + annotation.relation,
        annotation.term_id,
        "|".join(annotation.references),
        annotation.evidence_code,
        annotation.with_from,
        ontology.aspect(term_id) if term_id else "",
        product.name.replace("|", "/"),
        "|".join(synonym.replace("|", "/") for synonym in product.synonyms),
        type_label(product.type),
        "|".join(f"taxon:{taxon}" for taxon in (product.taxon, annotation.interacting_taxon) if taxon),
        annotation.date.replace("-", ""),
        annotation.assigned_by,
        annotation.extensions,
        "" if product.id == gene else product.id,
    )
    return "\t".join(map(one_line, cells))


def gpad_row(annotation: Annotation) -> str:
    cells = (
        annotation.product.id,
        "NOT" * annotation.negated,
        RELATION_IDS[annotation.relation],
        annotation.term_id,
        "|".join(annotation.references),
        annotation.eco_id or EVIDENCE_CODES[annotation.evidence_code].eco_id,
        annotation.with_from,
        f"NCBITaxon:{annotation.interacting_taxon}" if annotation.interacting_taxon else "",
        annotation.date,
        annotation.assigned_by,
        with_relation_ids(annotation.extensions),
        write_properties(annotation),
    )
    return "\t".join(cells)


def _gpi_row(product: GeneProduct) -> str:
    symbol = plain_ascii(product.symbol) or product.id.partition(":")[2]
    cells = (
        product.id,
        symbol.replace(" ", "_"),
        plain_ascii(product.name) or symbol,
        "|".join(filter(None, map(plain_ascii, product.synonyms))),
        TYPE_IDS.get(product.type) or (product.type if product.type.startswith("SO:") else TYPE_IDS[UNKNOWN_TYPE]),
        f"NCBITaxon:{known_taxon(product)}",
        "",
        canonical_id(product),
        "",
        "|".join(map(plain_ascii, product.xrefs)),
        "",
    )
    return "\t".join(cells)


def _fullest_last(product: GeneProduct) -> tuple[str, bool, int, str]:
    return product.id, product.taxon > 0, len(repr(product)), repr(product)


def _sole_group(annotations: Sequence[Annotation]) -> str:
    groups = {annotation.assigned_by for annotation in annotations}
    return groups.pop() if len(groups) == 1 else ""


def _write_header(stream: TextIO, format: Format, generated_by: str, ontology: Ontology | None = None) -> None:
    stream.write(f"!{format}-version: {CURRENT_VERSIONS[format]}\n")
    stream.write(f"!generated-by: {plain_ascii(generated_by).replace(' ', '_') or PROGRAM}\n")
    stream.write(f"!date-generated: {date.today()}\n")
    if ontology and ontology.release:
        stream.write(f"!go-version: http://purl.obolibrary.org/obo/go/releases/{ontology.release}/go.owl\n")
