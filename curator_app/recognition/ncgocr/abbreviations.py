"""Abbreviations that an article defines, as in "adherens junctions (AJs)"."""

import re
from dataclasses import dataclass

import numpy as np

from curator_app.text.document import Document

_BRACKETED = re.compile(r"\((?=[^\s()]{0,3}[A-Z])([^\W_][\w-]{1,9})[),;]")


@dataclass(frozen=True, slots=True)
class Abbreviation:
    """Words ``short_first:short_stop`` abbreviate the words from ``long_first`` up to them."""

    long_first: int
    short_first: int
    short_stop: int


def defined_abbreviations(document: Document) -> list[Abbreviation]:
    """The first definition of each, by the letter-matching rule of Schwartz and Hearst (2003)."""
    brackets = list(_BRACKETED.finditer(document.text))
    spans = np.array([bracket.span(1) for bracket in brackets], np.int64).reshape(-1, 2)
    found: dict[tuple[int, str], Abbreviation] = {}
    for bracket, (first, stop) in zip(brackets, document.starts.searchsorted(spans).tolist(), strict=True):
        short = bracket.group(1)
        if not 0 < first < stop or (key := (int(document.article_ids[first]), short)) in found:
            continue
        reach = max(first - len(short) - 4, int(document.sentence_bounds[document.sentence_ids[first]]))
        words = [document.forms[form] for form in document.form_ids[reach:stop].tolist()]
        if length := long_form_length("".join(words[first - reach :]), words[: first - reach]):
            found[key] = Abbreviation(first - length, first, stop)
    return list(found.values())


def long_form_length(short: str, before: list[str]) -> int:
    """How few of the last words hold the abbreviation's letters in order, the first at a word's start; else 0.

    >>> long_form_length("ajs", ["at", "adherens", "junctions"])
    2
    """
    long = " " + " ".join(before)
    place = len(long)
    for letter in reversed(short[1:]):
        place = long.rfind(letter, 0, place)
        if place < 0:
            return 0
    place = long.rfind(" " + short[0], 0, place)
    return long.count(" ", place) if place >= 0 and len(long) - place > len(short) + 3 else 0
