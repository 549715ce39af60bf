"""The paper's Conf: how much of a term's name a sentence holds, in any order and at any distance."""

from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.figo.hits import Hits, best_of
from curator_app.recognition.figo.search import Matches, Search


@dataclass(frozen=True, slots=True)
class SentenceScores:
    """Parallel arrays, sorted by sentence and then term (a row of the ontology). No pair is in them twice."""

    sentences: Array
    terms: Array
    confidences: Array


def sentence_hits(search: Search, names: Array, slots: Array, floor: float) -> Hits:
    """The best of these names for each sentence and term, from its first word to its last."""
    hits = Hits.join([_hits(search, matches) for matches in search.matches(names, slots, floor, None)])
    sentences = search.document.sentence_ids[hits.firsts]
    return hits.take(best_of((sentences, search.index.terms[hits.names]), hits.confidences))


def _hits(search: Search, matches: Matches) -> Hits:
    groups = matches.owners.searchsorted(np.arange(len(matches.names)))
    firsts, lasts = np.minimum.reduceat(matches.words, groups), np.maximum.reduceat(matches.words, groups)
    return Hits(matches.names, firsts, lasts, matches.contents / search.index.divisors[matches.names])
