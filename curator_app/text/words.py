"""Splitting text into words: runs of letters, runs of digits, and single Greek letters."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import count
from pathlib import Path

import numpy as np

from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, pack_strings, read_tables, unpack_strings, write_tables
from curator_app.text.memo import Memo
from curator_app.text.spelling import INVISIBLE, normalise, singular, stem

VOCABULARY = RESOURCES / "vocabulary.npz"

_GAP, _LETTER, _DIGIT, _GREEK, _ACCENT, _INVISIBLE = range(6)
_PACKED = 8  # The bytes in a number.
_LENGTH_MASKS = np.array([(1 << 8 * length) - 1 for length in range(_PACKED + 1)], np.uint64)
_NOT_ASCII = np.uint64(0x8080808080808080)
_HYPHENATED_PREFIXES = ("anti", "co", "cross", "down", "non", "post", "self", "up")
_LINE_END_HYPHEN = re.compile("([-\u2010\u00ad])[ \t]*(?:\r\n?|\n)[ \t]*")


def _kind(character: str) -> int:
    if character in INVISIBLE:
        return _INVISIBLE
    if unicodedata.category(character) == "Mn":
        return _ACCENT
    if not character.isalnum() or not normalise(character):
        return _GAP
    if not character.isalpha():
        return _DIGIT
    return _GREEK if "α" <= unicodedata.normalize("NFKD", character).casefold()[0] <= "ω" else _LETTER


_ASCII_KINDS = np.array([_kind(chr(code)) for code in range(128)], np.uint8)
_kinds: Memo[int, int] = Memo(lambda code: _kind(chr(code)))
_forms = Memo(normalise)
_singulars = Memo(singular)
_stems: Memo[str, str] = Memo(lambda form: stem(_singulars[form]))


class Words:
    """The words of a text.

    By word: ``starts`` and ``ends`` (true offsets), and ``form_ids`` and ``stem_ids``, which index the text's distinct
    ``forms`` (see ``normalise``) and ``stems``. ``codes`` holds the code point of every character.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self.codes: Array = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
        self.starts, self.ends = _word_ranges(self.codes)
        if joined := self._broken_words():
            self.starts, self.ends = np.delete(self.starts, joined), np.delete(self.ends, np.subtract(joined, 1))
        spellings, spelling_ids = self._spellings()
        self.forms, form_of_spelling = number(list(map(_forms.__getitem__, spellings)))
        self.form_ids: Array = form_of_spelling[spelling_ids]

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def singulars(self) -> list[str]:
        """Parallel to ``forms``."""
        return list(map(_singulars.__getitem__, self.forms))

    @property
    def stems(self) -> list[str]:
        return self._stemmed[0]

    @property
    def stem_of_form(self) -> Array:
        return self._stemmed[1]

    @cached_property
    def stem_ids(self) -> Array:
        return self.stem_of_form[self.form_ids]

    @cached_property
    def _stemmed(self) -> tuple[list[str], Array]:
        return number(list(map(_stems.__getitem__, self.forms)))

    def _spellings(self) -> tuple[list[str], Array]:
        """The words as written, with few repeats, and each word's index among them.

        Most words are short and ASCII. Those are compared as numbers, so that only their first uses are sliced.
        """
        lengths = self.ends - self.starts
        padded = np.zeros(len(self.codes) + _PACKED, np.uint8)
        np.minimum(self.codes, 128, out=padded[: len(self.codes)], casting="unsafe")
        windows: Array = np.ndarray(len(self.codes), "<u8", padded, strides=(1,))
        numbers = windows[self.starts] & _LENGTH_MASKS.take(lengths, mode="clip")
        apart = np.flatnonzero((lengths > _PACKED) | (numbers & _NOT_ASCII > 0))
        numbers[apart] = ~apart.view(np.uint64)  # Each is unlike any other, and unlike any ASCII.
        distinct, ids = np.unique(numbers, return_inverse=True)
        uses = np.empty(len(distinct), np.int64)
        uses[ids] = np.arange(len(ids))
        text, ranges = self.text, zip(self.starts[uses].tolist(), self.ends[uses].tolist(), strict=True)
        return [text[start:end] for start, end in ranges], ids

    def _broken_words(self) -> list[int]:
        """The words that only continue the one before, after a hyphen that the typesetter put at a line's end."""
        hyphens = list(_LINE_END_HYPHEN.finditer(self.text)) if "\n" in self.text or "\r" in self.text else []
        if not hyphens or len(self) < 2:
            return []
        after = np.searchsorted(self.starts, [hyphen.end() for hyphen in hyphens]).clip(1, len(self) - 1).tolist()
        breaks = [
            (word, hyphen.group(1) in INVISIBLE)
            for word, hyphen in zip(after, hyphens, strict=True)
            if (self.ends[word - 1], self.starts[word]) == hyphen.span()
        ]
        if not breaks:
            return []
        spellings, spelling_ids = self._spellings()
        forms = [_forms[spellings[spelling]] for spelling in spelling_ids.tolist()]
        halves = {half for word, _ in breaks for half in (word - 1, word)}
        whole = {form for word, form in enumerate(forms) if word not in halves}
        hyphenated = np.flatnonzero((self.starts[1:] == self.ends[:-1] + 1) & (self.codes[self.ends[:-1]] == ord("-")))
        compounds = {(forms[word], forms[word + 1]) for word in hyphenated.tolist()}

        def known(form: str) -> bool:
            return form in whole or _singulars[form] in _vocabulary()

        def one_word(left: str, right: str) -> bool:
            if not (left + right).isalpha() or (left, right) in compounds:
                return False
            if left in _HYPHENATED_PREFIXES and known(right):
                return left + right in whole
            return known(left + right) or not (known(right) and (known(left) or len(right) > 5))

        return [word for word, soft in breaks if soft or one_word(forms[word - 1], forms[word])]


