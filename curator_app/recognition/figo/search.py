"""Finding, for each anchor in a document, where the other words of its name are."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, repeat

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.figo.index import NameIndex
from curator_app.recognition.figo.keys import KeyedWords
from curator_app.recognition.ncgocr.hashing import spread
from curator_app.text.document import Document

_BATCH = 1 << 18  # Words sought at a time: bounds the memory that a long text or a low floor takes.


@dataclass(frozen=True, slots=True)
class Matches:
    """Names with some of their words found in one sentence.

    By match: ``names``, ``anchors`` (a word of the document) and ``contents`` (NameLEC). By found word, match after
    match: ``owners`` (its match), ``slots`` and ``words``.
    """

    names: Array
    anchors: Array
    contents: Array
    owners: Array
    slots: Array
    words: Array


class Search:
    """One document's words, sorted by their ``keys`` in an index; that of a word in no name is -1."""

    def __init__(self, index: NameIndex, document: Document) -> None:
        self.index, self.document = index, document
        self.words = KeyedWords(document, index.as_published)
        keys = np.fromiter(map(index.key_ids.get, self.words.keys, repeat(-1)), np.int64, len(document.forms))
        self.keys = keys = np.where(self.words.counted, keys[document.form_ids], -1)
        known = np.flatnonzero(keys >= 0)
        # A word is coded as key * stride + position, so one binary search finds a key's nearest use. The stride keeps
        # other keys further off than any word of the document, and the ends are fenced.
        self._stride = 4 * len(document) + 1024
        self._codes = np.concatenate(([-self._stride], np.sort(keys[known] * self._stride + known), [1 << 62]))
        self._positions = self._codes[:-1] % self._stride
        # A one-word Bloom filter of the keys that each word's sentence lacks rules out most anchors at a glance.
        held = np.bitwise_or.reduceat(_bits(keys) * (keys >= 0), document.sentence_bounds[:-1])
        self._lacks = np.append(np.uint64(0), ~held[document.sentence_ids[self._positions[1:]]])
        self._counts = np.bincount(keys[known], minlength=len(index.contents))
        self._firsts = np.cumsum(self._counts) - self._counts + 1
        self._present = np.where(self._counts > 0, index.contents, 0)

    def anchors(self, floor: float) -> tuple[Array, Array]:
        """The names and anchor slots that could score ``floor``, were the whole document one sentence."""
        index = self.index
        names, slots = index.anchors(np.flatnonzero(self._counts), floor)
        kept = np.zeros(len(names), bool)
        lengths = index.bounds[names + 1] - slots
        for part in _batches(lengths):
            present = self._present[index.keys[spread(slots[part], lengths[part])[1]]]
            kept[part] = _sums(present, lengths[part]) / index.divisors[names[part]] >= floor
        return names[kept], slots[kept]

    def matches(self, names: Array, slots: Array, floor: float, window: int | None) -> Iterator[Matches]:
        """Each use of these anchors whose name has ``floor`` of its content within ``window`` words of its place.

        With no window, the whole sentence counts, and only an anchor's first use in it.
        """
        index, document = self.index, self.document
        keys = index.keys[slots]
        uses, lengths = self._counts[keys], index.bounds[names + 1] - slots
        needs = self._needs(names, slots, lengths, floor)
        for part in _batches(uses * lengths):
            sources, places = spread(self._firsts[keys[part]], uses[part])
            sources += part.start
            hopeful = np.flatnonzero(self._lacks[places] & needs[sources] == 0)
            sources, anchors = sources[hopeful], self._positions[places[hopeful]]
            sentences = document.sentence_ids[anchors]
            if window is None:
                first = (np.diff(sentences, prepend=-1) != 0) | (np.diff(sources, prepend=-1) != 0)
                sources, anchors, sentences = sources[first], anchors[first], sentences[first]
            sizes = lengths[sources]
            owners, sought = spread(slots[sources], sizes)
            lows, highs = document.sentence_bounds[sentences], document.sentence_bounds[sentences + 1] - 1
            expected = (anchors - index.places[slots[sources]])[owners] + index.places[sought]
            words, found = self._nearest(index.keys[sought], expected, lows[owners], highs[owners])
            if window is not None:
                found &= np.abs(words - expected) <= window
            contents = _sums(index.contents[index.keys[sought]] * found, sizes)
            kept = contents / index.divisors[names[sources]] >= floor
            found &= kept[owners]
            owners = (np.cumsum(kept) - 1)[owners[found]]
            yield Matches(names[sources[kept]], anchors[kept], contents[kept], owners, sought[found], words[found])

    def _needs(self, names: Array, slots: Array, lengths: Array, floor: float) -> Array:
        """The bits of the words without which each anchor cannot reach the floor."""
        index = self.index
        owners, rest = spread(slots, lengths)
        keys = index.keys[rest]
        contents = index.contents[keys]
        without = _sums(contents, lengths)[owners] - contents
        needed = without / index.divisors[names][owners] < floor
        return np.bitwise_or.reduceat(_bits(keys) * needed, np.cumsum(lengths) - lengths)

    def _nearest(self, keys: Array, expected: Array, lows: Array, highs: Array) -> tuple[Array, Array]:
        """The use of each key from ``low`` to ``high`` that is nearest to its expected place, and if there is one."""
        bases = keys.astype(np.int64) * self._stride
        expected = expected.clip(lows, highs)
        places = self._codes.searchsorted(bases + expected)
        before, after = self._codes[places - 1] - bases, self._codes[places] - bases
        has_before, has_after = before >= lows, after <= highs
        take_after = has_after & (~has_before | (after - expected <= expected - before))
        return np.where(take_after, after, before), has_before | has_after


def _bits(keys: Array) -> Array:
    return np.uint64(1) << (keys % 64).astype(np.uint64)


def _sums(values: Array, lengths: Array) -> Array:
    """The sums of consecutive runs, none of them empty."""
    return np.add.reduceat(values, np.cumsum(lengths) - lengths)


def _batches(sizes: Array) -> Iterator[slice]:
    """Runs of items whose sizes add up to about a batch; always one run at least."""
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // _BATCH)) + 1
    return (slice(first, last) for first, last in pairwise([0, *cuts.tolist(), len(sizes)]))
