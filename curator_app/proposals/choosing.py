"""From a gene's scored terms to its rows: folding near terms into one, and choosing the rows worth a curator's time."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.term_features import Shortlist

# Chosen on the first three of BC4GO's five folds, whose curators often gave a term together with its parent.
_SPECIFIC = 0.9  # A term leads the row of a more general one if it is at least this likely, beside it.
_WEAK = 0.5  # A near term that is less likely than this, beside another, has no row of its own.
_BRANCH_WORTH = 0.05  # What a right ancestor counts for, beside the right term.
_LIKELY_BRANCH = 0.25  # About half the hierarchical F: from this chance up, claiming an ancestor raises it.
_ROWS_WEIGHED = 15


def fold_relatives(shortlist: Shortlist, places: Array, confidences: Array) -> dict[int, list[int]]:
    """The terms that lead a row, each with those folded into it, best first.

    Terms are near if one regulates the other, or is a kind of it at one or two removes. A part is not near its whole:
    curators record both nucleolus and nucleus. Terms are places in the shortlist; ``places`` has those to consider,
    best first, and ``confidences`` theirs.
    """
    among = np.ix_(places, places)
    above = shortlist.generalisations[among] > 0
    linked = above | (shortlist.regulated[among] > 0)
    absorbs = above & (confidences[:, None] >= _SPECIFIC * confidences)
    absorbs |= (linked | linked.T) & (confidences < _WEAK * confidences[:, None])

    absorbers: dict[int, list[int]] = defaultdict(list)
    absorbed: dict[int, list[int]] = defaultdict(list)
    for lead, term in np.argwhere(absorbs).tolist():
        absorbers[term].append(lead)
        absorbed[lead].append(term)
    rows: dict[int, list[int]] = {}
    for term in range(len(places)):
        if leads := [lead for lead in absorbers.get(term, ()) if lead in rows]:
            rows[leads[0]].append(term)
        else:
            replaced = [general for general in absorbed.get(term, ()) if general in rows]
            rows[term] = sorted(folded for general in replaced for folded in (general, *rows.pop(general)))
    named = places.tolist()
    return {named[lead]: [named[term] for term in folded] for lead, folded in rows.items()}


def recommended(shortlist: Shortlist, leads: Iterable[int], confidences: Array, threshold: float) -> set[int]:
    """Of the terms that lead a row, best first, those to show by default. ``confidences`` are the whole shortlist's.

    A row near the threshold is weighed by what it adds. It gains if it alone stands for a likely branch of GO, whose
    chance is split among many terms; and loses if it would bring in an unlikely one.
    """
    lineages = shortlist.lineages
    expected = np.bincount(lineages.columns, confidences[lineages.owners])
    gains = expected / (1 + expected) - _LIKELY_BRANCH
    chosen = set()
    for rank, lead in enumerate(leads):
        if rank >= _ROWS_WEIGHED and confidences[lead] < threshold:
            break
        lineage = lineages.columns[lineages.bounds[lead] : lineages.bounds[lead + 1]]
        if confidences[lead] + _BRANCH_WORTH * gains[lineage].sum() >= threshold:
            chosen.add(lead)
            gains[lineage] = 0
    return chosen
