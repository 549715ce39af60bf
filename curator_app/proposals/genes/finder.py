"""A paper's organisms and genes, as found and as the curator has corrected them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneChoice, GeneProduct, PaperGene, PaperGenes
from curator_app.proposals.genes.candidates import COMMON
from curator_app.proposals.genes.grouping import Group, Name, gather_names, group_names
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.meanings import Meaning, Meanings
from curator_app.proposals.genes.mentions import choose_mentions, mention_confidences
from curator_app.proposals.genes.model import NameModel, load_name_model
from curator_app.proposals.genes.organisms import organisms_of
from curator_app.proposals.genes.prominence import mention_weights
from curator_app.proposals.genes.survey import Survey
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.document import Document

__all__ = ["PaperGenes", "find_genes", "named_gene"]

Span = tuple[int, int]
_GENERIC_WORDS = frozenset({"gene", "genes", "protein", "proteins"})


def find_genes(
    document: Document,
    table: GeneTable,
    choices: Sequence[GeneChoice] = (),
    taxon: int = 0,
    model: NameModel | None = None,
) -> PaperGenes:
    """``taxon`` is the organism that the curator gave. Of two ``choices`` for one name, the later holds."""
    reading = _reading(document, table, taxon, model or load_name_model())
    return PaperGenes(reading.survey.taxa, reading.genes(choices))


def named_gene(symbol: str, document: Document, table: GeneTable, taxon: int = 0) -> PaperGene:
    """The gene with this symbol, synonym or id, wherever the paper names it in any way. No table need know it."""
    if not any(map(str.isalnum, symbol)):
        raise CuratorError(f"{symbol!r} is not a gene's symbol or id.")
    return _reading(document, table, taxon, load_name_model()).named(symbol)


@lru_cache(maxsize=2)
def _reading(document: Document, table: GeneTable, taxon: int, model: NameModel) -> "_Reading":
    """Kept, since a paper is asked about again for each gene and after each of the curator's choices."""
    return _Reading(Survey(document, table, taxon), model)


