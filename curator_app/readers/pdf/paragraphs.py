"""From blocks to paragraphs, each whole even where a column, page, figure or footnote interrupts it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from curator_app.domain.article import SectionKind
from curator_app.readers.headings import heading_kind, legend_label
from curator_app.readers.pdf.blocks import Block, same_size
from curator_app.readers.pdf.glyphs import Font
from curator_app.readers.pdf.lines import Line

_INDENT_EMS = 0.6
_PROSE_EMS = 12  # The narrowest columns of running text are about 18 ems wide.
_PAGES_BETWEEN = 4  # Full-page figures and tables may stand between the halves of a sentence.
_CELLS = re.compile(r"[^\t]{7,}\t|.*\t.*\t")  # One tab after a few characters follows the number of a heading or item.
_SENTENCE_END = re.compile(r"[.?!:][\"”’')\]]*(?:\d{1,3}(?:[,–-]\d{1,3})*)?$")


@dataclass
class Paragraph:
    lines: list[Line]
    opens_block: bool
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


def paragraphs_of(blocks: Iterable[Block]) -> list[Paragraph]:
    """What interrupted a paragraph comes after it."""
    paragraphs: list[Paragraph] = []
    for block in blocks:
        for part in _split(block):
            start = _start_of(part, paragraphs) if part.opens_block else None
            if start is None:
                paragraphs.append(part)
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
    start = 0
    for index in range(1, len(lines) + 1):
        if index == len(lines) or _starts_paragraph(lines, index, start):
            first, last = lines[start], lines[index - 1]
            indented = start + 1 < len(lines) and first.left - lines[start + 1].left > first.size * _INDENT_EMS
            ends_full = last.ems > _PROSE_EMS and block.right - last.right < last.size * 5
            yield Paragraph(lines[start:index], start == 0, indented, ends_full)
            start = index


def _starts_paragraph(lines: list[Line], index: int, start: int) -> bool:
    above, line = lines[index - 1], lines[index]
    finished = _ends_sentence(above)
    other_font = not any(font in above.fonts for font in line.fonts)
    if index - start == 1 and above.text[0].isupper() and heading_kind(above.text) and not line.text[0].islower():
        return True
    if not finished and (line.text[0].islower() or above.text.endswith(("-", ",", ";"))) and not (other_font and above.font.bold):
        return False
    edge = max(neighbour.right for neighbour in lines[max(index - 3, 0) : index + 2])
    first_word = line.text.split(maxsplit=1)[0]
    room_left = (edge - above.right) / line.size > len(first_word) * 0.6 + 2
    below = lines[index + 1] if index + 1 < len(lines) else above
    indented = line.left - min(above.left, below.left) > line.size * _INDENT_EMS and line.left >= above.left - 1
    hanging = index - start > 1 and above.left - line.left > line.size * _INDENT_EMS
    if finished:
        labelled = legend_label(line.text) is not None and line.words[0].font != above.font
        return room_left or (indented and index - start > 1 and line.left - above.left > 1) or hanging or labelled or (other_font and line.font.bold)
    centred = abs((above.left + above.right) - (line.left + line.right)) < line.size and above.left - line.left > line.size
    return other_font or hanging or (room_left and not centred)


def _start_of(part: Paragraph, earlier: list[Paragraph]) -> Paragraph | None:
    """The paragraph that ``part`` goes on with: the nearest in the same font that was left open."""
    first = part.lines[0]
    if part.is_tabular or heading_kind(part.text) and not part.is_finished:
        return None
    if part.label and (first.words[0].font != part.font or first.words[0].font.bold or len(part.lines) == 1):
        return None
    lower = first.text[0].islower()
    if not (part.is_prose or (part.is_finished and len(part.lines) == 1)):
        return None
    passed_prose = False
    for before in reversed(earlier[-2000:]):
        if part.page - before.lines[-1].page > _PAGES_BETWEEN:
            break
        if not lower and heading_kind(before.lines[0].text) and len(before.lines) == 1:
            break
        if not before.is_prose or not _alike(before, part):
            continue
        if before.label and (before.lines[-1].page != part.page or not before.ends_full or before.is_finished and not lower):
            continue
        if before.ends_full and not before.is_finished and (lower or not (part.indented or part.label and passed_prose)):
            return before
        if not passed_prose and before.ends_full and lower:
            return before  # After "et al." or "e.g.".
        if lower and not before.is_finished and len(before.lines) > 1:
            return before
        if not lower and len(before.lines) > 1:
            break
        passed_prose = True
    return None


def _alike(one: Paragraph, other: Paragraph) -> bool:
    """A line or two may be mostly in italics, so any font of the size at the join will do."""
    ending = {font.name for line in one.lines[-2:] for font in line.fonts} | {one.font.name}
    starting = {font.name for font in other.lines[0].fonts} | {other.font.name}
    return same_size(one.font.size, other.font.size) and (one.font.name in starting or other.font.name in ending)
