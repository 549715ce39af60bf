"""Finding named concepts in a document, and joining neighbouring ones into statements."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.abbreviations import defined_abbreviations
from curator_app.recognition.ncgocr.hashing import Lookup, Sums, hash_array, hash_text, mix, spread
from curator_app.recognition.ncgocr.roots import Roots, root
from curator_app.recognition.ncgocr.statements import ANY_WORD, Statements
from curator_app.recognition.ncgocr.surfaces import Source, Surfaces
from curator_app.text.document import Document

_WIDEST_GAP = 4  # Content words that may be skipped inside a mention.
_LONGEST_RUN = 40  # Content words; GO's longest name has fewer.
# Which of several ways to one mention is kept: the cheapest.
_SOURCE_COSTS = np.array([0, 0, 2, 2, 1, 3, 4, 3, 7, 8])
_GAP_COST, _SCOPE_COSTS, _OMISSION_COST, _ANY_WORD_COST = 5, np.array([0, 1, 2, 4, 4]), 2, 7

FIRST, STOP, BAG, SURFACE, COST, SKIPPED, REWRITES, RULE, SOURCE, STRENGTH, CUT, GAP_AT = range(12)
"""The columns of a table of grounds, which is one array of 64-bit integers.

A ground covers the content words ``FIRST:STOP``, less ``SKIPPED`` of them (from ``GAP_AT``) and less ``CUT`` characters of
prefix. The words' own bag is ``SURFACE``; they stand for ``BAG``, through ``REWRITES`` surface names, of which the least
trusted is ``RULE``, with its ``SOURCE`` and ``STRENGTH``.
"""


@dataclass(frozen=True, slots=True)
class Candidates:
    """Parallel arrays, sorted by start, end and term. ``grounds`` has a row for each of its columns."""

    starts: Array
    ends: Array
    terms: Array
    statements: Array
    grounds: Array
    routes: Array

    def __len__(self) -> int:
        return len(self.starts)

    def take(self, indexes: Array) -> "Candidates":
        columns = (self.starts, self.ends, self.terms, self.statements, self.grounds, self.routes)
        return Candidates(*(column.take(indexes, axis=-1) for column in columns))


class Reading:
    """A document as NCGOCR sees it. Content words are counted apart: ``roots.content`` gives each one's word."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.roots = roots = Roots(document)
        self.sums = Sums(roots.keys)
        sentence_stops = roots.content.searchsorted(document.sentence_bounds[1:])
        self.limits: Array = sentence_stops[document.sentence_ids[roots.content]]
        defined = defined_abbreviations(document)
        places = np.array([(one.long_first, one.short_first, one.short_stop) for one in defined], np.int64)
        long_firsts, firsts, stops = roots.content.searchsorted(places.reshape(-1, 3)).T
        shorts = [
            "".join(document.forms[form] for form in document.form_ids[one.short_stop - 1 : one.short_stop])
            for one in defined
        ]
        others = hash_array(hash_text(root(short[:-1] if short.endswith("s") else short + "s")) for short in shorts)
        kept = np.flatnonzero((long_firsts < firsts) & (firsts < stops))
        long_firsts, firsts, stops = long_firsts[kept], firsts[kept], stops[kept]
        bags = self.sums.bag(firsts, stops)
        other_bags = self.sums.bag(firsts, stops - 1) + others[kept]
        self.short_bags = np.concatenate((bags, other_bags[other_bags != bags]))
        self.long_ranges = np.concatenate(
            (np.stack((long_firsts, firsts)), np.stack((long_firsts, firsts))[:, other_bags != bags]), axis=1
        )


def find_candidates(reading: Reading, statements: Statements, surfaces: Sequence[Surfaces]) -> Candidates:
    """Every statement whose named concepts stand close together in one sentence, in any order."""
    singles = np.concatenate([_quoted(reading, statements), *_renamed(reading, statements, surfaces)], axis=1)
    singles = np.concatenate((singles, _abbreviated(reading, singles)), axis=1)
    singles = singles.take(np.argsort(singles[FIRST], kind="stable"), axis=1)
    bounds = singles[FIRST].searchsorted(np.arange(len(reading.limits) + 1))
    pairs = _joined(singles, singles, bounds, reading, statements)
    triples = _joined(pairs, singles, bounds, reading, statements)
    return _stated(np.concatenate((singles, pairs, triples), axis=1), reading, statements)


