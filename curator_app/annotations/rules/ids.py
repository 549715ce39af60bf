"""Rules on the ids in an annotation: 20 (obsolete GO ids) and 27 (registered prefixes, patterns and groups)."""

import re
from collections.abc import Iterator
from dataclasses import replace

from curator_app.annotations.extensions import UNIT
from curator_app.annotations.findings import Finding, advice, error, repair, warning
from curator_app.annotations.identifiers import GO_ID, PUBLIC_PREFIXES, split_ids, tidy_ids
from curator_app.annotations.repairs import go_ids, suggestions
from curator_app.annotations.rules.rule import Facts, Rules
from curator_app.annotations.rules.syntax import PREFIXED
from curator_app.domain.annotation import Annotation

RULES = Rules()

_SIGNS = re.compile(r"([|,()])")
_LEGAL = re.compile(r"[\w.:-]+|(?i:DOI):[!-{}~]+", re.ASCII)


@RULES.add()
def live_terms(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    for field, term_id in go_ids(annotation):
        current = facts.current(term_id)
        if current == term_id:
            continue
        if current:
            how = "is obsolete, and was replaced by" if term_id in facts.ontology else "was merged into"
            changes = {field: getattr(annotation, field).replace(term_id, current)}
            yield repair(20, field, f"{term_id} {how} {facts.named(current)}.").fix(
                f"Use {current}", annotation, **changes
            )
        elif facts.ontology.primary(term_id):
            others = " or ".join(map(facts.named, suggestions(facts.ontology, term_id)))
            offer = f"GO suggests {others}." if others else "GO suggests no other term."
            yield error(20, field, f"{facts.named(term_id)} is obsolete. {offer}")
        else:
            yield error(27, field, f"{term_id} is not in the GO of {facts.ontology.release or 'this file'}.")


@RULES.add()
def registered_ids(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    listed = {
        "product": (annotation.product.id, annotation.product.parent),
        "references": annotation.references,
        "with_from": split_ids(annotation.with_from),
        "extensions": [one for _, one in UNIT.findall(annotation.extensions)] if annotation.extensions else (),
    }
    for field, ids in listed.items():
        for written in () if facts.sound_ids.issuperset(ids) else ids:
            if fault := id_fault(written, facts):
                finding, meant = fault
                blocking = field != "references" or not is_spare(written, annotation, facts)
                finding = Finding(finding.rule, finding.severity, field, finding.message, blocking)
                changes = {field: _swapped(annotation, field, written, meant)} if meant else {}
                yield finding.fix(f"Use {meant}", annotation, **changes) if meant else finding
            else:
                facts.sound_ids.add(written)


@RULES.add()
def registered_group(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    groups, group = facts.tables.groups, annotation.assigned_by
    if groups and group and group not in groups:
        finding = advice(27, "assigned_by", f"{group} is not a group registered with GO.")
        meant = next((known for known in groups if known.casefold() == group.casefold()), "")
        yield finding.fix(f"Use {meant}", annotation, assigned_by=meant) if meant else finding


def is_spare(reference: str, annotation: Annotation, facts: Facts) -> bool:
    """Whether it is a database's own id for a publication that the line also names, or can name, in GO's way."""
    if reference.startswith(PUBLIC_PREFIXES):
        return False
    return reference in facts.tables.go_ref_aliases or (
        reference.partition(":")[0] in facts.tables.id_patterns
        and any(one.startswith(PUBLIC_PREFIXES) for one in annotation.references)
    )


def id_fault(written: str, facts: Facts) -> tuple[Finding, str] | None:
    """What rule 27 says about one id, and the id that was probably meant, if there is one."""
    if not PREFIXED.fullmatch(written) or GO_ID.fullmatch(written):
        return None  # Rules 1 and 20 see to these.
    if not _LEGAL.fullmatch(written):
        return error(27, "", f"{written} has a character that no id may have."), ""
    tables = facts.tables
    prefix, _, local_id = written.partition(":")
    if tables.id_patterns and prefix not in tables.id_patterns:
        guesses = [f"{facts.likely_prefix(prefix)}:{local_id}"]
        message = f"{prefix}, in {written}, is not a database prefix registered with GO."
    elif not tables.fits_pattern(prefix, local_id):
        guesses = [tidy_ids(written), local_id, f"{prefix}:{local_id.upper().replace(':', '-')}"]
        message = f"{written} does not have the form that GO has registered for {prefix} ids."
    else:
        return None
    return warning(27, "", message), next((guess for guess in guesses if _is_registered(guess, facts)), "")


def _is_registered(written: str, facts: Facts) -> bool:
    prefix, _, local_id = written.partition(":")
    return bool(local_id) and prefix in facts.tables.id_patterns and facts.tables.fits_pattern(prefix, local_id)


def _swapped(annotation: Annotation, field: str, old: str, new: str) -> object:
    """The field's value, with one id in place of another."""

    def swap(ids: str) -> str:
        return "".join([new if part == old else part for part in _SIGNS.split(ids)])

    if field == "product":
        return replace(annotation.product, id=swap(annotation.product.id), parent=swap(annotation.product.parent))
    if field == "references":
        return tuple(new if one == old else one for one in annotation.references)
    return swap(getattr(annotation, field))
