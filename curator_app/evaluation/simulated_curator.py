"""A curator who judges by a corpus's annotations, to measure what the learner gains from each article reviewed."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.evaluation.craft import GoldArticle
from curator_app.evaluation.scores import Counts
from curator_app.recognition.learning.learner import Example, Learner
from curator_app.recognition.suggestions import Recogniser
from curator_app.text.document import Document

_CONTEXT = 80  # Characters on each side of a mention, as a project keeps them.


class SimulatedCurator:
    """Accepts or rejects everything shown of these aspects, and adds every mention that was missed.

    A share ``mistakes`` of the decisions is wrong: the opposite verdict or, for an added mention, another term of the
    same article.
    """

    def __init__(self, aspects: frozenset[Aspect], mistakes: float = 0.0, seed: int = 0) -> None:
        self._aspects, self._mistakes = aspects, mistakes
        self._random = random.Random(seed)
        self._decisions, self._articles = count(), count()

    def shown(self, recogniser: Recogniser, gold: GoldArticle) -> set[Mention]:
        found = recogniser.suggest(Document(gold.article), recogniser.threshold)
        return {one.mention for one in found if found.ontology.aspect(one.mention.term_id) in self._aspects}

    def score(self, recogniser: Recogniser, articles: Sequence[GoldArticle]) -> Counts:
        """Mentions of retired terms are left out: a curator cannot choose them."""
        return sum((Counts.of(self.shown(recogniser, gold), gold.mentions) for gold in articles), Counts())

    def review(self, recogniser: Recogniser, gold: GoldArticle, until: int | None = None) -> list[Example]:
        """Decisions on the whole article, or on the mentions that start before the offset ``until``."""
        text, article, shown = gold.article.text, next(self._articles), self.shown(recogniser, gold)
        term_ids = sorted({mention.term_id for mention in gold.mentions})
        examples = []
        for mention in sorted(shown | gold.mentions):
            if until is not None and mention.start >= until:
                break
            start, end, term_id, accepted = mention.start, mention.end, mention.term_id, mention in gold.mentions
            if self._random.random() < self._mistakes:
                others = [other for other in term_ids if other != term_id]
                if mention in shown or not others:
                    accepted = not accepted
                else:
                    term_id = self._random.choice(others)
            passage = text[start:end], text[max(start - _CONTEXT, 0) : start], text[end : end + _CONTEXT]
            examples.append(Example(next(self._decisions), article, *passage, term_id, accepted))
        return examples

    def curve(self, learner: Learner, reviewed: Sequence[GoldArticle], rest: Sequence[GoldArticle]) -> Iterator[Counts]:
        """The counts on the rest: before any review, and after each."""
        yield self.score(learner, rest)
        for gold in reviewed:
            learner.add(self.review(learner, gold))
            yield self.score(learner, rest)
