"""Gene products by id and by name: the shipped ones, those that ``update`` brought, and a project's own."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from curator_app.domain.gene import GeneProduct
from curator_app.files.folders import RESOURCES, data_folder
from curator_app.files.tables import Array, Strings, Tables, read_tables, write_tables
from curator_app.proposals.genes.indexing import (
    ENTRY_COLUMNS,
    PRODUCT_COLUMNS,
    STRING_COLUMNS,
    SYNONYM_SEPARATOR,
    NameKind,
    gene_of,
    index_products,
    sort_entries,
)
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.variants import variants

SHIPPED_GENES = RESOURCES / "genes.npz"
_TABLES_VERSION = 1
_SIEVE_BITS = 22  # Four megabytes, which turn away six in seven keys that are no name.


@dataclass(frozen=True, slots=True)
class Matches:
    """Parallel arrays, in order of query: the product's row, and the ``NameKind`` and ``Case`` of its name."""

    queries: Array
    rows: Array
    kinds: Array
    cases: Array


class GeneTable:
    """By product row: ``taxa``; ``papers``, from how many it has been annotated; ``own``, whether it is a project's."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables
        self.taxa, self.papers, self.own = tables["taxa"], tables["papers"], tables["own"]
        self._strings = {column: Strings(tables[column]) for column in STRING_COLUMNS}
        self.symbols = self._strings["symbols"]

    @classmethod
    def of(cls, products: Iterable[GeneProduct]) -> "GeneTable":
        """A table of these products alone."""
        return cls(index_products(_distinct(products), {}, own=True))

    def __len__(self) -> int:
        return len(self.taxa)

    def product(self, row: int) -> GeneProduct:
        product_id, symbol, name, synonyms, kind, parent, xrefs = (strings[row] for strings in self._strings.values())
        return GeneProduct(product_id, symbol, int(self.taxa[row]), name, _split(synonyms), kind, parent, _split(xrefs))

    def get(self, product_id: str) -> GeneProduct | None:
        """The product with this whole id, in any letter case."""
        row = self._rows_by_id.get(product_id.strip().lower())
        return None if row is None else self.product(row)

    def match(self, keys: Array) -> Matches:
        """Every gene that has a name with one of these keys."""
        firsts, lasts = (self.tables["keys"].searchsorted(keys, side) for side in ("left", "right"))
        counts = lasts - firsts
        entries = np.repeat(lasts - np.cumsum(counts), counts) + np.arange(counts.sum())
        rows, kinds, cases = (self.tables[column][entries] for column in ENTRY_COLUMNS[1:])
        return Matches(np.repeat(np.arange(len(keys)), counts), rows, kinds, cases)

    def knows(self, keys: Array) -> Array:
        """Which of these keys are a gene's name."""
        known: Array = self._sieve[keys >> np.uint64(64 - _SIEVE_BITS)]
        likely = keys[known]
        known[known] = self.tables["keys"].take(self.tables["keys"].searchsorted(likely), mode="clip") == likely
        return known

    def search(self, text: str, taxa: Sequence[int] = (), limit: int = 20) -> list[GeneProduct]:
        """Genes called ``text``, then those whose symbol, synonym, id or name starts with it.

        Genes of ``taxa`` come first, in that order; then a project's own, and the best studied.
        """
        text = text.strip()
        if not text or "\0" in text:
            return []
        named = self.match(name_keys([variant.name for variant in variants(text) if not variant.loose]))
        ids = self._searchable["ids"]
        official = (named.kinds == NameKind.SYMBOL) & (named.queries == 0)
        found = [ids.starting_with(text + "\0"), named.rows[official], named.rows]
        for column in ("symbols", "synonyms", "names"):
            rows = self._searchable[column].starting_with(text)
            found.append(rows[self.tables["canonical"][rows]])
        if len(text) > 3:
            found.append(ids.starting_with(text))
        rows = np.concatenate(found)
        closeness = np.repeat(np.arange(len(found)), list(map(len, found)))
        places = np.full(len(rows), len(taxa))
        for place, taxon in reversed(list(enumerate(taxa))):
            places[self.taxa[rows] == taxon] = place
        foreign = (places == len(taxa)) & (closeness > 0)
        order = np.lexsort((-self.papers[rows], ~self.own[rows], places, closeness, foreign))
        best = dict.fromkeys(rows[order[: limit * len(found)]].tolist())
        return [self.product(row) for row in list(best)[:limit]]

    def with_products(self, products: Iterable[GeneProduct], own: bool = True) -> "GeneTable":
        """A table in which these products replace those with the same id or of the same gene, and take their names."""
        added = _distinct(products)
        if not added:
            return self
        new = dict(index_products(added, {}, own))
        old_rows = {product_id: row for row, product_id in enumerate(self._strings["ids"].all())}
        same_id = {old_rows[product.id]: row for row, product in enumerate(added) if product.id in old_rows}
        heirs = {old: row for old, row in same_id.items() if new["canonical"][row]}
        canonical = np.flatnonzero(new["canonical"])
        cited = {old_rows[xref]: row for row in canonical.tolist() for xref in added[row].xrefs if xref in old_rows}
        heirs = self._same_genes(added, canonical) | cited | heirs
        np.maximum.at(new["papers"], np.array(list(heirs.values()), int), self.papers[list(heirs)])

        kept = np.ones(len(self), bool)
        kept[list(same_id)] = False
        moved = np.where(kept, np.cumsum(kept) - 1 + len(added), -1).astype(np.int32)
        moved[list(heirs)] = list(heirs.values())
        old = {**self.tables, "rows": moved[self.tables["rows"]], "canonical": self.tables["canonical"].copy()}
        old["canonical"][list(heirs)] = False
        # A replaced product's symbol may no longer be the official one.
        old["kinds"] = np.maximum(old["kinds"], old["rows"] < len(added))
        named = old["rows"] >= 0
        merged = {column: old[column][named] for column in ENTRY_COLUMNS}
        merged |= {column: old[column][kept] for column in PRODUCT_COLUMNS}
        merged |= {column: _keep_strings(old[column], kept) for column in STRING_COLUMNS}
        return GeneTable(sort_entries({column: np.concatenate((new[column], merged[column])) for column in merged}))

    def _same_genes(self, added: Sequence[GeneProduct], canonical: Array) -> dict[int, int]:
        """For rows of this table, the added product that is of the same gene."""
        named = self.match(name_keys([added[row].symbol for row in canonical]))
        official = named.kinds == NameKind.SYMBOL
        same = {}
        for row, old in zip(canonical[named.queries[official]].tolist(), named.rows[official].tolist(), strict=True):
            if self.taxa[old] == added[row].taxon and self.symbols[old] == added[row].symbol:
                loci = {gene_of(added[row])[2], gene_of(self.product(old))[2]}
                if len(loci) == 1 or "" in loci:
                    same[old] = row
        return same

    @cached_property
    def _rows_by_id(self) -> dict[str, int]:
        return {product_id.lower(): row for row, product_id in enumerate(self._strings["ids"].all())}

    @cached_property
    def _sieve(self) -> Array:
        sieve = np.zeros(1 << _SIEVE_BITS, bool)
        sieve[self.tables["keys"] >> np.uint64(64 - _SIEVE_BITS)] = True
        return sieve

    @cached_property
    def _searchable(self) -> dict[str, "_Prefixes"]:
        separators = {"ids": ":", "symbols": "", "synonyms": SYNONYM_SEPARATOR, "names": ""}
        return {column: _Prefixes(self.tables[column], separator) for column, separator in separators.items()}


