"""What a recogniser finds. Suggestions are disposable: nothing stored refers to one."""

from dataclasses import dataclass
from enum import StrEnum


class Method(StrEnum):
    NCGOCR = "ncgocr"
    FIGO = "figo"


@dataclass(frozen=True, slots=True, order=True)
class Mention:
    """A GO term at ``text[start:end]``; the key that suggestions and decisions share."""

    start: int
    end: int
    term_id: str

    def __post_init__(self) -> None:
        if not 0 <= self.start < self.end:
            raise ValueError(f"{self.start} to {self.end} is not a range of text")


@dataclass(frozen=True, slots=True)
class Suggestion:
    mention: Mention
    confidence: float
    method: Method


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a term was suggested: the wording of it that matched, the ranges of the words that did, and any remark."""

    wording: str
    words: tuple[tuple[int, int], ...]
    remark: str = ""
