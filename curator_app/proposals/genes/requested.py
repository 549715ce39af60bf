"""A gene that the curator asks for by name, wherever the paper names it in any way."""

import re
from collections import Counter
from dataclasses import replace

import numpy as np

from curator_app.domain.gene import GeneProduct, PaperGene
from curator_app.files.tables import Array
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.meanings import Meaning, Meanings
from curator_app.proposals.genes.organisms import VERTEBRATES, organisms_of
from curator_app.proposals.genes.reading import Reading, Span
from curator_app.proposals.genes.variants import variants

_ACCESSION = re.compile(r"[A-Z]\d[A-Z\d]{3}\d(?:[A-Z][A-Z\d]{2}\d)?", re.IGNORECASE)
_GENERIC_WORDS = frozenset({"gene", "genes", "protein", "proteins"})
_PLAUSIBLE = 0.1  # Enough confidence for a synonym of a gene that is known to be in the paper.


def requested_gene(reading: Reading, symbol: str) -> PaperGene:
    table = reading.survey.table
    product = _identified(reading, symbol.strip())
    names = _names_in(reading, product.symbol if product else " ".join(symbol.split()))
    keys = name_keys(names).tolist()
    groups = [group for group in reading.groups if any(name.key in keys for name in group.names)]
    # In a fly paper, dl and Dl have one key.
    groups = [group for group in groups if any(name.text in names for name in group.names)] or groups
    meaning = _meaning(reading, names)
    # The paper may tell which of several genes the name means, or lead to one through another name.
    if groups and groups[0].meaning.rows and not product and not meaning.settled:
        meaning = groups[0].meaning
    spans = [span for name in names for span in reading.written(name)]
    rivals = [group for group in reading.groups if group not in groups and any(n.key in keys for n in group.names)]
    spans = list(set(spans).difference(reading.spans_of(rivals)))
    if likeliest := product or next(map(table.product, meaning.rows), None):
        rows = _with_orthologues(reading, likeliest.symbol, likeliest.taxon)
        groups += [g for g in reading.groups if g not in groups + rivals and np.isin(g.meaning.best, rows).any()]
        spans += _overlooked(reading, rows)
    spans += reading.spans_of(groups)
    if not spans:  # The paper may not tell Aph1a from Aph1b.
        spans = [span for variant in variants(names[0]) if variant.loose for span in reading.written(variant.name)]
    gene = reading.described(symbol, meaning, spans, reading.prominence(groups) or len(set(spans)))
    return replace(gene, product=product, choices=(product,)) if product else gene


def _identified(reading: Reading, request: str) -> GeneProduct | None:
    """The product with this id, or with this UniProt accession if that is no gene's name."""
    if _ACCESSION.fullmatch(request) and not _meaning(reading, [request]).rows:
        request = f"UniProtKB:{request}"
    return reading.survey.table.get(request) if ":" in request else None


def _meaning(reading: Reading, names: list[str]) -> Meaning:
    meanings = Meanings(reading.survey, Lookup(names, reading.survey.table), range(len(names)))
    found = (meanings.of(name_id, Counter()) for name_id in range(len(names)))
    return next((meaning for meaning in found if meaning.rows), Meaning())


def _names_in(reading: Reading, request: str) -> list[str]:
    """Cdc42 in "Cdc42 mouse", both names in "ERMO3/MVP1", and SERK too in "SERKs"."""
    names = [request]
    if not _meaning(reading, names).rows:
        words = request.split()
        organisms = organisms_of(name_keys(words))
        bare = " ".join(w for w, taxon in zip(words, organisms, strict=True) if not taxon and w not in _GENERIC_WORDS)
        parts = bare.split("/")
        names += parts if min(map(len, parts)) > 2 else filter(None, [bare])
    plainer = [variant.name for name in names for variant in variants(name) if not variant.loose and not variant.taxon]
    return list(dict.fromkeys(plainer))


def _with_orthologues(reading: Reading, symbol: str, taxon: int) -> Array:
    table = reading.survey.table
    matches = table.match(name_keys([symbol]))
    rows = matches.rows[matches.kinds == NameKind.SYMBOL]
    if taxon in VERTEBRATES:
        return np.array([row for row in rows.tolist() if table.taxa[row] in VERTEBRATES], int)
    return np.array([row for row in rows.tolist() if table.taxa[row] == taxon and table.symbols[row] == symbol], int)


def _overlooked(reading: Reading, rows: Array) -> list[Span]:
    """The gene's synonyms that the finder, not knowing of the gene, passed over."""
    survey = reading.survey
    synonyms = survey.lookup.has(np.isin(survey.lookup.rows, rows))
    synonyms[[name.name_id for name in reading.names]] = False
    distinctive = (survey.shares == 0) & np.array([len(name) > 4 for name in survey.found.names], bool)
    ids = survey.found.name_ids
    return reading.spans(synonyms[ids] & (distinctive[ids] | (reading.confidences >= _PLAUSIBLE)))
