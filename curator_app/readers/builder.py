"""Putting an Article together, piece by piece."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from curator_app.domain.article import Article, Figure, Mark, PageRun, SectionKind, Style
from curator_app.domain.identifiers import titled_as_retracted
from curator_app.readers.citations import citation_marks
from curator_app.readers.outline import Outline, trimmed

BLOCK = "\n\n"
_WHITE_SPACE = re.compile(r"[ \t\n\r\f\v\x85\u2028\u2029]+")
# Qt drops or rewrites these, which would shift every later offset.
_UNSHOWABLE = re.compile("[\x00\r\ud800-\udfff\ufeff\ufffe\uffff]")
_FRONT_AND_BACK = {SectionKind.TITLE, SectionKind.ABSTRACT, SectionKind.BACK, SectionKind.REFERENCES}


@dataclass(slots=True)
class Identity:
    """What a file says about its article, besides the text."""

    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    retracted: bool = False


class ArticleBuilder:
    """Text is appended with ``write``; ``offset`` is where it has got to, give or take white space."""

    def __init__(self) -> None:
        self.outline = Outline()
        self.offset = 0
        self.pages: list[PageRun] = []
        self.attachments: dict[str, bytes] = {}
        self._pieces: list[str] = []
        self._gap = ""
        self._marks: list[tuple[int, int, Style]] = []
        self._figures: list[tuple[int, int, str, str]] = []

    def write(self, text: str) -> None:
        """Append running text, in which any white space counts as one space."""
        if "\n" in text or "  " in text or not text.isprintable():
            text = _WHITE_SPACE.sub(" ", text)
        words = text.strip(" ")
        if not self._gap and text.startswith(" "):
            self._gap = " "
        if words:
            self.write_exactly(self._gap + words if self.offset else words)
            if text[-1] == " ":
                self._gap = " "

    def write_exactly(self, text: str) -> None:
        """Append text whose offsets must hold, in place of any pending separator."""
        self._pieces.append(text)
        self.offset += len(text)
        self._gap = ""

    def separate(self, separator: str = BLOCK) -> None:
        """Ask for a blank line, line feed or space before the next text. The widest request wins."""
        if separator == BLOCK or not self._gap or (separator == "\n" and self._gap != BLOCK):
            self._gap = separator

    def next_cell(self) -> None:
        self._gap = self._gap.strip(" ") + "\t"

    def mark(self, start: int, style: Style, end: int | None = None) -> None:
        self._marks.append((start, self.offset if end is None else end, style))

    def figure(self, start: int, label: str, image: str = "", end: int | None = None) -> None:
        self._figures.append((start, self.offset if end is None else end, label, image))

    def paragraph(self, text: str) -> None:
        self.separate()
        self.write(text)
        self.separate()

    def heading(self, text: str, level: int | None, kind: SectionKind | None = None) -> None:
        """Start a section with a heading, which may be empty."""
        start = self.offset
        self.outline.enter(start, " ".join(text.split()), level, kind)
        self.paragraph(text)
        self.mark(start, Style.HEADING)

    def title(self, text: str) -> None:
        self.outline.enter(self.offset, "", 1, SectionKind.TITLE)
        self.paragraph(text)
        self.outline.leave(self.offset, 1)

    def finish(self, name: str, identity: Identity) -> Article:
        """Citations are looked for in the text unless the reader has marked some."""
        text = "".join(self._pieces)
        if not text.isascii() or "\0" in text or "\r" in text:
            text = _UNSHOWABLE.sub(" ", text)
        sections = self.outline.sections(text)
        kinds = {section.kind for section in sections}
        titled = bool(sections) and sections[0].kind is SectionKind.TITLE
        title = " ".join(text[sections[0].start : sections[0].end].split()) if titled else ""
        marks = [Mark(*trimmed(text, start, end), style) for start, end, style in self._marks]
        if titled:
            marks.append(Mark(sections[0].start, sections[0].end, Style.HEADING))
        if not any(mark.style is Style.CITATION for mark in marks):
            marks.extend(citation_marks(text))
        figures = (Figure(*trimmed(text, start, end), label, image) for start, end, label, image in self._figures)
        return Article(
            text=text,
            name=name,
            title=title,
            pmid=identity.pmid,
            pmcid=identity.pmcid,
            doi=identity.doi,
            sections=sections,
            marks=_in_order(marks),
            figures=tuple(figure for figure in figures if figure.start < figure.end),
            pages=tuple(self.pages),
            abstract_only=kinds <= _FRONT_AND_BACK,
            retracted=identity.retracted or titled_as_retracted(title),
            attachments=self.attachments,
        )


def _in_order(marks: Iterable[Mark]) -> tuple[Mark, ...]:
    return tuple(sorted((mark for mark in marks if mark.start < mark.end), key=lambda mark: (mark.start, -mark.end)))
