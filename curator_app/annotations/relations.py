"""The relations between a gene product and a GO term, and which of them a term allows (GO's rule 61)."""

from curator_app.domain.term import Aspect
from curator_app.ontology.ontology import IS_A, Ontology

ROOTS = {"GO:0003674": Aspect.FUNCTION, "GO:0008150": Aspect.PROCESS, "GO:0005575": Aspect.COMPONENT}
COMPLEX = "GO:0032991"

RELATION_IDS = {
    "enables": "RO:0002327",
    "contributes_to": "RO:0002326",
    "involved_in": "RO:0002331",
    "acts_upstream_of_or_within": "RO:0002264",
    "acts_upstream_of_or_within_positive_effect": "RO:0004032",
    "acts_upstream_of_or_within_negative_effect": "RO:0004033",
    "acts_upstream_of": "RO:0002263",
    "acts_upstream_of_positive_effect": "RO:0004034",
    "acts_upstream_of_negative_effect": "RO:0004035",
    "located_in": "RO:0001025",
    "is_active_in": "RO:0002432",
    "colocalizes_with": "RO:0002325",
    "part_of": "BFO:0000050",
}

# GO's default comes first.
RELATIONS_BY_ASPECT: dict[str, tuple[str, ...]] = {
    Aspect.FUNCTION: ("enables", "contributes_to"),
    Aspect.PROCESS: (
        "acts_upstream_of_or_within",
        "involved_in",
        *(name for name in RELATION_IDS if name.startswith("acts_") and name != "acts_upstream_of_or_within"),
    ),
    Aspect.COMPONENT: ("located_in", "is_active_in", "colocalizes_with"),
}
_FOR_ROOT = {Aspect.FUNCTION: ("enables",), Aspect.PROCESS: ("involved_in",), Aspect.COMPONENT: ("is_active_in",)}


def allowed_relations(ontology: Ontology, term_id: str) -> tuple[str, ...]:
    """GO's default first; empty for an id that this release lacks."""
    term = ontology.current(term_id) or ontology.primary(term_id)
    if term is None:
        return ()
    if term in ROOTS:
        return _FOR_ROOT[ROOTS[term]]
    aspect = ontology.aspect(term)
    if aspect is Aspect.COMPONENT and COMPLEX in ontology.ancestors(term, IS_A):
        return ("part_of",)
    return RELATIONS_BY_ASPECT[aspect]


def default_relation(ontology: Ontology, term_id: str, preferred: str = "") -> str:
    """``preferred`` (a group's choice for processes, say) if the term allows it, else GO's default, else empty."""
    allowed = allowed_relations(ontology, term_id)
    return preferred if preferred in allowed else next(iter(allowed), "")
