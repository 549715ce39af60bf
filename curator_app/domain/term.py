"""A GO term."""

from dataclasses import dataclass
from enum import StrEnum


class Aspect(StrEnum):
    FUNCTION = "F"
    PROCESS = "P"
    COMPONENT = "C"


@dataclass(frozen=True, slots=True)
class Term:
    id: str
    name: str
    aspect: Aspect
    definition: str
    comment: str
    synonyms: tuple[str, ...]
    obsolete: bool
    do_not_annotate: bool
    replaced_by: tuple[str, ...]
    consider: tuple[str, ...]
