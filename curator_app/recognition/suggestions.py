"""What every recogniser returns: an article's suggestions as arrays, so that a slider only has to filter."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from curator_app.domain.suggestion import Mention, Method, Reason, Suggestion
from curator_app.files.tables import Array
from curator_app.ontology.ontology import Ontology
from curator_app.text.document import Document


@dataclass(frozen=True, slots=True)
class Suggestions:
    """Parallel arrays, sorted by start, then end, then falling confidence. No mention is in them twice.

    ``terms`` are rows of the ontology. ``explain`` works out the reason for one index, when somebody asks.
    """

    method: Method
    ontology: Ontology
    starts: Array
    ends: Array
    terms: Array
    confidences: Array
    explain: Callable[[int], Reason]

    def __len__(self) -> int:
        return len(self.starts)

    def __iter__(self) -> Iterator[Suggestion]:
        columns = (column.tolist() for column in (self.starts, self.ends, self.terms, self.confidences))
        for start, end, term, confidence in zip(*columns, strict=True):
            yield Suggestion(Mention(start, end, self.ontology.ids[term]), confidence, self.method)


class Recogniser(Protocol):
    @property
    def threshold(self) -> float:
        """The confidence from which a suggestion is shown by default."""

    @property
    def floor(self) -> float:
        """The lowest confidence worth offering: the left end of the slider."""

    def suggest(self, document: Document, floor: float) -> Suggestions:
        """Every suggestion whose confidence is at least ``floor``. A confidence does not depend on the floor."""
