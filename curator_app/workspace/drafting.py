"""Filling in the annotation form, and checking what it holds."""

import json
from dataclasses import dataclass, replace
from datetime import date

from curator_app.annotations.comparison import Remark, compare
from curator_app.annotations.editing import tidy
from curator_app.annotations.findings import Finding
from curator_app.annotations.known import known_of_product, known_of_reference
from curator_app.annotations.products import canonical_id
from curator_app.annotations.relations import allowed_relations, default_relation
from curator_app.annotations.screening import prepared
from curator_app.domain.annotation import Annotation
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import GeneProduct
from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.storage.project import Project
from curator_app.storage.records import decode_annotation, encode
from curator_app.workspace.review import Review, proposal_decision
from curator_app.workspace.workspace import AnnotationKey, Workspace

NO_PRODUCT = GeneProduct("", "", 0)
BLANK = Annotation(NO_PRODUCT, "", "", (), "")


@dataclass(frozen=True, slots=True)
class Draft:
    """An annotation in the form. One that replaces another has its ``key``, and that ``original``.

    ``accepting`` is the decision on a proposal, which is recorded when the draft is saved.
    """

    annotation: Annotation
    key: AnnotationKey | None = None
    original: Annotation | None = None
    accepting: Decision | None = None
    cue: str = ""

    @classmethod
    def editing(cls, key: AnnotationKey | None, annotation: Annotation) -> "Draft":
        return cls(annotation, key, annotation)


def keep_draft(project: Project, number: int, draft: Draft | None) -> None:
    """Store what an article's form holds, so that it is there after a restart. A draft is never exported."""
    project.set_setting(f"draft {number}", encode(draft) if draft else "")


def kept_draft(project: Project, number: int) -> Draft | None:
    text = project.setting(f"draft {number}")
    if not text:
        return None
    record = json.loads(text)
    key, original, accepting = (record.get(name) for name in ("key", "original", "accepting"))
    return Draft(
        decode_annotation(json.dumps(record["annotation"])),
        key and tuple(key),
        original and decode_annotation(json.dumps(original)),
        accepting and Decision(Mention(**accepting["mention"]), Verdict.ACCEPT, accepting.get("gene", "")),
        record.get("cue", ""),
    )


def blank_draft(review: Review, term_id: str = "") -> Draft:
    """The evidence code is left for the curator."""
    workspace = review.workspace
    reference = workspace.entry(review.number).reference
    relation = relation_for(workspace, term_id) if term_id else ""
    return Draft(replace(BLANK, relation=relation, term_id=term_id, references=(reference,) if reference else ()))


def mention_draft(review: Review, mention: Mention, confidence: float | None = None) -> Draft:
    """The gene is the paper's foremost one in the sentence, and is filled in only if it is settled."""
    quote = review.sentence(mention.start, mention.end)
    named = (gene for gene in review.genes.genes if any(quote.start <= start < quote.end for start, _ in gene.spans))
    gene = next(named, None)
    figure = review.figure_at(mention.start)
    return Draft(
        replace(
            blank_draft(review, review.workspace.ontology.current(mention.term_id) or mention.term_id).annotation,
            product=(gene.product or replace(NO_PRODUCT, symbol=gene.symbol)) if gene else NO_PRODUCT,
            quotes=(quote,),
            figure=figure.label if figure else "",
            confidence=confidence,
        )
    )


