"""One pass over an article that gathers all that is known about its candidate names."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.genes.background import Background, load_background
from curator_app.proposals.genes.candidates import find_candidates
from curator_app.proposals.genes.features import mention_features
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.organisms import organism_votes
from curator_app.proposals.genes.reagents import reagent_mentions
from curator_app.proposals.genes.runs import Runs
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.document import Document

_LISTED_SHARE = 0.1  # Of the leading organism's votes; others are only mentioned in passing.
_OWN_FAVOUR = 2.0  # A project that loaded an organism's genes is likely to curate that organism.


class Survey:
    """``votes`` weigh the paper's organisms, and ``taxa`` lists them, likeliest first. A given ``taxon`` leads."""

    def __init__(self, document: Document, table: GeneTable, taxon: int = 0, background: Background | None = None):
        self.document, self.table, self.given_taxon = document, table, taxon
        self.background = background or load_background()
        self.runs = Runs(document)
        self.found = find_candidates(self.runs, table, self.background)
        self.lookup = Lookup(self.found.names, table)
        self.counts: Array = np.bincount(self.found.name_ids, minlength=len(self.found.names))
        self.shares = self.background.share(self.lookup.keys + self.lookup.cases)
        self.reagents = reagent_mentions(self.runs, self.found, self.lookup)
        self.votes = self._votes()
        least = _LISTED_SHARE * max(self.votes.values(), default=0)
        voted = [voted for voted, votes in self.votes.items() if votes >= least and voted != taxon]
        voted.sort(key=self.votes.__getitem__, reverse=True)
        self.taxa = tuple([taxon, *voted] if taxon else voted)

    def features(self) -> tuple[Array, Array]:
        taxon = self.taxa[0] if self.taxa else 0
        return mention_features(self.runs, self.found, self.lookup, self.table, self.background, taxon)

    def _votes(self) -> dict[int, float]:
        votes = organism_votes(self.runs)
        lookup = self.lookup
        own = self.table.own[lookup.rows] & (self.shares[lookup.names] == 0)
        for taxon in np.unique(lookup.taxa[own]).tolist():
            # The paper may call it by a name that is not among the organisms' words; its symbols then speak for it.
            symbols = lookup.has(own & (lookup.taxa == taxon) & (lookup.kinds == NameKind.SYMBOL) & lookup.same_case)
            votes[taxon] = _OWN_FAVOUR * votes.get(taxon, 0) + 1 + int(symbols.sum())
        return votes
