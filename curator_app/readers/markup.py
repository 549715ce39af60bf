"""Writing a tree of marked-up text into an article."""

import re
from collections.abc import Callable
from itertools import islice

from curator_app.domain.article import SectionKind, Style
from curator_app.readers.builder import BLOCK, ArticleBuilder
from curator_app.readers.elements import Element, in_running_text, named, role_of, text_of
from curator_app.readers.headings import heading_kind, legend_label, numbered_level
from curator_app.readers.source import Source
from curator_app.readers.vocabulary import GRAPHICS, ROLES, SECTION_KINDS, STYLES, Role, local_name

_SPACE_AT_PUNCTUATION = re.compile(r" (?:(?=[.,;:)\]–])|(?<=[(\[–] ))")
_TEXT_HOLDERS = (Role.INLINE, Role.LINK, Role.PARAGRAPH, Role.HEADING, Role.CELL)
_SCRIPTS = {"msub": (Style.SUBSCRIPT,), "msup": (Style.SUPERSCRIPT,), "msubsup": (Style.SUBSCRIPT, Style.SUPERSCRIPT)}
_POINTS_AT_REFERENCE = re.compile(r"#?_*(?:bib|b\d|ref|r\d|cr\d|cit)|.*[.-]ref\d", re.IGNORECASE)