class _Reading:
    def __init__(self, survey: Survey, model: NameModel) -> None:
        self.survey = survey
        confidences = mention_confidences(survey, model)
        self._weights = mention_weights(survey, confidences)
        self._spans: list[Span] = list(zip(survey.found.starts.tolist(), survey.found.ends.tolist(), strict=True))
        self._names = gather_names(survey, choose_mentions(survey, confidences))
        self._groups = group_names(survey, self._names)
        self._top = max(map(self._prominence, self._groups), default=0.0)

    def genes(self, choices: Sequence[GeneChoice]) -> tuple[PaperGene, ...]:
        chosen: dict[Name, GeneProduct | None] = {}
        taught: dict[int, GeneChoice] = {}
        for choice, key in zip(choices, name_keys([choice.name for choice in choices]).tolist(), strict=True):
            alike = [name for name in self._names if name.key == key]
            chosen |= dict.fromkeys([name for name in alike if name.text == choice.name] or alike, choice.product)
            if key and not alike:
                taught[key] = choice
        genes = [gene for group in self._groups for gene in self._as_chosen(group, chosen)]
        for choice in taught.values():
            if choice.product:
                genes = self._teach(genes, choice.name.strip(), choice.product)
        return tuple(sorted(genes, key=lambda gene: -gene.weight))

    def named(self, symbol: str) -> PaperGene:
        table = self.survey.table
        product = table.get(symbol) if ":" in symbol or any(map(str.isdigit, symbol[1:2])) else None
        name = product.symbol if product else symbol.strip()
        meaning = self._meaning(name)
        if not meaning.rows and not self._written(name):
            name = _without_description(name)
            meaning = self._meaning(name)
        key = name_keys([name])[0]
        groups = [group for group in self._groups if any(other.key == key for other in group.names)]
        if groups and not product and groups[0].meaning.rows:
            meaning = max(groups, key=lambda group: any(other.text == name for other in group.names)).meaning
        if meaning.rows:
            groups += [group for group in self._groups if group not in groups and meaning.rows[0] in group.meaning.rows]
        mentions = [mention for group in groups for other in group.names for mention in other.mentions]
        spans = _apart([*(self._spans[mention] for mention in mentions), *self._written(name)])
        # The curator who gives a name says that it is a gene's, however short it is.
        gene = self._gene(symbol, replace(meaning, sure_name=True), spans, sum(map(self._prominence, groups)))
        return replace(gene, product=product, choices=(product,)) if product else gene

    def _meaning(self, name: str) -> Meaning:
        return Meanings(self.survey, Lookup([name], self.survey.table), [0]).of(0, Counter())

    def _written(self, name: str) -> list[Span]:
        """Where the name stands in any spelling, with a prefix or as an allele. An English word must match in case."""
        survey, lookup, found = self.survey, self.survey.lookup, self.survey.found
        keys = name_keys([name])
        starts, ends = survey.runs.ranges(survey.runs.with_keys(keys))
        marked = np.isin(found.name_ids, lookup.variant_names[lookup.variant_keys == keys[0]])
        spans = [*zip(starts.tolist(), ends.tolist(), strict=True), *(self._spans[at] for at in np.flatnonzero(marked))]
        if survey.background.share(keys)[0] >= COMMON or len(name) < 3:
            italic = {self._spans[at] for at in np.flatnonzero(marked & found.italic)}
            return sorted(italic) or [span for span in spans if survey.document.text[slice(*span)] == name]
        return spans

    def _as_chosen(self, group: Group, chosen: dict[Name, GeneProduct | None]) -> Iterable[PaperGene]:
        """A choice for the leading name holds for the whole gene, and one for another name for that name alone."""
        lead = group.lead
        product = chosen.get(lead)
        apart = [name for name in group.names if name in chosen and (not product or chosen[name] != product)]
        for name in apart:
            if chosen[name]:
                yield replace(self._of_group(Group([name], name.meaning)), product=chosen[name])
        if rest := [name for name in group.names if name not in apart]:
            gene = self._of_group(Group(rest, group.meaning))
            yield replace(gene, product=product) if product else gene

    def _teach(self, genes: list[PaperGene], name: str, product: GeneProduct) -> list[PaperGene]:
        """The name's ranges are taken from any gene that had a part of them."""
        spans = _apart(self._written(name))
        covered = {offset for span in spans for offset in range(*span)}
        known = next((gene for gene in genes if gene.product and gene.product.id == product.id), None)
        others = [
            replace(gene, spans=tuple(span for span in gene.spans if not covered.issuperset(range(*span))))
            for gene in genes
            if gene is not known
        ]
        gene = known or replace(self._gene(name, Meaning(), (), len(spans)), product=product, choices=(product,))
        kept = [other for other in others if other.spans or other.choices == (other.product,)]
        return [*kept, replace(gene, spans=_apart([*gene.spans, *spans]))]

    def _of_group(self, group: Group) -> PaperGene:
        spans = sorted(self._spans[mention] for name in group.names for mention in name.mentions)
        return self._gene(" ".join(group.lead.text.split()), group.meaning, spans, self._prominence(group))

    def _gene(self, symbol: str, meaning: Meaning, spans: Iterable[Span], prominence: float) -> PaperGene:
        choices = tuple(map(self.survey.table.product, meaning.rows))
        weight = math.sqrt(prominence / max(self._top, prominence)) if prominence else 0.0
        return PaperGene(symbol, choices[0] if meaning.settled else None, choices, tuple(spans), weight)

    def _prominence(self, group: Group) -> float:
        return float(sum(self._weights[name.mentions].sum() for name in group.names))


def _without_description(name: str) -> str:
    """Cdc42 from "Cdc42 mouse", and PMP3 from "PMP3 genes"."""
    words = name.split()
    organisms = organisms_of(name_keys(words))
    kept = [word for word, taxon in zip(words, organisms, strict=True) if not taxon and word not in _GENERIC_WORDS]
    return " ".join(kept) or name


def _apart(spans: Iterable[Span]) -> tuple[Span, ...]:
    """In order, keeping the longer of two that start together and the earlier of two that overlap."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda span: (span[0], -span[1])):
        if not kept or span[0] >= kept[-1][1]:
            kept.append(span)
    return tuple(kept)
