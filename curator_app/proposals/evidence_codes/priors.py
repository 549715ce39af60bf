"""Which evidence codes curators have used for each term, in each organism."""

import numpy as np

from curator_app.files.tables import Array, Tables, pack_strings, unpack_strings
from curator_app.ontology.ontology import ASPECTS, IS_A, Ontology
from curator_app.proposals import goa as digest
from curator_app.proposals.evidence_codes.cues import CODES

_PARENTS_WORTH = 8  # Papers; a term with fewer of its own mostly follows its parents.
# GOA's files lack the crops, whose genetics is done as Arabidopsis's is.
_STAND_INS = {4530: 3702, 4577: 3702, 4081: 3702, 3847: 3702, 4565: 3702}


def count_codes(goa: digest.Goa, ontology: Ontology) -> Tables:
    """In how many papers each code was used: by term, and by organism and aspect."""
    codes = np.array([CODES.index(code) if code in CODES else -1 for code in digest.CODES])[goa.line_codes]
    rows = np.array([ontology.rows.get(ontology.current(term) or "", -1) for term in goa.term_ids])[goa.line_terms]
    lines = np.array([rows, codes, goa.line_taxa, goa.line_pmids])
    rows, codes, taxa, _ = np.unique(lines[:, (rows >= 0) & (codes >= 0)], axis=1)
    by_term = np.zeros((len(ontology), len(CODES)), np.int32)
    by_taxon = np.ones((len(goa.taxa), len(ASPECTS), len(CODES)), np.int32)
    np.add.at(by_term, (rows, codes), 1)
    np.add.at(by_taxon, (taxa, ontology.aspects[rows], codes), 1)
    used = np.flatnonzero(by_term.any(axis=1))
    return {
        "term_ids": pack_strings(ontology.ids[row] for row in used),
        "by_term": by_term[used],
        "taxa": np.array(goa.taxa, np.int32),
        "by_taxon": by_taxon,
    }


class Priors:
    def __init__(self, tables: Tables, ontology: Ontology) -> None:
        self._ontology = ontology
        self._by_term = tables["by_term"]
        self._rows = {term_id: row for row, term_id in enumerate(unpack_strings(tables["term_ids"]))}
        self._by_aspect = _shares(tables["by_taxon"].sum(axis=0))
        self._leanings = dict(zip(tables["taxa"].tolist(), _shares(tables["by_taxon"]) / self._by_aspect, strict=True))
        self._of_terms: dict[str, Array] = {}

    def of(self, term_ids: list[str], taxon: int) -> Array:
        """For each term, the share of each code."""
        shares = np.array([self._of_term(term_id) for term_id in term_ids])
        leaning = self._leanings.get(_STAND_INS.get(taxon, taxon))
        aspects = self._ontology.aspects[[self._ontology.rows[term_id] for term_id in term_ids]]
        return shares if leaning is None else _shares(shares * leaning[aspects])

    def _of_term(self, term_id: str) -> Array:
        if term_id not in self._of_terms:
            # Set first, so that a cycle in a user's ontology ends.
            self._of_terms[term_id] = self._by_aspect[self._ontology.aspects[self._ontology.rows[term_id]]]
            parents = [self._of_term(parent) for _, parent in self._ontology.parents(term_id, IS_A)]
            inherited = sum(parents) / len(parents) if parents else self._of_terms[term_id]
            own = self._by_term[self._rows[term_id]] if term_id in self._rows else 0
            self._of_terms[term_id] = _shares(np.asarray(own + _PARENTS_WORTH * inherited))
        return self._of_terms[term_id]


def _shares(counts: Array) -> Array:
    shares: Array = counts / counts.sum(axis=-1, keepdims=True)
    return shares
