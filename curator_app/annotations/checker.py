"""Running GO's rules on an annotation: for the form, the export and ``validate`` alike."""

from collections.abc import Collection, Iterable
from functools import cache, cached_property

from curator_app.annotations.findings import Finding, Severity
from curator_app.annotations.rule_tables import RuleTables, Table
from curator_app.annotations.rules import ids, references, support, syntax, terms
from curator_app.annotations.rules.peers import Peers
from curator_app.annotations.rules.rule import Facts, Rule, Test, Use
from curator_app.domain.annotation import Annotation
from curator_app.ontology.ontology import Ontology

_RULES = (*syntax.RULES, *ids.RULES, *terms.RULES, *support.RULES, *references.RULES)
_SYNTAX = tuple(rule.test for rule in syntax.RULES if rule.use is Use.ANY)
_GRAVITY = {severity: rank for rank, severity in enumerate(Severity)}


class Checker:
    """``retracted`` holds references known to be retracted beyond GO's list. It is consulted afresh each time."""

    def __init__(self, ontology: Ontology, tables: RuleTables, retracted: Collection[str] = ()) -> None:
        self.ontology = ontology
        self.tables = tables
        self.facts = Facts(ontology, tables, retracted)
        self._plan = cache(self._plan_for)

    def check(
        self, annotation: Annotation, others: Iterable[Annotation] = (), use: Use = Use.GAF | Use.EXPORT
    ) -> list[Finding]:
        """All findings, gravest first. ``others`` are read only if a rule needs them, and may include this one."""
        findings = self.check_alone(annotation, use)
        peers = Peers(self.facts)
        if peers.concerns(annotation):
            for other in others:
                peers.add(other)
            findings += peers.check(annotation)
        return sorted(findings, key=lambda finding: (not finding.blocking, _GRAVITY[finding.severity]))

    def check_alone(self, annotation: Annotation, use: Use) -> list[Finding]:
        """The findings of the rules that need no other annotation."""
        facts = self.facts
        term, tests = self._plan(annotation.term_id, annotation.evidence_code, use)
        findings: list[Finding] = []
        for test in tests:
            findings += test(annotation, term, facts)
        return findings

    def malformed(self, annotation: Annotation) -> list[Finding]:
        """The errors under rule 1 that no format would take: what makes a line in a file unreadable."""
        findings: list[Finding] = []
        for test in _SYNTAX:
            findings += test(annotation, annotation.term_id, self.facts)
        return [finding for finding in findings if finding.severity is Severity.ERROR]

    @cached_property
    def not_checked(self) -> dict[int, str]:
        """A sentence for each rule that lacks its table, by the rule's number."""
        size = self.tables.size
        needs = {
            13: ("taxon constraints", self.tables.has_taxa),
            22: ("retracted papers", size(Table.RETRACTIONS)),
            27: ("registered groups", size(Table.GROUPS)) if size(Table.PREFIXES) else ("registered prefixes", 0),
            30: ("obsolete GO_REFs", size(Table.GO_REFS)),
        }
        return {
            number: f"Rule {number} ({subject}): not checked until update has brought GO's tables."
            for number, (subject, present) in needs.items()
            if not present
        }

    def _plan_for(self, term_id: str, code: str, use: Use) -> tuple[str, list[Test]]:
        """The live term, and the tests that concern it."""
        term = self.facts.current(term_id) or term_id
        return term, [rule.test for rule in _rules(code, use) if not rule.terms or term in rule.terms(self.facts)]


@cache
def _rules(code: str, use: Use) -> list[Rule]:
    return [rule for rule in _RULES if rule.applies(code, use)]
