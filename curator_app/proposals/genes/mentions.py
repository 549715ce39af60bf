"""Choosing, among overlapping candidates, the mentions of genes."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.survey import Survey

THRESHOLD = 0.4
"""Near half the F that is reached, which is where F is highest for calibrated confidences."""

_VOUCHED = 0.75
_RARE = 0.03  # The share of articles above which a short name is everyday jargon.


def mention_confidences(survey: Survey, model: NameModel) -> Array:
    """The model's, raised where the typesetter or the curator vouches for a name: it has seen neither."""
    found, lookup = survey.found, survey.lookup
    if not found.names:
        return np.zeros(0)
    confidences = model.confidences(*survey.features(), found.name_ids)
    home = lookup.direct & np.isin(lookup.taxa, survey.taxa[:1]) & lookup.same_case
    official = lookup.has(home & (lookup.kinds != NameKind.SYNONYM))
    listed = lookup.has(lookup.direct & survey.table.own[lookup.rows]) & (survey.shares < _RARE)
    vouched = listed[found.name_ids] | (official[found.name_ids] & found.italic)
    return np.where(vouched, np.maximum(confidences, _VOUCHED), confidences)


def choose_mentions(survey: Survey, confidences: Array) -> list[int]:
    """The likeliest candidates that do not overlap, in order of the text."""
    found = survey.found
    likely = np.flatnonzero(confidences >= THRESHOLD)
    starts, ends = found.starts[likely], found.ends[likely]
    # Of two that are both likely, the longer is usually right: "annexin A7" and not "annexin".
    order = np.argsort(-confidences[likely] - 0.15 * np.log(ends - starts), kind="stable")
    taken = bytearray(len(survey.document.text))
    chosen = []
    for mention, start, end in zip(likely[order].tolist(), starts[order].tolist(), ends[order].tolist(), strict=True):
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            chosen.append(mention)
    return sorted(chosen)