def proposal_draft(review: Review, proposal: Proposal) -> Draft:
    """The filled form; or, if the proposal has been accepted, the annotation that was made from it."""
    if (decision := review.decision_on(proposal)) and decision.verdict is Verdict.ACCEPT:
        for key, made in review.annotations.items():
            quoted = any(quote.start == decision.mention.start for quote in made.quotes)
            if made.product == proposal.gene.product and (made.term_id == proposal.term_id or quoted):
                return Draft.editing((review.number, key), made)
    blank = blank_draft(review, proposal.term_id).annotation
    partner = proposal.partner.product if proposal.partner else None
    annotation = replace(
        blank,
        product=proposal.gene.product or replace(NO_PRODUCT, symbol=proposal.gene.symbol),
        relation=blank.relation if review.workspace.preferences.process_relation else proposal.relation,
        evidence_code=proposal.evidence_code,
        with_from=partner.id if partner and proposal.evidence_code == "IPI" else "",
        quotes=proposal.quotes,
        figure=proposal.figure,
        confidence=proposal.confidence,
    )
    return Draft(annotation, accepting=proposal_decision(proposal, Verdict.ACCEPT), cue=proposal.cue)


def save_draft(workspace: Workspace, review: Review | None, draft: Draft) -> None:
    """A new annotation goes with the article under review; with none, under the one that it cites."""
    annotation = tidy(draft.annotation)
    if draft.key:
        workspace.edit_annotation(draft.key, draft.original or annotation, draft.annotation)
    elif review:
        review.add_annotation(annotation, draft.accepting and _verdict(review, draft.accepting, annotation))
    else:
        workspace.add_annotation(annotation)


def _verdict(review: Review, accepting: Decision, annotation: Annotation) -> Decision:
    """A proposal counts as accepted unless the curator gave it another gene, or a term from another branch."""
    ontology = review.workspace.ontology
    gene = next((gene for gene in review.genes.genes if gene.key == accepting.gene), None)
    terms = [ontology.current(term_id) for term_id in (accepting.mention.term_id, annotation.term_id)]
    if gene and gene.product and gene.product.symbol.casefold() != annotation.product.symbol.casefold():
        return replace(accepting, verdict=Verdict.WRONG_GENE)
    if not any(term_id and set(terms) <= ontology.ancestors(term_id) for term_id in terms):
        return replace(accepting, verdict=Verdict.WRONG_TERM)
    return accepting


def relation_for(workspace: Workspace, term_id: str) -> str:
    return default_relation(workspace.ontology, term_id, workspace.preferences.process_relation)


def with_term(workspace: Workspace, annotation: Annotation, term_id: str) -> Annotation:
    """The relation stays if the new term allows it."""
    keeps = annotation.relation in allowed_relations(workspace.ontology, term_id)
    return replace(
        annotation, term_id=term_id, relation=annotation.relation if keeps else relation_for(workspace, term_id)
    )


def as_if_saved(workspace: Workspace, annotation: Annotation) -> Annotation:
    return tidy(workspace.signed(replace(annotation, date=annotation.date or date.today().isoformat())))


def findings(workspace: Workspace, annotation: Annotation, *, peers: bool = True) -> list[Finding]:
    """What GO's rules say of a line, by default beside its gene's others. The group can wait until the export."""
    line = prepared(as_if_saved(workspace, annotation), workspace.checker)
    found = workspace.checker.check(
        line, workspace.project.annotations_naming(canonical_id(line.product)) if peers else ()
    )
    return [finding for finding in found if line.assigned_by or finding.field != "assigned_by"]


def known_about(workspace: Workspace, product: GeneProduct) -> list[Annotation]:
    """From the files loaded into the project, and from those that ``update`` brought."""
    return [*workspace.project.known_for(product), *known_of_product(product)] if product.id else []


def known_from(workspace: Workspace, reference: str) -> list[Annotation]:
    return (
        list(dict.fromkeys([*workspace.project.known_from(reference), *known_of_reference(reference)]))
        if reference
        else []
    )


def remarks(workspace: Workspace, review: Review | None, draft: Draft, known: list[Annotation]) -> list[Remark]:
    """How a draft stands to the known annotations of its gene, and to the curator's own from the open paper."""
    annotation = tidy(draft.annotation)
    own = [
        other
        for key, other in (review.annotations.items() if review else ())
        if review and other.product.id == annotation.product.id and (review.number, key) != draft.key
    ]
    return compare(annotation, [*own, *known], workspace.ontology)
