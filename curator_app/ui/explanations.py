"""Terms, hits, proposals and annotations in words, as Qt's rich text. All that comes from data is escaped here."""

from collections.abc import Iterable, Sequence
from html import escape

from curator_app.annotations.comparison import Remark
from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.findings import Finding
from curator_app.domain.annotation import Annotation, Quote
from curator_app.domain.decision import Decision
from curator_app.domain.gene import GeneProduct, PaperGene
from curator_app.domain.proposal import Proposal
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.genes.organisms import organism_name
from curator_app.ui.sliders import METHOD_NAMES
from curator_app.ui.theme import ASPECT_NAMES, colours
from curator_app.workspace.highlights import Hit
from curator_app.workspace.review import VERDICT_WORDS

TERM_LINK, HIT_LINK, QUOTE_LINK, FIX_LINK = "term", "hit", "quote", "fix"
_LISTED = 12  # Parents, children or synonyms; the term search has the rest.


def paragraph(*parts: str) -> str:
    """Of parts that are rich text already."""
    return f'<p style="margin: 0 0 5px 0">{" ".join(filter(None, parts))}</p>' if any(parts) else ""


def coloured(text: str, colour: str = "") -> str:
    return f'<span style="color: {colour or colours().muted}">{escape(text)}</span>' if text else ""


def link(kind: str, target: object, text: str) -> str:
    style = f"color: {colours().accent}; text-decoration: none"
    return f'<a href="{kind}:{escape(str(target))}" style="{style}">{escape(text)}</a>'


def _labelled(name: str, *parts: str) -> str:
    return paragraph(coloured(f"{name}:"), *parts) if any(parts) else ""


def _terms(ontology: Ontology, term_ids: Iterable[str]) -> str:
    ordered = sorted(set(term_ids), key=ontology.name)
    more = coloured(f" and {len(ordered) - _LISTED} more") if len(ordered) > _LISTED else ""
    return "; ".join(link(TERM_LINK, term_id, ontology.name(term_id)) for term_id in ordered[:_LISTED]) + more


def term_heading(ontology: Ontology, term_id: str, relation: str = "") -> str:
    primary, theme = ontology.primary(term_id), colours()
    if primary is None:
        return paragraph(f"<b>{escape(term_id)}</b>", coloured("is not in this release of GO.", theme.warning))
    term = ontology.term(primary)
    return (
        paragraph(escape(relation), f"<b>{escape(term.name)}</b>", coloured(f"{term.id} · {ASPECT_NAMES[term.aspect]}"))
        + paragraph(coloured("Obsolete: it cannot be used." * term.obsolete, theme.error))
        + paragraph(
            coloured("GO asks that this term not be used for annotation." * term.do_not_annotate, theme.warning)
        )
    )


def term_body(ontology: Ontology, term_id: str, after_definition: str = "") -> str:
    primary = ontology.primary(term_id)
    if primary is None:
        return after_definition
    term = ontology.term(primary)
    return "".join(
        (
            paragraph(escape(term.definition)),
            after_definition,
            _labelled("Comment", escape(term.comment)),
            _labelled("Use instead", _terms(ontology, (*term.replaced_by, *term.consider))),
            _labelled("Parents", _terms(ontology, (parent for _, parent in ontology.parents(primary)))),
            _labelled("Children", _terms(ontology, (child for _, child in ontology.children(primary)))),
            _labelled("Synonyms", escape("; ".join(term.synonyms[:_LISTED]))),
        )
    )


def hit_source(hit: Hit) -> str:
    if hit.verdict:
        return VERDICT_WORDS[hit.verdict].capitalize()
    return f"{METHOD_NAMES[hit.method]} {hit.confidence:.2f}" if hit.method else ""


def hit_reason(hit: Hit, text: str) -> str:
    if hit.reason is None:
        return paragraph(coloured(f"{hit_source(hit)}.", colours().accent))
    words = " … ".join(f"<b>{escape(text[start:end])}</b>" for start, end in _joined(hit.reason.words, text))
    matched = f"{words} matched “{escape(hit.reason.wording)}”."
    return _labelled(hit_source(hit), matched, escape(hit.reason.remark))


