"""A curator's verdict on a mention."""

from dataclasses import dataclass
from enum import StrEnum

from curator_app.domain.suggestion import Mention


class Verdict(StrEnum):
    ACCEPT = "accept"
    WRONG_TERM = "wrong-term"
    NOT_EVIDENCE = "not-evidence"
    WRONG_GENE = "wrong-gene"


@dataclass(frozen=True, slots=True)
class Decision:
    """``gene`` is empty for a verdict on a highlight.

    For a verdict on a proposal it is the gene's ``PaperGene.key``, and the mention is the proposal's first quote.
    A decision whose lesson the curator had the product forget still stands, but no longer ``teaches``.
    """

    mention: Mention
    verdict: Verdict
    gene: str = ""
    teaches: bool = True
