"""Which gene products a written name may mean in a paper, and whether that is beyond doubt."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.organisms import FLY, VERTEBRATES
from curator_app.proposals.genes.survey import Survey

_SHORT = 3  # Characters; a synonym no longer than this is as likely some other abbreviation.
_CLEAR_LEAD = 2.0  # Times the votes of the next organism that has the gene.
_CHARACTERS_PER_VOTE = 5000  # A full paper that names an organism less often is about one that we cannot name.
_MAX_CHOICES = 12
_MEMBERS = ("1", "2", "3", "1A1", "1A2")
_KIND_ODDS = {NameKind.SYMBOL: 2.0, NameKind.SYNONYM: 0.0, NameKind.FULL_NAME: 1.0, NameKind.SHORTENED_NAME: 0.0}


class _Match(NamedTuple):
    row: int
    taxon: int
    kind: NameKind
    same_case: bool
    borrowed: bool = False  # The name is only known for an orthologue.


@dataclass(frozen=True, slots=True)
class Meaning:
    """``rows`` of the gene table, likeliest first: the first ``fitting`` are in the likeliest organism.

    ``clear_taxon`` and ``sure_name`` say that there is no doubt of the organism, or that the name is this gene's;
    ``official``, that the name is its symbol.
    """

    rows: tuple[int, ...] = ()
    fitting: int = 0
    clear_taxon: bool = False
    sure_name: bool = False
    official: bool = False

    @property
    def best(self) -> tuple[int, ...]:
        return self.rows[: self.fitting]

    @property
    def settled(self) -> bool:
        return self.fitting == 1 and self.clear_taxon and self.sure_name


class Meanings:
    """The meanings of the given names of a ``Lookup``, in the surveyed paper."""

    def __init__(self, survey: Survey, lookup: Lookup, name_ids: Sequence[int]) -> None:
        self._survey, self._lookup, self._table = survey, lookup, survey.table
        wanted = np.isin(lookup.names, name_ids)
        columns = (lookup.steps, lookup.rows, lookup.taxa, lookup.kinds, lookup.same_case)
        self._matches: dict[int, list[_Match]] = defaultdict(list)
        self._keys_by_row: dict[int, set[int]] = defaultdict(set)
        keys = lookup.variant_keys.tolist()
        for step, *match in zip(*(column[wanted].tolist() for column in columns), strict=True):
            self._matches[step].append(_Match(*match))
            self._keys_by_row[match[0]].add(keys[step])
            # TGF-β2 is as good as the symbol Tgfb2, and must not lose to a gene that has it for a synonym.
            first, variant = int(lookup.bounds[lookup.variant_names[step]]), lookup.variants[step]
            if step != first and match[2] == NameKind.SYMBOL and not variant.loose and not variant.taxon:
                self._matches[first].append(_Match(*match))
        self._families = self._find_families(list(self._matches))
        self._orthologues = self._find_orthologues(lookup.rows[wanted & np.isin(lookup.taxa, VERTEBRATES)].tolist())

    def of(self, name_id: int, named_taxa: Counter[int]) -> Meaning:
        """``named_taxa`` counts the organisms written right before the name, as in "human PAX6"."""
        steps = range(self._lookup.bounds[name_id], self._lookup.bounds[name_id + 1])
        for step in steps:
            if meaning := self._in_paper(step, named_taxa):
                return meaning
        return next(filter(None, map(self._elsewhere, steps)), Meaning())

    def _elsewhere(self, step: int) -> Meaning | None:
        """For a name that is no gene of the paper's organisms: other organisms' genes, for the curator to judge."""
        survey = self._survey
        matches = [
            match
            for match in sorted(self._matches.get(step, ()), key=self._odds, reverse=True)
            if not survey.taxa or match.kind == NameKind.SYMBOL or match.taxon in survey.votes
        ]
        rows = tuple(dict.fromkeys(match.row for match in matches))[:_MAX_CHOICES]
        return Meaning(rows, len(rows), False, self._is_sure(step, matches)) if rows else None

    def _in_paper(self, step: int, named_taxa: Counter[int]) -> Meaning | None:
        survey, variant = self._survey, self._lookup.variants[step]
        if step not in self._matches:
            return None
        taxa = [*survey.taxa, *(taxon for taxon in named_taxa if taxon not in survey.taxa)]
        if variant.taxon:
            taxa = [variant.taxon] if variant.taxon in survey.votes or variant.taxon in taxa else []
        by_taxon = {taxon: matches for taxon in taxa if (matches := self._in_taxon(step, taxon))}
        if not by_taxon:
            return None

        def votes(taxon: int) -> float:
            if taxon == survey.given_taxon:
                return math.inf
            official = any(match.kind == NameKind.SYMBOL and match.same_case for match in by_taxon.get(taxon, ()))
            return survey.votes.get(taxon, 0) * math.sqrt(1 + named_taxa[taxon]) * (1.5 if official else 1)

        ranked = sorted(by_taxon, key=votes, reverse=True)
        rivals = [votes(taxon) for taxon in taxa if taxon != ranked[0]]
        enough = votes(ranked[0]) >= len(survey.document.text) / _CHARACTERS_PER_VOTE
        clear = bool(variant.taxon) or (enough and votes(ranked[0]) >= _CLEAR_LEAD * max(rivals, default=0))
        rows = [list(dict.fromkeys(match.row for match in by_taxon[taxon])) for taxon in ranked]
        offered = tuple(row for found in rows for row in found)[:_MAX_CHOICES]
        best = by_taxon[ranked[0]]
        official = best[0].kind == NameKind.SYMBOL
        # A synonym that is another gene's in a related organism is a family's name, as Atg8 is.
        kin = {self._table.symbols[found[0].row].lower() for taxon, found in by_taxon.items() if taxon in VERTEBRATES}
        sure = self._is_sure(step, best) and (official or len(kin) < 2)
        return Meaning(offered, min(len(rows[0]), _MAX_CHOICES), clear, sure, official)

    def _in_taxon(self, step: int, taxon: int) -> list[_Match]:
        """Likeliest first."""
        matches = [match for match in self._matches[step] if match.taxon == taxon]
        if taxon == FLY:
            matches = [match for match in matches if match.same_case] or matches
        # The lists of synonyms are uneven: only the human one says that p85 may be Pik3r1.
        if taxon in VERTEBRATES and not any(match.kind == NameKind.SYMBOL for match in matches):
            listed = {match.row for match in matches}
            matches += [
                _Match(row, taxon, max(match.kind, NameKind.SYNONYM), False, True)
                for match in self._matches[step]
                for row in self._orthologues.get((match.row, taxon), ())
                if row not in listed
            ]
        if any(match.kind <= NameKind.SYNONYM for match in matches):
            matches = [match for match in matches if match.kind != NameKind.SHORTENED_NAME]
        return sorted(matches, key=self._odds, reverse=True)

    def _odds(self, match: _Match) -> float:
        other_names = min(len(self._keys_by_row.get(match.row, ())), 3)
        studied = math.log1p(self._table.papers[match.row])
        own = float(self._table.own[match.row])
        return _KIND_ODDS[match.kind] + match.same_case + 0.7 * studied + 2 * other_names + 4 * own

    def _is_sure(self, step: int, matches: Sequence[_Match]) -> bool:
        variant = self._lookup.variants[step]
        if variant.loose or matches[0].borrowed:
            return False
        if any(match.kind == NameKind.SYMBOL for match in matches):
            return True
        if not self._table.papers[matches[0].row] and not self._table.own[matches[0].row]:
            return False  # The synonyms of unstudied genes are often descriptions, such as KRAB-ZFP.
        return sum(map(str.isalnum, variant.name)) > _SHORT and (step, matches[0].taxon) not in self._families

    def _find_families(self, steps: list[int]) -> set[tuple[int, int]]:
        """The variants that, in a taxon, name several genes once a number is added, as TGF-β and Notch do."""
        names = [f"{self._lookup.variants[step].name} {number}" for step in steps for number in _MEMBERS]
        numbered = self._table.match(name_keys(names))
        members = defaultdict(set)
        for query, row in zip(numbered.queries.tolist(), numbered.rows.tolist(), strict=True):
            members[steps[query // len(_MEMBERS)], int(self._table.taxa[row])].add(row)
        return {family for family, rows in members.items() if len(rows) > 1}

    def _find_orthologues(self, rows: list[int]) -> dict[tuple[int, int], list[int]]:
        """By row and taxon, the genes with the same symbol."""
        rows = sorted(set(rows))
        namesakes = self._table.match(name_keys([self._table.symbols[row] for row in rows]))
        official = namesakes.kinds == NameKind.SYMBOL
        queries, others = namesakes.queries[official], namesakes.rows[official]
        found = defaultdict(list)
        for query, other, taxon in zip(
            queries.tolist(), others.tolist(), self._table.taxa[others].tolist(), strict=True
        ):
            found[rows[query], taxon].append(other)
        return found
