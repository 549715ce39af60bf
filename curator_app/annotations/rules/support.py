"""Rules on how the evidence code and With/From fit together."""

from collections.abc import Iterator
from datetime import date, timedelta

from curator_app.annotations.editing import PROTEIN_BINDING
from curator_app.annotations.evidence import EVIDENCE_CODES, Demand
from curator_app.annotations.findings import Finding, advice, error, warning
from curator_app.annotations.identifiers import GO_ID, split_ids
from curator_app.annotations.products import canonical_id, is_complex
from curator_app.annotations.rules.rule import Facts, Rules, Use
from curator_app.annotations.rules.syntax import is_date
from curator_app.annotations.rules.terms import BINDING
from curator_app.domain.annotation import Annotation

RULES = Rules()

_SIMILARITY = ("ISS", "ISA", "ISO")
_SELF_BINDING = ("GO:0042803", "GO:0051260", "GO:0051289", "GO:0070207", "GO:0043621", "GO:0032840")
# The codes whose demand on With/From has a rule of its own; for the rest it is rule 43.
_OWN_RULE = {"IDA": 17, "IPI": 18} | dict.fromkeys(_SIMILARITY, 63)
_IEA_LIFE = timedelta(days=365)


@RULES.add(*(code for code in EVIDENCE_CODES if code != "IC"))
def with_from_demand(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    code = annotation.evidence_code
    evidence, number = EVIDENCE_CODES[code], _OWN_RULE.get(code, 43)
    if annotation.with_from:
        if evidence.with_from is Demand.FORBIDDEN:
            finding = warning(number, "with_from", f"{code} takes nothing in With/From.")
            yield finding.fix("Clear With/From", annotation, with_from="")
    elif evidence.with_from is Demand.RECOMMENDED:
        yield advice(number, "with_from", f"{code} should name {evidence.with_from_hint} in With/From.")
    elif (evidence.with_from is Demand.REQUIRED and not (code == "IPI" and is_complex(annotation.product))) or (
        code == "IKR" and not any(reference.startswith("PMID:") for reference in annotation.references)
    ):
        yield warning(number, "with_from", f"{code} must name {evidence.with_from_hint} in With/From.")


@RULES.add("IPI", use=Use.EXPORT)
def partner_of_a_complex(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not annotation.with_from and is_complex(annotation.product):
        yield warning(18, "with_from", "GO's parser asks for a partner in With/From with IPI, even for a complex.")


@RULES.add(*_SIMILARITY, "RCA", "IEA")
def pipes_only(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if "," in annotation.with_from:
        yield warning(43, "with_from", f"With {annotation.evidence_code}, only “|” may join the ids in With/From.").fix(
            "Join them with |", annotation, with_from=annotation.with_from.replace(",", "|")
        )


@RULES.add("IC")
def curator_inference(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    sources = GO_ID.findall(annotation.with_from)
    if not sources:
        yield error(16, "with_from", "IC must give, in With/From, the GO id of the annotation that it is drawn from.")
    elif annotation.term_id in sources or term in sources:
        yield error(16, "with_from", "IC cannot be drawn from the very term that it annotates.")


@RULES.add("IKR")
def lost_residues_deny(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not annotation.negated:
        finding = error(42, "negated", "IKR shows that an activity is lost, so it needs NOT.")
        yield finding.fix("Add NOT", annotation, negated=True)


@RULES.add(use=Use.GAF, terms=lambda facts: facts.under(*_SELF_BINDING))
def self_binding_in_gaf(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    return _names_itself(annotation, canonical_id(annotation.product))


@RULES.add(use=Use.GPAD, terms=lambda facts: facts.under(*_SELF_BINDING))
def self_binding_in_gpad(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    return _names_itself(annotation, annotation.product.id)


def _names_itself(annotation: Annotation, subject: str) -> Iterator[Finding]:
    """``subject`` is the id in the line's first columns, which for an isoform differs between the formats."""
    if not subject or subject in split_ids(annotation.with_from):
        return
    finding = warning(46, "with_from", f"This term is about binding itself, so With/From must name {subject}.")
    if annotation.evidence_code in ("IPI", "IDA", ""):
        own = annotation.with_from == annotation.product.id
        with_from = f"{annotation.with_from}|{subject}" if own else subject
        finding = finding.fix("Use IPI with itself", annotation, evidence_code="IPI", eco_id="", with_from=with_from)
    yield finding


@RULES.add()
def chemical_partner(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if "CHEBI:" in annotation.with_from and (term not in facts.under(BINDING) or term in facts.under(PROTEIN_BINDING)):
        yield advice(47, "with_from", "A ChEBI id belongs in With/From only for the binding of a chemical.")


@RULES.add(*_SIMILARITY)
def similar_to_itself(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not {annotation.product.id, canonical_id(annotation.product)}.isdisjoint(split_ids(annotation.with_from)):
        yield warning(
            50, "with_from", f"{annotation.evidence_code} must name another product in With/From, not itself."
        )


@RULES.add("IEA", use=Use.EXPORT)
def stale_prediction(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    """GO has deprecated rule 29, but its parser still runs it."""
    if is_date(annotation.date) and date.today() - date.fromisoformat(annotation.date) >= _IEA_LIFE:
        yield warning(29, "date", "GO's parser refuses an automatic annotation (IEA) that is over a year old.")