def _joined(words: Sequence[tuple[int, int]], text: str) -> list[tuple[int, int]]:
    """Neighbouring words as one range."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(words):
        if joined and not any(character.isalnum() for character in text[joined[-1][1] : start]):
            start = joined.pop()[0]
        joined.append((start, end))
    return joined


def other_terms(ontology: Ontology, ranked: Sequence[Hit], term_id: str) -> str:
    """The span's terms in order, if it has more than the selected one."""
    sources: dict[str, list[str]] = {}
    for hit in ranked:
        sources.setdefault(hit.mention.term_id, []).append(hit_source(hit))
    if not sources.keys() - {term_id}:
        return ""
    rows = (
        f"{rank}. {escape(ontology.name(other)) if other == term_id else link(HIT_LINK, other, ontology.name(other))} "
        + coloured(", ".join(words))
        for rank, (other, words) in enumerate(sources.items(), 1)
    )
    return paragraph(coloured("Terms for these words (O takes the next)"), *(f"<br>{row}" for row in rows))


def product_words(product: GeneProduct) -> str:
    """Plain text."""
    return " · ".join(filter(None, (product.id, organism_name(product.taxon) if product.taxon else "", product.name)))


def gene_words(gene: PaperGene) -> str:
    """Plain text."""
    if gene.product:
        return product_words(gene.product)
    if gene.choices:
        return "Not settled. It may be " + " or ".join(
            f"{one.symbol} ({product_words(one)})" for one in gene.choices[:3]
        )
    return "In no gene table."


def _quotes(quotes: Sequence[Quote]) -> str:
    return "".join(
        paragraph(link(QUOTE_LINK, f"{one.start}-{one.end}", "Show"), f"“{escape(one.text)}”") for one in quotes
    )


def proposal_summary(ontology: Ontology, proposal: Proposal, decision: Decision | None) -> str:
    code = EVIDENCE_CODES.get(proposal.evidence_code)
    cue = f", going by “{proposal.cue}”" if proposal.cue else ""
    return "".join(
        (
            paragraph(f"<b>{escape(proposal.gene.symbol)}</b>", coloured(gene_words(proposal.gene))),
            term_heading(ontology, proposal.term_id, proposal.relation),
            paragraph(coloured(f"{VERDICT_WORDS[decision.verdict].capitalize()}.", colours().accent))
            if decision
            else "",
            _labelled("Likely evidence", escape(f"{code.code} ({code.name.lower()}){cue}") if code else ""),
            _labelled("Partner", escape(proposal.partner.symbol) if proposal.partner else ""),
            _quotes(proposal.quotes),
            _labelled("Near terms", _terms(ontology, proposal.relatives)),
        )
    )


def annotation_summary(ontology: Ontology, annotation: Annotation, findings: Sequence[Finding]) -> str:
    relation = "NOT " * annotation.negated + annotation.relation
    signed = " · ".join(filter(None, (annotation.assigned_by, annotation.date)))
    return "".join(
        (
            paragraph(
                f"<b>{escape(annotation.product.symbol)}</b>",
                coloured(product_words(annotation.product)),
            ),
            term_heading(ontology, annotation.term_id, relation),
            finding_list(findings, fixes=False),
            _labelled(
                "Evidence",
                escape(" · ".join(filter(None, (annotation.evidence_code, *annotation.references, annotation.figure)))),
            ),
            _labelled("With/From", escape(annotation.with_from)),
            _labelled("Extensions", escape(annotation.extensions)),
            _labelled("Comment", escape(annotation.comment)),
            _quotes(annotation.quotes),
            _labelled("Assigned", escape(signed)),
        )
    )


def finding_list(findings: Sequence[Finding], *, fixes: bool) -> str:
    theme = colours()
    return "".join(
        paragraph(
            coloured(
                f"{'✕' if one.blocking else '!'} Rule {one.rule}:", theme.error if one.blocking else theme.warning
            ),
            escape(one.message),
            link(FIX_LINK, number, one.fix_label) if fixes and one.fixed else "",
        )
        for number, one in enumerate(findings)
    )


def remark_list(remarks: Sequence[Remark]) -> str:
    return "".join(
        paragraph(coloured(f"! {one.standing.capitalize()}:", colours().warning), escape(one.message))
        for one in remarks
    )
