"""Finding named concepts in a document, and joining neighbouring ones towards statements."""

from collections.abc import Iterator

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import Lookup, kept_apart, mix, spread
from curator_app.recognition.ncgocr.reading import Reading
from curator_app.recognition.ncgocr.surfaces import LONGEST_SURFACE, Source, Surfaces

COLUMNS = 13
FIRST, STOP, CUT, GAPS, BAG, SURFACE, SPELLING, COST, SKIPPED, REWRITES, RULE, SOURCE, STRENGTH = range(COLUMNS)
"""The rows of a table of grounds, which is one array of 64-bit integers with a column for each ground.

A ground covers the content words ``FIRST:STOP``, less ``CUT`` characters of prefix and ``SKIPPED`` words, which are the
set bits of ``GAPS``. The bag of its own roots is ``SURFACE``, and that of its singulars ``SPELLING``. They stand for
``BAG`` through ``REWRITES`` surface names, the least trusted of which is ``RULE``, with its ``SOURCE`` and
``STRENGTH``. ``COST`` says how far-fetched that is.
"""

_WIDEST_GAP = 5  # Content words that may be skipped inside a mention.
_LONGEST_RUN = 48  # Content words; more than GO's longest name has.
_LONGEST_ABBREVIATION = 3  # Words, as in "D2R".
_BLOCK = 8192  # Pairs extended at a time, which bounds the memory that repetitive text can take.
_GAP_COST = 4
_SOURCE_COSTS = np.array([0, 2, 2, 1, 1, 3, 4, 3, 7, 8])


def find_grounds(reading: Reading, surfaces: Surfaces) -> Iterator[Array]:
    """Tables of single grounds, and of those made of two or three that stand close in a sentence, in any order."""
    places = np.arange(len(reading.limits))
    firsts, stops = spread(places + 1, np.minimum(reading.limits - places, LONGEST_SURFACE))
    bags = reading.key_sums.bag(firsts, stops)
    renamed = _renamed(reading, surfaces, firsts, stops, bags)
    singles = np.concatenate((_quoted(reading), renamed, *_unprefixed(reading, surfaces)), axis=1)
    short = np.flatnonzero(stops - firsts <= _LONGEST_ABBREVIATION)
    abbreviated = _abbreviated(reading, singles, firsts[short], stops[short], bags[short])
    return _with_joins(reading, np.concatenate((singles, abbreviated), axis=1))


def _grounds(reading: Reading, firsts: Array, stops: Array, surfaces: Array, source: Source) -> Array:
    grounds = np.zeros((COLUMNS, len(firsts)), np.int64)
    grounds[FIRST], grounds[STOP], grounds[SOURCE], grounds[COST] = firsts, stops, source, _SOURCE_COSTS[source]
    grounds[SURFACE] = grounds[BAG] = surfaces.view(np.int64)
    grounds[SPELLING] = reading.singular_sums.bag(firsts, stops).view(np.int64)
    return grounds


def _quoted(reading: Reading) -> Array:
    """The runs of words that are runs of some statement."""
    firsts = np.arange(len(reading.limits))
    runs = []
    for length in range(1, _LONGEST_RUN):
        firsts = firsts[firsts + length <= reading.limits.take(firsts)]
        firsts = firsts[reading.statements.parts.admitted(reading.key_sums.bag(firsts, firsts + length))]
        runs.append(firsts)
        if not len(firsts):
            break
    firsts = np.concatenate(runs)
    stops = firsts + np.repeat(np.arange(1, len(runs) + 1), list(map(len, runs)))
    return _grounds(reading, firsts, stops, reading.key_sums.bag(firsts, stops), Source.NONE)


def _renamed(reading: Reading, surfaces: Surfaces, firsts: Array, stops: Array, bags: Array) -> Array:
    """Those of these runs that are surface names, each as the concept that it names."""
    runs, rows = surfaces.lookup.find(bags)
    rules = surfaces.rules.take(rows)
    grounds = _grounds(reading, firsts[runs], stops[runs], bags[runs], Source.NONE)
    grounds[BAG], grounds[SOURCE], grounds[STRENGTH] = rules["concept"], rules["source"], rules["strength"]
    grounds[RULE] = mix(rules["surface"], rules["concept"])
    grounds[COST], grounds[REWRITES] = _SOURCE_COSTS.take(rules["source"]), 1
    return grounds


