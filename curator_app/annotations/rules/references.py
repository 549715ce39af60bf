"""Rules on what an annotation cites."""

from collections.abc import Iterator

from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.findings import Finding, error, repair, warning
from curator_app.annotations.identifiers import PUBLIC_PREFIXES
from curator_app.annotations.rules.rule import Facts, Rules
from curator_app.domain.annotation import Annotation

RULES = Rules()

_NO_DATA = "GO_REF:0000015"
_PHYLOGENY = "GO_REF:0000033"
_GO_ITSELF = "GO_Central"


def public_references(annotation: Annotation, facts: Facts) -> tuple[str, ...]:
    """The references as GO keeps them: its own kinds, or failing those the GO_REF that a database's id stands for."""
    aliases = facts.tables.go_ref_aliases
    public = tuple(one for one in annotation.references if one.startswith(PUBLIC_PREFIXES))
    return public or tuple(dict.fromkeys(aliases[one] for one in annotation.references if one in aliases))


@RULES.add()
def each_reference(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    for reference in annotation.references:
        if reference in facts.tables.retractions or reference in facts.retracted:
            yield error(22, "references", f"{reference} has been retracted.")
        elif reference.startswith("GO_REF:") and facts.tables.go_refs:
            yield from _go_ref(annotation, reference, facts)


def _go_ref(annotation: Annotation, reference: str, facts: Facts) -> Iterator[Finding]:
    known = facts.tables.go_refs.get(reference)
    if known is None or known.obsolete:
        state = "is obsolete" if known else "is not in GO's list of references. If it is new, run update"
        finding = error(30, "references", f"{reference} {state}.")
        if heir := facts.tables.go_ref_aliases.get(reference):
            references = tuple(heir if one == reference else one for one in annotation.references)
            finding = finding.fix(f"Use {heir}", annotation, references=references)
        yield finding
    evidence = EVIDENCE_CODES.get(annotation.evidence_code)
    if known and known.eco_ids and evidence and (annotation.eco_id or evidence.eco_id) not in known.eco_ids:
        yield warning(43, "evidence_code", f"{reference} describes a method that does not give {evidence.code}.")


@RULES.add()
def kinds_of_reference(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    references = annotation.references
    if not references or (len(references) == 1 and references[0].startswith(PUBLIC_PREFIXES)):
        return
    public = public_references(annotation, facts)
    if not public:
        yield error(33, "references", f"GO needs a PMID, DOI or GO_REF; {', '.join(references)} will not do.")
    elif public != references:
        message = f"GO keeps only a PMID, DOI or GO_REF, and so will cite {'|'.join(public)}."
        yield repair(33, "references", message, blocking=False).fix("Cite only that", annotation, references=public)
    if len({reference.partition(":")[0] for reference in references}) < len(references):
        yield warning(55, "references", "A line cites one publication. Make a line for each of these.")


@RULES.add("IBA")
def phylogeny(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if annotation.assigned_by != _GO_ITSELF:
        yield error(26, "evidence_code", "Only GO's own phylogenetic pipeline makes IBA annotations.")
    if annotation.assigned_by != _GO_ITSELF or _PHYLOGENY not in annotation.references:
        yield error(37, "evidence_code", f"IBA must be assigned by {_GO_ITSELF} and cite {_PHYLOGENY}.")


@RULES.add("ND")
def no_data(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if _NO_DATA not in public_references(annotation, facts):
        finding = warning(43, "references", f"ND must cite {_NO_DATA}.")
        yield finding.fix(f"Cite {_NO_DATA}", annotation, references=(_NO_DATA,))


@RULES.add("IEA")
def automatic_method(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not any(reference.startswith("GO_REF:") for reference in public_references(annotation, facts)):
        yield warning(43, "references", "IEA must cite the GO_REF that describes the method, not a paper.")
