"""GO's names as FiGO sees them: weighted words, and for each word the names that it can lead to."""

from functools import cached_property

import numpy as np

from curator_app.files.tables import Array, Tables, cached_tables, pack_strings, unpack_strings
from curator_app.ontology.ontology import Ontology, Scope
from curator_app.recognition.figo.keys import KeyedWords
from curator_app.recognition.ncgocr.hashing import spread
from curator_app.text.words import Wordings, number

_VERSION = 5  # Raise it whenever a word's key or a weight changes.
UNITS = 1 << 20
"""Evidence content is counted in whole fractions of a bit, so that sums are exact and a whole name scores exactly 1."""
CEILING_STEPS = 255
MAX_PLACE = 255  # GO's longest wording has 74 words.
_LONGEST_SYMBOL = 5  # Characters.

# By default even GO's commonest word carries some evidence, or "growth" would be all of "regulation of growth".
_LEAST_BITS = 2.0
# GO adds these words to make a name of what authors call "helicase" or "BMP signaling".
_EMPTY_HEADS, _EMPTY_HEAD_BITS = ("activity", "pathway"), 1.0
# A broad or related synonym does not imply its term, so it is scored against more than its own evidence content.
_SCOPE_WEIGHTS = {Scope.NAME: 1.0, Scope.EXACT: 1.0, Scope.NARROW: 1.0, Scope.BROAD: 0.8, Scope.RELATED: 0.8}


class NameIndex:
    """A *name* is a live term's name or synonym, and a *slot* one of its words that is no stop word.

    By key: ``contents`` (WordEC). By name: ``wordings``, ``terms`` and ``scopes`` (the ontology's), ``divisors`` (what
    its matched content is divided by), ``bounds`` (its slots, rarest first), and masks of the ``symbols`` ("ER", "CDK
    activity") and of those ``headed`` by "activity". By slot: ``keys``, ``places`` (in the name), ``singulars``,
    ``leads`` (the cost of the gap before it in the name) and ``acronyms``.

    A match is sought only from its rarest word, its *anchor*. A slot's *ceiling* is the most that a match anchored on
    it can score, which spares looking at nearly all the names that a common word is in.
    """

    def __init__(self, ontology: Ontology, as_published: bool) -> None:
        self.as_published = as_published
        name = f"figo-{'published' if as_published else 'default'}-{_VERSION}-{ontology.fingerprint}"
        self._tables = tables = cached_tables(name, lambda: build_index(ontology, as_published))
        self.key_ids = _numbered(tables["key_names"])
        self.contents = tables["contents"]
        self.wordings, self.divisors, self.bounds = tables["wordings"], tables["divisors"], tables["bounds"]
        self.terms: Array = ontology.wording_rows[self.wordings]
        self.scopes: Array = ontology.wording_scopes[self.wordings]
        self.keys, self.places, self.singulars = tables["keys"], tables["places"], tables["singulars"]
        self.leads, self.acronyms = tables["leads"], tables["acronyms"]
        self.symbols, self.headed = tables["symbols"], tables["headed"]
        self._reach: dict[int, Array] = {}

    @cached_property
    def singular_ids(self) -> dict[str, int]:
        return _numbered(self._tables["singular_names"])

    def anchors(self, keys: Array, floor: float) -> tuple[Array, Array]:
        """The names, and their slots, that hold one of these keys and can score ``floor`` with it as their anchor."""
        step = min(max(int(floor * CEILING_STEPS), 0), CEILING_STEPS + 1)
        firsts = self._tables["posting_bounds"]
        if step not in self._reach:
            self._reach = {step: np.add.reduceat(self._tables["ceilings"] >= step, firsts, dtype=np.int32)}
        _, postings = spread(firsts[keys], self._reach[step][keys])
        names = self._tables["posting_names"][postings]
        return names, self.bounds[names] + self._tables["posting_ranks"][postings]


