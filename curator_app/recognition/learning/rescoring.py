"""One article's suggestions, as the frozen model made them and as decisions change them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np

from curator_app.domain.suggestion import Method, Reason
from curator_app.files.tables import Array
from curator_app.recognition.learning.belief import Evidence, project_weight
from curator_app.recognition.learning.boosting import Lexicon, Runs
from curator_app.recognition.learning.tally import Tally
from curator_app.recognition.learning.traits import Spans, Trait
from curator_app.recognition.ncgocr.hashing import mix, spread
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.suggestions import Recogniser, Suggestions
from curator_app.text.document import Document

_HOPELESS = 0.01  # Four in five candidates are under this, and only an accept of their own wording can save them.
_LEAST_OUTER = 0.1
_VISIBLE_CHANGE = 0.005  # Confidences are shown to two decimals.


@dataclass(frozen=True, slots=True)
class Knowledge:
    """All that a project's decisions teach."""

    statements: Statements
    tally: Tally
    lexicon: Lexicon


@dataclass(frozen=True, slots=True)
class Case:
    """The suggestions that decisions may move: those of the frozen model (``origins``, or -1) and the boosted ones.

    ``assured`` masks those that get at least their ``taught`` confidence: new wordings outside any longer mention that
    is shown. Each of ``built`` is built on one of ``cores``.
    """

    spans: Spans
    origins: Array
    evidence: Evidence
    taught: Array
    assured: Array
    built: Array
    cores: Array

    def boosted(self) -> Evidence:
        """With each term that is built on a new wording starting from the confidence of that wording."""
        priors = self.evidence.priors.copy()
        np.maximum.at(priors, self.built, self.taught[self.cores])
        return replace(self.evidence, priors=priors)


