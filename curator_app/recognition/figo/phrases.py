"""The default Conf: a name's share of evidence content in one stretch of text, less the cost of gaps and disorder."""

from dataclasses import replace
from itertools import repeat

import numpy as np

from curator_app.files.tables import Array
from curator_app.ontology.ontology import Scope
from curator_app.recognition.figo.hits import Hits, ranks
from curator_app.recognition.figo.keys import is_bare
from curator_app.recognition.figo.search import Matches, Search
from curator_app.recognition.ncgocr.hashing import count_in, spread
from curator_app.text.memo import Memo
from curator_app.text.spelling import singular

# Costs are thousandths of confidence. Tuned on the first three of CRAFT 1.0's ten folds.
_WINDOW = 10  # Words between a word and the place where its name would have it.
_ORDER_COST = 200  # For two words swapped: "differentiation neuron".
_TURNED_COST = 10  # For two words swapped about a preposition: "differentiation of neurons".
_DERIVED_COST = 50  # The share of a word's content lost by "nuclear" for "nucleus".
_BARE_COST = 200  # The share lost by "pigment" for "pigmentation".
_COVERED_COST = 150  # For part of a name, in words that are the whole name of another term.
_CASE_COST = 400  # For "cat" or "CAT2" where the name has only "CAT".
_SYMBOL_COST = 200  # For "DOC" or "RC", where the article never spells the term out.
_SPELLED_OUT = 0.9
_TERMS_PER_SPAN = 5
_COST_UNIT = 1000

_singulars = Memo(singular)  # Few words of a document match, so its own list of them all would be wasted.


def phrase_hits(search: Search, floor: float) -> Hits:
    """In order of first word, last word and falling confidence; of equals, a term's name comes before a synonym."""
    index, size, aligner = search.index, len(search.document), _Aligner(search)
    least = min(floor, _SPELLED_OUT)
    parts = [aligner.hits(matches) for matches in search.matches(*search.anchors(least), least, _WINDOW)]
    hits = Hits.join([part.take(part.confidences >= least) for part in parts])
    hits = hits.take(_unbeaten(hits, index.terms[hits.names], size))
    costs = _covered(hits, size) * _COVERED_COST + _unexplained(hits, search) * _SYMBOL_COST
    hits = replace(hits, confidences=hits.confidences - costs / _COST_UNIT)
    hits = hits.take(hits.confidences >= floor)
    hits = hits.take(np.lexsort((hits.names, index.scopes[hits.names])))
    order, places = ranks((hits.firsts, hits.lasts), hits.confidences)
    return hits.take(order[(places < _TERMS_PER_SPAN) | (hits.confidences[order] == 1)])


class _Aligner:
    """Scores a match by the run of its words, around the anchor, that gains the most."""

    def __init__(self, search: Search) -> None:
        self._index, self._document, self._words = search.index, search.document, search.words
        self._glued = np.zeros(len(search.document) + 1, bool)
        self._glued[1:-1] = search.document.ends[:-1] == search.document.starts[1:]

    def hits(self, matches: Matches) -> Hits:
        index, document = self._index, self._document
        # In the order of the text. Of two slots that found the same word, the first keeps it.
        _, order = np.unique(matches.owners * len(document) + matches.words, return_index=True)
        owners, slots, words = matches.owners[order], matches.slots[order], matches.words[order]
        groups = owners.searchsorted(np.arange(len(matches.names)))
        divisors = index.divisors[matches.names]

        gains = index.contents[index.keys[slots]] * (_COST_UNIT - self._form_costs(slots, words))
        steps = self._step_costs(slots, words).clip(0, _COST_UNIT) * divisors[owners]
        steps[groups] = 0
        through = np.cumsum(gains - steps)
        before = through - gains
        origins = before[groups][owners]
        anchors = matches.anchors[owners]
        last, high = _best(through - origins, words >= anchors, owners, groups)
        first, low = _best(origins - before, words <= anchors, owners, groups)

        confidences = (high + low) / (divisors * _COST_UNIT)
        word = words[first]
        other_symbol = ~self._words.in_capitals[word] | self._glued[word] | self._glued[word + 1]
        confidences -= ((first == last) & index.acronyms[slots[first]] & other_symbol) * (_CASE_COST / _COST_UNIT)
        return Hits(matches.names, words[first], words[last], confidences)

    def _form_costs(self, slots: Array, words: Array) -> Array:
        """The share of content that each word loses for being another word of the same root. Plurals lose none."""
        forms, form_of_word = np.unique(self._document.form_ids[words], return_inverse=True)
        nouns = [_singulars[self._document.forms[form]] for form in forms.tolist()]
        singulars = np.fromiter(map(self._index.singular_ids.get, nouns, repeat(-1)), np.int32, len(nouns))
        costs = np.array([_BARE_COST if is_bare(noun) else _DERIVED_COST for noun in nouns], np.int64)
        return np.where(singulars[form_of_word] == self._index.singulars[slots], 0, costs[form_of_word])

    def _step_costs(self, slots: Array, words: Array) -> Array:
        """The cost of reaching each word from the one before. A gap that the name has too is free."""
        index = self._index
        previous = np.roll(slots, 1)
        gaps = self._words.gap_costs(np.roll(words, 1), words)
        forward = index.places[slots] > index.places[previous]
        turned = (gaps > 0) | (index.leads[previous] > 0)
        return np.where(forward, gaps - index.leads[slots], gaps + np.where(turned, _TURNED_COST, _ORDER_COST))


def _best(values: Array, allowed: Array, owners: Array, groups: Array) -> tuple[Array, Array]:
    """For each group, the index of its first highest allowed value, and that value."""
    values = np.where(allowed, values, np.iinfo(np.int64).min)
    highest = np.maximum.reduceat(values, groups)
    places = np.flatnonzero(values == highest[owners])
    return places[places.searchsorted(groups)], highest


def _covered(hits: Hits, size: int) -> Array:
    """A mask of the partial hits that lie within a whole one."""
    whole = hits.confidences == 1
    reach = np.full(size, -1)
    np.maximum.at(reach, hits.firsts[whole], hits.lasts[whole])
    covered: Array = ~whole & (np.maximum.accumulate(reach)[hits.firsts] >= hits.lasts)
    return covered


def _unexplained(hits: Hits, search: Search) -> Array:
    """A mask of the synonyms that are symbols, and whose term the article has in no longer wording."""
    index = search.index
    terms = search.document.article_ids[hits.firsts] << 32 | index.terms[hits.names]
    symbols = index.symbols[hits.names] & (index.scopes[hits.names] != Scope.NAME)
    symbols &= ~index.headed[hits.names] | (hits.confidences < 1)
    spelled_out = np.sort(terms[~symbols & (hits.confidences >= _SPELLED_OUT)])
    unexplained: Array = symbols & (count_in(spelled_out, terms) == 0)
    return unexplained


def _unbeaten(hits: Hits, terms: Array, size: int) -> Array:
    """The hits that share no word with a better hit of their term. Of equals, the longer is the better."""
    lengths = hits.lasts - hits.firsts + 1
    order = np.lexsort((hits.firsts, hits.names, -lengths, -hits.confidences))
    places, words = spread(hits.firsts[order], lengths[order])
    owners = order[places]
    cells = terms[owners].astype(np.int64) * size + words
    _, winners = np.unique(cells, return_index=True)
    return np.flatnonzero(np.bincount(owners[winners], minlength=len(lengths)) == lengths)
