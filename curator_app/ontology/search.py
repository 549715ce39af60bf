"""Finding a term by name, synonym or id, as the curator types."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from anyascii import anyascii
from rapidfuzz import process
from rapidfuzz.distance import OSA

from curator_app.files.tables import Array, Tables, cached_tables, pack_strings, unpack_strings
from curator_app.ontology.ontology import Ontology, Scope

_INDEX_VERSION = 1
_ID = re.compile(r"(?:go[:_ ]*)?(\d{1,7})", re.IGNORECASE)
_GREEK = str.maketrans({"α": " alpha ", "β": " beta ", "γ": " gamma ", "δ": " delta ", "κ": " kappa "})
_MAX_WORDS = 30
_SHORTEST_TYPO = 4  # In a shorter word, one edit reaches too many others.
_LONG_WORD = 8  # From this length, two edits are forgiven.
# A wording's cost is its length in letters, plus these. They are set so that each outweighs the next.
_OBSOLETE_COST, _TYPO_COST, _UNFINISHED_COST, _SYNONYM_COST = 1000, 40, 4, 3


@dataclass(frozen=True, slots=True)
class Found:
    """``wording`` is the name or synonym that matched."""

    term_id: str
    wording: str


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", anyascii(text.lower().translate(_GREEK)).lower())


def _index(ontology: Ontology) -> Tables:
    postings: dict[str, list[int]] = {}
    lengths = []
    for index, wording in enumerate(ontology.wordings.all()):
        lengths.append(len(wording))
        for word in set(_words(wording)):
            postings.setdefault(word, []).append(index)
    words = sorted(postings)
    return {
        "words": pack_strings(words),
        "bounds": np.cumsum([0, *(len(postings[word]) for word in words)], dtype=np.int32),
        "wordings": np.array([index for word in words for index in postings[word]], np.int32),
        "lengths": np.array(lengths, np.int16),
    }


class TermSearch:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        tables = cached_tables(f"search-{_INDEX_VERSION}-{ontology.fingerprint}", lambda: _index(ontology))
        self._words = unpack_strings(tables["words"])
        self._bounds, self._wordings = tables["bounds"], tables["wordings"]
        self._costs = (
            tables["lengths"]
            + _SYNONYM_COST * (ontology.wording_scopes != Scope.NAME)
            + _OBSOLETE_COST * ontology.obsolete[ontology.wording_rows]
        ).astype(np.float32)
        self._remembered = lru_cache(_MAX_WORDS)(self._penalties)  # A key changes only one word of the query.

    def search(self, query: str, limit: int = 50) -> list[Found]:
        """Terms with a wording that has the most of the query's words, in any order; the closest first."""
        ontology = self._ontology
        if (number := _ID.fullmatch(query.strip())) and (term_id := ontology.primary(f"GO:{number[1]:0>7}")):
            return [Found(term_id, ontology.name(term_id))]
        matched = np.zeros(len(self._costs), np.int8)
        costs = self._costs.copy()
        for word in _words(query)[:_MAX_WORDS]:
            penalties = self._remembered(word)
            matched += penalties >= 0
            costs += penalties
        if not matched.any():
            return []
        best = np.flatnonzero(matched == matched.max())
        enough = 10 * limit  # A term has several wordings.
        if len(best) > enough:
            best = np.sort(best[np.argpartition(costs[best], enough)[:enough]])
        found: dict[int, int] = {}
        for index in best[np.argsort(costs[best], kind="stable")].tolist():
            found.setdefault(int(ontology.wording_rows[index]), index)
        return [Found(ontology.ids[row], ontology.wordings[index]) for row, index in list(found.items())[:limit]]

    def _penalties(self, word: str) -> Array:
        """For each wording, the cost of its best match for the word; -1 if it has none."""
        penalties = np.full(len(self._costs), -1, np.int8)
        first, last = bisect_left(self._words, word), bisect_left(self._words, word + "~")
        # GO's own synonyms hold a few misspellings, so a word that is found may still be a typo.
        if len(word) >= _SHORTEST_TYPO:
            edits = 2 if len(word) >= _LONG_WORD else 1
            neighbours = process.extract(word, self._words, scorer=OSA.distance, score_cutoff=edits, limit=8)
            for _, distance, near in reversed(neighbours):
                penalties[self._holding(near, near + 1)] = _TYPO_COST * distance
        penalties[self._holding(first, last)] = _UNFINISHED_COST
        if first < last and self._words[first] == word:
            penalties[self._holding(first, first + 1)] = 0
        return penalties

    def _holding(self, first_word: int, last_word: int) -> Array:
        return self._wordings[self._bounds[first_word] : self._bounds[last_word]]
