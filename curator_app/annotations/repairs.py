"""Bringing an annotation up to date with another release of GO."""

from dataclasses import dataclass, replace

from curator_app.annotations.identifiers import GO_ID
from curator_app.annotations.relations import allowed_relations
from curator_app.domain.annotation import Annotation
from curator_app.ontology.ontology import Ontology


@dataclass(frozen=True, slots=True)
class Stranded:
    """A GO id that only the curator can replace. ``field`` is the ``Annotation`` field that holds it."""

    field: str
    term_id: str
    message: str
    suggestions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Renewal:
    """``record`` has a sentence for each change that was made to ``annotation``; none, if it is as it was."""

    annotation: Annotation
    record: tuple[str, ...]
    stranded: tuple[Stranded, ...]


def renew(annotation: Annotation, ontology: Ontology) -> Renewal:
    """Repair merged and replaced ids, wherever they stand, and list the others that are not live in this release."""
    renewed, record, stranded = annotation, [], []
    release = f"GO of {ontology.release}" if ontology.release else "this GO"
    for field, term_id in go_ids(annotation):
        current = ontology.current(term_id)
        if current is None:
            if primary := ontology.primary(term_id):
                name = ontology.name(primary).removeprefix("obsolete ")
                message = f"{term_id} ({name}) is obsolete in {release}. {ontology.term(primary).comment}".strip()
            else:
                message = f"{term_id} is not in {release}, and may come from a newer one."
            stranded.append(Stranded(field, term_id, message, suggestions(ontology, term_id)))
        elif current != term_id:
            how = "replaced by" if term_id in ontology else "merged into"
            record.append(f"In {release}, {term_id} is {how} {current} ({ontology.name(current)}).")
            renewed = with_go_id(renewed, term_id, current)
    # A replacement may be in another aspect, or be a complex where the old term was a place.
    allowed = allowed_relations(ontology, renewed.term_id)
    if renewed.term_id != annotation.term_id and renewed.relation not in allowed:
        record.append(f"{renewed.term_id} does not take {renewed.relation}, so the relation is now {allowed[0]}.")
        renewed = replace(renewed, relation=allowed[0])
    return Renewal(renewed, tuple(dict.fromkeys(record)), tuple(stranded))


def suggestions(ontology: Ontology, term_id: str) -> tuple[str, ...]:
    """The live terms that GO offers in place of an obsolete one, through any that are obsolete in their turn."""
    primary = ontology.primary(term_id)
    offered = ontology.ancestors(primary, ("replaced_by", "consider")) if primary else frozenset()
    return tuple(sorted(one for one in offered if not ontology.obsolete[ontology.rows[one]]))


def go_ids(annotation: Annotation) -> list[tuple[str, str]]:
    """Each well-formed GO id in the annotation, after the name of its field."""
    found = [("term_id", annotation.term_id)] if GO_ID.fullmatch(annotation.term_id) else []
    if "GO:" in annotation.with_from:
        found += [("with_from", term_id) for term_id in GO_ID.findall(annotation.with_from)]
    if "GO:" in annotation.extensions:
        found += [("extensions", term_id) for term_id in GO_ID.findall(annotation.extensions)]
    return found


def with_go_id(annotation: Annotation, old: str, new: str) -> Annotation:
    """With ``new`` wherever ``old`` stood."""
    return replace(
        annotation,
        term_id=annotation.term_id.replace(old, new),
        with_from=annotation.with_from.replace(old, new),
        extensions=annotation.extensions.replace(old, new),
    )
