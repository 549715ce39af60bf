"""Finding the article among the menus, advertisements and peer reviews of a web page."""

import re
from collections import Counter
from itertools import islice

from lxml import etree

from curator_app.domain.article import SectionKind
from curator_app.readers.elements import Element, in_running_text, remove, text_of
from curator_app.readers.headings import BODY_KINDS, heading_kind, is_outside_the_paper

HEADING_TAGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_NEVER_TEXT = ("head", "script", "style", "noscript", "template", "svg", "iframe", "select", "textarea", "video")
_FURNITURE_TAGS = ("nav", "aside", "footer", "dialog", "button", "form")
_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "complementary", "dialog", "menu", "tooltip", "search")
_FURNITURE_CLASSES = re.compile(
    r"\b(?:sidebar|footer|cookies?|advert\w*|related|recommend\w*|modal|dialog|comments|carousel"
    r"|sub article|peer review|decision letter|author response)\b"
)
# A site may also give these to a part of the article that has such a control, so they count only on short text.
_CONTROL_CLASSES = re.compile(
    r"\b(?:nav|navbar|navigation|menu|banner|breadcrumbs?|share|social|ads?|metrics|toolbar|download"
    r"|sr only|off screen|visually ?hidden|screen reader)\b"
)
_POP_UP_CLASSES = re.compile(r"\b(?:dropdown|tooltip|popover|popup)\b")
_LINK_TO_MORE = re.compile(
    r"open in (?:a )?(?:new|separate|figure) \w+|(?:view|download) (?:large|full|slide|figure|image|inline|popup).*"
    r"|full size (?:image|table)|google scholar|view article",
    re.IGNORECASE,
)
_HIDING_STYLE = re.compile(r"display\s*:\s*none")
_PROSE_LENGTH = 60  # A run of text between two tags that is longer than any menu entry.
_PARAGRAPH_LENGTH = 300
_MOST_OF_THE_PROSE = 0.9
_MAX_FURNITURE_SHARE = 0.3


def class_words(element: Element) -> set[str]:
    return set(_class_text(element).split())


def article_element(root: Element) -> Element:
    """The smallest element that holds the article, emptied of what is not part of it."""
    etree.strip_elements(root, *_NEVER_TEXT, with_tail=False)
    prose = _prose_within(root)
    for element in list(root.iterdescendants()):
        if prose[element] <= prose[root] * _MAX_FURNITURE_SHARE and _is_furniture(element, prose[element]):
            remove(element)
    for heading in list(root.iter(*HEADING_TAGS)):
        if heading.tag in HEADING_TAGS and is_outside_the_paper(text_of(heading)):
            _remove_section(heading)
    prose = _prose_within(root)
    usual = [heading for heading in root.iter(*HEADING_TAGS) if heading_kind(text_of(heading))]
    around_usual = Counter(above for heading in usual for above in heading.iterancestors())
    # Without the usual headings to go by, only a tag that says so is trusted to hold the whole article.
    holders = root.iter("body", "main", "article", *(("div", "section") if usual else ()))
    article = root
    for holder in holders:
        if prose[holder] >= max(prose[root] * _MOST_OF_THE_PROSE, 1) and around_usual[holder] == len(usual):
            article = holder
    if usual and heading_kind(text_of(usual[0])) is SectionKind.ABSTRACT:
        _remove_before(usual[0], article)
    return article


def _class_text(element: Element) -> str:
    return " ".join(re.findall(r"[a-z]+", element.get("class", "").lower()))


def _prose_within(root: Element) -> Counter[Element]:
    prose: Counter[Element] = Counter()
    for element in reversed(list(root.iter())):
        runs = (len(run.strip()) for run in (element.text, *(child.tail for child in element)) if run)
        prose[element] = sum(length for length in runs if length >= _PROSE_LENGTH) + sum(
            prose[child] for child in element
        )
    return prose


def _is_furniture(element: Element, prose: int) -> bool:
    if not (_is_hidden(element) or _is_named_as_furniture(element, prose)):
        return False
    # A section that is folded away is still the article's, and so is the note under a table.
    above = _headings_above(element)
    is_section = any(heading_kind(text_of(heading)) in BODY_KINDS for heading in (*element.iter(*HEADING_TAGS), *above))
    if element.tag != "nav" and (is_section or (above and _is_hidden(element))):
        return not prose
    return "footer" not in (element.tag, *class_words(element)) or next(element.iterancestors("figure"), None) is None


def _is_hidden(element: Element) -> bool:
    # A formula is often drawn by elements that are hidden from screen readers, beside its MathML.
    drawn = element.get("aria-hidden") == "true" and element.tag not in ("div", "section", "a", "sup")
    return drawn or element.get("hidden") is not None or _HIDING_STYLE.search(element.get("style", "")) is not None


def _is_named_as_furniture(element: Element, prose: int) -> bool:
    if element.tag == "a" and element.find(".//img") is None and _LINK_TO_MORE.fullmatch(text_of(element)):
        return True
    if element.tag in ("a", "button") and (
        in_running_text(element) or next(element.iterancestors("p", *HEADING_TAGS), None) is not None
    ):
        return False  # A citation or a heading that can be clicked.
    classes = _class_text(element)
    if _POP_UP_CLASSES.search(classes):
        is_citation = element.find(".//a") is not None and len(text_of(element)) < _PROSE_LENGTH
        return not is_citation and element.find(".//img") is None
    return (
        element.tag in _FURNITURE_TAGS
        or element.get("role") in _FURNITURE_ROLES
        or _FURNITURE_CLASSES.search(classes) is not None
        or (prose < _PARAGRAPH_LENGTH and _CONTROL_CLASSES.search(classes) is not None)
    )


def _headings_above(element: Element) -> list[Element]:
    before = element.getprevious()
    return (
        [] if before is None or before.tag not in (*HEADING_TAGS, "header", "a") else list(before.iter(*HEADING_TAGS))
    )


def _remove_section(heading: Element) -> None:
    """Remove a heading and what stands under it, also where the heading has a wrapper of its own."""
    top = heading
    while (parent := top.getparent()) is not None and _wraps_only(parent, heading):
        top = parent
    peers = HEADING_TAGS[: int(heading.tag[1])]
    for sibling in top.itersiblings():
        if next(sibling.iter(*peers), None) is not None:
            break
        remove(sibling)
    remove(top)


def _wraps_only(wrapper: Element, heading: Element) -> bool:
    few_children = next(islice(wrapper, 3, None), None) is None
    return few_children and text_of(wrapper) == text_of(heading)


def _remove_before(heading: Element, article: Element) -> None:
    """Above the abstract are authors, dates and buttons."""
    for element in (heading, *heading.iterancestors()):
        if element is article:
            break
        for sibling in element.itersiblings(preceding=True):
            remove(sibling)
