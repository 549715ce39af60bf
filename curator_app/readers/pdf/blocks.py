"""From the lines of a page to blocks of them, in reading order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from curator_app.readers.pdf.lines import Line

_SINGLE_SPACING_EMS = 1.55  # Between baselines; type is set at 1.1 to 1.4.
_SIZE_TOLERANCE = 0.04
_MAX_CUTS = 12  # Columns within bands within columns: real pages need three or four.
_MAX_OPEN_BLOCKS = 60


@dataclass(slots=True)
class Block:
    lines: list[Line]
    left: float
    right: float

    @property
    def top(self) -> float:
        return self.lines[0].baseline - self.lines[0].size * 0.7

    @property
    def bottom(self) -> float:
        return self.lines[-1].baseline


def same_size(one: float, other: float) -> bool:
    return abs(one - other) <= max(one, other) * _SIZE_TOLERANCE


def line_spacing(pages: Iterable[list[Line]]) -> float:
    """The greatest distance in ems between two lines of a paragraph; larger in a double-spaced manuscript."""
    steps: Counter[float] = Counter()
    for lines in pages:
        ordered = sorted(
            (line for line in lines if line.ems > 15), key=lambda line: (round(line.left / 100), line.baseline)
        )
        steps.update(round((below.baseline - above.baseline) / below.size, 1) for above, below in pairwise(ordered))
    usual = max((step for step in steps if 1 <= step < 4), key=steps.__getitem__, default=0)
    return max(_SINGLE_SPACING_EMS, usual * 1.2)


def blocks_of(lines: list[Line], spacing: float) -> list[Block]:
    blocks: list[Block] = []
    for line in sorted(lines, key=lambda line: (line.baseline, line.left)):
        overlapping = (
            block
            for block in blocks[-_MAX_OPEN_BLOCKS:]
            if block.lines[-1].left < line.right and line.left < block.right
        )
        above = max(overlapping, key=lambda block: block.bottom, default=None)
        if above and _runs_on(above, line, spacing):
            above.lines.append(line)
            above.left, above.right = min(above.left, line.left), max(above.right, line.right)
        else:
            blocks.append(Block([line], line.left, line.right))
    return list(_in_reading_order(blocks, _MAX_CUTS))


def _runs_on(block: Block, line: Line, spacing: float) -> bool:
    last = block.lines[-1]
    step = (line.baseline - last.baseline) / line.size
    if not same_size(last.size, line.size) or not 0.5 < step <= spacing:
        return False
    # A legend across both columns may stand close above one of them.
    return len(block.lines) < 2 or line.left - block.left < (block.right - block.left) * 0.45 or line.ems < 10


def _in_reading_order(blocks: list[Block], cuts: int) -> Iterator[Block]:
    """Columns from left to right where a gutter runs all the way down; otherwise bands from top to bottom."""
    parts = _columns(blocks)
    if len(parts) == 1:
        parts = _bands(blocks)
    if len(parts) <= 1 or not cuts:
        yield from _by_precedence(blocks)
        return
    for part in parts:
        yield from _in_reading_order(part, cuts - 1)


def _by_precedence(blocks: list[Block]) -> Iterator[Block]:
    """For blocks that no straight cut parts, as around a figure one and a half columns wide."""
    width = max((block.right - block.left for block in blocks), default=0)
    edge = min((block.left for block in blocks), default=0)
    yield from sorted(blocks, key=lambda block: (block.left - edge > width * 0.4, block.top))


def _columns(blocks: list[Block]) -> list[list[Block]]:
    return _apart([(block.left, block.right, block) for block in blocks])


def _bands(blocks: list[Block]) -> list[list[Block]]:
    """Bands that share a gutter stay together, since two columns may have a gap at the same height by chance."""
    bands: list[list[Block]] = []
    for band in _apart([(block.top, block.bottom, block) for block in blocks]):
        if bands and len(bands[-1]) < 500 and len(_columns(bands[-1] + band)) > 1:
            bands[-1] += band
        else:
            bands.append(band)
    return bands


def _apart(extents: list[tuple[float, float, Block]]) -> list[list[Block]]:
    groups: list[list[Block]] = []
    reach = float("-inf")
    for start, end, block in sorted(extents, key=lambda extent: extent[0]):
        if start > reach:
            groups.append([])
        groups[-1].append(block)
        reach = max(reach, end)
    return groups