def _grounds(firsts: Array, stops: Array, surfaces: Array, bags: Array, sources: Array | int) -> Array:
    grounds = np.zeros((GAP_AT + 1, len(firsts)), np.int64)
    grounds[FIRST], grounds[STOP], grounds[SOURCE] = firsts, stops, sources
    grounds[SURFACE], grounds[BAG] = surfaces.view(np.int64), bags.view(np.int64)
    grounds[COST] = _SOURCE_COSTS[sources]
    grounds[REWRITES] = grounds[SOURCE] > Source.CURATOR
    grounds[RULE] = mix(surfaces, bags).view(np.int64) * grounds[REWRITES]
    return grounds


def _quoted(reading: Reading, statements: Statements) -> Array:
    """The runs of words that are runs of some statement, and the words that are one but for a prefix."""
    firsts = np.arange(len(reading.limits))
    runs = []
    for length in range(1, _LONGEST_RUN):
        firsts = firsts[firsts + length <= reading.limits[firsts]]
        firsts = firsts[statements.parts.admitted(reading.sums.bag(firsts, firsts + length))]
        runs.append(np.stack((firsts, firsts + length)))
        if not len(firsts):
            break
    firsts, stops = np.concatenate(runs, axis=1)
    bags = reading.sums.bag(firsts, stops)
    return _grounds(firsts, stops, bags, bags, Source.NONE)


def _renamed(reading: Reading, statements: Statements, surfaces: Sequence[Surfaces]) -> list[Array]:
    """The runs of words that are surface names, each as the concept that it names."""
    roots = reading.roots
    prefixed = np.flatnonzero(roots.prefix_lengths[roots.content])
    bases, cuts = roots.bases[roots.content[prefixed]], roots.prefix_lengths[roots.content[prefixed]]
    known = statements.parts.admitted(bases)
    found = [_grounds(prefixed[known], prefixed[known] + 1, bases[known], bases[known], Source.PREFIX)]
    found[0][CUT] = cuts[known]
    places = np.arange(len(reading.limits))
    for table in surfaces:
        firsts, stops = spread(places + 1, np.minimum(reading.limits - places, table.longest))
        bags = np.concatenate((reading.sums.bag(firsts, stops), bases))
        firsts, stops = np.concatenate((firsts, prefixed)), np.concatenate((stops, prefixed + 1))
        runs, rows = table.lookup.find(bags)
        rules = table.rules[rows]
        grounds = _grounds(firsts[runs], stops[runs], bags[runs], rules["concept"].copy(), rules["source"])
        grounds[STRENGTH] = rules["strength"]
        inner = runs.searchsorted(len(bags) - len(bases))
        grounds[CUT, inner:] = cuts[runs[inner:] - (len(bags) - len(bases))]
        found.append(grounds)
    return found


def _abbreviated(reading: Reading, singles: Array) -> Array:
    """Each use of an abbreviation, as its long form and as whatever that stands for."""
    long_firsts, long_stops = reading.long_ranges
    width = len(reading.limits) + 1
    ranges = long_firsts * width + long_stops
    order = np.argsort(ranges)
    renamed = singles[:, (singles[REWRITES] > 0) & (singles[CUT] == 0) & (singles[SOURCE] != Source.FILLER)]
    wanted = renamed[FIRST] * width + renamed[STOP]
    lows = ranges[order].searchsorted(wanted)
    grounds, definitions = spread(lows, ranges[order].searchsorted(wanted, "right") - lows)
    shorts = np.concatenate((reading.short_bags, reading.short_bags[order[definitions]]))
    concepts = np.concatenate((reading.sums.bag(long_firsts, long_stops), renamed[BAG, grounds].view(np.uint64)))
    order = np.argsort(shorts)
    places = np.arange(len(reading.limits))
    firsts, stops = spread(places + 1, np.minimum(reading.limits - places, 3))
    bags = reading.sums.bag(firsts, stops)
    runs, rows = Lookup(shorts[order]).find(bags)
    return _grounds(firsts[runs], stops[runs], bags[runs], concepts[order[rows]], Source.ABBREVIATION)


