"""From an article to a Qt document that looks like one, and the map between their positions.

An *offset* counts code points in ``Article.text``. A Qt position counts UTF-16 units and also the cells, pictures and
notes that are added here; it never leaves the window.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextFrameFormat,
    QTextImageFormat,
    QTextTableFormat,
)

from curator_app.domain.article import Article, SectionKind, Style
from curator_app.files.tables import Array
from curator_app.ui.theme import colours

UNFOLD_LINK = "references"
PICTURE_WIDTH = 440
_LINES = re.compile(r"[^\n]+")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_SPECIAL_TO_QT = re.compile("[\r\u2029\ufdd0\ufdd1\ufeff\ufffc\ufffe]")
_BITS = {style: 1 << number for number, style in enumerate(Style)}
_WRAPPED_LINE = 130  # A longer line is a whole paragraph.
_MAX_COLUMNS, _MAX_CELLS = 12, 600  # A larger table is set as lines, since Qt lays out a table all at once.
_SMALL_KINDS = (SectionKind.LEGEND, SectionKind.TABLE, SectionKind.REFERENCES, SectionKind.BACK)


class Typeset:
    """The document is whole once ``steps`` has been run to its end, which the caller may spread over time."""

    def __init__(self, article: Article, pictures: Mapping[int, QImage], *, references: bool) -> None:
        self.article = article
        self.references = references
        self.document = QTextDocument()
        self.document.setUndoRedoEnabled(False)
        self._pictures = pictures
        self._text = _SPECIAL_TO_QT.sub(" ", article.text)
        self._styles = np.zeros(len(article.text) + 1, np.uint8)
        for mark in article.marks:
            self._styles[mark.start : mark.end] |= _BITS[mark.style]
        self._breaks: list[int] = (np.flatnonzero(np.diff(self._styles)) + 1).tolist()
        self._levels = {section.start: section.level for section in article.sections}
        self._formats: dict[tuple[int, int], QTextCharFormat] = {}
        # Where each stretch of text that Qt counts as Python does begins, in both measures, and its length.
        self._runs: list[tuple[int, int, int]] = [(0, 0, 0)]
        self._offsets = self._positions_utf16 = self._lengths = np.zeros(1, int)
        self._cursor = QTextCursor(self.document)
        self._block_is_new = True

    def positions_utf16(self, offsets: Array) -> Array:
        run = np.searchsorted(self._offsets, offsets, side="right") - 1
        return np.asarray(self._positions_utf16[run] + np.minimum(offsets - self._offsets[run], self._lengths[run]))

    def position_utf16(self, offset: int) -> int:
        return int(self.positions_utf16(np.array([offset]))[0])

    def offset(self, position_utf16: int) -> int:
        run = np.searchsorted(self._positions_utf16, position_utf16, side="right") - 1
        return int(self._offsets[run] + min(position_utf16 - self._positions_utf16[run], self._lengths[run]))

    def steps(self) -> Iterator[None]:
        lines = (match.span() for match in _LINES.finditer(self._text))
        for kind, spans in groupby(lines, lambda span: self.article.kind_at(span[0])):
            if kind is SectionKind.REFERENCES and not self.references:
                self._add_fold()
                continue
            for tabular, group in groupby(spans, lambda span: "\t" in self._text[slice(*span)].strip()):
                rows = list(group)
                columns = max(self._text.count("\t", *span) for span in rows) + 1
                if tabular and kind is SectionKind.TABLE and columns <= min(_MAX_COLUMNS, _MAX_CELLS / len(rows)):
                    yield from self._add_table(rows, columns)
                    continue
                for start, end in rows:
                    self._add_line(start, end, kind)
                    yield
        self._offsets, self._positions_utf16, self._lengths = np.array(self._runs).T.copy()

    def _open_block(self, top: float, bottom: float, *, inset: bool = False) -> None:
        block = QTextBlockFormat()
        block.setTopMargin(top)
        block.setBottomMargin(bottom)
        block.setLeftMargin(18 * inset)
        block.setRightMargin(18 * inset)
        block.setLineHeight(4, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
        if self._block_is_new:
            self._cursor.setBlockFormat(block)
        else:
            self._cursor.insertBlock(block, QTextCharFormat())
        self._block_is_new = False

    def _add_line(self, start: int, end: int, kind: SectionKind) -> None:
        if start in self._pictures:
            self._add_picture(start)
        size = -1 if kind in _SMALL_KINDS else 0
        heading = bool(self._styles[start] & self._styles[end - 1] & _BITS[Style.HEADING])
        if kind is SectionKind.TITLE:
            size = 2
        elif heading and kind not in (SectionKind.LEGEND, SectionKind.TABLE):
            size = 1 if self._levels.get(start, 2) == 1 else 0
        ends_paragraph = heading or end - start > _WRAPPED_LINE or self._text[end : end + 2] == "\n\n"
        self._open_block(14 * heading, 9 * ends_paragraph, inset=kind is SectionKind.LEGEND)
        self._add_text(self._cursor, start, end, size)

    def _add_table(self, rows: list[tuple[int, int]], columns: int) -> Iterator[None]:
        style = QTextTableFormat()
        style.setBorderCollapse(True)
        style.setBorder(1)
        style.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        style.setBorderBrush(QColor(colours().line))
        style.setCellPadding(3)
        style.setBottomMargin(10)
        table = self._cursor.insertTable(len(rows), columns, style)
        for number, (start, end) in enumerate(rows):
            for place, cell in enumerate(self._text[start:end].split("\t")):
                self._add_text(table.cellAt(number, place).firstCursorPosition(), start, start + len(cell), -1)
                start += len(cell) + 1
            yield
        self._cursor.movePosition(QTextCursor.MoveOperation.End)
        self._block_is_new = True

    def _add_picture(self, start: int) -> None:
        picture, name = self._pictures[start], f"figure:{start}"
        self.document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), picture)
        style = QTextImageFormat()
        style.setName(name)
        style.setWidth(min(picture.width(), PICTURE_WIDTH))
        self._open_block(12, 4)
        block = self._cursor.blockFormat()
        block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self._cursor.setBlockFormat(block)
        self._cursor.insertImage(style)

    def _add_fold(self) -> None:
        link = QTextCharFormat()
        link.setAnchor(True)
        link.setAnchorHref(UNFOLD_LINK)
        link.setForeground(QColor(colours().accent))
        self._open_block(14, 9)
        self._cursor.insertText("Show the references", link)

    def _add_text(self, cursor: QTextCursor, start: int, end: int, size: int) -> None:
        offset, position_utf16 = start, cursor.position()
        for wide in _ASTRAL.finditer(self._text, start, end):
            self._runs.append((offset, position_utf16, wide.start() - offset))
            offset, position_utf16 = wide.end(), position_utf16 + wide.end() - offset + 1
        self._runs.append((offset, position_utf16, end - offset))
        for stop in [*self._breaks[bisect_right(self._breaks, start) : bisect_left(self._breaks, end)], end]:
            key = (int(self._styles[start]), size)
            if key not in self._formats:
                self._formats[key] = _character_format(*key)
            cursor.insertText(self._text[start:stop], self._formats[key])
            start = stop


def _character_format(bits: int, size: int) -> QTextCharFormat:
    styles = {style for style, bit in _BITS.items() if bits & bit}
    made = QTextCharFormat()
    made.setProperty(QTextFormat.Property.FontSizeAdjustment, size)  # Relative, so that zooming needs no new document.
    made.setFontItalic(Style.ITALIC in styles)
    if styles & {Style.BOLD, Style.HEADING} or size > 0:
        made.setFontWeight(QFont.Weight.Bold)
    if Style.SUBSCRIPT in styles:
        made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSubScript)
    if Style.SUPERSCRIPT in styles:
        made.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignSuperScript)
    if Style.CITATION in styles:
        made.setForeground(QColor(colours().muted))
    return made