class MarkupWriter:
    """Follows the roles in ``vocabulary``. The text of a tag that is not known there is kept."""

    def __init__(self, builder: ArticleBuilder, source: Source) -> None:
        self._builder = builder
        self._source = source
        self._depth = 0  # Of the sections that are open as elements.
        self._separator = BLOCK
        self._in_float = False
        self._waiting_floats: list[Element] | None = None  # A list while in a paragraph.
        self._handlers: dict[Role, Callable[[Element], None]] = {
            Role.UNKNOWN: self._unknown,
            Role.INLINE: self._inline,
            Role.PARAGRAPH: self._paragraph,
            Role.BLOCK: self._block,
            Role.SECTION: self.section,
            Role.HEADING: self._loose_heading,
            Role.LABEL: self._label,
            Role.FIGURE: self._float,
            Role.TABLE: self._float,
            Role.FOOTNOTE: self._footnote,
            Role.ROW: self._row,
            Role.CELL: self._unknown,
            Role.RECORD: self._record,
            Role.LINK: self._link,
            Role.MATH: self._math,
            Role.ALTERNATIVES: self._alternatives,
            Role.SPACE: self._space,
            Role.HIDDEN: lambda _: None,
        }

    def title(self, *parts: Element | None) -> None:
        """Write the title and any subtitle."""
        builder = self._builder
        builder.outline.enter(builder.offset, "", 1, SectionKind.TITLE)
        before = ""
        for part in parts:
            if part is not None and (words := text_of(part)):
                if before:
                    builder.write(" " if before[-1] in ".:?!" else ": ")
                self._on_one_line(part)
                before = words
        builder.separate()
        builder.outline.leave(builder.offset, 1)

    def write(self, element: Element) -> None:
        self._handlers[role_of(element)](element)

    def content(self, element: Element, start: int = 0) -> None:
        """Write what an element holds, but for its first ``start`` children."""
        write = self._builder.write
        if text := element[start - 1].tail if start else element.text:
            write(text)
        for child in islice(element, start, None):
            self._handlers[ROLES.get(local_name(child.tag), Role.UNKNOWN)](child)
            if tail := child.tail:
                write(tail)

    def section(self, element: Element, kind: SectionKind | None = None) -> None:
        if self._in_float or self._separator != BLOCK:
            self._block(element)
            return
        builder = self._builder
        head = _heading_parts(element)
        heading = " ".join(filter(None, map(text_of, head)))
        kind = kind or SECTION_KINDS.get(local_name(element.tag))
        if kind is None and not self._depth and heading_kind(heading) is None:
            kind = _declared_kind(element)
        self._depth += 1
        builder.outline.enter(builder.offset, heading, self._depth, kind)
        self._heading(head)
        self.content(element, len(head))
        builder.separate()
        builder.outline.leave(builder.offset, self._depth)
        self._depth -= 1

    def _heading(self, parts: list[Element]) -> None:
        builder = self._builder
        builder.separate()
        start = builder.offset
        for part in parts:
            self._on_one_line(part)
            builder.separate(" ")
        builder.mark(start, Style.HEADING)
        builder.separate()

    def _loose_heading(self, element: Element) -> None:
        """A heading that opens no section element: it heads whatever follows, or it is a legend's title."""
        builder = self._builder
        if self._in_float or self._separator != BLOCK or self._waiting_floats is not None:
            start = builder.offset
            self._on_one_line(element)
            builder.mark(start, Style.BOLD)
            builder.separate(self._separator)
        elif heading := text_of(element):
            rank = local_name(element.tag)[1:]
            level = int(rank) if rank.isdigit() else numbered_level(f"{element.get('n', '')} {heading}".strip())
            if self._depth:
                names_it = heading_kind(heading) is builder.outline.kind
                level = self._depth + (0 if names_it else level or 1)
            builder.outline.enter(builder.offset, heading, level)
            self._heading([element])

    def _on_one_line(self, element: Element) -> None:
        outer, self._separator = self._separator, ""
        self.content(element)
        self._separator = outer

    def _separate(self) -> None:
        self._builder.separate(self._separator or " ")

    def _block(self, element: Element) -> None:
        self._separate()
        self.content(element)
        self._separate()

    def _paragraph(self, element: Element) -> None:
        """A figure or footnote anchored within a paragraph is written after it, so that no sentence is cut."""
        if self._waiting_floats is not None:
            self._block(element)
            return
        floats: list[Element] = []
        self._waiting_floats = floats
        self._block(element)
        self._waiting_floats = None
        for waiting in floats:
            self.write(waiting)

    def _footnote(self, element: Element) -> None:
        if self._waiting_floats is None:
            self._block(element)
        else:
            self._waiting_floats.append(element)

    def _unknown(self, element: Element) -> None:
        if local_name(element.tag) == "tex-math":
            formula = (element.text or "").rpartition("\\begin{document}")[2].partition("\\end{document}")[0]
            self._builder.write(formula.strip("$ \n"))
        elif in_running_text(element, _TEXT_HOLDERS):
            self.content(element)
        elif element.text or len(element):
            self._block(element)

    def _inline(self, element: Element) -> None:
        start = self._builder.offset
        self.content(element)
        if style := STYLES.get(local_name(element.tag)):
            self._builder.mark(start, style)

    def _link(self, element: Element) -> None:
        start = self._builder.offset
        self.content(element)
        declared = element.get("ref-type") or element.get("type")
        target = element.get("rid") or element.get("refid") or element.get("href") or ""
        if declared == "bibr" if declared else _POINTS_AT_REFERENCE.match(target):
            self._builder.mark(start, Style.CITATION)

    def _label(self, element: Element) -> None:
        self._builder.separate(" ")
        start = self._builder.offset
        self.content(element)
        self._builder.mark(start, Style.BOLD)
        self._builder.separate(" ")

    def _space(self, element: Element) -> None:
        self._builder.separate(" ")
        self.content(element)

    def _record(self, element: Element) -> None:
        if in_running_text(element):
            self._link(element)
            return
        self._separate()
        fields = " ".join(map(str, element.itertext()))
        self._builder.write(_SPACE_AT_PUNCTUATION.sub("", " ".join(fields.split())))
        self._separate()

    def _alternatives(self, element: Element) -> None:
        """The same thing in several forms, of which only one is wanted; MathML reads better than TeX."""
        forms = [form for form in element if local_name(form.tag) not in GRAPHICS and text_of(form)]
        if forms:
            self.write(min(forms, key=lambda form: local_name(form.tag) == "tex-math"))

    def _math(self, element: Element) -> None:
        builder = self._builder
        name = local_name(element.tag)
        if ROLES.get(name) is Role.HIDDEN:
            return
        builder.write(" " if name in ("mspace", "mtd") else (element.text or "").strip(" \t\n"))
        styles = _SCRIPTS.get(name, ())
        for position, child in enumerate(element):
            if position and name == "mfrac":
                builder.write("/")
            start = builder.offset
            self._math(child)
            if 0 < position <= len(styles):
                builder.mark(start, styles[position - 1])
            builder.write((child.tail or "").strip(" \t\n"))

    def _row(self, element: Element) -> None:
        builder = self._builder
        if self._separator != BLOCK:
            self._block(element)
            return
        builder.separate("\n")
        builder.write(element.text or "")
        for position, cell in enumerate(element):
            if position:
                builder.next_cell()
            self._on_one_line(cell)
            builder.write(cell.tail or "")
        builder.separate("\n")

    def _float(self, element: Element) -> None:
        if self._in_float or self._separator != BLOCK:
            self._block(element)
            return
        if self._waiting_floats is not None:
            self._waiting_floats.append(element)
            return
        builder = self._builder
        label = next((text_of(child) for child in element if role_of(child) is Role.LABEL), "")
        found = legend_label(label or text_of(element))
        is_table = role_of(element) is Role.TABLE or (found is not None and found[0] is SectionKind.TABLE)
        label = label or (found[1] if found else "")
        start = builder.offset
        builder.outline.interrupt(start, SectionKind.TABLE if is_table else SectionKind.LEGEND, label)
        self._in_float = True
        self._block(element)
        self._in_float = False
        builder.outline.resume(builder.offset)
        if not is_table and local_name(element.tag).startswith("fig"):
            builder.figure(start, label, self._attach_image(element))

    def _attach_image(self, figure: Element) -> str:
        for graphic in named(figure, *GRAPHICS) if self._source.attachments else ():
            for key, value in graphic.items():
                if local_name(str(key)) in ("href", "src", "file") and (image := self._source.image(str(value))):
                    self._builder.attachments[image[0]] = image[1]
                    return image[0]
        return ""


def _heading_parts(section: Element) -> list[Element]:
    """The number and title with which a section starts."""
    parts: list[Element] = []
    gap = section.text
    for child in section:
        if (gap and not gap.isspace()) or role_of(child) not in (Role.LABEL, Role.HEADING):
            break
        parts.append(child)
        gap = child.tail
        if role_of(child) is Role.HEADING:
            break
    return parts


def _declared_kind(section: Element) -> SectionKind | None:
    """From an attribute such as JATS's sec-type="materials|methods"."""
    return heading_kind((section.get("sec-type") or section.get("type") or "").replace("|", " and "))
