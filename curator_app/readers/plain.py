"""Plain text, which is kept exactly as it is. Its structure is read from the shape and words of its lines."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from curator_app.domain.article import Article, SectionKind, Style
from curator_app.domain.identifiers import as_pmcid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.headings import BODY_KINDS, heading_kind, legend_label, looks_like_heading, numbered_level

_MAX_TITLE_LENGTH = 400
_MAX_WRAP_WIDTH = 200
_LINE = re.compile(r"\S.*")
_IDENTIFIER_LINE = re.compile(
    r"^[ \t]*(?:PMID:?[ \t]*(?P<pmid>\d{1,9})\b|PMCID:(?P<pmcid>.*)|DOI:(?P<doi>.*))", re.I | re.M
)
_IDENTIFIER_REACH = 5000  # Characters from the top; further down, such lines belong to the papers cited.
_PANEL = re.compile(r"\(?[A-Za-z](?:\s?(?:[,–-]|and)\s?[A-Za-z])*\)|Scale bar|\(\d[\d.]* [KM]B|Click here")
_POINTS_ELSEWHERE = re.compile(r"\[\d|\b(?:Fig(?:ure|\.)?s?|Tables?)\s+S?\d|et al")
_SHORT_NOTE = 250  # A paragraph of running text is longer than this; a note under a figure or table seldom is.
_RUN_IN_ABSTRACT = re.compile(r"(?:abstract|summary)\s*[:.—–]\s*\S", re.IGNORECASE)


class _Paragraph(NamedTuple):
    start: int
    end: int
    text: str  # On one line.


def read_plain(text: str, name: str) -> Article:
    builder = ArticleBuilder()
    builder.write_exactly(text)
    paragraphs = _paragraphs(text)
    builder.outline.resume(0)
    if len(paragraphs) > 1 and _is_title(paragraphs[0].text):
        title = paragraphs.pop(0)
        builder.outline.enter(title.start, "", 1, SectionKind.TITLE)
        builder.outline.leave(title.end, 1)
    _find_sections(builder, paragraphs)
    return builder.finish(name, _identity(text))


def _is_title(text: str) -> bool:
    return len(text) <= _MAX_TITLE_LENGTH and heading_kind(text) is None and legend_label(text) is None


def _identity(text: str) -> Identity:
    identity = Identity()
    for match in _IDENTIFIER_LINE.finditer(text, 0, _IDENTIFIER_REACH):
        identity.pmid = identity.pmid or match["pmid"] or ""
        identity.pmcid = identity.pmcid or as_pmcid(match["pmcid"] or "")
        identity.doi = identity.doi or find_doi(match["doi"] or "")
    return identity


def _paragraphs(text: str) -> list[_Paragraph]:
    """A paragraph is a line or, in hard-wrapped text, a run of lines that were broken for lack of room."""
    found = ((match.start(), match[0].rstrip()) for match in _LINE.finditer(text))
    lines = [_Paragraph(start, start + len(line), line) for start, line in found]
    adjacent = [text.count("\n", above.end, below.start) == 1 for above, below in pairwise(lines)]
    run_on = sorted(
        len(above.text)
        for (above, below), touching in zip(pairwise(lines), adjacent, strict=True)
        if touching and below.text[0].islower()
    )
    if len(run_on) * 5 < len(lines) or not run_on or run_on[len(run_on) // 2] > _MAX_WRAP_WIDTH:
        return lines
    width = run_on[len(run_on) // 2]
    groups = [[lines[0]]]
    for (above, below), touching in zip(pairwise(lines), adjacent, strict=True):
        full = len(above.text) + 1 + len(below.text.partition(" ")[0]) >= width
        if touching and (below.text[0].islower() or (full and heading_kind(below.text) is None)):
            groups[-1].append(below)
        else:
            groups.append([below])
    return [_Paragraph(group[0].start, group[-1].end, " ".join(line.text for line in group)) for group in groups]


def _find_sections(builder: ArticleBuilder, paragraphs: list[_Paragraph]) -> None:
    outline = builder.outline
    kinds = [None if paragraph.text[0].islower() else heading_kind(paragraph.text) for paragraph in paragraphs]
    within_abstract = set(_abstract_headings(kinds))
    index = 0
    while index < len(paragraphs):
        start, end, text = paragraphs[index]
        if label := legend_label(text):
            index = _last_of_legend(paragraphs, index, label[1])
            outline.interrupt(start, *label)
            outline.resume(paragraphs[index].end)
            builder.mark(start, Style.BOLD, start + len(label[1]))
            if label[0] is SectionKind.LEGEND:
                builder.figure(start, label[1], end=paragraphs[index].end)
        elif kinds[index] or _is_subheading(paragraphs, index, outline.kind):
            level = 2 if index in within_abstract else numbered_level(text)
            outline.enter(start, text, level if kinds[index] is None or level != 1 else None)
            builder.mark(start, Style.HEADING, end)
        elif not outline.level and _RUN_IN_ABSTRACT.match(text):
            outline.enter(start, "", 1, SectionKind.ABSTRACT)
            outline.leave(end, 1)
        index += 1


def _abstract_headings(kinds: list[SectionKind | None]) -> Iterator[int]:
    """Indexes of "Background", "Results" and so on within a structured abstract: the body then starts them over."""
    if SectionKind.ABSTRACT not in kinds:
        return
    seen: dict[SectionKind, int] = {}
    index = kinds.index(SectionKind.ABSTRACT) + 1
    for position, kind in enumerate(kinds[index:], index):
        if kind is None:
            if position - max(seen.values(), default=index) > 3:
                return
        elif kind not in BODY_KINDS or kind in seen or (kind is SectionKind.INTRODUCTION and seen):
            if any(later in seen for later in kinds[position:]):
                yield from seen.values()
            return
        else:
            seen[kind] = position


def _is_subheading(paragraphs: list[_Paragraph], index: int, within: SectionKind) -> bool:
    """A short line above running text. Above the first usual heading, such lines are authors and addresses."""
    text = paragraphs[index].text
    if within in (SectionKind.REFERENCES, SectionKind.BACK) or (
        within is SectionKind.OTHER and not numbered_level(text)
    ):
        return False
    if within is SectionKind.METHODS and len(text.split(maxsplit=8)) <= 8:
        text = text.removesuffix(".")
    below = paragraphs[index + 1 : index + 3]
    return looks_like_heading(text) and any(not looks_like_heading(paragraph.text) for paragraph in below)


def _last_of_legend(paragraphs: list[_Paragraph], index: int, label: str) -> int:
    """A label on a line of its own is followed by a title and a description; then may come panels and notes."""
    rest = paragraphs[index].text[len(label) :].strip(" .:|")
    has_text = len(rest) > _SHORT_NOTE or rest.count(". ") > 0 or (bool(rest) and paragraphs[index].text.endswith("."))
    has_title = bool(rest)
    while index + 1 < len(paragraphs):
        text = paragraphs[index + 1].text
        if legend_label(text) or heading_kind(text):
            break
        if not has_title:
            has_title, has_text = True, len(text) > _SHORT_NOTE
        elif _PANEL.match(text) or "\t" in text:
            has_text = True
        elif looks_like_heading(text) or (has_text and (rest or _is_running_text(text))):
            break
        else:
            has_text = True
        index += 1
    return index


def _is_running_text(text: str) -> bool:
    return len(text) > _SHORT_NOTE or _POINTS_ELSEWHERE.search(text) is not None
