"""NCGOCR with what a project's decisions teach it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention
from curator_app.recognition.learning.boosting import Lexicon
from curator_app.recognition.learning.examples import Example, Lesson, describe, group_lessons
from curator_app.recognition.learning.rescoring import Knowledge, Rescoring
from curator_app.recognition.learning.tally import Tally
from curator_app.recognition.ncgocr.default import DefaultNcgocr
from curator_app.recognition.ncgocr.recogniser import Ncgocr
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document

__all__ = ["Example", "Learner", "Lesson"]


class Learner:
    """A recogniser whose state depends only on the set of its examples. With none, it is the frozen model.

    Use it from one thread at a time. The suggestions that it has returned never change, nor do their reasons.
    """

    def __init__(self, ncgocr: Ncgocr) -> None:
        self.ontology, self.threshold, self.floor = ncgocr.ontology, ncgocr.threshold, ncgocr.floor
        self._base = ncgocr
        self._taught: dict[int, tuple[Example, tuple[int, int]]] = {}
        self._latest: Rescoring | None = None

    @cached_property
    def knowledge(self) -> Knowledge:
        statements = self._base.statements if isinstance(self._base, DefaultNcgocr) else Statements(self.ontology)
        return Knowledge(statements, Tally(), Lexicon(statements))

    def add(self, examples: Iterable[Example]) -> None:
        """An example replaces any with its id. One whose term has no live successor in this GO is passed over."""
        latest = {example.id: example for example in examples}
        self.remove(latest)
        self._count(list(latest.values()), 1)

    def remove(self, ids: Iterable[int]) -> None:
        """Ids that it does not hold are passed over."""
        self._count([self._taught.pop(id_)[0] for id_ in ids if id_ in self._taught], -1)

    def suggest(self, document: Document, floor: float) -> Suggestions:
        """Much quicker when the document is the very one of the call before."""
        if self._latest is None or self._latest.document is not document:
            self._latest = Rescoring(self._base, document)
        return self._scored(self._latest, floor)

    def lessons(self) -> list[Lesson]:
        """New wordings first, then those with the most decisions."""
        if not self._taught:
            return []
        return group_lessons(self._taught.values(), self.knowledge.lexicon.new_wordings(), self.ontology.ids)

    def reach(self, lesson: Lesson) -> list[str]:
        """The terms that a new wording helps to find: its own, and then those built on it. Empty for other lessons."""
        if not lesson.new:
            return []
        rows = self.knowledge.lexicon.built_on(self.ontology.rows[lesson.term_id])
        return [lesson.term_id, *(self.ontology.ids[row] for row in rows)]

    def movement(self, lesson: Lesson) -> tuple[float, float]:
        """The confidence without learning and with it, in the passage of the lesson's first decision, read alone.

        The lesson must be one that the learner still holds.
        """
        example = self._taught[lesson.example_ids[0]][0]
        mention = Mention(len(example.before), len(example.before + example.text), lesson.term_id)
        rescoring = Rescoring(self._base, Document(Article(example.before + example.text + example.after)))
        before, after = (
            next((found.confidence for found in suggestions if found.mention == mention), 0.0)
            for suggestions in (rescoring.unlearned(0), self._scored(rescoring, 0))
        )
        return before, after

    def _scored(self, rescoring: Rescoring, floor: float) -> Suggestions:
        if not self._taught:
            return rescoring.unlearned(floor)
        return rescoring.learned(rescoring.case(self.knowledge), floor)

    def _count(self, examples: Sequence[Example], sign: int) -> None:
        if not examples:
            return
        knowledge = self.knowledge
        for some in describe(examples, knowledge.statements):
            accepted = np.array([example.accepted for example in some.examples], bool)
            knowledge.tally.add(some.traits, np.array([example.article for example in some.examples]), accepted, sign)
            knowledge.lexicon.add(some.bags[accepted], some.terms[accepted], sign)
            if sign > 0:
                senses = zip(some.bags.tolist(), some.terms.tolist(), strict=True)
                self._taught.update((one.id, (one, sense)) for one, sense in zip(some.examples, senses, strict=True))
