"""What the other candidates of its article say of a candidate, given a first score for each."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.candidates import Candidates
from curator_app.recognition.ncgocr.features import Features, logarithm
from curator_app.recognition.ncgocr.grounding import COST, FIRST, GAPS
from curator_app.recognition.ncgocr.hashing import spread
from curator_app.recognition.ncgocr.trees import probability

_RELATIONS = 11
(
    _CROSSES, _HEADS, _HEADED_BY, _SAME_SPAN, _TWIN_CROSSES, _IN_TWIN, _AROUND_TWIN,
    _MODIFIES, _MODIFIED_BY, _IN_GAP, _AROUND_GAP,
) = range(_RELATIONS)  # fmt: skip
"""How a candidate stands to one that overlaps it. A twin has the same term."""

_MOST_RIVALS = 60  # Later overlapping candidates that one is compared with; this keeps repetitive text linear.
_STEPS = 50  # In which a probability is told.
_STRONG = _STEPS // 5
_LOW = (1 << 32) - 1


def overlapping(starts: Array, ends: Array) -> tuple[Array, Array]:
    """The pairs of ranges, sorted by start, that overlap: all with the earlier one first, then all reversed."""
    places = np.arange(len(starts))
    earlier, later = spread(places + 1, np.minimum(starts.searchsorted(ends) - places - 1, _MOST_RIVALS))
    return np.concatenate((earlier, later)), np.concatenate((later, earlier))


class Rivals:
    """Which candidates overlap, and which share a term. They must be sorted by start."""

    def __init__(self, candidates: Candidates) -> None:
        self._candidates = candidates
        starts, ends, terms, grounds = candidates.starts, candidates.ends, candidates.terms, candidates.grounds
        one, other = overlapping(starts, ends)
        earlier, later = np.split(one, 2)
        start_lags, end_lags = starts[one] - starts[other], ends[one] - ends[other]
        relations = ((start_lags >= 0) & (end_lags <= 0)) + 2 * ((start_lags <= 0) & (end_lags >= 0))
        nested = (relations == _HEADS) | (relations == _HEADED_BY)
        in_gap = np.tile((grounds[GAPS, earlier] >> (grounds[FIRST, later] - grounds[FIRST, earlier])) & 1 == 1, 2)
        relations += np.select(
            [
                terms[one] == terms[other],
                nested & in_gap,
                nested & (candidates.head_words[one] != candidates.head_words[other]),
            ],
            [_TWIN_CROSSES - _CROSSES, _IN_GAP - _HEADS, _MODIFIES - _HEADS],
        )
        self._cells, self._others = relations * len(starts) + one, other
        self._openers = candidates.articles.searchsorted(candidates.articles)
        # Each article's terms are kept apart by its number, above their rows.
        self._terms, self._term_ids = np.unique(candidates.articles << 32 | terms, return_inverse=True)
        self._sense_ids = np.unique(candidates.local_senses, return_inverse=True)[1]
        parents = candidates.reading.statements.parents[self._terms & _LOW].T
        self._orphaned = parents == len(candidates.reading.statements.ontology)
        local_parents = self._terms & ~_LOW | parents
        families, family_ids = np.unique(np.concatenate((self._terms[None], local_parents)), return_inverse=True)
        self._family_count, self._own_family, self._parent_families = len(families), family_ids[0], family_ids[1:]

    def weigh(self, log_odds: Array) -> "Rivals":
        """Take these as the candidates' scores."""
        self._log_odds, self._scores = log_odds, probability(log_odds)
        # A cell holds the best rival's score above its index in the article.
        ranked = (self._scores * _STEPS).astype(np.int64) << 32 | np.arange(len(log_odds)) - self._openers
        best = np.zeros(_RELATIONS * len(log_odds), np.int64)
        np.maximum.at(best, self._cells, ranked[self._others])
        self._best = best.reshape(_RELATIONS, -1)
        return self

    def traits(self) -> list[tuple[Array, Array]]:
        """Which kinds of term nest in which: annotators mark some inner mentions, and not others."""
        candidates, best = self._candidates, self._best
        terms, heads = candidates.term_hashes, candidates.term_heads
        outer, inner = np.maximum(best[_HEADS], best[_MODIFIES]), np.maximum(best[_HEADED_BY], best[_MODIFIED_BY])
        modifies = best[_MODIFIES] > best[_HEADS]
        outer_heads = self._of_rival(outer, heads, _STRONG)
        return [
            (terms + modifies, self._of_rival(outer, candidates.aspects + 1, _STRONG)),
            (terms, outer_heads),
            (2 * candidates.aspects + modifies, outer_heads),
            (heads, self._of_rival(inner, terms, _STRONG)),
            (terms, self._of_rival(best[_SAME_SPAN], terms, _STRONG)),
        ]

    def features(self) -> Features:
        candidates, scores, best = self._candidates, self._scores, self._best >> 32
        outer = self._best[[_HEADS, _MODIFIES, _IN_TWIN]].max(axis=0)
        term_masses, sense_masses = np.bincount(self._term_ids, scores), np.bincount(self._sense_ids, scores)
        term_bests = np.zeros(len(term_masses), np.float32)
        np.maximum.at(term_bests, self._term_ids, scores)
        return Features.of(
            [
                128 + 8 * self._log_odds,
                _STEPS * (1 + scores) - best[_SAME_SPAN],
                _STEPS * (1 + scores) - best[_TWIN_CROSSES : _AROUND_TWIN + 1].max(axis=0),
                _STEPS * (sense_masses / np.bincount(self._sense_ids))[self._sense_ids],
                _STEPS * term_bests[self._term_ids],
                logarithm((term_masses[self._term_ids] - sense_masses[self._sense_ids]).clip(min=0)),
                *logarithm(self._relatives(term_masses))[:, self._term_ids],
            ],
            [
                *best,
                outer >> 32,
                self._of_rival(outer, candidates.grounds[COST] + 1, 0),
                self._of_rival(outer, candidates.aspects + 1, 0),
            ],
        )

    def _relatives(self, masses: Array) -> Array:
        """For each term: how much the article speaks of its parents, its children and its siblings."""
        own = np.bincount(self._own_family, masses, self._family_count)
        given = np.where(self._orphaned, 0, masses)
        children = np.bincount(self._parent_families.ravel(), given.ravel(), self._family_count)
        siblings = (children[self._parent_families] - given).clip(min=0)
        return np.stack((own[self._parent_families].sum(axis=0), children[self._own_family], siblings.sum(axis=0)))

    def _of_rival(self, cells: Array, values: Array, least_score: int) -> Array:
        return np.where((cells > 0) & (cells >> 32 >= least_score), values[(cells & _LOW) + self._openers], 0)