def build_index(ontology: Ontology, as_published: bool) -> Tables:
    texts = ontology.wordings.all()
    words = Wordings(texts)
    keyed = KeyedWords(words, as_published)
    slots = _slot_words(words, keyed, ontology, as_published)
    used_forms, forms = np.unique(words.form_ids[slots], return_inverse=True)
    key_names, keys = number([keyed.keys[form] for form in used_forms.tolist()])
    singular_names, singulars = number([words.singulars[form] for form in used_forms.tolist()])
    keys, singulars = keys[forms], singulars[forms]
    wordings, names, lengths = np.unique(words.wording_ids[slots], return_inverse=True, return_counts=True)
    bounds = np.cumsum([0, *lengths])
    terms = ontology.wording_rows[wordings]

    bits = _word_bits(keys, terms[names])
    if not as_published:
        bits += _LEAST_BITS
        bits[np.isin(key_names, _EMPTY_HEADS)] = _EMPTY_HEAD_BITS
    contents = np.round(bits * UNITS).astype(np.int64)
    totals = np.bincount(names, contents[keys]).astype(np.int64)
    if as_published:
        largest = np.zeros(len(ontology), np.int64)
        np.maximum.at(largest, terms, totals)
        divisors = largest[terms].clip(1)
    else:
        weights = np.array([_SCOPE_WEIGHTS[scope] for scope in Scope])[ontology.wording_scopes[wordings]]
        divisors = (totals / weights).astype(np.int64)

    leads = keyed.gap_costs(np.roll(slots, 1), slots)
    leads[bounds[:-1]] = 0
    order = np.lexsort((keys, -contents[keys], names))
    slots, keys = slots[order], keys[order]
    running = np.cumsum(contents[keys])
    rest = running[bounds[1:] - 1][names] - running + contents[keys]
    ceilings = np.ceil(rest / divisors[names] * CEILING_STEPS).astype(np.uint8)
    postings = np.lexsort((CEILING_STEPS - ceilings, keys))
    return {
        "key_names": pack_strings(key_names),
        "singular_names": pack_strings(singular_names),
        "contents": contents,
        "wordings": wordings.astype(np.int32),
        "symbols": np.array([_is_symbol(texts[wording]) for wording in wordings.tolist()], bool),
        "headed": np.array([texts[wording].endswith(" activity") for wording in wordings.tolist()], bool),
        "divisors": divisors,
        "bounds": bounds.astype(np.int32),
        "keys": _narrow(keys),
        "places": (slots - words.bounds[words.wording_ids[slots]]).astype(np.uint8),
        "singulars": _narrow(singulars[order]),
        "leads": _narrow(leads[order]),
        "acronyms": keyed.in_capitals[slots],
        "posting_bounds": keys[postings].searchsorted(np.arange(len(key_names))).astype(np.int32),
        "posting_names": names[postings].astype(np.int32),
        "posting_ranks": (postings - bounds[names[postings]]).astype(np.uint8),
        "ceilings": ceilings[postings],
    }


def _is_symbol(wording: str) -> bool:
    symbol = wording.removesuffix(" activity")
    return len(symbol) <= _LONGEST_SYMBOL and (symbol.isupper() or sum(map(str.isupper, symbol)) > 1)


def _slot_words(words: Wordings, keyed: KeyedWords, ontology: Ontology, as_published: bool) -> Array:
    """The words that count. The paper takes a name as a set, so there a repeated word counts once."""
    live = ~ontology.obsolete[ontology.wording_rows] & (np.diff(words.bounds) <= MAX_PLACE)
    slots = np.flatnonzero(keyed.counted & live[words.wording_ids])
    if as_published:
        pairs = words.wording_ids[slots].astype(np.int64) * len(words.forms) + words.form_ids[slots]
        slots = slots[np.sort(np.unique(pairs, return_index=True)[1])]
    return slots


def _word_bits(keys: Array, terms: Array) -> Array:
    """WordEC, from the number of terms that use each key."""
    size = int(keys.max(initial=0)) + 1
    frequencies = np.bincount(np.unique(terms.astype(np.int64) * size + keys) % size)
    bits: Array = np.log2(frequencies.max(initial=1) / frequencies)
    return bits


def _narrow(numbers: Array) -> Array:
    return numbers.astype(np.min_scalar_type(numbers.max(initial=0)))


def _numbered(packed: Array) -> dict[str, int]:
    strings = unpack_strings(packed)
    return dict(zip(strings, range(len(strings)), strict=True))
