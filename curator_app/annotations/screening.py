"""Choosing the lines that an export may hold."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from curator_app.annotations.checker import Checker
from curator_app.annotations.editing import tidy
from curator_app.annotations.findings import Finding
from curator_app.annotations.formats import Format
from curator_app.annotations.products import canonical_id
from curator_app.annotations.properties import SINGLE_KEYS, person_id
from curator_app.annotations.rules.ids import id_fault, is_spare
from curator_app.annotations.rules.references import public_references
from curator_app.annotations.rules.rule import Use
from curator_app.domain.annotation import Annotation
from curator_app.domain.progress import Progress, no_progress

_ANNOTATIONS_PER_REPORT = 1000


@dataclass(frozen=True, slots=True)
class HeldBack:
    """``annotation`` is the very object that was given, and ``findings`` are those that block it."""

    annotation: Annotation
    findings: tuple[Finding, ...]

    def __str__(self) -> str:
        line = self.annotation
        what = (
            f"{line.product.symbol} {'NOT ' * line.negated}{line.relation} {line.term_id} {'|'.join(line.references)}"
        )
        return f"{' '.join(what.split())}: {' '.join(map(str, self.findings))}"


class Screened(NamedTuple):
    ready: list[Annotation]
    held_back: list[HeldBack]


def screen(
    annotations: Iterable[Annotation],
    checker: Checker,
    format: Format = Format.GAF,
    progress: Progress = no_progress,
    *,
    waived: Collection[int] = (),
) -> Screened:
    """``ready`` is tidied, merged and sorted, and passes GO's parser without a warning. No meaning is changed.

    The rules whose numbers are ``waived`` hold nothing back.
    """
    use = Use.EXPORT | (Use.GAF if format is Format.GAF else Use.GPAD)
    alike: dict[tuple[Any, ...], list[Annotation]] = {}
    held_back = []
    for done, annotation in enumerate(annotations):
        if done % _ANNOTATIONS_PER_REPORT == 0:
            progress("Checking annotations", done, 0)
        line = prepared(annotation, checker)
        findings = checker.check_alone(line, use)
        if blocking := tuple(finding for finding in findings if finding.blocking and finding.rule not in waived):
            held_back.append(HeldBack(annotation, blocking))
        else:
            alike.setdefault(_identity(line, format), []).append(line)
    return Screened([_merged(alike[key]) for key in sorted(alike)], held_back)


def prepared(annotation: Annotation, checker: Checker) -> Annotation:
    """Tidied, and without an ECO id or a second id of the publication that would make GO's parser object."""
    line, facts = tidy(annotation), checker.facts
    # The curator may have changed the code since the id was imported.
    if line.eco_id and line.evidence_code and checker.tables.eco_codes.get(line.eco_id) != line.evidence_code:
        line = replace(line, eco_id="")
    public = public_references(line, facts)
    if public and public != line.references:
        kept = (one for one in line.references if not (is_spare(one, line, facts) and id_fault(one, facts)))
        line = replace(line, references=tuple(dict.fromkeys((*kept, *public))))
    return line


def _identity(line: Annotation, format: Format) -> tuple[Any, ...]:
    """Equal for annotations that would be the same line in this format, but for their comments. Also their order."""
    product = line.product
    if format is Format.GAF:
        particulars: tuple[Any, ...] = (product.symbol, product.taxon)
    else:
        particulars = (line.eco_id, *sorted(pair for pair in line.properties if pair[0] in SINGLE_KEYS))
    return (
        *(canonical_id(product), product.id, line.term_id, line.negated, line.relation),
        *(tuple(sorted(line.references)), line.evidence_code, _unordered(line.with_from), _unordered(line.extensions)),
        *(line.interacting_taxon, line.date, line.assigned_by, particulars),
    )


def _unordered(ids: str) -> str:
    return "|".join(sorted(",".join(sorted(jointly.split(","))) for jointly in ids.split("|")))


def _merged(lines: list[Annotation]) -> Annotation:
    """One line with the quotes and comments of all, whichever order they came in."""
    if len(lines) == 1:
        return lines[0]
    first, *others = sorted(lines, key=repr)
    properties = [*first.properties]
    for other in others:
        properties += [("comment", text) for text in (other.comment, other.figure) if text]
        properties += [("contributor-id", person)] if (person := person_id(other.contributor)) else []
        properties += other.properties
    own = {("comment", first.comment), ("comment", first.figure), ("contributor-id", person_id(first.contributor))}
    return replace(
        first,
        quotes=tuple(dict.fromkeys(quote for line in (first, *others) for quote in line.quotes)),
        properties=tuple(pair for pair in dict.fromkeys(properties) if pair not in own),
    )
