"""What the finder makes of one paper, before the curator has said anything."""

import math
import re
from collections.abc import Iterable

import numpy as np

from curator_app.domain.gene import PaperGene
from curator_app.files.tables import Array
from curator_app.proposals.genes.candidates import COMMON
from curator_app.proposals.genes.grouping import Group, gather_names, group_names
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.meanings import Meaning
from curator_app.proposals.genes.mentions import choose_mentions, mention_confidences
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.prominence import prominences
from curator_app.proposals.genes.survey import Survey

Span = tuple[int, int]
_NUMBERED = re.compile(r"([A-Za-z][A-Za-z-]{1,10}[A-Za-z])-?(\d\d?)")


class Reading:
    """``confidences`` are by candidate; ``groups`` hold the ``names`` of the candidates that were chosen."""

    def __init__(self, survey: Survey, model: NameModel) -> None:
        self.survey = survey
        self.confidences = mention_confidences(survey, model)
        self.names = gather_names(survey, choose_mentions(survey, self.confidences), self.confidences)
        self.groups = group_names(survey, self.names)
        self._prominences = prominences(survey, self.groups, self.confidences)
        self._top = max((sum(self._prominences[name] for name in group.names) for group in self.groups), default=0.0)

    def gene(self, group: Group) -> PaperGene:
        symbol = " ".join(group.lead.text.split())
        return self.described(symbol, group.meaning, self.spans_of([group]), self.prominence([group]))

    def described(self, symbol: str, meaning: Meaning, spans: Iterable[Span], prominence: float) -> PaperGene:
        choices = tuple(map(self.survey.table.product, meaning.rows))
        weight = math.sqrt(prominence / max(self._top, prominence)) if prominence else 0.0
        return PaperGene(symbol, choices[0] if meaning.settled else None, choices, apart(spans), weight)

    def prominence(self, groups: Iterable[Group]) -> float:
        return sum(self._prominences[name] for group in groups for name in group.names)

    def spans_of(self, groups: Iterable[Group]) -> list[Span]:
        return self.spans([mention for group in groups for name in group.names for mention in name.mentions])

    def spans(self, mentions: Array | list[int]) -> list[Span]:
        found = self.survey.found
        return list(zip(found.starts[mentions].tolist(), found.ends[mentions].tolist(), strict=True))

    def written(self, name: str) -> list[Span]:
        """Where the name stands in any spelling, with a prefix or as an allele.

        One that is also an English word counts only in italics or, in an article with none, in its very spelling.
        """
        survey, lookup, found = self.survey, self.survey.lookup, self.survey.found
        keys = name_keys([name])
        starts, ends = survey.runs.ranges(survey.runs.with_keys(keys))
        marked = np.isin(found.name_ids, lookup.variant_names[lookup.variant_keys == keys[0]])
        spans = [*zip(starts.tolist(), ends.tolist(), strict=True), *self.spans(marked)]
        spans += _in_lists(survey.document.text, name)
        if survey.background.share(keys)[0] < COMMON and len(name) > 2:
            return spans
        italic = self.spans(marked & found.italic)
        exact = [span for span in spans if survey.document.text[slice(*span)] == name]
        return italic + exact if name.isupper() else italic or exact


def _in_lists(text: str, name: str) -> list[Span]:
    """The name's number where a list gives its stem only once: "Smad2/3", "RPS-1, -3 and -5"."""
    parts = _NUMBERED.fullmatch(name)
    if not parts:
        return []
    lists = re.compile(rf"{re.escape(parts[1])}-?\d\d?((?:(?:/|,? and |,? or |, ?)-?\d\d?\b(?![.%]\d| ?%))+)", re.I)
    number = re.compile(rf"(?<!\d){parts[2]}(?!\d)")
    found = (listed for listed in lists.finditer(text) if not text[listed.start() - 1 : listed.start()].isalnum())
    return [member.span() for listed in found for member in number.finditer(text, *listed.span(1))]


def apart(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, keeping the longer of two that start together and the earlier of two that overlap."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return tuple(kept)
