"""How much a paper is about each of its genes."""

from collections.abc import Sequence

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.files.tables import Array
from curator_app.proposals.genes.features import family_of
from curator_app.proposals.genes.grouping import Group, Name
from curator_app.proposals.genes.survey import Survey
from curator_app.text.document import SECTION_KINDS

# These were chosen on the first two of five folds of CRAFT and BC4GO; a factor of three either way changes little.
_SECTION_WEIGHTS = {
    SectionKind.TITLE: 25.0,
    SectionKind.ABSTRACT: 3.0,
    SectionKind.INTRODUCTION: 0.4,
    SectionKind.METHODS: 0.5,
    SectionKind.LEGEND: 1.5,
    SectionKind.DISCUSSION: 0.3,
    SectionKind.TABLE: 0.3,
    SectionKind.BACK: 0.1,
}
_BY_KIND = np.array([_SECTION_WEIGHTS.get(kind, 1.0) for kind in SECTION_KINDS])
_REAGENT = 0.03
_EVERYDAY = 0.08  # A name that this share of all articles use, such as actin, counts half.
_UNLISTED = 0.25  # No table has it in the paper's first organism.
_RELATIVE = 2.0  # It is of the leading gene's family, as Mcm6 is in a paper on Mcm4.
_FAME = 0.15  # The best-studied genes are the ones that papers on other genes cite and stain for.


def prominences(survey: Survey, groups: Sequence[Group], confidences: Array) -> dict[Name, float]:
    """Each name's mentions, weighed by where they are and by what kind of gene it names."""
    found, table = survey.found, survey.table
    weights = _BY_KIND[found.kinds] * confidences
    weights /= 1 + (survey.shares[found.name_ids] / _EVERYDAY) ** 2
    weights *= np.where(survey.reagents, _REAGENT, 1)
    scores: dict[Name, float] = {}
    for group in groups:
        row = next(iter(group.meaning.rows), None)
        listed = row is not None and table.taxa[row] in survey.taxa[:1]
        factor = (1 + float(table.papers[row])) ** -_FAME if listed else _UNLISTED
        scores |= {name: float(weights[name.mentions].sum()) * factor for name in group.names}
    family = family_of(max(scores, key=scores.__getitem__).text) if scores else ""
    return {name: score * (_RELATIVE if family_of(name.text) == family else 1) for name, score in scores.items()}
