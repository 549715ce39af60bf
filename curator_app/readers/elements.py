"""Questions about the elements of a parsed tree, and small changes to them."""

from collections.abc import Iterator
from typing import TypeAlias

from lxml import etree

from curator_app.readers.vocabulary import ROLES, Role, local_name

Element: TypeAlias = etree._Element


def text_of(element: Element | None) -> str:
    """All the text within an element, on one line."""
    return "" if element is None else " ".join("".join(map(str, element.itertext())).split())


def named(root: Element, *names: str) -> Iterator[Element]:
    """The elements with these local names, in any namespace and letter case."""
    return (element for element in root.iter() if local_name(element.tag) in names)


def remove(element: Element) -> None:
    """Empty an element, keeping the text that follows it."""
    for child in list(element):
        element.remove(child)
    element.attrib.clear()
    element.tag, element.text = "span", None


def role_of(element: Element) -> Role:
    return ROLES.get(local_name(element.tag), Role.UNKNOWN)


def in_running_text(element: Element, holders: tuple[Role, ...] = (Role.INLINE,)) -> bool:
    before = element.getprevious()
    parent = element.getparent()
    if parent is None:
        return False
    around = (element.tail, parent.text, None if before is None else before.tail)
    return any(text and not text.isspace() for text in around) or role_of(parent) in holders
