"""An article's sentences as the ranker sees them: their words, their place, and how they are put."""

import re
from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cached_property

import numpy as np

from curator_app.domain.annotation import Quote
from curator_app.domain.article import SectionKind, Style
from curator_app.files.tables import Array
from curator_app.proposals.sparse import Rows
from curator_app.proposals.vocabulary import keys
from curator_app.recognition.ncgocr.abbreviations import defined_abbreviations
from curator_app.text.document import SECTION_KINDS, Document
from curator_app.text.memo import Memo
from curator_app.text.words import number

_NEVER_EVIDENCE = [SECTION_KINDS.index(kind) for kind in (SectionKind.REFERENCES, SectionKind.BACK)]
_LABEL, _SHORT_SENTENCE = 3, 6  # Words.


class Wording(IntFlag):
    FIGURE = auto()
    CITED = auto()
    HEDGED = auto()
    NEGATED = auto()
    DENIED = auto()  # The finding itself is negative, unlike that in "the mutant does not hatch".
    OWN = auto()
    CONCLUSION = auto()
    LOSS = auto()  # The gene's function was taken away.
    MORE = auto()
    LESS = auto()


_WORDS = {
    Wording.FIGURE: r"fig(?:s|ures?)?|tables?",
    Wording.CITED: r"et|previous\w*|(?:19|20)\d\d",
    Wording.HEDGED: r"may|might|could|possibl\w+|perhaps|whether|hypothes\w+|speculat\w+|unclear|unknown",
    Wording.NEGATED: r"not|no|neither|nor",
    Wording.DENIED: r"unaffected|unchanged|unaltered|dispensable|indistinguishable",
    Wording.OWN: r"we|our",
    Wording.CONCLUSION: r"(?:suggest|indicat|demonstrat|conclu)\w*|thus|therefore|together",
    Wording.LOSS: r"(?:mutant|mutation|rnai|sirna|shrna|knock|deplet|delet|defici|silenc|morphant|inactiv|inhibitor|"
    r"antagonist)\w*|null|lacking|loss|absence|ko",
    Wording.MORE: r"(?:increas|enhanc|elevat|induc|stimulat|promot(?!er)|activat(?!or)|upregul|accumul|ectopic|augment|"
    r"extend|hyper|potentiat|facilitat|trigger|requir|positive)\w*|higher|more|larger|longer|essential|necessary",
    Wording.LESS: r"(?:decreas|reduc|inhibit(?!or)|block|suppress|abolish|impair|attenuat|prevent|downregul|fail|"
    r"defect|arrest|diminish|repress|delay|abrogat|protect|antagoniz|negative)\w*|lower|less|fewer|smaller|shorter",
}
_ANY_WORD = re.compile("|".join(f"({pattern})" for pattern in _WORDS.values()))
_FLAGS = [0, *map(int, _WORDS)]
_MARKS = {
    Wording.CITED: re.compile(
        r"\[\d|\(\d{1,3}(?:[,–-] ?\d{1,3})*\)|been\s(?:shown|reported|implicated|found|described)"
    ),
    Wording.DENIED: re.compile(
        r"not?\s(?:\w+\s){0,2}?(?:affect|alter|chang|differ|effect|influenc|requir|necessary|essential|involved|role|"
        r"evidence|interact|bind|associat|co-?locali)"
    ),
    Wording.LOSS: re.compile(r"\((?:[a-z]{1,2}\d+|[-−])\)|/[-−]"),  # unc-22(e66), Pax6-/-
}


def _flags_of(form: str) -> int:
    match = _ANY_WORD.fullmatch(form)
    return _FLAGS[match.lastindex or 0] if match else 0


_flags = Memo(_flags_of)


def sentence_quote(document: Document, sentence: int) -> Quote:
    start, end = int(document.sentence_starts[sentence]), int(document.sentence_ends[sentence])
    return Quote(start, end, document.text[start:end])


