"""From words to lines, leaving out line numbers and running heads. An em is the size of the font."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from curator_app.readers.pdf.fonts import Font
from curator_app.readers.pdf.glyphs import Sheet, Word

_MIN_GUTTER_EMS = 0.8
_MIN_COLUMN_EMS = 10
_MIN_GUTTER_LINES = 4
_CELL_GAP_EMS = 2.2  # Wider than justifying ever stretches a space.
_SPACE_EMS = 0.17
_MAX_WORDS_IN_LINE = 200
_MIN_NUMBERED_LINES = 3
_MARGIN = 0.12  # Of the page's height.
_PAGE_NUMBER = re.compile(r"\W*(?:page\s*)?\d{1,5}(?:\s*(?:of|/)\s*\d+)?\W*", re.IGNORECASE)


class Line:
    """``gaps`` holds what stands before each word: nothing, a space, or a tab between the cells of a table."""

    def __init__(self, words: list[Word], page: int) -> None:
        self.words = words
        self.page = page
        self.fonts: Counter[Font] = Counter()
        for word in words:
            self.fonts[word.font] += len(word.text)
        self.font = _main_font(self.fonts)
        self.size = self.font.size
        self.baseline = next(word.baseline for word in words if word.font == self.font)
        self.left = min(word.left for word in words)
        self.right = max(word.right for word in words)
        self.gaps = ["", *(_gap(before, word, self.size) for before, word in pairwise(words))]
        self.text = "".join(gap + word.text for gap, word in zip(self.gaps, words, strict=True))

    @property
    def ems(self) -> float:
        return (self.right - self.left) / self.size


def _main_font(fonts: Counter[Font]) -> Font:
    """The commonest, unless that is only a long run of superscripts."""
    common = max(fonts, key=fonts.__getitem__)
    larger = [
        font for font in fonts if font.size > common.size * 1.2 and fonts[font] * 4 > fonts[common] and fonts[font] > 1
    ]
    return max(larger, key=fonts.__getitem__, default=common)


def _gap(before: Word, word: Word, size: float) -> str:
    distance = (word.left - before.right) / size
    if distance > _CELL_GAP_EMS:
        return "\t"
    # PDFium puts a line break where the baseline shifts, as after a superscript.
    shifted = abs(word.baseline - before.baseline) > size * 0.1
    return " " if distance > _SPACE_EMS or (word.spaced and not shifted and distance > 0.05) else ""


def lines_of(sheet: Sheet) -> list[Line]:
    rows: list[list[Word]] = []
    for word in _without_line_numbers(sheet.words):
        if rows and _follows(rows[-1], word):
            rows[-1].append(word)
        else:
            rows.append([word])
    rows = _mended(rows)
    gutters = _gutters(rows)
    return [Line(part, sheet.page) for row in rows for part in _split(row, gutters)]


def _follows(row: list[Word], word: Word) -> bool:
    before = row[-1]
    if word.left < before.left - before.font.size:
        return False
    return any(_level_with(other, word) for other in (before, row[len(row) // 2]))


def _level_with(one: Word, other: Word) -> bool:
    top = max(one.baseline - one.font.size * 0.8, other.baseline - other.font.size * 0.8)
    bottom = min(one.baseline + one.font.size * 0.2, other.baseline + other.font.size * 0.2)
    return bottom - top > min(one.font.size, other.font.size) * 0.4


def _mended(rows: list[list[Word]]) -> list[list[Word]]:
    """Join the pieces of a line that were drawn at different times, as when each font is drawn in turn."""
    mended: list[list[Word]] = []
    by_height: defaultdict[int, list[list[Word]]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row[0].left):
        first = row[0]
        height = round(first.baseline)
        for other in (other for near in (height, height - 1, height + 1) for other in by_height[near][-2:]):
            gap = (first.left - other[-1].right) / first.font.size
            if gap < 0.6 and len(other) < _MAX_WORDS_IN_LINE:
                other.extend(row)
                if gap < 0:
                    other.sort(key=lambda word: word.left)
                break
        else:
            mended.append(row)
            by_height[height].append(row)
    return mended


def _wide_gaps(row: list[Word]) -> Iterator[int]:
    for index, (before, word) in enumerate(pairwise(row), 1):
        if word.left - before.right > word.font.size * _MIN_GUTTER_EMS:
            yield index


def _gutters(rows: list[list[Word]]) -> list[tuple[float, float]]:
    """Where a page that was drawn row by row, across its columns, has the space between them."""
    found: defaultdict[int, list[tuple[float, float]]] = defaultdict(list)
    for row in rows:
        cuts = [0, *_wide_gaps(row), len(row)]
        for start, cut, end in zip(cuts, cuts[1:], cuts[2:], strict=False):
            widths = (row[cut - 1].right - row[start].left, row[end - 1].right - row[cut].left)
            if min(widths) > row[cut].font.size * _MIN_COLUMN_EMS:
                found[round(row[cut].left / 2)].append((row[cut - 1].right, row[cut].left))
    return [max(gaps) for gaps in found.values() if len(gaps) >= _MIN_GUTTER_LINES]


def _split(row: list[Word], gutters: list[tuple[float, float]]) -> Iterator[list[Word]]:
    start = 0
    for index in _wide_gaps(row):
        before, word = row[index - 1], row[index]
        apart = word.left - before.right > word.font.size * _CELL_GAP_EMS and abs(word.baseline - before.baseline) > 1
        if apart or any(before.right < (left + right) / 2 < word.left for left, right in gutters):
            yield row[start:index]
            start = index
    yield row[start:]


def _without_line_numbers(words: list[Word]) -> list[Word]:
    """A manuscript numbers its lines in a margin, at an even step."""
    lefts = sorted(word.left for word in words if not word.text.isdecimal())
    rights = sorted(word.right for word in words if not word.text.isdecimal())
    if not lefts:
        return words
    spare = len(lefts) // 50  # A running head may reach into the margin.
    left, right = lefts[spare], rights[-1 - spare]
    short_numbers = (word for word in words if word.text.isdecimal() and len(word.text) < 6)
    outside = [word for word in short_numbers if word.right <= left or word.left > right]
    numbers = sorted(int(word.text) for word in outside)
    steps = sum(after - before in (1, 5) for before, after in pairwise(numbers))
    if steps < max(_MIN_NUMBERED_LINES, len(numbers) * 0.7):
        return words
    dropped = set(map(id, outside))
    return [word for word in words if id(word) not in dropped]


def without_running_heads(sheets: Sequence[tuple[Sheet, list[Line]]]) -> list[list[Line]]:
    """Leave out page numbers, and what stands at the same height in the margins of several pages."""

    def key(line: Line) -> str:
        return "".join(sorted(filter(str.isalpha, line.text)))  # Facing pages swap the parts of a head.

    def in_margin(sheet: Sheet, line: Line) -> bool:
        margin = (sheet.bottom - sheet.top) * _MARGIN
        return not sheet.top + margin < line.baseline < sheet.bottom - margin

    pages: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for sheet, lines in sheets:
        for line in lines:
            if in_margin(sheet, line):
                for shift in (-1, 0, 1):
                    pages[key(line), round(line.baseline / 3) + shift].add(sheet.page)
    needed = 2 if len({sheet.page for sheet, _ in sheets}) < 8 else 3

    def is_furniture(sheet: Sheet, line: Line) -> bool:
        if not in_margin(sheet, line):
            return False
        repeats = len(pages[key(line), round(line.baseline / 3)])
        return repeats >= (2 if _PAGE_NUMBER.fullmatch(line.text) else needed)

    return [[line for line in lines if not is_furniture(sheet, line)] for sheet, lines in sheets]
