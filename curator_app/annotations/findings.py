"""What a rule says about an annotation."""

from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

from curator_app.domain.annotation import Annotation


class Severity(StrEnum):
    """What GO does with the line: drops it, changes it, or keeps it and reports it."""

    ERROR = "error"
    REPAIR = "repair"
    WARNING = "warning"


class Finding(NamedTuple):
    """``field`` names the ``Annotation`` field at fault, if one is. A ``blocking`` finding keeps it out of exports."""

    rule: int
    severity: Severity
    field: str
    message: str
    blocking: bool = True
    fix_label: str = ""
    subject: Annotation | None = None
    changes: tuple[tuple[str, Any], ...] = ()

    @property
    def fixed(self) -> Annotation | None:
        """The annotation after the one-click fix, if there is one. Made on demand: ``validate`` never needs it."""
        return replace(self.subject, **dict(self.changes)) if self.subject else None

    @property
    def rule_id(self) -> str:
        return f"GORULE:{self.rule:07}"

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})"

    def fix(self, label: str, annotation: Annotation, **changes: Any) -> "Finding":
        """This finding, with a fix that makes these changes to the annotation."""
        return Finding(
            self.rule, self.severity, self.field, self.message, self.blocking, label, annotation, (*changes.items(),)
        )


def error(rule: int, field: str, message: str) -> Finding:
    return Finding(rule, Severity.ERROR, field, message)


def repair(rule: int, field: str, message: str, *, blocking: bool = True) -> Finding:
    return Finding(rule, Severity.REPAIR, field, message, blocking)


def warning(rule: int, field: str, message: str, *, blocking: bool = True) -> Finding:
    return Finding(rule, Severity.WARNING, field, message, blocking)


def advice(rule: int, field: str, message: str) -> Finding:
    """A warning that leaves the choice to the curator: the line is still exported."""
    return warning(rule, field, message, blocking=False)
