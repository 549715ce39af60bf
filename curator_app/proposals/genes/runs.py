"""Every run of words in an article that is joined as a name could be, with its key."""

from collections.abc import Iterable
from enum import IntEnum

import numpy as np

from curator_app.domain.article import Style
from curator_app.files.tables import Array
from curator_app.proposals.genes.keys import RunKeys
from curator_app.text.document import Document

MAX_WORDS = 10  # "peroxisome proliferator-activated receptor γ coactivator 1α" has eight.
HYPHENS = "-\u2010\u2011\u2013"


class Gap(IntEnum):
    """What stands between two words."""

    NONE = 0
    HYPHEN = 1
    SPACE = 2
    MARK = 3  # As in Kir6.1, C/EBP, Su(H) and "cytochrome P450, family 7".
    BREAK = 4


class Runs:
    """A *token* is the words between two gaps, such as Pax6; a *run* starts with a token and ends with any word.

    By word: ``gaps``, the ``Gap`` after it; ``tokens``; ``word_keys``. By token: ``token_firsts`` and ``token_lasts``
    (words). By run: ``firsts`` and ``lasts`` (words), and ``keys``.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.gaps = _gaps(document)
        self.token_lasts = np.flatnonzero(self.gaps != Gap.NONE)
        self.token_firsts = np.concatenate(([0], self.token_lasts + 1))[:-1]
        self.tokens = self.token_lasts.searchsorted(np.arange(len(document)))
        hashes = RunKeys(document)
        self.word_keys = hashes.finish(hashes.extend(np.zeros(len(document), np.uint64), np.arange(len(document))))
        firsts = lasts = self.token_firsts
        running = np.zeros(len(firsts), np.uint64)
        lengths = []
        for _ in range(MAX_WORDS):
            running = hashes.extend(running, lasts)
            lengths.append((firsts, lasts, hashes.finish(running)))
            goes_on = self.gaps[lasts] != Gap.BREAK
            firsts, lasts, running = firsts[goes_on], lasts[goes_on] + 1, running[goes_on]
        self.firsts, self.lasts, self.keys = map(np.concatenate, zip(*lengths, strict=True))

    def with_keys(self, keys: Array) -> Array:
        """The runs of whole tokens that have one of these keys."""
        found = np.flatnonzero(np.isin(self.keys, keys))
        whole: Array = found[self.gaps[self.lasts[found]] != Gap.NONE]
        return whole

    def ranges(self, runs: Array) -> tuple[Array, Array]:
        """Offsets, which take in the bracket that closes a name such as Su(H)."""
        codes, lasts = self.document.codes, self.lasts[runs]
        starts, ends = self.document.starts[self.firsts[runs]], self.document.ends[lasts]
        last_token = self.document.starts[self.token_firsts[self.tokens[lasts]]]
        bracketed = (last_token > starts) & (codes[last_token - 1] == ord("("))
        return starts, ends + (bracketed & (codes.take(ends, mode="clip") == ord(")")))

    def styled(self, style: Style) -> Array:
        """By offset, whether the character has this style."""
        styled = np.zeros(len(self.document.text) + 1, bool)
        for mark in self.document.article.marks:
            if mark.style is style:
                styled[mark.start : mark.end] = True
        return styled


def among(codes: Array, characters: Iterable[str]) -> Array:
    found: Array = np.logical_or.reduce([codes == ord(character) for character in characters])
    return found


def _gaps(document: Document) -> Array:
    gaps = np.full(len(document), Gap.BREAK, np.uint8)
    ends = document.ends[:-1]
    widths, first = document.starts[1:] - ends, document.codes[ends]
    second = document.codes.take(ends + 1, mode="clip")
    inner = gaps[:-1]
    inner[(widths == 1) & among(first, "./()'’:")] = Gap.MARK
    inner[(widths == 2) & (first == ord(",")) & (second == ord(" "))] = Gap.MARK
    inner[(widths == 1) & among(first, " \n\u00a0\u2009\u202f")] = Gap.SPACE
    inner[((widths == 1) | ((widths == 2) & (second == ord("\n")))) & among(first, HYPHENS)] = Gap.HYPHEN
    inner[widths == 0] = Gap.NONE
    inner[np.diff(document.sentence_ids) > 0] = Gap.BREAK
    return gaps
