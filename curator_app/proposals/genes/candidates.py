"""The ranges of an article that may name a gene: those that a table knows, and those that look like a symbol."""

import re
from dataclasses import dataclass

import numpy as np

from curator_app.domain.article import SectionKind, Style
from curator_app.files.tables import Array
from curator_app.proposals.genes.abbreviations import Bracket, brackets
from curator_app.proposals.genes.background import Background
from curator_app.proposals.genes.keys import Case, case_of
from curator_app.proposals.genes.runs import Gap, Runs, among
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.document import SECTION_KINDS
from curator_app.text.words import number

COMMON = 0.25
"""A word that this share of articles use is plain English, unless it is in italics."""

_PROTEIN_WORD = re.compile(r"\w{3,}(?:[^aeo]in|ein|ase)s?")
# What follows a symbol in the name of an allele: Apc|Min, Hdh|Q111, Rb|loxP, Cln3|Δex7.
_ALLELE = re.compile(r"[^\Wa-z\d_]|f[lx]|f$|lox|cre|tm\d|neo|null|ko|wt|lac|mut|gt|ts|del|hyp", re.UNICODE)
_LONGEST_TOKEN = 30  # Characters; longer ones are sequences.
_SHORTEST_PHRASE = 9  # Characters, as in "protein C".
_SKIPPED = [SECTION_KINDS.index(SectionKind.REFERENCES)]


@dataclass(frozen=True, slots=True)
class Candidates:
    """By mention, in order of start and longest first: ``starts``, ``ends``, ``firsts`` and ``lasts`` (words),
    ``kinds`` (of section), ``italic``, and ``name_ids``, which index the distinct written ``names``.
    """

    starts: Array
    ends: Array
    firsts: Array
    lasts: Array
    kinds: Array
    italic: Array
    name_ids: Array
    names: list[str]
    brackets: list[Bracket]

    def within(self, kind: SectionKind) -> Array:
        mask: Array = self.kinds == SECTION_KINDS.index(kind)
        return mask


def token_cases(runs: Runs) -> Array:
    """The ``Case`` of each token."""
    document = runs.document
    codes = document.codes
    starts, ends = document.starts[runs.token_firsts], document.ends[runs.token_lasts]
    is_upper = (codes >= ord("A")) & (codes <= ord("Z"))
    uppers, lowers = (np.concatenate(([0], np.cumsum(mask))) for mask in (is_upper, codes >= ord("a")))
    upper, lower = uppers[ends] - uppers[starts], lowers[ends] - lowers[starts]
    kinds = [upper == 0, (upper == 1) & is_upper[starts], lower == 0]
    return np.select(kinds, [Case.LOWER, Case.CAPITALISED, Case.UPPER], Case.MIXED).astype(np.uint64)


def find_candidates(runs: Runs, table: GeneTable, background: Background) -> Candidates:
    document, text = runs.document, runs.document.text
    italic, raised = runs.styled(Style.ITALIC), runs.styled(Style.SUPERSCRIPT)
    known = table.knows(runs.keys)
    chosen, symbols = _whole_runs(runs, known, italic, background)
    ranges = list(zip(*(offsets.tolist() for offsets in runs.ranges(chosen)), strict=True))
    ranges = [(start, end) for start, end in ranges if text.count("(", start, end) == text.count(")", start, end)]
    written = {text[start:end] for start, end in ranges}
    ranges += _allele_stems(runs, symbols, written, known, raised)
    defined = brackets(document)
    ranges += [(pair.long_start, pair.before) for pair in defined if pair.long_start is not None]
    ranges += [(pair.start, pair.end) for pair in defined if pair.long_start is not None]

    starts, ends = np.array(ranges, np.int64).reshape(-1, 2).T
    keys, _ = np.unique(starts * (len(text) + 1) + len(text) - ends, return_index=True)  # Or it imports numpy.ma.
    starts, shortness = np.divmod(keys, len(text) + 1)
    ends = len(text) - shortness
    firsts, lasts = document.ends.searchsorted(starts, "right"), document.starts.searchsorted(ends) - 1
    kept = (firsts <= lasts) & (ends - starts > 1)
    kept[kept] = ~np.isin(document.sentence_kinds[document.sentence_ids[firsts[kept]]], _SKIPPED)
    starts, ends, firsts, lasts = starts[kept], ends[kept], firsts[kept], lasts[kept]
    names, name_ids = number([text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)])
    alone = ~italic.take(starts - 2, mode="clip") | ~italic.take(
        ends + 1, mode="clip"
    )  # Not a word of a heading set in italics.
    kinds = document.sentence_kinds[document.sentence_ids[firsts]]
    return Candidates(
        starts, ends, firsts, lasts, kinds, italic[starts] & italic[ends - 1] & alone, name_ids, names, defined
    )


