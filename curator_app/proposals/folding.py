"""Folding a gene's near terms into one row."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.term_features import Shortlist

# Chosen on the first three of BC4GO's five folds, whose curators often gave a term together with its parent.
_SPECIFIC = 0.9  # A term leads its ancestor's row if it is at least this likely, beside the ancestor.
_WEAK = 0.5  # A near term that is less likely than this, beside another, has no row of its own.
_NEAR = 0.5  # A near ancestor has at least this share of a term's ancestry.


def fold_relatives(shortlist: Shortlist, places: Array, confidences: Array) -> dict[int, list[int]]:
    """The terms that lead a row, each with those folded into it, best first.

    Terms are places in the shortlist; ``places`` has those to consider, best first, and ``confidences`` theirs.
    """
    among = np.ix_(places, places)
    depths = shortlist.index.depths[shortlist.rows[places]] + 1
    above = (shortlist.ancestors[among] > 0) & (depths >= _NEAR * depths[:, None])
    regulated = shortlist.regulated[among] > 0
    near = above | above.T | regulated | regulated.T
    absorbs = above & (confidences[:, None] >= _SPECIFIC * confidences)
    absorbs |= near & (confidences < _WEAK * confidences[:, None])

    rows: dict[int, list[int]] = {}
    for term in range(len(places)):
        lead = next((lead for lead in rows if absorbs[lead, term]), None)
        if lead is not None:
            rows[lead].append(term)
        else:
            replaced = [general for general in rows if absorbs[term, general]]
            rows[term] = sorted(folded for general in replaced for folded in (general, *rows.pop(general)))
    return {int(places[lead]): places[folded].tolist() for lead, folded in rows.items()}
