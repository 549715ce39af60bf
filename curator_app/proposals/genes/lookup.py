"""What the gene table says about each of a paper's written names."""

from collections.abc import Sequence

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.genes.keys import case_of, name_keys
from curator_app.proposals.genes.table import GeneTable
from curator_app.proposals.genes.variants import Variant, variants


class Lookup:
    """By name: ``keys``, ``cases``, and ``bounds`` into ``variants``, of which the first is the name itself.

    By variant: ``variant_keys`` and ``variant_names`` (the name that it is of). By match, in order of name: ``names``,
    ``steps`` (the variant that matched), ``rows``, ``kinds``, ``taxa``, ``direct`` and ``same_case``.
    """

    def __init__(self, names: Sequence[str], table: GeneTable) -> None:
        by_name = list(map(variants, names))
        self.variants: list[Variant] = [variant for found in by_name for variant in found]
        self.bounds: Array = np.cumsum([0, *map(len, by_name)])
        self.variant_names: Array = np.repeat(np.arange(len(names)), np.diff(self.bounds))
        self.variant_keys = name_keys([variant.name for variant in self.variants])
        cases = np.array([case_of(variant.name) for variant in self.variants], np.uint64)
        self.keys, self.cases = self.variant_keys[self.bounds[:-1]], cases[self.bounds[:-1]]
        matches = table.match(self.variant_keys)
        self.steps, self.rows, self.kinds = matches.queries, matches.rows, matches.kinds
        self.names: Array = self.variant_names[self.steps]
        self.taxa: Array = table.taxa[self.rows]
        self.direct: Array = self.steps == self.bounds[self.names]
        self.same_case: Array = matches.cases == cases[self.steps]

    def has(self, matches: Array) -> Array:
        """By name, whether any of its matches is among these."""
        return np.bincount(self.names[matches], minlength=len(self.keys)) > 0
