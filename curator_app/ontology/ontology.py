"""One release of GO. A *row* is a term's place in the tables, and means nothing under another release."""

from collections.abc import Iterable
from enum import IntEnum
from functools import cached_property

import numpy as np

from curator_app.domain.term import Aspect, Term
from curator_app.files.tables import Array, Strings, Tables, unpack_strings

ASPECTS = tuple(Aspect)
IS_A = ("is_a",)
IS_A_OR_PART_OF = ("is_a", "part_of")
"""The links along which an annotation propagates."""

_DO_NOT_ANNOTATE = ("gocheck_do_not_annotate", "gocheck_do_not_manually_annotate")


class Scope(IntEnum):
    """How a wording relates to its term."""

    NAME = 0
    EXACT = 1
    NARROW = 2
    BROAD = 3
    RELATED = 4


class Ontology:
    """Obsolete terms have rows too.

    By row: ``ids``, ``names``, ``definitions``, ``aspects`` (indexes into ``ASPECTS``) and ``obsolete``.
    By wording, each term's name and then its synonyms: ``wordings``, ``wording_rows`` and ``wording_scopes``.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.release, self.fingerprint = unpack_strings(tables["about"])
        self.ids = unpack_strings(tables["ids"])
        self.aspects = tables["aspects"]
        self.obsolete = tables["obsolete"]
        self.definitions = Strings(tables["definitions"])
        self.wordings = Strings(tables["wordings"])
        self.wording_rows = tables["wording_rows"]
        self.wording_scopes = tables["wording_scopes"]
        self._comments = Strings(tables["comments"])
        self._link_names = unpack_strings(tables["link_names"])
        self._ancestors: dict[tuple[str, tuple[str, ...]], frozenset[str]] = {}

    def __len__(self) -> int:
        return len(self.ids)

    def __contains__(self, term_id: str) -> bool:
        return term_id in self.rows

    @cached_property
    def rows(self) -> dict[str, int]:
        """The row of each primary id."""
        return dict(zip(self.ids, range(len(self)), strict=True))

    @cached_property
    def names(self) -> list[str]:
        return unpack_strings(self._tables["names"])

    @cached_property
    def do_not_annotate(self) -> Array:
        """A mask over the rows."""
        return self.subset(*_DO_NOT_ANNOTATE)

    def subset(self, *names: str) -> Array:
        """A mask of the rows that are in any of the named subsets."""
        wanted = [index for index, name in enumerate(unpack_strings(self._tables["subset_names"])) if name in names]
        rows, subsets = self._tables["subsets"]
        mask = np.zeros(len(self), bool)
        mask[rows[np.isin(subsets, wanted)]] = True
        return mask

    def aspect(self, term_id: str) -> Aspect:
        return ASPECTS[int(self.aspects[self.rows[term_id]])]

    def name(self, term_id: str) -> str:
        """The term's name; the id itself if this release lacks it."""
        primary = self.primary(term_id)
        return self.names[self.rows[primary]] if primary else term_id

    def term(self, term_id: str) -> Term:
        row = self.rows[term_id]
        first, last = self.wording_rows.searchsorted(np.array([row, row + 1], self.wording_rows.dtype))
        return Term(
            id=term_id,
            name=self.names[row],
            aspect=self.aspect(term_id),
            definition=self.definitions[row],
            comment=self._comments[row],
            synonyms=tuple(self.wordings[index] for index in range(first + 1, last)),
            obsolete=bool(self.obsolete[row]),
            do_not_annotate=bool(self.do_not_annotate[row]),
            replaced_by=tuple(parent for _, parent in self.parents(term_id, ("replaced_by",))),
            consider=tuple(parent for _, parent in self.parents(term_id, ("consider",))),
        )

    @cached_property
    def alternate_ids(self) -> dict[str, str]:
        """The primary id of each id that was merged into another term."""
        rows = self._tables["alternate_rows"].tolist()
        return {old: self.ids[row] for old, row in zip(unpack_strings(self._tables["alternates"]), rows, strict=True)}

    def primary(self, term_id: str) -> str | None:
        """The id under which this release has the term, live or obsolete."""
        return term_id if term_id in self.rows else self.alternate_ids.get(term_id)

    def current(self, term_id: str) -> str | None:
        """The live term that an id stands for, through merges and sole replacements; None if there is none."""
        seen = set()
        found = self.primary(term_id)
        while found and self.obsolete[self.rows[found]]:
            seen.add(found)
            replacements = self.parents(found, ("replaced_by",))
            found = replacements[0][1] if len(replacements) == 1 and replacements[0][1] not in seen else None
        return found

    def links(self, relations: Iterable[str] = IS_A_OR_PART_OF) -> tuple[Array, Array]:
        """The child rows and parent rows of all links of these kinds, sorted by child."""
        wanted = [self._link_names.index(name) for name in relations if name in self._link_names]
        children, kinds, parents = self._tables["links"]
        kept = np.isin(kinds, wanted)
        return children[kept], parents[kept]

    def parents(self, term_id: str, relations: Iterable[str] = IS_A_OR_PART_OF) -> list[tuple[str, str]]:
        """(relation, parent id) pairs."""
        row = self.rows[term_id]
        _, kinds, parents = self._tables["links"][:, self._first_links[row] : self._first_links[row + 1]]
        return self._named(kinds, parents, relations)

    def children(self, term_id: str, relations: Iterable[str] = IS_A_OR_PART_OF) -> list[tuple[str, str]]:
        """(relation, child id) pairs."""
        children, kinds, parents = self._tables["links"]
        kept = parents == self.rows[term_id]
        return self._named(kinds[kept], children[kept], relations)

    def ancestors(self, term_id: str, relations: tuple[str, ...] = IS_A_OR_PART_OF) -> frozenset[str]:
        """The term itself and all above it."""
        if (term_id, relations) not in self._ancestors:
            found, pending = {term_id}, [term_id]
            while pending:
                fresh = {parent for _, parent in self.parents(pending.pop(), relations)} - found
                found |= fresh
                pending += fresh
            self._ancestors[term_id, relations] = frozenset(found)
        return self._ancestors[term_id, relations]

    def under(self, term_ids: Iterable[str], relations: tuple[str, ...] = IS_A_OR_PART_OF) -> Array:
        """A mask of these terms and all below them. Ids that this release lacks are passed over."""
        children, parents = self.links(relations)
        mask = np.zeros(len(self), bool)
        mask[[self.rows[term_id] for term_id in term_ids if term_id in self.rows]] = True
        while len(fresh := children[mask[parents] & ~mask[children]]):
            mask[fresh] = True
        return mask

    @cached_property
    def _first_links(self) -> Array:
        return np.searchsorted(self._tables["links"][0], np.arange(len(self) + 1))

    def _named(self, kinds: Array, rows: Array, relations: Iterable[str]) -> list[tuple[str, str]]:
        wanted = set(relations)
        pairs = zip(kinds.tolist(), rows.tolist(), strict=True)
        return [(self._link_names[kind], self.ids[row]) for kind, row in pairs if self._link_names[kind] in wanted]
