"""Unreviewed proposals as a GAF of their own, which says that it is not for submission."""

from collections.abc import Iterable
from datetime import date
from typing import TextIO

from curator_app.annotations.checker import Checker
from curator_app.annotations.screening import HeldBack, screen
from curator_app.annotations.writing import PROGRAM, write_gaf
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.domain.gene import GeneProduct
from curator_app.domain.proposal import Proposal

_NOTES = (
    "UNREVIEWED text-mined predictions, not for submission to GO.",
    "No curator has checked these lines. GO has no GO_REF for text mining, so each cites its paper instead.",
)
_IEA_DEMANDS = 43  # A GO_REF and a With/From, which text mining cannot give.


def write_iea(
    stream: TextIO, proposals: Iterable[tuple[Article, Proposal]], checker: Checker, assigned_by: str = ""
) -> list[HeldBack]:
    """Returns what was left out: proposals whose gene is not settled or whose paper has no id, for instance."""
    lines = (_predicted(article, proposal, assigned_by or PROGRAM) for article, proposal in proposals)
    ready, held_back = screen(lines, checker, waived=(_IEA_DEMANDS,))
    write_gaf(stream, ready, checker.ontology, assigned_by, _NOTES)
    return held_back


def _predicted(article: Article, proposal: Proposal, assigned_by: str) -> Annotation:
    return Annotation(
        product=proposal.gene.product or GeneProduct("", proposal.gene.symbol, 0),
        relation=proposal.relation,
        term_id=proposal.term_id,
        references=(article.reference,) if article.reference else (),
        evidence_code="IEA",
        date=date.today().isoformat(),
        assigned_by=assigned_by,
    )
