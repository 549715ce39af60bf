"""How an annotation stands to what is already known about its gene."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from curator_app.annotations.evidence import EXPERIMENTAL
from curator_app.annotations.identifiers import split_ids
from curator_app.domain.annotation import Annotation
from curator_app.ontology.ontology import Ontology


class Standing(StrEnum):
    """Most pressing first."""

    CONFLICT = "conflict"
    DUPLICATE = "duplicate"
    LESS_SPECIFIC = "less specific"
    KNOWN = "known"  # The same term, on other evidence: still worth a line.


@dataclass(frozen=True, slots=True)
class Remark:
    standing: Standing
    message: str
    known: Annotation


def compare(annotation: Annotation, known: Iterable[Annotation], ontology: Ontology) -> list[Remark]:
    """One remark for each standing and known term, most pressing first. ``known`` are of the annotation's gene."""
    term = ontology.current(annotation.term_id)
    if term is None:
        return []
    remarks: dict[tuple[Standing, str], Remark] = {}
    for other in sorted(known, key=lambda one: one.evidence_code not in EXPERIMENTAL):
        other_term = ontology.current(other.term_id)
        if other_term and (standing := _standing(annotation, term, other, other_term, ontology)):
            source = ", ".join([other.evidence_code, *other.references[-1:]])
            line = f"{'NOT ' * other.negated}{ontology.name(other_term)} ({source})"
            remarks.setdefault((standing, other_term), Remark(standing, _WORDS[standing].format(line), other))
    if (Standing.DUPLICATE, term) in remarks:
        remarks.pop((Standing.KNOWN, term), None)
    return sorted(remarks.values(), key=lambda remark: list(Standing).index(remark.standing))


_WORDS = {
    Standing.CONFLICT: "This contradicts the annotation to {}.",
    Standing.DUPLICATE: "This repeats the annotation to {}.",
    Standing.LESS_SPECIFIC: "This says less than the annotation to {}.",
    Standing.KNOWN: "Other evidence already gives {}.",
}


def _standing(new: Annotation, term: str, old: Annotation, old_term: str, ontology: Ontology) -> Standing | None:
    """A positive annotation holds for the terms above its own, and a NOT for those below."""
    if new.negated != old.negated:
        denied, asserted = (term, old_term) if new.negated else (old_term, term)
        return Standing.CONFLICT if denied in ontology.ancestors(asserted) else None
    if term == old_term:
        same = (
            new.evidence_code == old.evidence_code
            and not set(new.references).isdisjoint(old.references)
            and set(split_ids(new.with_from)) <= set(split_ids(old.with_from))
            and set(split_ids(new.extensions)) <= set(split_ids(old.extensions))
        )
        return Standing.DUPLICATE if same else Standing.KNOWN
    above, below = (old_term, term) if new.negated else (term, old_term)
    return Standing.LESS_SPECIFIC if above in ontology.ancestors(below) else None
