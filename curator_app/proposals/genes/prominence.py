"""How much a paper is about each of its genes."""

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.files.tables import Array
from curator_app.proposals.genes.reagents import reagent_mentions
from curator_app.proposals.genes.survey import Survey
from curator_app.text.document import SECTION_KINDS

_SECTION_WEIGHTS = {
    SectionKind.TITLE: 25.0,
    SectionKind.ABSTRACT: 6.0,
    SectionKind.INTRODUCTION: 0.4,
    SectionKind.METHODS: 0.3,
    SectionKind.DISCUSSION: 0.6,
    SectionKind.TABLE: 0.3,
    SectionKind.BACK: 0.1,
}
_BY_KIND = np.array([_SECTION_WEIGHTS.get(kind, 1.0) for kind in SECTION_KINDS])
_REAGENT_WEIGHT = 0.03
_EVERYDAY = 0.08  # A name that this share of all articles use, such as actin, counts half.


def mention_weights(survey: Survey, confidences: Array) -> Array:
    """What each candidate adds to its gene's prominence."""
    document, found = survey.document, survey.found
    weights: Array = _BY_KIND[document.sentence_kinds[document.sentence_ids[found.firsts]]] * confidences
    weights /= 1 + (survey.shares[found.name_ids] / _EVERYDAY) ** 2
    return weights * np.where(reagent_mentions(survey), _REAGENT_WEIGHT, 1)
