"""GO's reference tables, as the rules use them. Each is rows of text in a file of its own, read when first needed."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from pathlib import Path

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES, data_folder
from curator_app.files.tables import pack_strings, read_tables, unpack_strings, write_tables

SHIPPED_RULE_TABLES = RESOURCES / "rules"
_TABLES_VERSION = 1

Row = tuple[str, ...]


class Table(StrEnum):
    """The value names the table to the user. The comment gives its columns."""

    ECO = "ECO mapping"  # ECO id, evidence code
    PREFIXES = "database prefixes"  # prefix, synonyms, then any patterns for its ids
    GO_REFS = "GO_REF list"  # id, "obsolete" or nothing, other ids of it, ECO ids that may cite it
    GROUPS = "list of groups"  # shorthand
    RETRACTIONS = "list of retractions"  # PMID
    CONSTRAINTS = "taxon constraints"  # "only" or "never", taxon, GO id
    LINEAGE = "taxon lineage"  # taxon, a taxon that includes it
    GROUPINGS = "taxon groupings"  # as the lineage


# Without these no line could be read from GPAD or spelt with certainty, so the product comes with a copy.
SHIPPED = (Table.ECO, Table.PREFIXES, Table.GO_REFS)


@dataclass(frozen=True, slots=True)
class GoRef:
    obsolete: bool
    eco_ids: tuple[str, ...]


def installed_rule_tables() -> Path:
    """The folder where ``update`` keeps them."""
    return data_folder() / f"rules-{_TABLES_VERSION}"


def write_rule_table(folder: Path, table: Table, rows: Iterable[Row]) -> None:
    write_tables(_path(folder, table), {"rows": pack_strings("\t".join(row) for row in rows)})


def _path(folder: Path, table: Table) -> Path:
    return folder / f"{table.name.lower()}.npz"


class RuleTables:
    """Each table comes from the first folder that has a sound copy of it, and is empty if none has."""

    def __init__(self, *folders: Path) -> None:
        self._folders = folders
        self._lines: dict[Table, list[str]] = {}

    def size(self, table: Table) -> int:
        return len(self._read(table))

    @cached_property
    def eco_codes(self) -> dict[str, str]:
        """The evidence code of each ECO id."""
        return dict(self._rows(Table.ECO))

    @cached_property
    def id_patterns(self) -> dict[str, str]:
        """For each registered prefix, the pattern of its local ids."""
        return {prefix: "|".join(patterns) or ".*" for prefix, _, *patterns in self._rows(Table.PREFIXES)}

    @cached_property
    def prefix_spellings(self) -> dict[str, str]:
        """The registered prefix, by its own and its synonyms' folded spellings."""
        synonyms = {one.casefold(): row[0] for row in self._rows(Table.PREFIXES) for one in row[1].split()}
        return synonyms | {prefix.casefold(): prefix for prefix in self.id_patterns}

    @cached_property
    def go_refs(self) -> dict[str, GoRef]:
        return {row[0]: GoRef(bool(row[1]), tuple(row[3].split())) for row in self._rows(Table.GO_REFS)}

    @cached_property
    def go_ref_aliases(self) -> dict[str, str]:
        """The live GO_REF that a merged GO_REF or a database's own reference stands for."""
        return {alias: row[0] for row in self._rows(Table.GO_REFS) if not row[1] for alias in row[2].split()}

    @cached_property
    def groups(self) -> frozenset[str]:
        return frozenset(self._read(Table.GROUPS))

    @cached_property
    def retractions(self) -> frozenset[str]:
        return frozenset(self._read(Table.RETRACTIONS))

    @cached_property
    def constraints(self) -> dict[tuple[str, str], list[str]]:
        """The terms under each constraint, which is "only" or "never" and a taxon."""
        terms = defaultdict(list)
        for kind, taxon, term_id in self._rows(Table.CONSTRAINTS):
            terms[kind, taxon].append(term_id)
        return dict(terms)

    @cached_property
    def taxon_parents(self) -> dict[str, list[str]]:
        parents = defaultdict(list)
        for taxon, parent in (*self._rows(Table.LINEAGE), *self._rows(Table.GROUPINGS)):
            parents[taxon].append(parent)
        return dict(parents)

    @cached_property
    def has_taxa(self) -> bool:
        return all(self.size(table) for table in (Table.CONSTRAINTS, Table.LINEAGE, Table.GROUPINGS))

    def retracted(self, pmid: str) -> bool:
        """Whether GO lists this PMID, with or without its prefix. False while the list is missing."""
        return f"PMID:{pmid.removeprefix('PMID:')}" in self.retractions

    def fits_pattern(self, prefix: str, local_id: str) -> bool:
        return bool(re.fullmatch(self.id_patterns.get(prefix, ".*"), local_id))

    def _rows(self, table: Table) -> list[list[str]]:
        return [line.split("\t") for line in self._read(table)]

    def _read(self, table: Table) -> list[str]:
        if table not in self._lines:
            lines: list[str] = []
            for folder in self._folders:
                with suppress(CuratorError, KeyError):
                    lines = unpack_strings(read_tables(_path(folder, table))["rows"])
                    break
            self._lines[table] = lines
        return self._lines[table]


def load_rule_tables() -> RuleTables:
    """Those that ``update`` brought, or else the shipped ones."""
    return RuleTables(installed_rule_tables(), SHIPPED_RULE_TABLES)
