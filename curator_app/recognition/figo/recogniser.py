"""FiGO as a recogniser."""

from functools import partial

import numpy as np

from curator_app.domain.suggestion import Method, Reason
from curator_app.ontology.ontology import Ontology, Scope
from curator_app.recognition.figo.hits import Hits
from curator_app.recognition.figo.index import NameIndex
from curator_app.recognition.figo.phrases import phrase_hits
from curator_app.recognition.figo.search import Search
from curator_app.recognition.figo.sentences import SentenceScores, sentence_hits
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document
from curator_app.text.words import Words

_DEFAULT_ALPHA, _DEFAULT_FLOOR = (
    0.9,
    0.5,
)  # The first is the best F on the tuning folds; under the second, nearly all is noise.
_PUBLISHED_ALPHA, _PUBLISHED_FLOOR = 0.9, 0.3  # The paper's best for finding terms, and its lowest.


class Figo:
    """A suggestion's confidence is FiGO's Conf, and ``threshold`` is the default alpha."""

    def __init__(self, ontology: Ontology, *, as_published: bool = False) -> None:
        self.ontology = ontology
        self.as_published = as_published
        self.threshold = _PUBLISHED_ALPHA if as_published else _DEFAULT_ALPHA
        self.floor = _PUBLISHED_FLOOR if as_published else _DEFAULT_FLOOR
        self._index = NameIndex(ontology, as_published)

    def suggest(self, document: Document, floor: float) -> Suggestions:
        search = Search(self._index, document)
        if self.as_published:
            hits = sentence_hits(search, *search.anchors(floor), floor)
            hits = hits.take(np.lexsort((-hits.confidences, hits.lasts, hits.firsts)))
        else:
            hits = phrase_hits(search, floor)
        starts, ends, terms = document.starts[hits.firsts], document.ends[hits.lasts], self._index.terms[hits.names]
        explain = partial(self._explain, search, hits)
        return Suggestions(Method.FIGO, self.ontology, starts, ends, terms, hits.confidences, explain)

    def sentence_scores(self, document: Document, floor: float) -> SentenceScores:
        """Every sentence and term whose Conf is at least ``floor``, whatever the order and distance of the words."""
        search = Search(self._index, document)
        hits = sentence_hits(search, *search.anchors(floor), floor)
        return SentenceScores(document.sentence_ids[hits.firsts], self._index.terms[hits.names], hits.confidences)

    def _explain(self, search: Search, hits: Hits, hit: int) -> Reason:
        index, document, name = self._index, search.document, hits.names[hit]
        slots = np.arange(index.bounds[name], index.bounds[name + 1])
        span = np.arange(hits.firsts[hit], hits.lasts[hit] + 1)
        matched = span[np.isin(search.keys[span], index.keys[slots])]
        ranges = tuple(zip(document.starts[matched].tolist(), document.ends[matched].tolist(), strict=True))

        wording = self.ontology.wordings[index.wordings[name]]
        words = Words(wording)
        absent = np.sort(index.places[slots[~np.isin(index.keys[slots], search.keys[span])]])
        remarks = []
        scope = Scope(index.scopes[name])
        if scope in (Scope.BROAD, Scope.RELATED):
            remarks.append(f"This wording is only a {scope.name.lower()} synonym.")
        if len(absent):
            missing = ", ".join(wording[words.starts[place] : words.ends[place]] for place in absent)
            remarks.append(f"Words not found: {missing}.")
        return Reason(wording, ranges, " ".join(remarks))
