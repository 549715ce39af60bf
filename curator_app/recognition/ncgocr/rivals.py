"""Features that weigh a candidate against the others of its article, given a first score for each."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.features import Evidence, as_bytes
from curator_app.recognition.ncgocr.hashing import spread

_MOST_RIVALS = 60  # Later overlapping candidates that one is compared with; this keeps repetitive text linear.


def rival_features(evidence: Evidence, scores: Array) -> Array:
    """``scores`` are probabilities."""
    candidates = evidence.candidates
    starts, ends, terms, gapped = candidates.starts, candidates.ends, candidates.terms, evidence.gapped
    places = np.arange(len(starts))
    earlier, later = spread(places + 1, np.minimum(starts.searchsorted(ends) - places - 1, _MOST_RIVALS))
    one, other = np.concatenate((earlier, later)), np.concatenate((later, earlier))
    inside = (starts[other] <= starts[one]) & (ends[one] <= ends[other])
    around = (starts[one] <= starts[other]) & (ends[other] <= ends[one])
    shares_edge = (starts[one] == starts[other]) | (ends[one] == ends[other])
    relation = inside + 2 * around
    kinds = np.where(terms[one] == terms[other], 4 + relation, relation)
    kinds[(kinds == 1) & ~shares_edge] = 7
    kinds[(kinds == 1) & (evidence.aspect[one] != evidence.aspect[other])] = 8
    kinds[(kinds == 2) & (evidence.aspect[one] != evidence.aspect[other])] = 9
    best = np.zeros(10 * len(starts), np.float32)
    np.maximum.at(best, kinds * len(starts) + one, scores[other])
    best = best.reshape(10, -1)
    rows = [scores * 100, *(best * 50), 50 + 50 * (scores - best[3]), 50 + 50 * (scores - best[4:7].max(axis=0))]

    _, by_term = np.unique(terms, return_inverse=True)
    _, first_uses, by_sense = np.unique(evidence.term + evidence.surface, return_index=True, return_inverse=True)
    sense_uses, sense_mass = np.bincount(by_sense), np.bincount(by_sense, scores)
    term_mass = np.bincount(by_term, scores)[by_term]
    term_best = np.zeros(len(starts), np.float32)
    np.maximum.at(term_best, by_term, scores)
    rows += [
        3 * np.log2(sense_uses[by_sense]),
        50 * (sense_mass / sense_uses)[by_sense],
        8 * np.log2(1 + (term_mass - sense_mass[by_sense]).clip(min=0)),
        50 * term_best[by_term],
    ]
    return as_bytes(rows)