def _joined(lefts: Array, singles: Array, bounds: Array, reading: Reading, statements: Statements) -> Array:
    """Each left ground with each single one that closely follows it, where the two are part of a statement."""
    reach = np.where(lefts[BAG] == 0, 0, _WIDEST_GAP - lefts[SKIPPED])
    lows = bounds[lefts[STOP]]
    highs = bounds[np.minimum(lefts[STOP] + reach + 1, reading.limits[lefts[FIRST]])]
    left, right = spread(lows, highs - lows)
    kept = statements.parts.admitted((lefts[BAG].take(left) + singles[BAG].take(right)).view(np.uint64))
    left, right = left[kept], right[kept]
    gaps = singles[FIRST].take(right) - lefts[STOP].take(left)
    left_sources, right_sources = lefts[SOURCE].take(left), singles[SOURCE].take(right)
    kept = np.flatnonzero(
        (singles[CUT].take(right) == 0)
        & np.where(
            gaps > 0,
            right_sources != Source.FILLER,
            (left_sources + right_sources + lefts[SKIPPED].take(left) > 0)
            | (lefts[STOP] - lefts[FIRST]).take(left) + (singles[STOP] - singles[FIRST]).take(right)
            > 2,
        )
    )
    joined, rights, gaps = lefts.take(left[kept], axis=1), singles.take(right[kept], axis=1), gaps[kept]
    joined[GAP_AT] = np.where(joined[SKIPPED] > 0, joined[GAP_AT], joined[STOP])
    joined[STOP] = rights[STOP]
    joined[BAG : REWRITES + 1] += rights[BAG : REWRITES + 1]
    joined[COST] += _GAP_COST * gaps
    joined[SKIPPED] += gaps
    np.copyto(joined[RULE : STRENGTH + 1], rights[RULE : STRENGTH + 1], where=rights[SOURCE] > joined[SOURCE])
    return joined


def _stated(grounds: Array, reading: Reading, statements: Statements) -> Candidates:
    """The grounds that are whole statements: for each mention, the cheapest."""
    found, rows = statements.lookup.find(grounds[BAG].view(np.uint64))
    wordings, omissions = statements.wordings[rows], statements.omissions[rows]
    ontology = statements.ontology
    costs = grounds[COST].take(found) + _SCOPE_COSTS[ontology.wording_scopes[wordings]]
    costs += np.where(omissions == ANY_WORD, _ANY_WORD_COST, _OMISSION_COST * (omissions > 0))
    # A mention that a corpus taught names its own term, not every term with a wording like that term's name.
    plausible = np.flatnonzero(
        (costs <= _DEAREST)
        & ((grounds[SOURCE].take(found) < Source.MENTION) | (costs - grounds[COST].take(found) <= 3))
    )
    found, rows, wordings, costs = found[plausible], rows[plausible], wordings[plausible], costs[plausible]
    words, document = reading.roots.content, reading.document
    starts = document.starts[words[grounds[FIRST].take(found)]] + grounds[CUT].take(found)
    ends = document.ends[words[grounds[STOP].take(found) - 1]]
    terms = ontology.wording_rows[wordings]
    order = np.lexsort((terms.astype(np.int64) << 8 | costs, starts << 32 | ends))
    fresh = np.ones(len(order), bool)
    fresh[1:] = (np.diff(starts[order]) != 0) | (np.diff(ends[order]) != 0) | (np.diff(terms[order]) != 0)
    firsts = np.flatnonzero(fresh)
    best = order[firsts]
    chosen = grounds.take(found[best], axis=1)
    chosen[COST] = costs[best]
    return Candidates(starts[best], ends[best], terms[best], rows[best], chosen, np.diff(firsts, append=len(order)))


_DEAREST = 30
