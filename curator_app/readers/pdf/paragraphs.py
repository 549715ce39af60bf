"""From blocks to paragraphs, each whole even where a column, page, figure or footnote interrupts it."""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from curator_app.domain.article import SectionKind
from curator_app.readers.headings import heading_kind, legend_label
from curator_app.readers.pdf.blocks import Block, same_size
from curator_app.readers.pdf.fonts import Font
from curator_app.readers.pdf.lines import Line

_INDENT_EMS = 0.6
_PROSE_EMS = 12  # The narrowest columns of running text are about 18 ems wide.
_LETTER_EMS = 0.6  # A little over the mean width of a letter.
_MIN_BODY_LENGTH = 3000  # Until then, "References" is in a table of contents.
_PARAGRAPHS_BETWEEN = 100  # A table of phrases may have this many.
_PAGES_BETWEEN = 4  # Full-page figures and tables may stand between the halves of a sentence.
_CELLS = re.compile(r"[^\t]{7,}\t|.*\t.*\t")  # One tab after a few characters follows the number of a heading or item.
_SENTENCE_END = re.compile(r"[.?!:][\"”’')\]]*(?:\d{1,3}(?:[,–-]\d{1,3})*)?$")


@dataclass
class Paragraph:
    lines: list[Line]
    opens_block: bool  # Or follows a legend within one.
    indented: bool
    ends_full: bool  # Its last line reaches the edge of the column.

    @cached_property
    def font(self) -> Font:
        fonts: Counter[Font] = Counter()
        for line in self.lines:
            fonts[line.font] += len(line.text)
        return max(fonts, key=fonts.__getitem__)

    @cached_property
    def label(self) -> tuple[SectionKind, str] | None:
        return legend_label(self.lines[0].text)

    @property
    def text(self) -> str:
        """For telling what it is; hyphens are not yet mended."""
        return " ".join(line.text for line in self.lines)

    @property
    def page(self) -> int:
        return self.lines[0].page

    @property
    def is_tabular(self) -> bool:
        return sum(_CELLS.match(line.text) is not None for line in self.lines) * 2 > len(self.lines)

    @property
    def is_prose(self) -> bool:
        return not self.is_tabular and any(line.ems > _PROSE_EMS and line.text.count(" ") > 2 for line in self.lines)

    @property
    def is_finished(self) -> bool:
        return _ends_sentence(self.lines[-1])


def split_blocks(blocks: Iterable[Block]) -> list[Paragraph]:
    return [part for block in blocks for part in _split(block)]


def body_font(paragraphs: list[Paragraph]) -> Font:
    """The font of most running text before the references, which may well be longer than the paper."""
    fonts: Counter[Font] = Counter()
    for paragraph in paragraphs:
        if fonts.total() > _MIN_BODY_LENGTH and heading_kind(paragraph.text) is SectionKind.REFERENCES:
            break
        fonts[paragraph.font] += len(paragraph.text) if paragraph.is_prose and not paragraph.label else 1
    return max(fonts, key=fonts.__getitem__)


def rejoined(parts: list[Paragraph], body: Font) -> list[Paragraph]:
    """Join the parts of each paragraph. What interrupted one comes after it."""
    paragraphs: list[Paragraph] = []
    landmarks: deque[Paragraph] = deque(maxlen=_PARAGRAPHS_BETWEEN)  # Running text and headings.
    for part in parts:
        start = _start_of(part, landmarks, body) if part.opens_block and _may_go_on(part) else None
        if start is None:
            paragraphs.append(part)
            if part.is_prose or heading_kind(part.text):
                landmarks.append(part)
        else:
            start.lines += part.lines
            start.ends_full = part.ends_full
    return paragraphs


def _ends_sentence(line: Line) -> bool:
    match = _SENTENCE_END.search(line.text[-40:])
    # Digits after the stop are a citation if they are raised, and otherwise decimals.
    return match is not None and (not line.text[-1].isdigit() or line.words[-1].font.size < line.size)


