"""An annotation that the product proposes. Like a suggestion, it is disposable."""

from dataclasses import dataclass

from curator_app.domain.annotation import Quote
from curator_app.domain.gene import PaperGene


@dataclass(frozen=True, slots=True)
class Proposal:
    """``quotes`` are best first, and there is at least one. ``cue`` is the wording that points to the evidence code.

    ``partner`` is the likely with/from of a binding term; ``relatives`` are the near terms folded into this row.
    Those that are ``recommended`` are the ones to show by default.
    """

    gene: PaperGene
    relation: str
    term_id: str
    confidence: float
    quotes: tuple[Quote, ...]
    evidence_code: str = ""
    cue: str = ""
    figure: str = ""
    partner: PaperGene | None = None
    relatives: tuple[str, ...] = ()
    recommended: bool = True

    @property
    def pair(self) -> tuple[str, str]:
        """The gene's key and the term, which name the proposal however its score and quotes change."""
        return self.gene.key, self.term_id