def _unprefixed(reading: Reading, surfaces: Surfaces) -> tuple[Array, Array]:
    """The words that are a part of a statement, and those that are a surface name, but for a prefix."""
    cuts = reading.roots.prefix_lengths.take(reading.roots.content)
    places = np.flatnonzero(cuts > 0)
    bases = reading.roots.bases[reading.roots.content[places]]
    known = reading.statements.parts.admitted(bases)
    quoted = _grounds(reading, places[known], places[known] + 1, bases[known], Source.PREFIX)
    renamed = _renamed(reading, surfaces, places, places + 1, bases)
    quoted[CUT], renamed[CUT] = cuts[quoted[FIRST]], cuts[renamed[FIRST]]
    return quoted, renamed


def _abbreviated(reading: Reading, singles: Array, firsts: Array, stops: Array, bags: Array) -> Array:
    """Those of these runs that the article defines as abbreviations, each as every ground of its long form."""
    spelled_out = np.zeros(len(reading.limits), bool)
    spelled_out[spread(reading.long_firsts, reading.long_stops - reading.long_firsts)[1]] = True
    inside = singles.take(np.flatnonzero(spelled_out.take(singles[FIRST]) & (singles[CUT] == 0)), axis=1)
    inside = np.concatenate(list(_with_joins(reading, inside)), axis=1)
    long_forms = Lookup.of(mix(reading.long_firsts, reading.long_stops))
    meanings, definitions = long_forms.find(mix(inside[FIRST], inside[STOP]))
    runs, rows = Lookup.of(reading.short_bags[definitions]).find(kept_apart(bags, reading.articles.take(firsts)))
    grounds = inside.take(meanings[rows], axis=1)
    grounds[FIRST], grounds[STOP], grounds[SOURCE] = firsts[runs], stops[runs], Source.ABBREVIATION
    grounds[SKIPPED] = grounds[GAPS] = 0
    grounds[COST] += _SOURCE_COSTS[Source.ABBREVIATION]
    return grounds


def _with_joins(reading: Reading, singles: Array) -> Iterator[Array]:
    order = np.argsort(singles[FIRST], kind="stable")
    bounds = np.concatenate(([0], np.cumsum(np.bincount(singles[FIRST], minlength=len(reading.limits)))))
    bags = singles[BAG].take(order)

    def joined(lefts: Array) -> Array:
        """Each of these with each single ground that closely follows it, where the two are part of a statement."""
        reach = np.where(lefts[BAG] == 0, 0, _WIDEST_GAP - lefts[SKIPPED])  # A filler only joins its neighbour.
        lows = bounds.take(lefts[STOP])
        highs = bounds.take(np.minimum(lefts[STOP] + reach + 1, reading.limits.take(lefts[FIRST])))
        left, right = spread(lows, highs - lows)
        kept = reading.statements.parts.admitted((lefts[BAG].take(left) + bags.take(right)).view(np.uint64))
        return _join(lefts, singles, left[kept], order[right[kept]])

    yield singles
    yield (pairs := joined(singles))
    for first in range(0, pairs.shape[1], _BLOCK):
        yield joined(pairs[:, first : first + _BLOCK])


def _join(lefts: Array, rights: Array, left: Array, right: Array) -> Array:
    gaps = rights[FIRST].take(right) - lefts[STOP].take(left)
    two_words = rights[STOP].take(right) - lefts[FIRST].take(left) == 2
    already_quoted = two_words & (lefts[COST].take(left) + rights[COST].take(right) == 0)
    useful = np.where(gaps > 0, rights[BAG].take(right) != 0, ~already_quoted) & (rights[CUT].take(right) == 0)
    kept = np.flatnonzero(useful)
    joined, rights, gaps = lefts.take(left[kept], axis=1), rights.take(right[kept], axis=1), gaps[kept]
    joined[GAPS] |= ((1 << gaps) - 1) << (joined[STOP] - joined[FIRST])
    joined[STOP] = rights[STOP]
    joined[BAG:RULE] += rights[BAG:RULE]
    joined[COST] += _GAP_COST * gaps
    joined[SKIPPED] += gaps
    joined[RULE:] = np.where(rights[SOURCE] > joined[SOURCE], rights[RULE:], joined[RULE:])
    return joined