def _whole_runs(runs: Runs, known: Array, italic: Array, background: Background) -> tuple[Array, Array]:
    """The runs of whole tokens that are candidates, and the runs that are single tokens shaped like a symbol."""
    document = runs.document
    whole = np.flatnonzero(runs.gaps[runs.lasts] != Gap.NONE)
    first, last = runs.tokens[runs.firsts[whole]], runs.tokens[runs.lasts[whole]]
    single = whole[first == last]
    token_keys = np.zeros(len(runs.token_firsts), np.uint64)
    token_keys[first[first == last]] = runs.keys[single]

    cases = token_cases(runs)
    starts = document.starts[runs.token_firsts]
    lengths = document.ends[runs.token_lasts] - starts
    initials = document.codes[starts]
    numeric, greek = initials <= ord("9"), (initials >= ord("α")) & (initials <= ord("ω"))
    compound = runs.token_lasts > runs.token_firsts
    shares = background.share(token_keys + cases)
    plain = (cases <= Case.CAPITALISED) & ~compound
    shares[plain] = np.maximum(shares[plain], background.share(token_keys[plain]))
    common = (shares >= COMMON) & plain & ~italic[starts]
    symbolic = ~plain & ~numeric & (lengths <= _LONGEST_TOKEN)
    protein_forms = np.array([len(form) > 4 and bool(_PROTEIN_WORD.fullmatch(form)) for form in document.forms], bool)
    wordy = plain & ~common & ~numeric & (lengths > 1)
    wordy &= protein_forms[document.form_ids[runs.token_firsts]] | italic[starts] | (lengths <= 4) | (cases > 0)
    tag = np.where(numeric, lengths <= 3, (lengths == 1) | (symbolic & (lengths <= 3)))

    hyphened = (last == first + 1) & (runs.gaps[runs.token_lasts[first]] == Gap.HYPHEN) & ~numeric[first]
    spaced = (last == first + 1) & (runs.gaps[runs.token_lasts[first]] == Gap.SPACE)
    protein = protein_forms[document.form_ids[runs.token_firsts]] & ~common
    chosen = (first == last) & (symbolic | wordy)[first]
    chosen |= hyphened & ~common[first] & tag[last]
    chosen |= hyphened & (greek | (lengths == 1))[first] & (protein | symbolic | wordy)[last]
    chosen |= hyphened & (lengths[first] <= 4) & (lengths[first] > 2) & numeric[last] & tag[last]
    chosen |= spaced & protein[first] & tag[last] & ((cases > 0) | numeric | greek)[last]
    # Short tokens that a table knows once they are run together are a coincidence: "so at 1", "S, D, S".
    slight = np.concatenate(([0], np.cumsum(common | (lengths == 1) | numeric)))
    spaces = np.concatenate(([0], np.cumsum(runs.gaps[runs.token_lasts] >= Gap.SPACE)))
    accident = (slight[last + 1] - slight[first] > last - first) & (spaces[last] > spaces[first])
    accident &= starts[last] + lengths[last] - starts[first] < _SHORTEST_PHRASE
    label = numeric & (~compound | (lengths <= 3))  # 12 or 4a, but not 53BP1.
    chosen |= known[whole] & ~((first == last) & (common | label)[first]) & ~accident
    return whole[chosen], whole[(first == last) & (symbolic | wordy)[first]]


def _allele_stems(runs: Runs, symbols: Array, written: set[str], known: Array, raised: Array) -> list[tuple[int, int]]:
    """The gene's name at the start of a longer token, where superscripts were flattened into the line."""
    document, text = runs.document, runs.document.text
    cuts: dict[str, list[int]] = {}
    stems = []
    for start, end in zip(*(offsets.tolist() for offsets in runs.ranges(symbols[~known[symbols]])), strict=True):
        token = text[start:end]
        if token not in cuts:
            cuts[token] = [
                cut
                for cut in range(2, len(token))
                if token[:cut] in written and (_ALLELE.match(token, cut) or _is_switch(token[:cut], token[cut]))
            ]
        stems += [(start, start + cut) for cut in cuts[token]]
    # A known name whose number runs on into letters: NT-3lox, Pax6Sey.
    partial = np.flatnonzero(known & (runs.gaps[runs.lasts] == Gap.NONE) & (runs.lasts > runs.firsts))
    partial = partial[among(document.codes[document.starts[runs.lasts[partial]]], "0123456789")]
    stems += zip(*(offsets.tolist() for offsets in runs.ranges(partial)), strict=True)
    for cut in (np.flatnonzero(raised[1:] & ~raised[:-1]) + 1).tolist():
        word = int(document.starts.searchsorted(cut)) - 1
        if word >= 0 and document.ends[word] >= cut:
            stems.append((int(document.starts[runs.token_firsts[runs.tokens[word]]]), cut))
    return stems


def _is_switch(stem: str, following: str) -> bool:
    """From digits to letters, or from a word in lower case to an allele's number."""
    if stem[-1].isdigit():
        return following.isalpha()
    return following.isdigit() and case_of(stem) <= Case.CAPITALISED and len(stem) > 2
