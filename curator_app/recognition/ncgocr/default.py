"""The default setting: candidates from shared roots, sifted by their wording and then judged in context."""

import numpy as np

from curator_app.domain.suggestion import Method, Reason
from curator_app.files.tables import Array, Tables, unpack_strings
from curator_app.recognition.ncgocr import grounding as ground
from curator_app.recognition.ncgocr.candidates import Candidates, find_candidates
from curator_app.recognition.ncgocr.context import context_features, context_traits
from curator_app.recognition.ncgocr.features import Features
from curator_app.recognition.ncgocr.model import restored
from curator_app.recognition.ncgocr.network import Network
from curator_app.recognition.ncgocr.overrides import trust_abbreviations, trust_quoted_names
from curator_app.recognition.ncgocr.reading import Reading
from curator_app.recognition.ncgocr.rivals import Rivals
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.surfaces import Source, Surfaces
from curator_app.recognition.ncgocr.tallies import Tallies
from curator_app.recognition.ncgocr.trees import Trees, probability
from curator_app.recognition.ncgocr.wording import TEXT_TRAIT, wording_features, wording_traits
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document

SIFTED = -4.2
"""A candidate whose wording alone gives it lower log odds (1.5%) keeps them, and is judged no further."""

_REMARKS = {
    Source.ABBREVIATION: "The article defines this abbreviation.",
    Source.SYNONYM: "Part of it is worded as in a synonym of another term.",
    Source.PREFIX: "A prefix was set aside.",
    Source.COMPOUND: "A compound word was joined or split.",
    Source.PATTERN: "Part of it is in other words with the same meaning.",
    Source.ALIGNED: "Part of it is worded as GO's synonyms often have it.",
    Source.FILLER: "A general word was passed over.",
    Source.MENTION: "This wording was learned from annotated articles.",
    Source.FRAGMENT: "Part of this wording was learned from annotated articles.",
}


class DefaultNcgocr:
    """The sieve sees wordings; the reader also context and rivals; the judges also the reader's view of those."""

    threshold = 0.4  # On the tuning folds, F is within 0.003 of its best from 0.35 to 0.45.
    floor = 0.02

    def __init__(self, statements: Statements, model: Tables) -> None:
        self.ontology = statements.ontology
        self.statements = statements
        self._surfaces = Surfaces(statements.surfaces, self._boosts(model))
        self._wordings, self._contexts = restored(Tallies, "wordings", model), restored(Tallies, "contexts", model)
        self._sieve, self._tree_judge = restored(Trees, "sieve", model), restored(Trees, "tree_judge", model)
        self._reader, self._network_judge = (
            restored(Network, "reader", model),
            restored(Network, "network_judge", model),
        )

    def suggest(self, document: Document, floor: float) -> Suggestions:
        candidates = find_candidates(Reading(document, self.statements), self._surfaces)
        confidences = self._confidences(candidates)
        kept = np.flatnonzero(confidences >= floor)
        kept = kept[np.lexsort((-confidences[kept], candidates.ends[kept], candidates.starts[kept]))]
        found = candidates.take(kept)
        return Suggestions(
            Method.NCGOCR, self.ontology, found.starts, found.ends, found.terms, confidences[kept],
            lambda index: _reason(found, index),
        )  # fmt: skip

    def _confidences(self, candidates: Candidates) -> Array:
        lifts, supports = self._wordings.read(wording_traits(candidates))
        wording = wording_features(candidates, lifts, supports)
        log_odds = self._sieve.log_odds(wording.values)
        kept = np.flatnonzero(log_odds > SIFTED)
        if len(kept):
            log_odds[kept] = self._judged(candidates.take(kept), wording.take(kept), log_odds[kept])
        confidences = probability(log_odds)
        trust_quoted_names(candidates, confidences, supports[TEXT_TRAIT], self.threshold)
        trust_abbreviations(candidates, confidences)
        return confidences

    def _judged(self, candidates: Candidates, wording: Features, log_odds: Array) -> Array:
        rivals = Rivals(candidates).weigh(log_odds)
        context = context_features(candidates, *self._contexts.read(context_traits(candidates, rivals)))
        features = wording + context + rivals.features()
        features += rivals.weigh(self._reader.log_odds(features.values)).features()
        opinions: Array = self._tree_judge.log_odds(features.values) + self._network_judge.log_odds(features.values)
        return opinions / 2

    def _boosts(self, model: Tables) -> Array:
        """The learned surface names, each of the name that its term has in this release."""
        rules: Array = model["boosts"].copy()
        term_ids = unpack_strings(model["boosted_terms"])
        rows = {term_id: self.ontology.rows.get(self.ontology.current(term_id) or "", -1) for term_id in set(term_ids)}
        live = np.array([rows[term_id] for term_id in term_ids], np.int64)
        rules["concept"][live >= 0] = self.statements.name_bags[live[live >= 0]]
        return rules


def _reason(candidates: Candidates, index: int) -> Reason:
    reading, column = candidates.reading, candidates.grounds[:, index].tolist()
    content = reading.roots.content[column[ground.FIRST] : column[ground.STOP]].tolist()
    words = [word for place, word in enumerate(content) if not column[ground.GAPS] >> place & 1]
    starts = [int(candidates.starts[index]), *reading.document.starts[words[1:]].tolist()]
    return Reason(
        reading.statements.ontology.wordings[candidates.wordings[index]],
        tuple(zip(starts, reading.document.ends[words].tolist(), strict=True)),
        _REMARKS.get(column[ground.SOURCE], ""),
    )
