"""A report in one HTML file, which runs no script and loads nothing: annotations, terms and the highlighted text."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from html import escape
from importlib.resources import files
from itertools import pairwise
from typing import TextIO

from curator_app.annotations.checker import Checker
from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.highlights import Highlight, MarkedArticle
from curator_app.annotations.spreadsheet import blocking_problems
from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.ontology.ontology import Ontology

_HEAD = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style></head><body>
<header><h1>{title}</h1><div class="key">
<span><span class="aspect F">F</span> function</span><span><span class="aspect P">P</span> process</span>
<span><span class="aspect C">C</span> component</span><span class="quote">evidence</span>
<mark class="accepted">accepted</mark><mark>NCGOCR, unreviewed</mark><mark class="figo">FiGO, unreviewed</mark>
</div></header>
"""


def write_html(
    stream: TextIO, articles: Iterable[MarkedArticle], checker: Checker, title: str = "GO Curator report"
) -> None:
    """Annotations that a GAF would hold back are shown, with the reason."""
    style = files("curator_app.annotations").joinpath("report.css").read_text("utf-8")
    stream.write(_HEAD.format(title=escape(title), style=style))
    for number, marked in enumerate(articles, 1):
        stream.writelines(_article(marked, checker, f"a{number}"))
    release = f" with the Gene Ontology of {checker.ontology.release} (CC BY 4.0)" if checker.ontology.release else ""
    stream.write(f"<footer>Made by GO Curator on {date.today()}{release}.</footer>\n</body></html>\n")


def _article(marked: MarkedArticle, checker: Checker, anchor: str) -> Iterator[str]:
    article = marked.article
    title = article.title or article.label or "Annotations without an article"
    yield f'<article id="{anchor}"><h2>{escape(title)}</h2>'
    facts = [f"PMID:{article.pmid}" * bool(article.pmid), article.pmcid, f"DOI:{article.doi}" * bool(article.doi)]
    yield f'<p class="faint">{_dotted(*facts, "abstract only" * article.abstract_only)}</p>\n'
    if article.retracted or checker.tables.retracted(article.pmid):
        yield '<p class="bad">This paper has been retracted.</p>\n'
    if marked.annotations:
        yield f"<h3>Annotations ({len(marked.annotations)})</h3>\n"
        yield from (_annotation(annotation, checker, anchor) for annotation in marked.annotations)
    if article.text:
        yield '<div class="columns"><div><h3>Text</h3><div class="text">'
        yield from _text(marked, checker.ontology, anchor)
        yield '</div></div>\n<nav class="terms">'
        yield from _terms(marked.highlights, checker.ontology, anchor)
        yield "</nav></div>"
    yield "</article>\n"


def _annotation(annotation: Annotation, checker: Checker, anchor: str) -> str:
    product, ontology = annotation.product, checker.ontology
    evidence = EVIDENCE_CODES.get(annotation.evidence_code)
    details = _dotted(
        product.id,
        annotation.term_id,
        *annotation.references,
        annotation.with_from and f"with {annotation.with_from}",
        annotation.extensions,
        f"interacting taxon {annotation.interacting_taxon}" * bool(annotation.interacting_taxon),
        annotation.figure,
        "" if annotation.confidence is None else f"confidence {annotation.confidence:.2f}",
        f"{annotation.assigned_by} {annotation.date}".strip(),
    )
    parts = [
        f'<div class="annotation {_aspect(annotation.term_id, ontology)}"><p><b>{escape(product.symbol)}</b> ',
        '<span class="bad">NOT</span> ' * annotation.negated,
        f'<span class="faint">{escape(annotation.relation.replace("_", " "))}</span> ',
        f"{_badge(annotation.term_id, ontology)} <b>{escape(ontology.name(annotation.term_id))}</b>",
        f' <abbr class="code" title="{evidence.name}">{evidence.code}</abbr>' if evidence else "",
        f"</p><p><small>{details}</small></p>",
        f"<p>{escape(annotation.comment)}</p>" * bool(annotation.comment),
        *(f'<p class="bad">Held back: {escape(problem)}</p>' for problem in blocking_problems(annotation, checker)),
        *(
            f'<blockquote><a href="#{anchor}-{quote.start}">“{escape(quote.text)}”</a></blockquote>'
            for quote in annotation.quotes
        ),
    ]
    return "".join(parts) + "</div>\n"


