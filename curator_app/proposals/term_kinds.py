"""Broad kinds of term. Each is shown by its own sort of experiment, and so by its own sort of sentence."""

from enum import IntEnum

import numpy as np

from curator_app.annotations.relations import COMPLEX
from curator_app.domain.term import Aspect
from curator_app.files.tables import Array
from curator_app.ontology.ontology import ASPECTS, IS_A, Ontology

BINDING, PROTEIN_BINDING = "GO:0005488", "GO:0005515"
_METABOLISM, _LOCALIZATION = "GO:0008152", "GO:0051179"
_DEVELOPMENT_BEHAVIOUR_REPRODUCTION_GROWTH = ("GO:0032502", "GO:0032501", "GO:0022414", "GO:0040007")


class Kind(IntEnum):
    """Models store these numbers."""

    LOCATION = 0
    COMPLEX = 1
    PROTEIN_BINDING = 2
    ACTIVITY = 3
    RESPONSE = 4
    POSITIVE_REGULATION = 5
    NEGATIVE_REGULATION = 6
    REGULATION = 7
    ORGANISM = 8
    OTHER_PROCESS = 9
    METABOLISM = 10
    TRANSPORT = 11
    OTHER_BINDING = 12


def term_kinds(ontology: Ontology) -> Array:
    """The kind of each row."""

    def named(*starts: str) -> Array:
        return np.array([name.startswith(starts) for name in ontology.names])

    kinds = np.full(len(ontology), Kind.OTHER_PROCESS, np.int8)
    for kind, mask in (  # Of two kinds that fit, the later counts.
        (Kind.ORGANISM, ontology.under(_DEVELOPMENT_BEHAVIOUR_REPRODUCTION_GROWTH)),
        (Kind.METABOLISM, ontology.under([_METABOLISM], IS_A)),
        (Kind.TRANSPORT, ontology.under([_LOCALIZATION], IS_A)),
        (Kind.REGULATION, named("regulation of")),
        (Kind.POSITIVE_REGULATION, named("positive regulation of")),
        (Kind.NEGATIVE_REGULATION, named("negative regulation of")),
        (Kind.RESPONSE, named("response to", "cellular response to", "defense response")),
        (Kind.ACTIVITY, ontology.aspects == ASPECTS.index(Aspect.FUNCTION)),
        (Kind.OTHER_BINDING, ontology.under([BINDING], IS_A)),
        (Kind.PROTEIN_BINDING, ontology.under([PROTEIN_BINDING], IS_A)),
        (Kind.LOCATION, ontology.aspects == ASPECTS.index(Aspect.COMPONENT)),
        (Kind.COMPLEX, ontology.under([COMPLEX], IS_A)),
    ):
        kinds[mask] = kind
    return kinds
