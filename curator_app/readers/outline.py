"""Keeping track of which section a reader is in."""

from dataclasses import replace

from curator_app.domain.article import Section, SectionKind
from curator_app.readers.headings import BODY_KINDS, heading_kind

# Under these, a subsection may name a kind of its own: references or methods are often filed in the back matter.
_LOOSE_KINDS = (SectionKind.OTHER, SectionKind.BACK, SectionKind.TITLE)


class Outline:
    """Collects where runs of text start. Each lasts until the next; white space is trimmed at the end."""

    def __init__(self) -> None:
        self._open: list[tuple[int, SectionKind]] = []
        self._runs: list[tuple[int, SectionKind, str, int]] = []

    @property
    def level(self) -> int:
        return self._open[-1][0] if self._open else 0

    @property
    def kind(self) -> SectionKind:
        return self._open[-1][1] if self._open else SectionKind.OTHER

    def enter(self, offset: int, heading: str, level: int | None, kind: SectionKind | None = None) -> None:
        """Start a section, which ends those of its level and below. A subsection is of its parent's kind.

        With no ``level``, a usual heading such as "Results" is a main one, and any other stands under it.
        """
        named = heading_kind(heading) if heading else None
        if level is None:
            level = 1 if named or kind or not self._open or self._open[0][1] is SectionKind.TITLE else 2
            # "Summary" after the results is no second abstract.
            if self.kind in (SectionKind.RESULTS, SectionKind.DISCUSSION) and heading.lower().endswith("summary"):
                named = SectionKind.DISCUSSION if named is SectionKind.ABSTRACT else named
        self._close(level)
        if kind is None:
            kind = (named or self.kind) if self.kind in _LOOSE_KINDS else self.kind
        self._open.append((level, kind))
        self._runs.append((offset, kind, heading, level))

    def leave(self, offset: int, level: int) -> None:
        """End the sections of this level and below, and go on with the one around them."""
        self._close(level)
        self.resume(offset)

    def interrupt(self, offset: int, kind: SectionKind, label: str = "") -> None:
        """Start a run that stands apart, such as a legend, and lasts until ``resume`` or the next section."""
        self._runs.append((offset, kind, label, self.level + 1))

    def resume(self, offset: int) -> None:
        self._runs.append((offset, self.kind, "", max(self.level, 1)))

    def sections(self, text: str) -> tuple[Section, ...]:
        sections = []
        ends = [run[0] for run in self._runs[1:]] + [len(text)]
        for (start, kind, heading, level), end in zip(self._runs, ends, strict=False):
            start, end = trimmed(text, start, end)
            if start < end:
                sections.append(Section(start, end, kind, heading, level))
        return tuple(_name_the_opening(sections))

    def _close(self, level: int) -> None:
        while self._open and self._open[-1][0] >= level:
            self._open.pop()


def trimmed(text: str, start: int, end: int) -> tuple[int, int]:
    while start < end and text[start].isspace():
        start += 1
    while start < end and text[end - 1].isspace():
        end -= 1
    return start, end


def _name_the_opening(sections: list[Section]) -> list[Section]:
    """Many journals print the introduction without a heading, between the abstract and the results."""
    kinds = [section.kind for section in sections]
    if SectionKind.INTRODUCTION in kinds or SectionKind.RESULTS not in kinds or SectionKind.ABSTRACT not in kinds:
        return sections
    first_named = next(index for index, kind in enumerate(kinds) if kind in BODY_KINDS)
    for index in range(kinds.index(SectionKind.ABSTRACT), first_named):
        if kinds[index] is SectionKind.OTHER and not sections[index].heading:
            sections[index] = replace(sections[index], kind=SectionKind.INTRODUCTION)
    return sections
