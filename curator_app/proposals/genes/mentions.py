"""Choosing, among overlapping candidates, the mentions of genes."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.keys import Case
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.survey import Survey

THRESHOLD = 0.4
"""Near half the F that is reached, which is where F is highest for calibrated confidences."""

_SHORT_LIST = 1000  # Products.
_LENGTH_BONUS = 0.15
_VOUCHED = 0.75
_RARE = 0.03  # The share of articles above which a short name is everyday jargon.


def mention_confidences(survey: Survey, model: NameModel) -> Array:
    """The model's, raised where italics, a species prefix or the project's list vouch for a name."""
    found, lookup = survey.found, survey.lookup
    if not found.names:
        return np.zeros(0)
    confidences = model.confidences(*survey.features(), found.name_ids)
    home = lookup.direct & np.isin(lookup.taxa, survey.taxa[:1]) & lookup.same_case
    official = lookup.has(home & (lookup.kinds != NameKind.SYNONYM))
    vouched = (_prefixed(survey) | _listed(survey))[found.name_ids] | (official[found.name_ids] & found.italic)
    return np.where(vouched, np.maximum(confidences, _VOUCHED), confidences)


def _prefixed(survey: Survey) -> Array:
    """Names such as hTERT: one of the paper's organisms, and then the symbol of one of its genes."""
    lookup = survey.lookup
    marked = np.array([0 if variant.loose else variant.taxon for variant in lookup.variants])[lookup.steps]
    long = np.array([len(name) > 4 for name in survey.found.names], bool)
    official = (marked == lookup.taxa) & np.isin(marked, survey.taxa) & (lookup.kinds == NameKind.SYMBOL)
    prefixed: Array = lookup.has(official) & long & (survey.shares == 0) & (lookup.cases == Case.MIXED)
    return prefixed


def _listed(survey: Survey) -> Array:
    """Names in the project's own list. Of a whole genome's, which hold every abbreviation, only numbered symbols."""
    lookup = survey.lookup
    own = lookup.direct & survey.table.own[lookup.rows]
    listed = survey.shares < _RARE
    if np.count_nonzero(survey.table.own) > _SHORT_LIST:
        own &= lookup.kinds == NameKind.SYMBOL
        listed &= np.array([len(name) > 3 and name[-1].isdigit() for name in survey.found.names], bool)
    return listed & lookup.has(own)


def choose_mentions(survey: Survey, confidences: Array) -> list[int]:
    """The likeliest candidates that do not overlap, in order of the text."""
    found = survey.found
    likely = np.flatnonzero(confidences >= THRESHOLD)
    starts, ends = found.starts[likely], found.ends[likely]
    # Of two that are both likely, the longer is usually right: "annexin A7" and not "annexin".
    order = np.argsort(-confidences[likely] - _LENGTH_BONUS * np.log(ends - starts), kind="stable")
    taken = bytearray(len(survey.document.text))
    chosen = []
    for mention, start, end in zip(likely[order].tolist(), starts[order].tolist(), ends[order].tolist(), strict=True):
        if not any(taken[start:end]):
            taken[start:end] = b"\1" * (end - start)
            chosen.append(mention)
    return sorted(chosen)