class Wordings(Words):
    """Many short texts, such as GO's names, split at once.

    ``wording_ids`` gives the wording of each word; wording ``i`` has the words ``bounds[i]:bounds[i + 1]`` and starts
    at ``offsets[i]`` in ``text``.
    """

    def __init__(self, wordings: Sequence[str]) -> None:
        super().__init__("\0".join(wordings))
        self.offsets: Array = np.cumsum([0, *(len(wording) + 1 for wording in wordings)])
        self.bounds: Array = np.searchsorted(self.starts, self.offsets)
        self.wording_ids: Array = np.repeat(np.arange(len(wordings), dtype=np.int32), np.diff(self.bounds))


def may_break_words(text: str) -> bool:
    """Whether a line ends in a hyphen, which is judged by the other words of the text."""
    return _LINE_END_HYPHEN.search(text + "\n") is not None


def number(strings: Sequence[str]) -> tuple[list[str], Array]:
    """The distinct strings in order of first use, and each string's index among them."""
    first_uses: dict[str, int] = {}
    firsts = np.fromiter(map(first_uses.setdefault, strings, count()), np.int32, len(strings))
    ranks = np.cumsum(firsts == np.arange(len(strings), dtype=np.int32), dtype=np.int32) - 1
    return list(first_uses), ranks[firsts]


def write_vocabulary(texts: Iterable[str], path: Path = VOCABULARY) -> None:
    """Keep the words of these texts (GO's wordings and definitions), by which line-end hyphens are judged."""
    words = {word for word in Wordings(list(texts)).singulars if word.isalpha() and len(word) > 1}
    write_tables(path, {"words": pack_strings(sorted(words))})


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(unpack_strings(read_tables(VOCABULARY)["words"]))


def _word_ranges(codes: Array) -> tuple[Array, Array]:
    kinds = np.zeros(len(codes) + 2, np.uint8)
    _ASCII_KINDS.take(codes, mode="clip", out=kinds[1:-1])
    rare = np.flatnonzero(codes > 127)
    kinds[rare + 1] = rare_kinds = np.fromiter(map(_kinds.__getitem__, codes[rare].tolist()), np.uint8, len(rare))
    hidden = rare[rare_kinds == _INVISIBLE] + 1
    for place in (rare[rare_kinds >= _ACCENT] + 1).tolist():
        kinds[place] = kinds[place - 1] if kinds[place - 1] != _GREEK else _GAP
    for place in hidden[::-1].tolist():
        if kinds[place + 1] != kinds[place]:
            kinds[place] = _GAP
    edges = np.flatnonzero((kinds[1:] != kinds[:-1]) | (kinds[1:] == _GREEK))
    words = np.flatnonzero(kinds[edges + 1])
    return edges[words], edges[words + 1]
