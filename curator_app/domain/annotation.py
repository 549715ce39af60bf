"""A reviewed GO annotation."""

from dataclasses import dataclass

from curator_app.domain.gene import GeneProduct


@dataclass(frozen=True, slots=True)
class Quote:
    """Evidence at ``start:end`` of the annotation's article."""

    start: int
    end: int
    text: str


@dataclass(frozen=True, slots=True)
class Annotation:
    """Values are spelt as in GAF 2.2, and may be incomplete or invalid: GO's rules decide what is exported.

    ``date`` is ``YYYY-MM-DD``. ``eco_id`` and ``properties`` keep what an imported GPAD line had.
    ``confidence`` is that of the suggestion or proposal that it was made from.
    """

    product: GeneProduct
    relation: str
    term_id: str
    references: tuple[str, ...]
    evidence_code: str
    negated: bool = False
    with_from: str = ""
    extensions: str = ""
    interacting_taxon: int = 0
    date: str = ""
    assigned_by: str = ""
    contributor: str = ""
    quotes: tuple[Quote, ...] = ()
    figure: str = ""
    comment: str = ""
    confidence: float | None = None
    eco_id: str = ""
    properties: tuple[tuple[str, str], ...] = ()