def _split(block: Block) -> Iterator[Paragraph]:
    lines = block.lines
    previous = start = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or _starts_paragraph(lines, index, start):
            first, last = lines[start], lines[index - 1]
            indented = start + 1 < len(lines) and first.left - lines[start + 1].left > first.size * _INDENT_EMS
            ends_full = last.ems > _PROSE_EMS and block.right - last.right < last.size * 5
            may_go_on = start == 0 or legend_label(lines[previous].text) is not None
            yield Paragraph(lines[start:index], may_go_on, indented, ends_full)
            previous = start
            start = index


def _starts_paragraph(lines: list[Line], index: int, start: int) -> bool:
    """Whether ``lines[index]`` does, after the paragraph that began at ``start``."""
    above, line = lines[index - 1], lines[index]
    lower = line.text[0].islower()
    if index - start == 1 and not lower and not above.text[0].islower() and heading_kind(above.text):
        return True
    other_font = not any(font in above.fonts for font in line.fonts)
    edge = max(neighbour.right for neighbour in lines[max(index - 3, 0) : index + 2])
    room_left = (edge - above.right) / line.size > len(line.text.split(maxsplit=1)[0]) * _LETTER_EMS + 2
    shift = (line.left - above.left) / line.size
    hanging = index - start > 1 and shift < -_INDENT_EMS
    if _ends_sentence(above):
        indented = index - start > 1 and shift > _INDENT_EMS
        labelled = legend_label(line.text) is not None and line.words[0].font != above.font
        return room_left or indented or hanging or labelled or (other_font and line.font.bold)
    if index > 1 and legend_label(line.text):
        # A reference to a figure may start a line by chance, but only a legend breaks the even spacing of the lines.
        return room_left or abs(line.baseline - 2 * above.baseline + lines[index - 2].baseline) > line.size * 0.05
    if lower or above.text.endswith(("-", ",", ";")):
        return other_font and above.font.bold
    centred = shift < -1 and abs(above.left + above.right - line.left - line.right) < line.size
    return other_font or hanging or (room_left and not centred)


def _may_go_on(part: Paragraph) -> bool:
    if part.label:
        return False
    if len(part.lines) == 1 and part.is_finished:
        return not part.is_tabular
    return part.is_prose and heading_kind(part.text) is None


def _start_of(part: Paragraph, earlier: deque[Paragraph], body: Font) -> Paragraph | None:
    """The paragraph that ``part`` goes on with: the nearest in the same font that was left open.

    A legend in the body's font is the last choice, since it may only lack its full stop.
    """
    lower = part.lines[0].text[0].islower()
    nearest, legend = True, None
    for before in reversed(earlier):
        pages_between = part.page - before.lines[-1].page
        is_heading = len(before.lines) == 1 and heading_kind(before.text) is not None
        if pages_between > _PAGES_BETWEEN or (is_heading and not lower):
            break
        if not (_alike(before, part) and before.is_prose):
            continue
        is_open = before.ends_full and (not before.is_finished or (lower and nearest))  # "et al." ends no sentence.
        if before.label:
            if is_open and nearest and pages_between <= 1:
                legend = legend or before
                if not same_size(before.font.size, body.size):
                    break
        elif len(before.lines) > 1 or before.font == body or lower:  # Not a heading, or a label within a figure.
            if (is_open and (lower or not part.indented)) or (
                lower and len(before.lines) > 1 and not before.is_finished
            ):
                return before
            if not lower and len(before.lines) > 1:
                break
            nearest = False
    return legend


def _alike(one: Paragraph, other: Paragraph) -> bool:
    """A line or two may be mostly in italics, so any font of the size at the join will do."""
    ending = {font.name for line in one.lines[-2:] for font in line.fonts} | {one.font.name}
    starting = {font.name for font in other.lines[0].fonts} | {other.font.name}
    return same_size(one.font.size, other.font.size) and (one.font.name in starting or other.font.name in ending)
