"""Finding citations in text that has no mark-up for them."""

import re
from collections.abc import Iterator

from curator_app.domain.article import Mark, Style

# Each pattern starts with a fixed character, which lets the search skip through the text.
_NUMBERED = re.compile(r"\[[1-9]\d{0,2}(?:\s?[,;–—-]\s{0,2}[1-9]\d{0,2}){0,40}\]")
_BRACKETED = re.compile(r"\([^()]{4,600}\)")
_AUTHOR_AND_YEAR = re.compile(
    r"(?:[A-Z][^\W\d]+|\bal\.?),?\s(?:19|20)\d\d[a-z]?(?:[,;)]|\s+and\b)|^\((?:19|20)\d\d[a-z]?\)"
)
_YEAR = re.compile(r"(?:19|20)\d\d")
_PART = re.compile(r"[^;]+;?")


def citation_marks(text: str) -> Iterator[Mark]:
    """Marks on "[3, 5–7]" and on each "Smith et al., 2004" in round brackets; not in order."""
    for match in _NUMBERED.finditer(text):
        yield Mark(*match.span(), Style.CITATION)
    for match in _BRACKETED.finditer(text):
        if _YEAR.search(match.group()):
            for part in _PART.finditer(text, *match.span()):
                words = part.group()
                if _AUTHOR_AND_YEAR.search(words):
                    start = part.end() - len(words.lstrip("( \n"))
                    yield Mark(start, part.start() + len(words.rstrip(");")), Style.CITATION)
