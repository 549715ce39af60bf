"""What tags mean. One table serves JATS, TEI, HTML, DocBook and publishers' own XML and SGML, which seldom clash."""

from enum import Enum, auto
from functools import lru_cache

from curator_app.domain.article import SectionKind, Style


class Role(Enum):
    UNKNOWN = auto()  # Inline where it stands in running text, and otherwise a block.
    INLINE = auto()
    PARAGRAPH = auto()
    BLOCK = auto()
    SECTION = auto()
    HEADING = auto()
    LABEL = auto()
    FIGURE = auto()
    TABLE = auto()
    FOOTNOTE = auto()
    ROW = auto()
    CELL = auto()
    RECORD = auto()  # Fields with no spaces between them, such as a reference or a list of authors.
    LINK = auto()
    MATH = auto()
    ALTERNATIVES = auto()
    SPACE = auto()
    HIDDEN = auto()


STYLES = {
    tag: style
    for style, tags in {
        Style.ITALIC: "italic i it em emph emphasis ital e1",
        Style.BOLD: "bold b strong bf bo",
        Style.SUBSCRIPT: "sub inf subscript",
        Style.SUPERSCRIPT: "sup superscript",
        Style.CITATION: "abbrgrp bibr citeref cross-refs citationref",
    }.items()
    for tag in tags.split()
}
SECTION_KINDS = {
    tag: kind
    for kind, tags in {
        SectionKind.ABSTRACT: "abstract abs trans-abstract",
        SectionKind.INTRODUCTION: "intro introduction",
        SectionKind.METHODS: "methods",
        SectionKind.RESULTS: "results",
        SectionKind.DISCUSSION: "discussion conclusion conclusions",
        SectionKind.REFERENCES: "ref-list refgrp listbibl bibliography references reflist refs biblist",
        SectionKind.BACK: "ack acknowledgment acknowledgments acknowledgement acknowledgements fn-group glossary bio",
    }.items()
    for tag in tags.split()
}
ROLES = {
    tag: role
    for role, tags in {
        Role.INLINE: " ".join(STYLES) + " span sc scp u underline monospace named-content styled-content ext-link uri"
        " email abbrev abbr inline-formula hi s font small big code tt cite",
        Role.PARAGRAPH: "p para simple-para simplepara par paragraph li item dd dt",
        Role.BLOCK: "div list list-item ul ol dl blockquote disp-quote caption figcaption figdesc legend pre body"
        " bdy def-list table-wrap-foot statement tgroup thead tbody tfoot fig-group table-wrap-group hr center main",
        Role.SECTION: " ".join(SECTION_KINDS) + " sec section sect sect1 sect2 sect3 sect4 sec1 sec2 sec3 subsec"
        " subsect subsection ss1 ss2 ss3 app appendix notes boxed-text chapter",
        Role.HEADING: "title st head heading hd section-title sectitle h h1 h2 h3 h4 h5 h6",
        Role.LABEL: "label no",
        Role.FIGURE: "fig figure figgrp supplementary-material suppl",
        Role.TABLE: "table-wrap table tbl tabular informaltable array",
        Role.FOOTNOTE: "fn footnote",
        Role.ROW: "tr row r",
        Role.CELL: "td th entry cell c",
        Role.RECORD: "ref element-citation mixed-citation nlm-citation citation bibl biblstruct bib bib-reference aug"
        " au author author-group contrib-group def-item kwd-group kwdg keywords history pubidlist",
        Role.LINK: "xref cross-ref link a",
        Role.MATH: "math",
        Role.ALTERNATIVES: "alternatives",
        Role.SPACE: "break br lb hsp",
        Role.HIDDEN: "object-id alt-text long-desc permissions annotation annotation-xml sec-meta",
    }.items()
    for tag in tags.split()
}
GRAPHICS = ("graphic", "img")


@lru_cache(maxsize=4096)
def local_name(tag: str) -> str:
    """A tag without its namespace or prefix, in lower case."""
    return tag.rpartition("}")[2].rpartition(":")[2].lower()