class Rescoring:
    """Keeps the frozen model's work, so that scoring the article again after a decision is cheap."""

    def __init__(self, base: Recogniser, document: Document) -> None:
        self.document = document
        self._threshold = base.threshold
        self._base = found = base.suggest(document, 0.0)
        self._spans = Spans(found.starts, found.ends, found.terms)

    def unlearned(self, floor: float) -> Suggestions:
        origins = np.flatnonzero(self._base.confidences >= floor)
        spans, confidences = self._spans.take(origins), self._base.confidences[origins]
        return self._suggestions(spans, confidences, lambda index: self._base.explain(int(origins[index])))

    def learned(self, case: Case, floor: float) -> Suggestions:
        learned = np.maximum(case.boosted().confidences(), case.taught * case.assured)

        added = np.flatnonzero(case.origins < 0)
        members = np.append(np.full(len(self._spans), -1), added)
        members[case.origins[case.origins >= 0]] = np.flatnonzero(case.origins >= 0)
        confidences = np.append(self._base.confidences, np.zeros(len(added), self._base.confidences.dtype))
        confidences[members >= 0] = learned[members[members >= 0]]
        spans = self._spans + case.spans.take(added)
        kept = np.flatnonzero(confidences >= floor)
        kept = kept[np.lexsort((-confidences[kept], spans.ends[kept], spans.starts[kept]))]
        explain = partial(self._explain, case, kept, members[kept], confidences[kept])
        return self._suggestions(spans.take(kept), confidences[kept], explain)

    def case(self, knowledge: Knowledge) -> Case:
        boosts = knowledge.lexicon.find(self._runs)
        hopeful = np.flatnonzero(self._base.confidences >= _HOPELESS)
        gathered = self._spans.take(hopeful) + boosts.direct + boosts.built
        keys, firsts, places = np.unique(_keys(gathered), return_index=True, return_inverse=True)
        spans, origins = gathered.take(firsts), self._origins(keys)
        priors = np.append(self._base.confidences.astype(float), 0)[origins]

        bags, traits = self._runs.passage.describe(spans, knowledge.statements)
        _, spellings = np.unique(traits[Trait.SPELLING], return_inverse=True)
        usual = (np.bincount(spellings, priors**2) / np.bincount(spellings, priors).clip(_HOPELESS))[spellings]
        tally = knowledge.tally
        says, weight = tally.read(traits), project_weight(tally.accepts, tally.rejections)
        evidence = Evidence(priors, usual, self._outer(spans), *says, weight)
        # One careless accept of an everyday word would flood every article, so its first accept is ignored; and where
        # the frozen model already weighs that word for the term, decisions only move its score.
        everyday = knowledge.lexicon.are_everyday(bags)
        new = knowledge.lexicon.are_new(bags, spans.terms) & ~(everyday & (origins >= 0))
        assured = new & (evidence.outer < self._threshold)
        built, cores = places[len(gathered) - len(boosts.built) :], places[len(hopeful) + boosts.cores]
        return Case(spans, origins, evidence, evidence.taught(everyday), assured, built[new[cores]], cores[new[cores]])

    @cached_property
    def _runs(self) -> Runs:
        return Runs(self.document)

    @cached_property
    def _sorted_keys(self) -> tuple[Array, Array]:
        keys = _keys(self._spans)
        order = np.argsort(keys)
        return np.append(keys[order], np.uint64(0)), np.append(order, -1)

    def _origins(self, keys: Array) -> Array:
        known, order = self._sorted_keys
        places = known[:-1].searchsorted(keys)
        return np.where(known[places] == keys, order[places], -1)

    def _outer(self, spans: Spans) -> Array:
        """The frozen model's highest confidence in a longer mention of the same aspect around each span."""
        likely = np.flatnonzero(self._base.confidences >= _LEAST_OUTER)
        outers, order = self._spans.take(likely), np.argsort(spans.starts)
        lows, highs = spans.starts[order].searchsorted((outers.starts, outers.ends))
        owners, places = spread(lows, highs - lows)
        outer, inner = outers.take(owners), spans.take(order[places])
        aspects = self._base.ontology.aspects
        around = (inner.ends <= outer.ends) & (inner.ends - inner.starts < outer.ends - outer.starts)
        around &= aspects[inner.terms] == aspects[outer.terms]
        highest = np.zeros(len(spans), self._base.confidences.dtype)
        np.maximum.at(highest, order[places[around]], self._base.confidences[likely[owners[around]]])
        return highest

    def _suggestions(self, spans: Spans, confidences: Array, explain: Callable[[int], Reason]) -> Suggestions:
        ontology = self._base.ontology
        return Suggestions(Method.NCGOCR, ontology, spans.starts, spans.ends, spans.terms, confidences, explain)

    def _explain(self, case: Case, places: Array, members: Array, confidences: Array, index: int) -> Reason:
        member = members[index]
        if places[index] < len(self._spans):
            reason, before = self._base.explain(int(places[index])), self._base.confidences[places[index]]
            if abs(confidences[index] - before) < _VISIBLE_CHANGE:
                return reason
            history = f"Before learning, its confidence was {before:.2f}."
        else:
            start, end = int(case.spans.starts[member]), int(case.spans.ends[member])
            reason = Reason(self._base.ontology.names[case.spans.terms[member]], ((start, end),))
            history = "Before learning, it was not suggested."
        return replace(reason, remark=f"{reason.remark} {self._cause(case, member)} {history}".lstrip())

    def _cause(self, case: Case, member: int) -> str:
        accepts, rejections = case.evidence.accepts[:, member], case.evidence.rejections[:, member]
        for trait, subject in ((Trait.SENSE, "This wording of the term was"), (Trait.TERM, "Its other wordings were")):
            if accepts[trait] or rejections[trait]:
                verdicts = ["accepted"] * bool(accepts[trait]) + ["rejected"] * bool(rejections[trait])
                return f"{subject} {' and also '.join(verdicts)} in this project."
            if len(cores := case.cores[case.built == member]):
                core = case.spans.take(cores)
                wording, name = (
                    self.document.text[core.starts[0] : core.ends[0]],
                    self._base.ontology.names[core.terms[0]],
                )
                return f"“{' '.join(wording.split())}” was accepted as {name} in this project."
        return "Similar mentions of other terms were judged in this project."


def _keys(spans: Spans) -> Array:
    return mix(spans.starts.astype(np.int64) << 32 | spans.ends, spans.terms)
