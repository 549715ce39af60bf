"""What is to be found in each article. A task is a plain value, so that it can be sent to another process."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Method
from curator_app.workspace.batch.rows import EvidenceRow, MentionRow, ProposalRow, Row
from curator_app.workspace.engine import ENGINE_TURN, Engine, shared_engine

if TYPE_CHECKING:
    from curator_app.storage.project import Project

AnyRow = TypeVar("AnyRow", bound=Row, covariant=True)
Finder = Callable[[Sequence[Article]], Sequence[Sequence[AnyRow]]]
"""Gives each article's rows, which do not depend on the other articles."""


class WrongCall(CuratorError, ValueError):
    """The options themselves are at fault, whatever the articles."""


@dataclass(frozen=True, kw_only=True)
class Task(ABC, Generic[AnyRow]):
    """``project`` lends what it has learned, and is never written to."""

    columns: ClassVar[tuple[str, ...]]
    ontology: Path | None = None
    model: Path | None = None
    project: Path | None = None
    as_published: bool = False

    def engine(self) -> Engine:
        return shared_engine(self.ontology, self.model, as_published=self.as_published)

    @contextmanager
    def opened(self) -> Iterator[Finder[AnyRow]]:
        """Load all that the task needs, so that what fails afterwards is the fault of an article."""
        with ExitStack() as stack:
            project = None
            if self.project:
                from curator_app.storage.project import Project

                project = stack.enter_context(Project(self.project))
            with ENGINE_TURN:
                finder = self._finder(self.engine(), project)
            yield finder

    def model_in_use(self) -> Path | None:
        """The given model, unless it is of a kind that plays no part in this task."""
        return None if self.as_published else self.engine().proposal_model

    @abstractmethod
    def _finder(self, engine: Engine, project: "Project | None") -> Finder[AnyRow]: ...


@dataclass(frozen=True, kw_only=True)
class Annotate(Task[MentionRow]):
    """FiGO's alpha is its ``threshold``."""

    columns = MentionRow._fields
    method: Method = Method.NCGOCR
    threshold: float | None = None
    alpha: float | None = None

    def __post_init__(self) -> None:
        _check_fractions(threshold=self.threshold, alpha=self.alpha)
        if self.alpha is not None and self.method != Method.FIGO:
            raise WrongCall("Only the method figo has an alpha; ncgocr has a threshold.")
        if self.alpha is not None and self.threshold is not None:
            raise WrongCall("Give an alpha or a threshold, not both.")

    def model_in_use(self) -> Path | None:
        return self.engine().model if self.method == Method.NCGOCR else None

    def _finder(self, engine: Engine, project: "Project | None") -> Finder[MentionRow]:
        from curator_app.workspace.batch.mentions import MentionFinder

        return MentionFinder(engine, project, self.method, self.threshold if self.alpha is None else self.alpha)


@dataclass(frozen=True, kw_only=True)
class Propose(Task[ProposalRow]):
    columns = ProposalRow._fields
    genes: tuple[str, ...] = ()
    taxon: int = 0
    top: int | None = None
    threshold: float | None = None
    alpha: float | None = None
    per_aspect: int | None = None

    def __post_init__(self) -> None:
        _check_fractions(threshold=self.threshold, alpha=self.alpha)
        check_counts(top=self.top, per_aspect=self.per_aspect)
        _check_genes(self.genes)
        _check_published(self, alpha=self.alpha, per_aspect=self.per_aspect)
        if self.as_published and self.threshold is not None:
            raise WrongCall("The method as published has an alpha, and no threshold.")

    def _finder(self, engine: Engine, project: "Project | None") -> Finder[ProposalRow]:
        from curator_app.workspace.batch.proposing import ProposalFinder

        return ProposalFinder(engine, project, self)


@dataclass(frozen=True, kw_only=True)
class FindEvidence(Task[EvidenceRow]):
    """Each of the ``pairs`` is a gene and a GO id."""

    columns = EvidenceRow._fields
    pairs: tuple[tuple[str, str], ...]
    taxon: int = 0
    top: int | None = None
    alpha: float | None = None

    def __post_init__(self) -> None:
        if not self.pairs:
            raise WrongCall("Give at least one pair of a gene and a GO id.")
        _check_fractions(alpha=self.alpha)
        check_counts(top=self.top)
        _check_genes([gene for gene, _ in self.pairs])
        _check_published(self, alpha=self.alpha)

    def _finder(self, engine: Engine, project: "Project | None") -> Finder[EvidenceRow]:
        from curator_app.workspace.batch.proposing import EvidenceFinder

        return EvidenceFinder(engine, project, self)


def taxon_number(written: str | int | None) -> int:
    """0 for none.

    >>> taxon_number("NCBITaxon:6239")
    6239
    """
    if written is None:
        return 0
    if match := re.fullmatch(r"(?i)(?:(?:ncbi)?taxon[:_]|txid)?([1-9][0-9]{0,8})", str(written).strip()):
        return int(match[1])
    raise WrongCall(f"“{written}” is not an NCBI taxon id, which is a number such as 9606.")


def check_counts(**counts: int | None) -> None:
    for name, count in counts.items():
        if count is not None and count < 1:
            raise WrongCall(f"The value of {name.replace('_', '-')} must be 1 or more, not {count}.")


def _check_fractions(**fractions: float | None) -> None:
    for name, fraction in fractions.items():
        if fraction is not None and not 0 <= fraction <= 1:
            raise WrongCall(f"The {name} must be from 0 to 1, not {fraction:g}.")


def _check_genes(symbols: Sequence[str]) -> None:
    for symbol in symbols:
        if not any(map(str.isalnum, symbol)):
            raise WrongCall(f"“{symbol}” is not a gene's symbol or id.")


def _check_published(task: Task[Row], **options: float | None) -> None:
    for name, value in options.items():
        if value is not None and not task.as_published:
            raise WrongCall(f"The option {name.replace('_', '-')} applies only together with as-published.")
