"""What a candidate's own words say of it."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr import grounding as ground
from curator_app.recognition.ncgocr.candidates import PLAIN, Candidates
from curator_app.recognition.ncgocr.features import Features, as_traits, logarithm

TEXT_TRAIT, SENSE_TRAIT, TERM_TRAIT = range(3)
OWN_TRAITS = 4
"""The first traits belong to one term or text; the others are shared by many."""

_SHORT_TEXT = 8  # Characters; beyond this, the length would only serve to tell particular mentions apart.


def wording_traits(candidates: Candidates) -> Array:
    reading, grounds, terms = candidates.reading, candidates.grounds, candidates.term_hashes
    index = reading.statements
    omissions = index.omissions.take(candidates.statements)
    omitted = np.where(omissions > 0, index.roots.take(index.omitted.take(candidates.statements)), 0)
    plain = grounds[ground.COST] <= PLAIN
    return as_traits(
        [
            (terms, candidates.texts),
            (candidates.senses, candidates.gapped),
            (terms, plain),
            (candidates.texts, candidates.aspects),
            (grounds[ground.RULE], omissions > 0),
            (omitted + omissions, candidates.term_heads),
            (candidates.term_heads + plain, reading.roots.singulars.take(candidates.head_words)),
            (index.term_hashes.take(index.parents[candidates.terms, 0], mode="clip"), plain),
        ]
    )


def wording_features(candidates: Candidates, lifts: Array, supports: Array) -> Features:
    """Given the tallies of the wording traits."""
    reading, grounds, statements = candidates.reading, candidates.grounds, candidates.statements
    index, firsts, stops = reading.statements, candidates.first_words, candidates.stop_words
    omissions = index.omissions.take(statements)
    omitting, omitted_uses = np.flatnonzero(omissions), np.zeros(len(candidates), np.int64)
    omitted_uses[omitting] = reading.root_uses(index.omitted[statements[omitting]], candidates.articles[omitting]) + 1
    orders = reading.key_sums.sequence(grounds[ground.FIRST], grounds[ground.STOP])
    return Features.of(
        [*lifts, candidates.verbatim, grounds[ground.SPELLING].astype(np.uint16) == index.spellings.take(statements)],
        [
            *supports,
            *grounds[[ground.COST, ground.SKIPPED, ground.REWRITES, ground.SOURCE, ground.STRENGTH, ground.CUT]],
            candidates.routes,
            orders.astype(np.uint16) == index.orders.take(statements),
            stops - firsts,
            grounds[ground.STOP] - grounds[ground.FIRST] - grounds[ground.SKIPPED],
            np.minimum(candidates.ends - candidates.starts, _SHORT_TEXT),
            candidates.aspects,
            index.ontology.wording_scopes.take(candidates.wordings),
            index.sizes.take(statements),
            omissions,
            logarithm(omitted_uses),
            reading.roots.endings.take(candidates.head_words),
            reading.cases.take(firsts),
            reading.joints.take(firsts),
            reading.joints.take(stops),
            *(reading.counts.take(stops, axis=1) - reading.counts.take(firsts + 1, axis=1)),
        ],
    )
