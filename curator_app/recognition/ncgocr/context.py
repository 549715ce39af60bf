"""What the words around a candidate say of it."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.candidates import Candidates
from curator_app.recognition.ncgocr.features import Features, as_traits, logarithm
from curator_app.recognition.ncgocr.grounding import CUT, FIRST, GAPS, STOP
from curator_app.recognition.ncgocr.hashing import mix
from curator_app.recognition.ncgocr.reading import COMMA
from curator_app.recognition.ncgocr.rivals import Rivals
from curator_app.recognition.ncgocr.tallies import NEUTRAL

_NEAR = 5  # Content words on each side that count as a candidate's topic.
_NEIGHBOUR_TRAITS = 10  # The first traits, which are about the next word on either side.
_FAR = 10_000  # Content words; the distance of a root that the article lacks.


def context_traits(candidates: Candidates, rivals: Rivals) -> Array:
    reading, grounds = candidates.reading, candidates.grounds
    roots, document, firsts, stops = reading.roots, reading.document, candidates.first_words, candidates.stop_words
    terms, senses, aspects, gapped = candidates.term_hashes, candidates.senses, candidates.aspects, candidates.gapped
    left, right = (
        np.where(joints < COMMA, roots.singulars.take(words, mode="clip"), 0) + joints
        for joints, words in ((reading.joints.take(firsts), firsts - 1), (reading.joints.take(stops), stops))
    )
    steps = np.arange(_NEAR)[:, None]
    around = np.concatenate((grounds[FIRST] - 1 - steps, grounds[STOP] + steps))
    near = roots.keys.take(candidates.within(reading.content_bounds, around))
    first_form, last_form = roots.forms.take(firsts), roots.forms.take(stops - 1)
    shapes = reading.shape_sums.sequence(firsts + 1, stops)
    before_gap = grounds[FIRST] + np.bitwise_count(~grounds[GAPS] & (grounds[GAPS] - 1)) - 1
    after_break = roots.singulars.take(roots.content.take(before_gap, mode="clip") + 1, mode="clip")
    traits = [
        (senses, left),
        (senses, right),
        (senses, near[0]),
        (senses, near[_NEAR]),
        (terms, left),
        (terms, right),
        (aspects, left),
        (aspects, right),
        (first_form, left),
        (last_form, right),
        (senses, last_form + reading.cases.take(firsts)),
        (senses, document.sentence_kinds.take(document.sentence_ids.take(firsts))),
        (shapes, gapped),
        (shapes, candidates.term_heads),
        (np.where(gapped, after_break, 0), gapped),
        (np.where(grounds[CUT] > 0, first_form, 0), gapped),
        *rivals.traits(),
    ]
    return np.concatenate((as_traits(traits), mix(~senses, near), mix(~terms, near)))


def context_features(candidates: Candidates, lifts: Array, supports: Array) -> Features:
    """Given the tallies of the context traits."""
    reading, grounds = candidates.reading, candidates.grounds
    document, firsts, stops = reading.document, candidates.first_words, candidates.stop_words
    sentences = document.sentence_ids.take(firsts)
    single, *topics = np.split(lifts, [-4 * _NEAR, -2 * _NEAR])
    neighbours = candidates.within(document.article_bounds, np.stack((firsts - 1, stops)))
    content_neighbours = candidates.within(reading.content_bounds, np.stack((grounds[FIRST] - 1, grounds[STOP])))
    return Features.of(
        [
            *single,
            _pooled(single[:_NEIGHBOUR_TRAITS]),
            *(summary for topic in topics for summary in (_pooled(topic), topic.max(axis=0), topic.min(axis=0))),
        ],
        [
            *supports[:2],
            *reading.roots.roles.take(neighbours),
            *reading.roots.endings.take(neighbours),
            *reading.cases.take(neighbours),
            *reading.rarities.take(content_neighbours),
            candidates.abbreviations,
            logarithm(np.diff(document.sentence_bounds).take(sentences)),
            document.sentence_kinds.take(sentences),
            logarithm(_distances_to_name(candidates)),
        ],
    )


def _pooled(lifts: Array) -> Array:
    pooled: Array = NEUTRAL + (lifts.sum(axis=0, dtype=np.int32) - NEUTRAL * len(lifts)) // 4
    return pooled


def _distances_to_name(candidates: Candidates) -> Array:
    """How far one must look to have seen the telling roots of the term's name, as "sensory" for "processing"."""
    reading, places, grounds = candidates.reading, candidates.reading.root_places, candidates.grounds
    if not len(places):
        return np.full(len(candidates), _FAR)
    bases = reading.root_base(reading.statements.telling_roots[candidates.terms].T, candidates.articles)
    after = places.searchsorted(bases + grounds[FIRST])
    earlier, later = (places.take(candidates.within(reading.place_bounds, at)) for at in (after - 1, after))
    backward = np.abs(bases + grounds[FIRST] - earlier)
    onward = np.abs(later - bases - grounds[FIRST]) - (grounds[STOP] - 1 - grounds[FIRST])
    distances: Array = np.minimum(backward, onward).max(axis=0).clip(0, _FAR)
    return distances
