"""Publishers' own XML and SGML, whose tag names are not known beforehand. All of the text is kept."""

import re

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.identifiers import as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.elements import Element, in_running_text, named, remove, role_of, text_of
from curator_app.readers.headings import MAX_HEADING_LENGTH, heading_kind, legend_label
from curator_app.readers.markup import MarkupWriter
from curator_app.readers.source import Source
from curator_app.readers.vocabulary import SECTION_KINDS, Role, local_name

_TITLE_TAGS = (("article-title", "articletitle", "arttitle", "atl", "doctitle", "maintitle"), ("title", "ti", "h1"))
_ABOUT_THE_JOURNAL = re.compile("journal|jrnl|series|issue|publicationmeta")
_PMID_NAMES = ("pmid", "pmpid", "pubmed", "pubmed-id")
_WITHIN_THE_TEXT = (Role.SECTION, Role.FIGURE, Role.TABLE, Role.PARAGRAPH)


def read_other_markup(root: Element, source: Source) -> Article:
    builder = ArticleBuilder()
    writer = MarkupWriter(builder, source)
    for head in named(root, "head"):
        # In some tag sets this is a heading, and in others all the front matter.
        if any(role_of(part) in (Role.HEADING, Role.SECTION) for part in head):
            head.tag = "div"
    identity = _identity(root)
    title = _title(root)
    if title is not None:
        writer.title(title)
        remove(title)
    name_by_wording(root)
    builder.outline.resume(builder.offset)
    writer.content(root)
    return builder.finish(source.stem, identity)


def name_by_wording(root: Element) -> None:
    """Rename the paragraphs and unknown elements that are worded as a usual heading or as a legend."""
    for element in root.iterdescendants():
        if role_of(element) not in (Role.PARAGRAPH, Role.UNKNOWN) or local_name(element.tag) in ("li", "item", "kwd"):
            continue
        if any(role_of(child) not in (Role.INLINE, Role.LINK) for child in element) or in_running_text(element):
            continue
        text = text_of(element)
        label = legend_label(text)
        if (label or heading_kind(text)) and not any(map(_is_titled_already, element.iterancestors())):
            element.tag = "heading" if label is None else "figure" if label[0] is SectionKind.LEGEND else "table-wrap"


def _is_titled_already(element: Element) -> bool:
    return role_of(element) in (Role.HEADING, Role.FIGURE, Role.TABLE, Role.RECORD)


def _is_front_matter(element: Element) -> bool:
    return not any(
        role_of(above) in _WITHIN_THE_TEXT or local_name(above.tag) in ("ref", "citation", "bib", "back", "bm")
        for above in element.iterancestors()
    )


def _title(root: Element) -> Element | None:
    """The first element that is named as a title; failing that, a short first line in an unknown tag."""
    for tags in _TITLE_TAGS:
        for element in named(root, *tags):
            of_journal = any(_ABOUT_THE_JOURNAL.search(local_name(above.tag)) for above in element.iterancestors())
            words = text_of(element)
            if words and _is_front_matter(element) and not of_journal and heading_kind(words) is None:
                return element
    for element in root.iterdescendants():
        words = (element.text or "").strip()
        if " " in words and _is_front_matter(element):
            is_title = role_of(element) in (Role.UNKNOWN, Role.HEADING) and len(text_of(element)) <= MAX_HEADING_LENGTH
            return element if is_title and heading_kind(words) is None else None
    return None


def _identity(root: Element) -> Identity:
    """From tags or attributes that name the kind of id, before the body: later ones are of works cited."""
    identity = Identity()
    for element in root.iter():
        name = local_name(element.tag)
        if name in ("body", "bdy") or SECTION_KINDS.get(name) is SectionKind.REFERENCES:
            break
        values = {local_name(str(key)): str(value) for key, value in element.items()}
        own = (element.text or "").strip() or values.get("value", "")
        values |= dict.fromkeys((name, *(value.lower() for value in values.values())), own)
        if (
            values.keys() & {*_PMID_NAMES, "pmcid", "pmc", "doi"}
            and _is_front_matter(element)
            and not _is_of_journal(element)
        ):
            pmid = next(filter(None, map(values.get, _PMID_NAMES)), "")
            identity.pmid = identity.pmid or as_pmid(pmid)
            identity.pmcid = identity.pmcid or as_pmcid(values.get("pmcid") or values.get("pmc", ""))
            identity.doi = identity.doi or find_doi(values.get("doi", ""))
    return identity


def _is_of_journal(element: Element) -> bool:
    """Some publishers give the journal's and the issue's own DOI before the article's."""
    return any(above.get("level") in ("product", "part") for above in element.iterancestors())