class _Prefixes:
    """Finds packed strings by how they, or their parts after a separator, start."""

    def __init__(self, packed: Array, separator: str) -> None:
        self._bytes = np.frombuffer(b"\0" + packed.tobytes().lower(), np.uint8)
        self._ends = np.flatnonzero(self._bytes == 0)
        parts = np.flatnonzero(self._bytes == ord(separator)) if separator else self._ends[:0]
        self._starts = np.concatenate((self._ends[:-1], parts)) + 1
        self._initials = self._bytes[self._starts]

    def starting_with(self, text: str) -> Array:
        first, *rest = text.encode(errors="replace").lower()
        starts = self._starts[self._initials == first]
        for place, byte in enumerate(rest, 1):
            if not len(starts):
                break
            starts = starts[self._bytes[starts + place] == byte]
        rows: Array = self._ends.searchsorted(starts) - 1
        return rows


def _split(joined: str) -> tuple[str, ...]:
    return tuple(joined.split(SYNONYM_SEPARATOR)) if joined else ()


def _distinct(products: Iterable[GeneProduct]) -> list[GeneProduct]:
    return list({product.id: product for product in products}.values())


def _keep_strings(packed: Array, kept: Array) -> Array:
    strings: Array = packed[np.repeat(kept, np.diff(np.flatnonzero(packed == 0), prepend=-1))]
    return strings


def _installed_genes() -> Path:
    return data_folder() / f"genes-{_TABLES_VERSION}.npz"


def load_gene_table() -> GeneTable:
    return GeneTable(read_tables(_installed_genes() if _installed_genes().exists() else SHIPPED_GENES))


def install_products(products: Iterable[GeneProduct]) -> None:
    """From now on, ``load_gene_table`` gives these in place of the older products of the same genes."""
    write_tables(_installed_genes(), load_gene_table().with_products(products, own=False).tables)
