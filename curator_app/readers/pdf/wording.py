"""Writing a paragraph's lines as running text, with hyphens mended and fonts as marks."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import groupby, pairwise

from curator_app.domain.article import PageRun, Style
from curator_app.readers.builder import ArticleBuilder
from curator_app.readers.pdf.glyphs import Word
from curator_app.readers.pdf.lines import Line
from curator_app.readers.pdf.paragraphs import Paragraph

_WORD = re.compile(r"\w+(?:-\w+)*")
_OPEN_ADDRESS = re.compile(r"(?:https?:|www\.|doi[:.]|\b10\.\d{4})\S*[/_=.-]$")
_CITED_NUMBERS = re.compile(r"\d{1,3}(?:[,–-] ?\d{1,3})*,?")
_BEFORE_CITATION = re.compile(r"(?:[a-z]{3}|[.,;)])$")
_MIN_RAISED_CITATIONS = 8  # Fewer than this are footnotes or units, in a journal that cites in brackets.
# Second halves of compounds that stand in a paper on their own too seldom to be known from it.
_COMPOUND_ENDS = {"dependent", "independent", "mediated", "induced", "specific", "binding", "like", "type", "based"}
_COMPOUND_ENDS |= {"associated", "related", "deficient", "containing", "derived", "positive", "negative", "fold"}


class Hyphens:
    """Whether a hyphen at a line's end belongs to the word is learned from how the paper spells it elsewhere."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._words: Counter[str] = Counter()
        broken = False
        for line in lines:
            words = _WORD.findall(line.text.lower())
            start, broken = int(broken), line.text.endswith("-")
            for word in words[start : len(words) - broken]:
                parts = word.split("-")
                self._words.update(parts)
                self._words.update(map("-".join, pairwise(parts)))

    def is_break(self, before: str, after: str) -> bool:
        """``before`` ends with the hyphen."""
        head, tail = re.search(r"\w*$", before[-40:-1]), re.match(r"\w*", after)
        first, second = head[0] if head else "", tail[0] if tail else ""
        whole, hyphenated = self._words[(first + second).lower()], self._words[f"{first}-{second}".lower()]
        if whole or hyphenated:
            return whole > hyphenated
        if not (first.isalpha() and second.isalpha() and first[1:].islower() and second.islower()):
            return first.isalpha() and first.isupper() and second.isupper() and before.isupper()
        both_words = len(first) > 2 and len(second) > 3 and self._words[first.lower()] and self._words[second]
        return not (both_words or second in _COMPOUND_ENDS or first.lower() in ("non", "self", "well"))


class ParagraphWriter:
    def __init__(self, builder: ArticleBuilder, hyphens: Hyphens) -> None:
        self._builder = builder
        self._hyphens = hyphens
        self._raised_citations: list[tuple[int, int]] = []

    def write(self, paragraph: Paragraph, *, bold: bool = True) -> None:
        """``bold`` is whether to mark bold type, which a heading does not need."""
        builder = self._builder
        placed: list[tuple[int, int, Word, Line]] = []
        lines, tabular = paragraph.lines, paragraph.is_tabular
        builder.separate()
        for line, below in zip(lines, [*lines[1:], None], strict=True):
            mend = below is not None and line.text.endswith("-") and self._hyphens.is_break(line.text, below.text)
            for gap, word in zip(line.gaps, line.words, strict=True):
                if gap == "\t" and tabular:
                    builder.next_cell()
                elif gap:
                    builder.separate(" ")
                text = word.text[:-1] if mend and word is line.words[-1] else word.text
                builder.write(text)
                start = builder.offset - len(text)
                placed.append((start, builder.offset, word, line))
                if not builder.pages or builder.pages[-1].page != line.page:
                    builder.pages.append(PageRun(start, line.page))
            if below is not None:
                builder.separate("\n" if tabular else joint(line.text, below.text))
        builder.separate()
        self._mark(placed, bold)

    def mark_citations(self) -> None:
        """Call this last."""
        if len(self._raised_citations) >= _MIN_RAISED_CITATIONS:
            for start, end in self._raised_citations:
                self._builder.mark(start, Style.CITATION, end)

    def _mark(self, placed: list[tuple[int, int, Word, Line]], bold: bool) -> None:
        styled = [(start, end, word.text, _styles(word, line)) for start, end, word, line in placed]
        for style in {style for *_, styles in styled for style in styles if bold or style is not Style.BOLD}:
            before = ""
            for has_style, group in groupby(styled, key=lambda item: style in item[3]):
                run = list(group)
                text = "".join(item[2] for item in run)
                if has_style:
                    self._builder.mark(run[0][0], style, run[-1][1])
                    if (
                        style is Style.SUPERSCRIPT
                        and _CITED_NUMBERS.fullmatch(text)
                        and _BEFORE_CITATION.search(before)
                    ):
                        self._raised_citations.append((run[0][0], run[-1][1]))
                before = text[-3:]


def joint(above: str, below: str) -> str:
    """What stands between two lines of a paragraph."""
    last = above.rpartition(" ")[2]
    if len(last) > 1 and last.endswith(("-", "–", "—", "/")):
        return " " if last.endswith("-") and below.startswith(("and ", "or ")) else ""
    return "" if _OPEN_ADDRESS.search(last) and not below[0].isupper() else " "


def _styles(word: Word, line: Line) -> list[Style]:
    styles = [Style.BOLD] * word.font.bold + [Style.ITALIC] * word.font.italic
    shift = (line.baseline - word.baseline) / line.size
    if word.font.size < line.size * 0.9 and abs(shift) > 0.08:
        styles.append(Style.SUPERSCRIPT if shift > 0 else Style.SUBSCRIPT)
    return styles