class Sentences:
    """The sentences that could be evidence: all but the bibliography and back matter.

    By sentence: ``starts``, ``ends``, ``lengths``, ``kinds``, ``paragraphs``, ``subsections``, ``traits`` and the mask
    ``headings``. ``words`` leads from a sentence to its distinct ``keys``, with those that its abbreviations stand for.
    """

    def __init__(self, document: Document, numbers: Array | None = None) -> None:
        """With ``numbers``, only these of the document's sentences."""
        self.document = document
        self.numbers = (
            np.flatnonzero(~np.isin(document.sentence_kinds, _NEVER_EVIDENCE)) if numbers is None else numbers
        )
        self.starts, self.ends = document.sentence_starts[self.numbers], document.sentence_ends[self.numbers]
        self.kinds = document.sentence_kinds[self.numbers]
        self.lengths = np.diff(document.sentence_bounds)[self.numbers]
        self.keys, key_of_form = number(list(map(keys.__getitem__, document.forms)))
        self.word_keys: Array = key_of_form[document.form_ids]
        places = np.full(len(document.sentence_kinds), -1)
        places[self.numbers] = np.arange(len(self))
        self.word_sentences: Array = places[document.sentence_ids]
        self.words = self._words()
        self.headings = self._headings()
        self.paragraphs = self._paragraphs()
        self.subsections: Array = np.cumsum(self.headings | (np.diff(self.kinds, prepend=-1) != 0)) - 1

    def __len__(self) -> int:
        return len(self.numbers)

    def of_kind(self, kind: SectionKind) -> Array:
        mask: Array = self.kinds == SECTION_KINDS.index(kind)
        return mask

    def quote(self, sentence: int) -> Quote:
        return sentence_quote(self.document, self.numbers[sentence])

    def count(self, offsets: Sequence[int] | Array) -> Array:
        """How many of these offsets are in each sentence."""
        ordered = np.sort(np.asarray(offsets, np.int64))
        return ordered.searchsorted(self.ends) - ordered.searchsorted(self.starts)

    def overlapping(self, ranges: Sequence[tuple[int, int]]) -> Array:
        mask = np.zeros(len(self), bool)
        for start, end in ranges:
            mask |= (self.starts < end) & (self.ends > start)
        return mask

    def neighbour(self, values: Array, step: int) -> Array:
        """For each sentence (the last axis), the value of the one ``step`` further in its paragraph, or 0."""
        others = np.arange(len(self)) + step
        there = (others >= 0) & (others < len(self)) & (self.paragraphs.take(others, mode="clip") == self.paragraphs)
        found: Array = values.take(others, axis=-1, mode="clip") * there
        return found

    @cached_property
    def traits(self) -> dict[str, Array]:
        document, results = self.document, self.of_kind(SectionKind.RESULTS)
        put = {str(wording.name).lower(): mask for wording, mask in self._wordings().items()}
        firsts = document.form_ids[document.sentence_bounds[self.numbers]].tolist()
        put["aim"] = np.array([document.forms[form] == "to" for form in firsts], bool)
        # Less of a process without the gene, or more of it with the gene, both mean that the gene promotes it.
        sign = (put["more"].astype(int) - put["less"]) * np.where(put["loss"], -1, 1)
        closes = np.diff(self.paragraphs, append=-1) != 0
        return {
            **{kind.value: self.of_kind(kind) for kind in SectionKind},
            **put,
            **{f"{name} in results": mask & results for name, mask in put.items()},
            "promotes": sign > 0,
            "hinders": sign < 0,
            "heading": self.headings,
            "heading in results": self.headings & results,
            "legend title": self.headings & self.of_kind(SectionKind.LEGEND),
            "opens": np.diff(self.paragraphs, prepend=-1) != 0,
            "closes": closes,
            "closes in results": closes & results,
            "length": np.log(self.lengths) / 2,
            "short": self.lengths < _SHORT_SENTENCE,
            "after figure": self.neighbour(put["figure"], -1),
            "before figure": self.neighbour(put["figure"], 1),
            "after aim": self.neighbour(put["aim"], -1),
        }

    def _wordings(self) -> dict[Wording, Array]:
        document = self.document
        flags = np.fromiter(map(_flags.__getitem__, document.forms), np.int32, len(document.forms))
        flags = np.bitwise_or.reduceat(flags[document.form_ids], document.sentence_bounds[:-1])[self.numbers]
        found = {wording: flags & wording > 0 for wording in Wording}
        for wording, pattern in _MARKS.items():
            found[wording] |= self.count([match.start() for match in pattern.finditer(document.text)]) > 0
        citations = [mark.start for mark in document.article.marks if mark.style is Style.CITATION]
        found[Wording.CITED] |= self.count(citations) > 0
        return found

    def _words(self) -> Rows:
        width = max(len(self.keys), 1)
        cells = [self.word_sentences * width + self.word_keys]
        uses = Rows.of(self.word_keys, np.arange(len(self.word_keys)), width)
        for defined in defined_abbreviations(self.document):
            short = self.word_keys[defined.short_first : defined.short_stop]
            places = uses.take(short[:1]).columns
            for step, key in enumerate(short[1:].tolist(), 1):
                places = places[self.word_keys.take(places + step, mode="clip") == key]
            long = self.word_keys[defined.long_first : defined.short_first]
            cells.append((self.word_sentences[places, None] * width + long).ravel())
        ordered = np.sort(np.concatenate(cells))
        ordered = ordered[(np.diff(ordered, prepend=-1) != 0) & (ordered >= 0)]
        return Rows.of(ordered // width, ordered % width, len(self))

    def _headings(self) -> Array:
        """Headings proper, and each legend's title: its first sentence, or the one after a bare "Figure 1."."""
        sections, marks = self.document.article.sections, self.document.article.marks
        headed = [section.start for section in sections if section.heading]
        headed += [mark.start for mark in marks if mark.style is Style.HEADING]
        legends = self.count([section.start for section in sections if section.kind is SectionKind.LEGEND]) > 0
        after_label = np.roll(legends & (self.lengths <= _LABEL), 1) & self.of_kind(SectionKind.LEGEND)
        headings: Array = (self.count(headed) > 0) | legends | after_label
        return headings

    def _paragraphs(self) -> Array:
        """In hard-wrapped text, where most line breaks are inside sentences, it takes a blank line to end one."""
        breaks = np.flatnonzero(self.document.codes == ord("\n"))
        between = breaks.searchsorted(self.starts[1:]) - breaks.searchsorted(self.ends[:-1])
        wrapped = self.count(breaks).sum() > np.count_nonzero(between)
        return np.cumsum(np.append(0, between > wrapped))[: len(self)]
