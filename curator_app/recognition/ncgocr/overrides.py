"""Two kinds of mention that a corpus is too small to teach, and that are trusted over the classifiers."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.candidates import Candidates
from curator_app.recognition.ncgocr.grounding import SOURCE
from curator_app.recognition.ncgocr.hashing import Lookup
from curator_app.recognition.ncgocr.reading import GLUED
from curator_app.recognition.ncgocr.rivals import overlapping
from curator_app.recognition.ncgocr.surfaces import Source

_QUOTED = 0.5  # On the tuning folds, about half of the quoted names that the classifiers doubted were right.
_SCANT = 4  # The support of about three articles with one use each.
_INHERITED = 0.75  # On the tuning folds, about this share of the abbreviations of likely mentions were right.
_OUTDONE = 0.3  # What is left to a shorter mention of the same term inside one.


def trust_quoted_names(candidates: Candidates, confidences: Array, supports: Array, threshold: float) -> None:
    """Raise the confidences of quoted names of several words that are inside no other likely mention.

    A corpus uses a twentieth of GO. ``supports`` says how much it used each candidate's text for its term.
    """
    reading, firsts, stops = candidates.reading, candidates.first_words, candidates.stop_words
    # The letters and digits of a symbol such as "Camk2a" are words too, but make no name of several.
    glued = reading.joints.take(np.stack((firsts, stops))) == GLUED
    breaks = np.cumsum(reading.joints != GLUED)
    several_words = (breaks.take(stops - 1) > breaks.take(firsts)) & ~glued.any(axis=0)
    quoted = candidates.verbatim & several_words & (supports <= _SCANT)
    likely = np.flatnonzero(quoted | (confidences >= threshold))
    one, other = (likely[side] for side in overlapping(candidates.starts[likely], candidates.ends[likely]))
    starts, ends, twins = candidates.starts, candidates.ends, candidates.terms[one] == candidates.terms[other]
    inside = (starts[other] <= starts[one]) & (ends[one] <= ends[other])
    quoted[one[inside & (~quoted[other] | (ends[one] - starts[one] < ends[other] - starts[other]))]] = False
    raised = quoted & (confidences < _QUOTED)
    confidences[raised] = _QUOTED
    outdone = one[inside & twins & raised[other]]
    confidences[outdone] = np.minimum(confidences[outdone], _OUTDONE)


def trust_abbreviations(candidates: Candidates, confidences: Array) -> None:
    """Raise the confidence of an abbreviation that the article defines towards that of its long form."""
    defined = candidates.grounds[SOURCE] == Source.ABBREVIATION
    short = np.flatnonzero(defined)
    short = short[candidates.take(short).abbreviations]
    senses, sense_ids = np.unique(candidates.local_senses[short], return_inverse=True)
    long_forms, rows = Lookup(senses).find(candidates.local_senses)
    best = np.zeros(len(senses), np.float32)
    np.maximum.at(best, rows, confidences[long_forms] * ~defined[long_forms])
    confidences[short] = np.maximum(confidences[short], np.minimum(best[sense_ids], _INHERITED))
