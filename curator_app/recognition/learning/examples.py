"""Decisions as the learner takes them, and the lessons that they add up to."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.learning.traits import Passage, Spans
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.text.words import Wordings

_CONTEXT = 24  # Characters on each side, enough for the next word.
_BATCH = 5000  # Examples described at a time, to bound memory.
_LINE_END_HYPHEN = re.compile("[-\u2010][ \t]*[\r\n]")


@dataclass(frozen=True, slots=True)
class Example:
    """An accept or a wrong-term verdict on ``text``, where the article reads ``before + text + after``.

    ``id`` is the decision's, and ``article`` is equal for the decisions of one article.
    """

    id: int
    article: int
    text: str
    before: str
    after: str
    term_id: str
    accepted: bool


@dataclass(frozen=True, slots=True)
class Lesson:
    """The decisions on one wording of one term, in any inflection. It is ``new`` if it was accepted and GO lacks it."""

    wording: str
    term_id: str
    accepted: int
    rejected: int
    new: bool
    example_ids: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Described:
    """Some examples with their live terms, their bags of roots and their traits."""

    examples: list[Example]
    terms: Array
    bags: Array
    traits: Array


def describe(examples: Sequence[Example], statements: Statements) -> Iterator[Described]:
    """The examples that have a word and a live term. How one is described does not depend on the others."""
    ontology = statements.ontology
    live = {term_id: ontology.current(term_id) for term_id in {example.term_id for example in examples}}
    rows = {term_id: ontology.rows[current] for term_id, current in live.items() if current}
    examples = [example for example in examples if example.term_id in rows]
    texts = [f"  {example.before[-_CONTEXT:]}{example.text}{example.after[:_CONTEXT]}" for example in examples]
    for batch in _batches(texts):
        some = [examples[place] for place in batch]
        passage = Passage(words := Wordings([texts[place] for place in batch]))
        ends = words.offsets[1:] - 1 - np.minimum([len(example.after) for example in some], _CONTEXT)
        starts = ends - [len(example.text) for example in some]
        spans = Spans(starts, ends, np.array([rows[example.term_id] for example in some], np.int32))
        worded = np.less(*passage.word_ranges(spans)) & (starts < ends)
        if worded.any():
            spans = spans.take(worded)
            yield Described(list(compress(some, worded)), spans.terms, *passage.describe(spans, statements))


def _batches(texts: list[str]) -> Iterator[list[int]]:
    """A hyphen at a line's end is judged by the other words of its text, so such a text is split alone."""
    together = []
    for place, text in enumerate(texts):
        if _LINE_END_HYPHEN.search(text):
            yield [place]
        else:
            together.append(place)
    for first in range(0, len(together), _BATCH):
        yield together[first : first + _BATCH]


def group_lessons(
    taught: Iterable[tuple[Example, tuple[int, int]]], new: set[tuple[int, int]], term_ids: Sequence[str]
) -> list[Lesson]:
    """From examples with their (bag, term row). New wordings come first, then those with the most decisions."""
    groups: dict[tuple[int, int], list[Example]] = defaultdict(list)
    for example, sense in taught:
        groups[sense].append(example)
    lessons = []
    for sense, examples in groups.items():
        texts = Counter(example.text for example in examples)
        wording = " ".join(min(texts, key=lambda text: (-texts[text], text)).split())
        accepted = sum(example.accepted for example in examples)
        ids = tuple(sorted(example.id for example in examples))
        lessons.append(Lesson(wording, term_ids[sense[1]], accepted, len(ids) - accepted, sense in new, ids))
    return sorted(lessons, key=lambda lesson: (not lesson.new, -len(lesson.example_ids), lesson.example_ids))
