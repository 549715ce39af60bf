"""What a rule is, and what it may consult."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from enum import IntFlag, auto
from functools import cache

import numpy as np

from curator_app.annotations.findings import Finding
from curator_app.annotations.relations import allowed_relations
from curator_app.annotations.rule_tables import RuleTables
from curator_app.annotations.taxa import impossible_ids
from curator_app.domain.annotation import Annotation
from curator_app.domain.term import Aspect
from curator_app.files.tables import Array
from curator_app.ontology.ontology import IS_A, Ontology

_LIKENESS = 0.8  # Lets one slip in a prefix of five letters or more be recognised.


class Use(IntFlag):
    """What the annotation is checked for. Without ``EXPORT``, it is a line in somebody's file."""

    ANY = 0
    GAF = auto()
    GPAD = auto()
    EXPORT = auto()


class Facts:
    """The ontology and the tables, with the answers that rules ask for again and again."""

    def __init__(self, ontology: Ontology, tables: RuleTables, retracted: Collection[str]) -> None:
        self.ontology = ontology
        self.tables = tables
        self.retracted = retracted
        self.current = cache(ontology.current)
        self.aspect = cache(self._aspect)
        self.under = cache(self._under)
        self.subset = cache(self._subset)
        self.allowed_relations = cache(lambda term_id: allowed_relations(ontology, term_id))
        self.impossible = cache(lambda taxon: impossible_ids(tables, taxon))
        self.likely_prefix = cache(self._likely_prefix)
        self.sound_ids: set[str] = set()

    def named(self, term_id: str) -> str:
        """The term as a message calls it."""
        name = self.ontology.name(term_id).removeprefix("obsolete ")
        return f"{name} ({term_id})" if self.ontology.primary(term_id) else term_id

    def _likely_prefix(self, written: str) -> str:
        spellings = self.tables.prefix_spellings
        return next((spellings[one] for one in get_close_matches(written.casefold(), spellings, 1, _LIKENESS)), "")

    def _aspect(self, term_id: str) -> Aspect | None:
        return self.ontology.aspect(term_id) if term_id in self.ontology else None

    def _under(self, *term_ids: str, relations: tuple[str, ...] = IS_A) -> frozenset[str]:
        return self._ids(self.ontology.under(term_ids, relations))

    def _subset(self, *names: str) -> frozenset[str]:
        return self._ids(self.ontology.subset(*names))

    def _ids(self, mask: Array) -> frozenset[str]:
        return frozenset(self.ontology.ids[row] for row in np.flatnonzero(mask).tolist())


Test = Callable[[Annotation, str, Facts], Iterable[Finding]]
"""Given the annotation, the live term that its id stands for (else that id), and the facts. Any field may be empty."""

Terms = Callable[[Facts], Collection[str]]


@dataclass(frozen=True, slots=True)
class Rule:
    test: Test
    codes: Collection[str] | None
    use: Use
    terms: Terms | None

    def applies(self, code: str, use: Use) -> bool:
        return self.use in use and (self.codes is None or code in self.codes)


class Rules(list[Rule]):
    """A module's rules, in the order in which it defines them."""

    def add(self, *codes: str, use: Use = Use.ANY, terms: Terms | None = None) -> Callable[[Test], Test]:
        """Decorate a test that concerns only these evidence codes and terms, or by default all."""

        def added(test: Test) -> Test:
            self.append(Rule(test, codes or None, use, terms))
            return test

        return added
