"""Rules that look at other annotations: 4, 49 and 54. GO does not run them yet, so they are advice."""

from collections.abc import Iterator

from curator_app.annotations.editing import PROTEIN_BINDING
from curator_app.annotations.findings import Finding, advice
from curator_app.annotations.identifiers import split_ids
from curator_app.annotations.products import canonical_id, parent_id
from curator_app.annotations.relations import COMPLEX
from curator_app.annotations.rules.rule import Facts
from curator_app.domain.annotation import Annotation
from curator_app.domain.term import Aspect


class Peers:
    """What these rules need to know about a set of annotations, which it does not keep."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._bindings: set[tuple[str, str]] = set()
        self._subunits: set[str] = set()
        self._studied: set[tuple[str, Aspect | None]] = set()

    def add(self, annotation: Annotation) -> None:
        if annotation.negated:
            return
        subject, term = canonical_id(annotation.product), self._term(annotation)
        for partner in self._partners(annotation):
            self._bindings.add((subject, partner))
        if term in self._facts.under(COMPLEX):
            self._subunits.add(subject)
        if annotation.evidence_code != "ND":
            self._studied.add((subject, self._facts.aspect(term)))

    def check(self, annotation: Annotation) -> Iterator[Finding]:
        subject, symbol = canonical_id(annotation.product), annotation.product.symbol
        for partner in self._partners(annotation):
            if partner != subject and (partner, subject) not in self._bindings:
                yield advice(4, "with_from", f"Binding goes both ways, but no line says that {partner} binds {symbol}.")
        if annotation.relation == "contributes_to" and subject not in self._subunits:
            yield advice(49, "relation", f"contributes_to is for a subunit, but no line puts {symbol} in a complex.")
        if annotation.evidence_code == "ND" and (subject, self._facts.aspect(annotation.term_id)) in self._studied:
            yield advice(54, "evidence_code", f"ND says that nothing is known, but {symbol} has a line in this aspect.")

    def concerns(self, annotation: Annotation) -> bool:
        """Whether ``check`` could find anything, whatever the other annotations are."""
        return (
            annotation.evidence_code == "ND"
            or annotation.relation == "contributes_to"
            or bool(self._partners(annotation))
        )

    def _term(self, annotation: Annotation) -> str:
        return self._facts.current(annotation.term_id) or annotation.term_id

    def _partners(self, annotation: Annotation) -> list[str]:
        if annotation.evidence_code != "IPI" or annotation.negated:
            return []
        if self._term(annotation) not in self._facts.under(PROTEIN_BINDING):
            return []
        return [parent_id(partner) for partner in split_ids(annotation.with_from) if ":" in partner]
