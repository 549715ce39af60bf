"""What a proposal's quotes say besides: the figure, and a binding partner."""

import re
from bisect import bisect_left
from collections.abc import Sequence

from curator_app.domain.annotation import Quote
from curator_app.domain.article import Article
from curator_app.domain.gene import PaperGene

_FIGURE = re.compile(r"\b(?:Fig(?:ure)?s?\.?|Table)\s*S?\d{1,2}(?:\s?[A-H]\b|[a-h]\b)?")
_SELF_BINDING = ("GO:0042802", "GO:0042803")  # Identical protein binding, and homodimerization.


def figure_of(article: Article, quotes: Sequence[Quote]) -> str:
    """The first figure or table that a quote cites, or in whose legend it stands."""
    for quote in quotes:
        for figure in article.figures:
            if figure.label and figure.start <= quote.start < figure.end:
                return figure.label
        if cited := _FIGURE.search(quote.text):
            return " ".join(cited.group().split())
    return ""


def partner_of(gene: PaperGene, term_id: str, quotes: Sequence[Quote], genes: Sequence[PaperGene]) -> PaperGene | None:
    """For a protein binding term: the other gene that the quotes name most, the best quote and leading genes first."""
    if term_id in _SELF_BINDING:
        return gene
    own, best, partner = set(gene.spans), 0.0, None
    for other in genes:
        if other.key == gene.key or (other.likeliest and other.likeliest == gene.likeliest):
            continue
        named = [rank for rank, quote in enumerate(quotes, 1) if _named_in(other, quote, own)]
        if (score := sum(1 / rank for rank in named) * (1 + other.weight)) > best:
            best, partner = score, other
    return partner


def _named_in(gene: PaperGene, quote: Quote, taken: set[tuple[int, int]]) -> bool:
    first, last = (bisect_left(gene.spans, (offset,)) for offset in (quote.start, quote.end))
    return not taken.issuperset(gene.spans[first:last])
