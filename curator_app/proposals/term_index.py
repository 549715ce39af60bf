"""Everything that ranking needs to know about the terms of one release of GO."""

import zlib
from enum import IntEnum
from functools import cached_property

import numpy as np

from curator_app.files.decoding import read_bytes
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, Tables, cached_tables, unpack_strings
from curator_app.ontology.ontology import IS_A, IS_A_OR_PART_OF, Ontology
from curator_app.proposals.goa import Goa
from curator_app.proposals.sparse import Rows

CUES = RESOURCES / "term_cues.tsv"
REGULATES = ("regulates", "positively_regulates", "negatively_regulates")
_VERSION = 3

# Rice, maize, tomato, soybean and wheat are annotated much as Arabidopsis is; cattle, pig and chicken as the mouse.
_STAND_INS = dict.fromkeys((4530, 4577, 4081, 3847, 4565), 3702) | dict.fromkeys((9913, 9823, 9031), 10090)


class Source(IntEnum):
    """Where a phrase comes from."""

    NAME = 0  # Or an exact synonym.
    SYNONYM = 1
    CUE = 2  # An assay, marker or phenotype that points to the term.


class TermIndex:
    """A *phrase* is one way to put a term; its words are weighted by their evidence content, and add up to 1.

    Matrices: ``phrases`` (phrase to key, in the order of its words), ``term_phrases``, ``definitions`` (term to key, of
    unit length), ``ancestors`` (term to all above it) and ``companions`` (term to those from the same papers).
    By term: ``kinds``, ``offered``, ``depths``, ``descendants``, ``name_lengths``, ``frequencies`` (of annotations to
    it and below) and ``code_shares`` (a row for each of GOA's ``CODES``).
    By organism and term: ``papers`` (that GOA has for it) and ``branch_papers`` (with its descendants').
    """

    def __init__(self, ontology: Ontology, goa: Goa) -> None:
        def build() -> Tables:
            from curator_app.proposals.term_tables import term_tables  # It needs scipy, which is slow to import.

            return term_tables(ontology, goa)

        self.ontology = ontology
        cues = zlib.crc32(read_bytes(CUES))
        tables = cached_tables(f"proposals-{_VERSION}-{ontology.fingerprint}-{goa.fingerprint}-{cues:08x}", build)
        names = unpack_strings(tables["keys"])
        self.key_ids = dict(zip(names, range(len(names)), strict=True))
        self.roles, self.sources = tables["roles"], tables["sources"]
        self.phrases, self.definitions = Rows.load(tables, "phrases"), Rows.load(tables, "definitions")
        self.ancestors, self.companions = Rows.load(tables, "ancestors"), Rows.load(tables, "companions")
        count = len(self.phrases)
        self.term_phrases = Rows(tables["phrase_bounds"], np.arange(count), np.ones(count, np.float32))
        self.kinds, self.offered, self.name_lengths = tables["kinds"], tables["offered"], tables["name_lengths"]
        self.depths, self.descendants = self.ancestors.lengths, tables["descendants"]
        self.papers, self.branch_papers = tables["papers"], tables["branch_papers"]
        self.code_shares, self.frequencies = tables["code_shares"], tables["frequencies"]
        self._foreign, self._taxa = tables["foreign"], goa.taxa
        self._sizes = self.papers.sum(axis=1, keepdims=True).clip(1)

    @cached_property
    def parents(self) -> Rows:
        return Rows.of(*self.ontology.links(IS_A_OR_PART_OF), len(self.ontology))

    @cached_property
    def is_a(self) -> Rows:
        return Rows.of(*self.ontology.links(IS_A), len(self.ontology))

    @cached_property
    def children(self) -> Rows:
        return self.parents.transposed(len(self.ontology))

    @cached_property
    def regulated(self) -> Rows:
        return Rows.of(*self.ontology.links(REGULATES), len(self.ontology))

    def shares(self, papers: Array, taxon: int) -> tuple[Array, Array]:
        """Each column's share of the annotations in the organism, and on average; the average twice if GOA lacks it."""
        shares = papers / self._sizes
        average = shares.mean(axis=0)
        organism = self._organism(taxon)
        return average if organism is None else shares[organism], average

    def foreign(self, taxon: int) -> Array:
        """A mask of the branches that GOA uses often, but never in such an organism."""
        organism = self._organism(taxon)
        return np.zeros(len(self.ontology), bool) if organism is None else self._foreign[organism]

    def _organism(self, taxon: int) -> int | None:
        taxon = taxon if taxon in self._taxa else _STAND_INS.get(taxon, 0)
        return self._taxa.index(taxon) if taxon in self._taxa else None
