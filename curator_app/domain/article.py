"""An article as every reader yields it. Offsets count code points in ``Article.text``, end excluded."""

import hashlib
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class SectionKind(StrEnum):
    TITLE = "title"
    ABSTRACT = "abstract"
    INTRODUCTION = "introduction"
    METHODS = "methods"
    RESULTS = "results"
    DISCUSSION = "discussion"
    LEGEND = "legend"
    TABLE = "table"
    REFERENCES = "references"
    BACK = "back"  # Acknowledgements, funding, author contributions and the like.
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Section:
    """A run of text of one kind, which starts with its heading if it has one.

    Sections are in order and never overlap: a subsection or legend ends the run before it, and a run that goes on after
    a legend has no heading. ``level`` is 1 for a main heading, 2 for the one under it, and so on.
    """

    start: int
    end: int
    kind: SectionKind
    heading: str = ""
    level: int = 1


class Style(StrEnum):
    HEADING = "heading"
    ITALIC = "italic"
    BOLD = "bold"
    SUBSCRIPT = "subscript"
    SUPERSCRIPT = "superscript"
    CITATION = "citation"


@dataclass(frozen=True, slots=True)
class Mark:
    start: int
    end: int
    style: Style


@dataclass(frozen=True, slots=True)
class Figure:
    """A figure whose legend is ``text[start:end]``; ``image`` names an attachment, if the picture was found."""

    start: int
    end: int
    label: str
    image: str = ""


@dataclass(frozen=True, slots=True)
class PageRun:
    """The text from ``start`` up to the next run was printed on this page of the PDF, counting from 0."""

    start: int
    page: int


PDF_ATTACHMENT = "original.pdf"


class Paper:
    """How a paper is named and cited."""

    __slots__ = ()
    name: str
    pmid: str
    doi: str

    @property
    def label(self) -> str:
        """What the ``article`` column of every table holds."""
        return self.pmid or self.name

    @property
    def reference(self) -> str:
        """The id by which an annotation cites this paper; empty if it has neither PMID nor DOI."""
        if self.pmid:
            return f"PMID:{self.pmid}"
        return f"DOI:{self.doi}" if self.doi else ""


@dataclass(frozen=True, slots=True)
class Article(Paper):
    """In marked-up formats a blank line separates blocks, a line feed table rows, and a tab table cells.

    ``name`` is the stem of the file that it came from.
    """

    text: str
    name: str = ""
    title: str = ""
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    sections: tuple[Section, ...] = ()
    marks: tuple[Mark, ...] = ()
    figures: tuple[Figure, ...] = ()
    pages: tuple[PageRun, ...] = ()
    abstract_only: bool = False
    retracted: bool = False
    attachments: Mapping[str, bytes] = field(default_factory=dict, repr=False)

    @property
    def digest(self) -> str:
        """Equal for articles whose offsets mean the same."""
        return hashlib.sha256(self.text.encode()).hexdigest()

    def kind_at(self, offset: int) -> SectionKind:
        index = bisect_right(self.sections, offset, key=lambda section: section.start) - 1
        if index >= 0 and offset < self.sections[index].end:
            return self.sections[index].kind
        return SectionKind.OTHER

    def page_at(self, offset: int) -> int | None:
        if not self.pages:
            return None
        return self.pages[max(bisect_right(self.pages, offset, key=lambda run: run.start) - 1, 0)].page
