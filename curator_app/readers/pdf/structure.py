"""Telling a PDF's paragraphs apart by their type and wording: title, headings, legends, tables and side notes."""

import re
from collections import Counter

from curator_app.domain.article import SectionKind, Style
from curator_app.readers.builder import ArticleBuilder
from curator_app.readers.headings import (
    BODY_KINDS,
    MAX_HEADING_LENGTH,
    heading_kind,
    is_outside_the_paper,
    looks_like_heading,
    numbered_level,
)
from curator_app.readers.pdf.blocks import same_size
from curator_app.readers.pdf.fonts import Font
from curator_app.readers.pdf.paragraphs import Paragraph
from curator_app.readers.pdf.wording import ParagraphWriter

_MIN_ABSTRACT_LENGTH = 350
_MAX_EMS_UNDER_HEADING = 5  # Room for a blank line in a double-spaced manuscript.
_LABELS_BETWEEN = 80  # Those of a figure at the side may be read between a heading and its text.
_WORDS = re.compile(r"[^\W\d]{3}")
_RUN_IN = re.compile(r"([A-Z][\w’' ]{5,40}?)\s*[:.—–]\s")


class StructureWriter:
    """Writes all that follows the title."""

    def __init__(
        self, builder: ArticleBuilder, writer: ParagraphWriter, paragraphs: list[Paragraph], body: Font
    ) -> None:
        self._builder = builder
        self._writer = writer
        self._paragraphs = paragraphs
        self._body = body
        self._text_fonts = {p.font.name for p in paragraphs if p.is_prose and p.is_finished and len(p.lines) > 1}
        self._headings: set[int] = set()
        for index in reversed(range(len(paragraphs))):
            if self._is_heading(index):
                self._headings.add(index)
        kinds = {index: heading_kind(_unspaced(paragraphs[index].text)) for index in self._headings}
        main = Counter(_look(paragraphs[index]) for index in sorted(kinds) if kinds[index] in BODY_KINDS)
        self._main_look = max(main, key=lambda look: (main[look] > 1, look[0].size, main[look]), default=None)
        self._heading_fonts = {paragraphs[index].font for index in self._headings}
        self._pages_with_figures = {p.page for p in paragraphs if p.label and p.label[0] is SectionKind.LEGEND}
        self._abstract_found = any(
            kinds[index] is SectionKind.ABSTRACT and paragraphs[index].page < 3 for index in kinds
        )
        self._apart: tuple[SectionKind, Paragraph] | None = None
        self._abstract_font: Font | None = None
        self._references_seen = False

    def write(self) -> None:
        self._builder.outline.resume(self._builder.offset)
        for index, paragraph in enumerate(self._paragraphs):
            if self._references_seen and is_outside_the_paper(paragraph.text):
                break
            if paragraph.label:
                self._legend(paragraph, *paragraph.label)
            elif index in self._headings and self._may_head(paragraph):
                self._heading(paragraph)
            else:
                self._text(paragraph)

    def _is_body(self, paragraph: Paragraph) -> bool:
        return paragraph.is_prose and same_size(paragraph.font.size, self._body.size)

    def _is_heading(self, index: int) -> bool:
        paragraph = self._paragraphs[index]
        text, font = " ".join(_unspaced(paragraph.text).split()), paragraph.font
        if len(paragraph.lines) > 3 or len(text) > MAX_HEADING_LENGTH or paragraph.label or paragraph.is_tabular:
            return False
        if heading_kind(text) and not text[0].islower():
            prose_follows = any(after.is_prose for after in self._paragraphs[index + 1 : index + 4])
            return font.size > self._body.size * 0.7 and (prose_follows or self._heads_text(index))
        stands_out = font.name != self._body.name or font.size > self._body.size * 1.1 or text.isupper()
        if not stands_out or font.size < self._body.size * 0.85 or not looks_like_heading(text.removesuffix(".")):
            return False
        if text.endswith(".") and not (font.bold or numbered_level(text)):
            return False
        return _WORDS.search(text) is not None and " + " not in text and self._heads_text(index)

    def _heads_text(self, index: int) -> bool:
        """Whether running text, or a heading over some, stands right under this paragraph."""
        heading = self._paragraphs[index]
        for position, after in enumerate(self._paragraphs[index + 1 : index + _LABELS_BETWEEN], index + 1):
            if _stands_over(heading, after):
                is_text = after.is_prose and not after.label and after.font.name in self._text_fonts
                fits = after.font != heading.font and after.font.size <= heading.font.size * 1.2
                return position in self._headings or (is_text and fits)
        return False

    def _may_head(self, paragraph: Paragraph) -> bool:
        """Above the first usual heading, lines in large type are authors; among the references, parts of them."""
        outline = self._builder.outline
        if heading_kind(_unspaced(paragraph.text)) or _look(paragraph) == self._main_look:
            return True
        if outline.kind is SectionKind.REFERENCES:
            return False
        return paragraph.page > 0 or outline.kind in BODY_KINDS

    def _heading(self, paragraph: Paragraph) -> None:
        builder = self._builder
        text = " ".join(_unspaced(paragraph.text).split())
        kind = heading_kind(text)
        level = numbered_level(text)
        if _look(paragraph) == self._main_look and (level or 1) == 1:
            level = 1
        elif (
            kind in BODY_KINDS
            and builder.outline.kind is SectionKind.ABSTRACT
            and paragraph.page == 0
            and self._main_look
        ):
            level = 2
        elif kind is None and level is None and builder.outline.kind is SectionKind.ABSTRACT:
            level = 1
        start = builder.offset
        builder.outline.enter(start, text, level)
        self._writer.write(paragraph, bold=False)
        builder.mark(start, Style.HEADING)
        self._apart = None
        self._references_seen |= kind is SectionKind.REFERENCES

    def _legend(self, paragraph: Paragraph, kind: SectionKind, label: str) -> None:
        builder = self._builder
        start = builder.offset
        builder.outline.interrupt(start, kind, label)
        self._writer.write(paragraph)
        if kind is SectionKind.LEGEND:
            builder.figure(start, label)
        self._apart = (kind, paragraph)

    def _text(self, paragraph: Paragraph) -> None:
        outline, start = self._builder.outline, self._builder.offset
        is_body = self._is_body(paragraph)
        if self._apart and not self._goes_with(*self._apart, paragraph):
            self._apart = None
            outline.resume(start)
        in_table = self._apart is not None and self._apart[0] is SectionKind.TABLE
        if not in_table and self._is_lettering(paragraph):
            return
        run_in = _RUN_IN.match(paragraph.text)
        kind = heading_kind(run_in[1]) if run_in else None
        if not self._abstract_found and (kind is SectionKind.ABSTRACT or self._reads_as_abstract(paragraph)):
            self._abstract_found = True
            outline.enter(start, "", 1, SectionKind.ABSTRACT)
            self._writer.write(paragraph)
            outline.leave(self._builder.offset, 1)
            return
        if outline.kind is SectionKind.ABSTRACT:
            self._abstract_font = self._abstract_font or paragraph.font
        if not self._apart and self._is_side_note(paragraph):
            outline.interrupt(start, SectionKind.BACK)
            self._apart = (SectionKind.BACK, paragraph)
        elif is_body and outline.kind is SectionKind.ABSTRACT and paragraph.page > 1:
            outline.leave(start, 1)
        self._writer.write(paragraph)

    def _goes_with(self, kind: SectionKind, first: Paragraph, paragraph: Paragraph) -> bool:
        """Whether a paragraph is more of the legend, table or side note that began with ``first``."""
        if kind is SectionKind.BACK:
            return self._is_side_note(paragraph)
        if len(first.text) < MAX_HEADING_LENGTH and kind is SectionKind.LEGEND and paragraph.page == first.page:
            return same_size(paragraph.font.size, first.font.size) and not self._is_body(paragraph)
        if self._is_body(paragraph) and paragraph.is_finished:
            return False
        if kind is SectionKind.TABLE:
            return paragraph.page == first.lines[-1].page or not paragraph.is_prose
        return paragraph.page == first.page and same_size(paragraph.font.size, first.font.size)

    def _is_side_note(self, paragraph: Paragraph) -> bool:
        """Addresses, dates and the licence, at the side or foot of the first pages."""
        kind = self._builder.outline.kind
        if kind is SectionKind.ABSTRACT and self._abstract_font:
            return not same_size(paragraph.font.size, self._abstract_font.size) and not self._is_body(paragraph)
        smaller = paragraph.font.size < self._body.size * 0.92
        kinds = (SectionKind.OTHER, *(BODY_KINDS if paragraph.page == 0 else (SectionKind.INTRODUCTION,)))
        return paragraph.page < 2 and smaller and kind in kinds

    def _is_lettering(self, paragraph: Paragraph) -> bool:
        """The scattered labels within a figure, which mean nothing away from it."""
        if paragraph.page not in self._pages_with_figures or not paragraph.page or paragraph.is_finished:
            return False
        if paragraph.font.size < self._body.size * 0.8 and not paragraph.is_prose:
            return True
        return (
            not any(_family(paragraph.font.name) == _family(name) for name in self._text_fonts)
            and paragraph.font not in self._heading_fonts
        )

    def _reads_as_abstract(self, paragraph: Paragraph) -> bool:
        words = paragraph.text.split()
        return (
            paragraph.page < 2
            and self._builder.outline.kind is SectionKind.OTHER
            and len(paragraph.text) > _MIN_ABSTRACT_LENGTH
            and paragraph.font.size >= self._body.size * 0.75
            and sum(word.islower() for word in words) > len(words) * 0.7
            and not re.search(r"(?i)licen[sc]e|copyright", paragraph.text)
        )


def _look(paragraph: Paragraph) -> tuple[Font, bool]:
    return paragraph.font, paragraph.text.isupper()


def _unspaced(text: str) -> str:
    """Some journals head the abstract "a b s t r a c t"."""
    return text.replace(" ", "").capitalize() if re.fullmatch(r"(?:[A-Za-z] ){5,20}[A-Za-z]", text) else text


def _stands_over(heading: Paragraph, after: Paragraph) -> bool:
    """Whether ``after`` starts close under the heading, rather than somewhere else on the page."""
    line, below = heading.lines[-1], after.lines[0]
    close = 0 < below.baseline - line.baseline < line.size * _MAX_EMS_UNDER_HEADING
    aligned = (
        min(abs(line.left - below.left), abs(line.left + line.right - below.left - below.right) / 2) < line.size * 4
    )
    return line.page == below.page and close and aligned


def _family(font_name: str) -> str:
    return re.split("[-,.]", font_name)[0].removesuffix("MT")
