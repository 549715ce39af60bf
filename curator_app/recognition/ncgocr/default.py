"""The default setting: candidates from shared roots, sifted by their wording and then judged in context."""


import numpy as np

from curator_app.domain.suggestion import Method, Reason
from curator_app.files.tables import Array, Tables
from curator_app.recognition.ncgocr import grounding as g
from curator_app.recognition.ncgocr.boosting import curator_surfaces
from curator_app.recognition.ncgocr.features import Evidence, Setting
from curator_app.recognition.ncgocr.grounding import Candidates, Reading, find_candidates
from curator_app.recognition.ncgocr.rivals import rival_features
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.surfaces import Source, Surfaces
from curator_app.recognition.ncgocr.tallies import Tallies
from curator_app.recognition.ncgocr.trees import Trees, probability
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document

SIFTED = 0.015
"""A candidate whose wording alone makes it less likely than this keeps that confidence, and is judged no further."""

_BOOSTED = 0.8


class DefaultNcgocr:
    threshold = 0.42
    floor = 0.05

    def __init__(self, statements: Statements, model: Tables) -> None:
        self.ontology = statements.ontology
        self._statements = statements
        self._surfaces = [Surfaces(statements.surfaces, model["surfaces"])]
        self._wordings, self._contexts = (
            Tallies(*(model[f"{name}_{part}"] for part in ("traits", "lifts", "supports")))
            for name in ("wording", "context")
        )
        self._sieve, self._judge = (
            Trees(model[f"{name}_splits"], model[f"{name}_leaves"]) for name in ("sieve", "judge")
        )

    def boosted(self, wordings):
        import copy

        boosted = copy.copy(self)
        boosted._surfaces = [self._surfaces[0], Surfaces(curator_surfaces(list(wordings), self.ontology))]
        return boosted

    def suggest(self, document: Document, floor: float) -> Suggestions:
        reading = Reading(document)
        candidates = find_candidates(reading, self._statements, self._surfaces)
        confidences = self._confidences(reading, candidates) if len(candidates) else np.empty(0, np.float32)
        kept = np.flatnonzero(confidences >= floor)
        kept = kept[np.lexsort((-confidences[kept], candidates.ends[kept], candidates.starts[kept]))]
        found = candidates.take(kept)

        def explain(index: int) -> Reason:
            ground = found.grounds[:, index]
            words = reading.roots.content[ground[g.FIRST] : ground[g.STOP]]
            return Reason(
                self.ontology.wordings[self._statements.wordings[found.statements[index]]],
                tuple(zip(document.starts[words].tolist(), document.ends[words].tolist())),
            )

        return Suggestions(
            Method.NCGOCR, self.ontology, found.starts, found.ends, found.terms, confidences[kept], explain
        )

    def _confidences(self, reading: Reading, candidates: Candidates) -> Array:
        evidence = Evidence(Setting(reading, self._statements), candidates)
        wording = evidence.wording_features(*self._wordings.read(evidence.wording_traits()))
        confidences = probability(self._sieve.log_odds(wording))
        kept = np.flatnonzero(confidences > SIFTED)
        evidence = evidence.take(kept)
        context = evidence.context_features(*self._contexts.read(evidence.context_traits()))
        features = np.concatenate((wording.take(kept, axis=1), context, rival_features(evidence, confidences[kept])))
        confidences[kept] = probability(self._judge.log_odds(features))
        taught = (candidates.grounds[g.SOURCE] == Source.CURATOR) & (candidates.grounds[g.COST] <= 1)
        confidences[taught] = confidences[taught].clip(min=_BOOSTED)
        return confidences