def _terms(highlights: Iterable[Highlight], ontology: Ontology, anchor: str) -> Iterator[str]:
    """Most often mentioned first; each leads to its first mention."""
    starts = defaultdict(set)
    for highlight in highlights:
        starts[highlight.mention.term_id].add(highlight.mention.start)
    yield f"<h3>Terms mentioned ({len(starts)})</h3>\n" * bool(starts)
    for term_id in sorted(starts, key=lambda term_id: (-len(starts[term_id]), term_id)):
        yield (
            f'<a href="#{anchor}-{min(starts[term_id])}" title="{escape(term_id)}">{_badge(term_id, ontology)}'
            f"<span>{escape(ontology.name(term_id))}</span><small>{len(starts[term_id])}</small></a>\n"
        )


def _text(marked: MarkedArticle, ontology: Ontology, anchor: str) -> Iterator[str]:
    """Ranges may overlap in any way, so the text is cut wherever one starts or ends, and each piece is dressed."""
    article: Article = marked.article
    quotes = [quote for annotation in marked.annotations for quote in annotation.quotes]
    ranges: list[tuple[int, int, Highlight | str]] = [
        *((mark.start, mark.end, mark.style) for mark in article.marks),
        *((quote.start, quote.end, "quote") for quote in quotes),
        *((one.mention.start, one.mention.end, one) for one in marked.highlights),
    ]
    targets = {quote.start for quote in quotes} | {one.mention.start for one in marked.highlights}
    opening = defaultdict(list)
    for start, end, dress in ranges:
        opening[start].append((end, dress))
    cuts = {0, len(article.text), *(min(offset, len(article.text)) for one in ranges for offset in one[:2])}
    active: list[tuple[int, Highlight | str]] = []
    for start, end in pairwise(sorted(cuts)):
        active = [one for one in (*active, *opening.get(start, ())) if one[0] > start]
        piece = escape(article.text[start:end], quote=False)
        if highlights := [dress for _, dress in active if isinstance(dress, Highlight)]:
            piece = _marked(piece, highlights, ontology)
        if styles := sorted({dress for _, dress in active if isinstance(dress, str)}):
            piece = f'<span class="{" ".join(styles)}">{piece}</span>'
        yield f'<a id="{anchor}-{start}"></a>{piece}' if start in targets else piece


def _marked(piece: str, highlights: list[Highlight], ontology: Ontology) -> str:
    """The piece looks like its surest highlight, and its tooltip lists them all."""
    ranked = sorted(highlights, key=lambda one: (not one.accepted, -(one.confidence or 0)))
    tips = (
        _dotted(
            ontology.name(one.mention.term_id),
            one.mention.term_id,
            one.method,
            "" if one.confidence is None else f"{one.confidence:.2f}",
            "accepted" * one.accepted,
        )
        for one in ranked
    )
    look = "accepted" if ranked[0].accepted else escape(ranked[0].method)
    aspect = _aspect(ranked[0].mention.term_id, ontology)
    return f'<mark class="{aspect} {look}" title="{"&#10;".join(tips)}">{piece}</mark>'


def _aspect(term_id: str, ontology: Ontology) -> str:
    primary = ontology.primary(term_id)
    return ontology.aspect(primary) if primary else ""


def _badge(term_id: str, ontology: Ontology) -> str:
    aspect = _aspect(term_id, ontology)
    return f'<span class="aspect {aspect}">{aspect or "?"}</span>'


def _dotted(*texts: str) -> str:
    return " · ".join(escape(text) for text in texts if text)
