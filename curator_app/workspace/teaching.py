"""What a project's decisions teach. It is derived from the journal alone, so undoing and forgetting are exact."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from curator_app.domain.decision import Decision, Verdict
from curator_app.recognition.learning.learner import Example, Learner
from curator_app.recognition.ncgocr.recogniser import Ncgocr
from curator_app.storage.facts import decision_change, decode_decision
from curator_app.storage.journal import Kind
from curator_app.storage.project import Project

_CONTEXT = 80  # Characters on each side of a mention that the learner is shown.


def _teaches_recogniser(decision: Decision) -> bool:
    """A true mention that is no evidence, or is about another gene, says nothing against its term."""
    return not decision.gene and decision.verdict in (Verdict.ACCEPT, Verdict.WRONG_TERM)


class Teaching:
    """``learner`` is NCGOCR as taught, and ``verdicts`` counts by term and verdict what teaches the proposal ranker."""

    def __init__(self, project: Project, ncgocr: Ncgocr) -> None:
        self.learner = Learner(ncgocr)
        self.verdicts: Counter[tuple[str, Verdict]] = Counter()
        self._project = project
        self._seen = 0
        self._ids: dict[tuple[int, str], int] = {}
        self._teaching: dict[int, tuple[int, Decision]] = {}

    def catch_up(self) -> None:
        """Take in the decisions made, changed or undone since the last call, by whichever window or command."""
        latest = {
            (change.article, change.key): (change_id, change.value)
            for change_id, change in self._project.journal.changes(Kind.DECISION, self._seen)
        }
        text_of = lru_cache(maxsize=64)(self._project.text)
        added, removed = [], []
        for (article, key), (change_id, value) in sorted(latest.items()):
            self._seen = max(self._seen, change_id)
            if old_id := self._ids.pop((article, key), 0):
                _, old = self._teaching.pop(old_id)
                if _teaches_recogniser(old):
                    removed.append(old_id)
                else:
                    self.verdicts[old.mention.term_id, old.verdict] -= 1
            if value and (decision := decode_decision(key, value)).teaches:
                self._ids[article, key], self._teaching[change_id] = change_id, (article, decision)
                if _teaches_recogniser(decision):
                    added.append(_example(change_id, article, decision, text_of(article)))
                else:
                    self.verdicts[decision.mention.term_id, decision.verdict] += 1
        if removed:
            self.learner.remove(removed)
        if added:
            self.learner.add(added)

    def holds(self, example_ids: Iterable[int]) -> bool:
        return self._teaching.keys() >= set(example_ids)

    def forget(self, summary: str, example_ids: Iterable[int] | None = None) -> None:
        """Stop some decisions, or all, from teaching. They still stand, and this can be undone."""
        self.catch_up()
        chosen = self._teaching.keys() if example_ids is None else self._teaching.keys() & set(example_ids)
        decisions = (self._teaching[change_id] for change_id in sorted(chosen))
        if changes := [decision_change(article, replace(one, teaches=False)) for article, one in decisions]:
            self._project.journal.record(summary, changes)


def _example(change_id: int, article: int, decision: Decision, text: str) -> Example:
    start, end = decision.mention.start, decision.mention.end
    return Example(
        id=change_id,
        article=article,
        text=text[start:end],
        before=text[max(start - _CONTEXT, 0) : start],
        after=text[end : end + _CONTEXT],
        term_id=decision.mention.term_id,
        accepted=decision.verdict is Verdict.ACCEPT,
    )
