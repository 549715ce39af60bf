"""Which terms cannot apply to an organism, by GO's taxon constraints."""

import numpy as np

from curator_app.annotations.rule_tables import RuleTables
from curator_app.files.tables import Array
from curator_app.ontology.ontology import Ontology

_ROOT = "NCBITaxon:1"


def impossible_ids(tables: RuleTables, taxon: int) -> frozenset[str] | None:
    """None if that cannot be told: the tables are missing, or GO's lineage lacks the organism."""
    if not tables.has_taxa:
        return None
    pending = [f"NCBITaxon:{taxon}"]
    lineage = set(pending)
    while pending:
        fresh = set(tables.taxon_parents.get(pending.pop(), ())) - lineage
        lineage |= fresh
        pending += fresh
    if _ROOT not in lineage:
        return None
    return frozenset(
        term_id
        for (kind, limit), term_ids in tables.constraints.items()
        # A limit that the lineage does not have is one that nothing can be shown to break.
        if (limit in lineage if kind == "never" else limit not in lineage and _is_known(tables, limit))
        for term_id in term_ids
    )


def impossible_terms(ontology: Ontology, tables: RuleTables, taxon: int) -> Array | None:
    """``impossible_ids`` as a mask over the ontology's rows."""
    term_ids = impossible_ids(tables, taxon)
    if term_ids is None:
        return None
    mask = np.zeros(len(ontology), bool)
    mask[[ontology.rows[term_id] for term_id in term_ids if term_id in ontology]] = True
    return mask


def _is_known(tables: RuleTables, taxon: str) -> bool:
    return taxon in tables.taxon_parents or any(taxon in parents for parents in tables.taxon_parents.values())
