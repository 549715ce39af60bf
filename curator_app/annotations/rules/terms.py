"""Rules on which terms may be annotated to, and how."""

from collections.abc import Iterator

from curator_app.annotations.editing import PROTEIN_BINDING
from curator_app.annotations.evidence import EXPERIMENTAL
from curator_app.annotations.findings import Finding, advice, error, repair, warning
from curator_app.annotations.products import is_complex
from curator_app.annotations.relations import COMPLEX, RELATION_IDS, ROOTS
from curator_app.annotations.rules.rule import Facts, Rules
from curator_app.domain.annotation import Annotation
from curator_app.domain.term import Aspect
from curator_app.ontology.ontology import IS_A_OR_PART_OF

RULES = Rules()

BINDING = "GO:0005488"
_INFERRED = ("IEA", "ISS", "ISO", "ISM", "ISA", "IBA", "RCA")
_DO_NOT_ANNOTATE = "gocheck_do_not_annotate"
_CATALYTIC_ACTIVITY = "GO:0003824"
_BETWEEN_ORGANISMS = "GO:0044419"
_REGULATION_OF_SYMBIOSIS = "GO:0043903"
_HOST_COMPONENT = "GO:0018995"


@RULES.add(terms=lambda facts: (BINDING, PROTEIN_BINDING))
def bare_binding(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    name, code = facts.ontology.name(term), annotation.evidence_code
    if annotation.negated:
        yield error(2, "negated", f"NOT {name} would say that it binds nothing of the kind. Choose a narrower term.")
    if code in _INFERRED:
        yield warning(5, "evidence_code", f"{code} cannot support plain {name}. Choose a narrower term.")
    elif term == PROTEIN_BINDING and code and code != "IPI":
        yield advice(3, "evidence_code", "GO's guidelines ask for IPI and a named partner with protein binding.")
    if not annotation.extensions:
        finding = advice(51, "extensions", f"Plain {name} should say what is bound, in a has_input extension.")
        if code == "IPI" and annotation.with_from:
            inputs = "has_input(" + annotation.with_from.replace(",", "),has_input(").replace("|", ")|has_input(") + ")"
            finding = finding.fix("Add the partner as has_input", annotation, extensions=inputs)
        yield finding


@RULES.add("IEP", "HEP")
def expression_only_for_processes(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if facts.aspect(term) in (Aspect.FUNCTION, Aspect.COMPONENT):
        message = f"An expression pattern ({annotation.evidence_code}) can support only a biological process."
        yield error(6, "evidence_code", message)


@RULES.add("IPI", terms=lambda facts: facts.under(_CATALYTIC_ACTIVITY))
def binding_is_not_catalysis(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    yield warning(7, "evidence_code", "A physical interaction (IPI) does not show a catalytic activity.")


@RULES.add(terms=lambda facts: facts.subset(_DO_NOT_ANNOTATE, "gocheck_do_not_manually_annotate"))
def too_general(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if annotation.evidence_code != "IEA" or term in facts.subset(_DO_NOT_ANNOTATE):
        yield warning(8, "term_id", f"GO marks {facts.named(term)} as too general to annotate. Choose a narrower term.")


@RULES.add(terms=lambda facts: facts.subset("gocheck_obsoletion_candidate"))
def soon_obsolete(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    yield warning(65, "term_id", f"GO plans to make {facts.named(term)} obsolete. Choose another term.")


@RULES.add("ND")
def no_data_only_at_roots(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if term and term not in ROOTS:
        yield error(11, "evidence_code", "ND says that nothing is known, so it goes only with the three root terms.")


@RULES.add(terms=lambda facts: ROOTS)
def roots_only_with_no_data(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if (code := annotation.evidence_code) not in ("ND", ""):
        yield error(11, "term_id", f"A root term says that nothing is known, so it takes only ND, not {code}.")


@RULES.add()
def taxon_constraints(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    taxon, code = annotation.product.taxon, annotation.evidence_code
    if not annotation.negated and term in (facts.impossible(taxon) or ()):
        message = f"By GO's taxon constraints, {facts.named(term)} does not occur in taxon {taxon}."
        # An experiment may show that the constraint is wrong.
        yield (advice if code in EXPERIMENTAL or code in ("IGC", "") else error)(13, "term_id", message)


@RULES.add()
def second_organism(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not annotation.interacting_taxon:
        return
    if annotation.interacting_taxon == annotation.product.taxon:
        message = "The interacting organism must differ from the gene product's own."
    elif not (
        term in facts.under(_BETWEEN_ORGANISMS, relations=IS_A_OR_PART_OF)
        or term in facts.under(_REGULATION_OF_SYMBIOSIS, _HOST_COMPONENT)
    ):
        message = "An interacting organism goes only with a term about two species, or about a host."
    else:
        return
    yield warning(15, "interacting_taxon", message).fix("Remove it", annotation, interacting_taxon=0)


@RULES.add(terms=lambda facts: facts.under(COMPLEX))
def complex_in_complex(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if is_complex(annotation.product):
        yield error(39, "term_id", "A complex cannot be annotated to a term for a complex.")


@RULES.add()
def negated_extension(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if annotation.negated and annotation.extensions:
        yield advice(53, "extensions", "With NOT, an extension leaves it unclear which part is denied.")


@RULES.add()
def relation_fits_term(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    allowed = facts.allowed_relations(term)
    if annotation.relation not in allowed and allowed and annotation.relation in RELATION_IDS:
        yield repair(61, "relation", f"{facts.named(term)} does not take {annotation.relation}.").fix(
            f"Use {allowed[0]}", annotation, relation=allowed[0]
        )
