"""From the files that GO and ECO publish to the rows of the rule tables."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from curator_app.annotations.cells import read_head
from curator_app.annotations.rule_tables import SHIPPED, Row, Table, write_rule_table
from curator_app.domain.errors import CuratorError
from curator_app.files.decoding import read_text

MAX_SOURCE_CHARACTERS = 50_000_000  # Thirty times the largest, the taxon constraints.
MAX_YAML_DEPTH = 20  # GO's files go five deep.

# In order of trial: the lineage names no union, but the groupings name plain taxa.
_SIGNS = {
    Table.CONSTRAINTS: r"^id: GO:\d+\s+(?:relationship|property_value): RO:000216[12] NCBITaxon",
    Table.GROUPINGS: r"^(?:ontology: \S*go-taxon-groupings|union_of: NCBITaxon)",
    Table.LINEAGE: r"^id: NCBITaxon:\d+",
    Table.PREFIXES: r"^- +database: ",
    Table.GO_REFS: r"^[- ] +id: GO_REF:\d+",
    Table.GROUPS: r"^[- ] +shorthand: ",
    Table.ECO: r"^ECO:\d{7}\t[A-Z]{2,3}\b",
    Table.RETRACTIONS: r"\A(?:\s*+!.*+)*+\s*+PMID:\d+(?:,PMCID:\w*)?\s*$",
}


def sniff_rule_table(path: Path) -> Table | None:
    head = read_head(path)
    return next((table for table, sign in _SIGNS.items() if re.search(sign, head, re.MULTILINE)), None)


def compile_rule_table(path: Path, table: Table) -> list[Row]:
    text = read_text(path)
    if len(text) > MAX_SOURCE_CHARACTERS:
        raise CuratorError(f"{path} is too large to be GO's {table}.")
    try:
        rows = sorted(set(_COMPILERS[table](text)))
    except (ValueError, KeyError, TypeError, AttributeError, re.error) as error:
        detail = " ".join(str(error).split())[:200]
        raise CuratorError(f"{path} is not a whole, valid copy of GO's {table} ({detail}).") from error
    if not rows:
        raise CuratorError(f"{path} should hold GO's {table}, but has no entry.")
    return rows


def build_shipped_tables(sources: Iterable[Path], folder: Path) -> None:
    """Compile, from among ``sources``, the tables that come with the product."""
    found = {sniff_rule_table(path): path for path in sources}
    for table in SHIPPED:
        if table not in found:
            raise CuratorError(f"None of the files given is GO's {table}.")
        write_rule_table(folder, table, compile_rule_table(found[table], table))


def _records(text: str) -> list[Any]:
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # Every value stays a string.
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_YAML_DEPTH or isinstance(event, yaml.AliasEvent):
                raise ValueError("it is nested in a way that GO's lists never are")
        return list(yaml.load(text, loader))
    except yaml.YAMLError as error:
        raise ValueError(error) from error


def _words(values: Iterable[str] | None) -> str:
    return " ".join(word for value in values or () for word in value.split())


def _prefixes(text: str) -> Iterator[Row]:
    for record in _records(text):
        patterns = {kind["id_syntax"] for kind in record.get("entity_types") or () if "id_syntax" in kind}
        yield (
            record["database"].strip(),
            _words(record.get("synonyms")),
            *sorted(re.compile(p).pattern for p in patterns),
        )


def _go_refs(text: str) -> Iterator[Row]:
    for record in _records(text):
        obsolete = "obsolete" if record.get("is_obsolete", "").lower() == "true" else ""
        aliases = _words([*(record.get("alt_id") or ()), *(record.get("external_accession") or ())])
        yield record["id"].strip(), obsolete, aliases, _words(record.get("evidence_codes"))


def _groups(text: str) -> Iterator[Row]:
    return ((record["shorthand"].strip(),) for record in _records(text))


def _listed(text: str, pattern: str) -> Iterator[Row]:
    """The groups that the pattern finds in each line but comments, all of which must match."""
    compiled = re.compile(pattern)
    for number, line in enumerate(text.split("\n"), 1):
        if match := compiled.fullmatch(line.strip()):
            yield match.groups()
        elif line.strip() and not line.startswith(("!", "#")):
            raise ValueError(f"line {number} is not an entry")


def _tags(text: str) -> Iterator[tuple[str, str, list[str]]]:
    """The stanza's id, the tag and the words of the value, for each line in the stanzas of an OBO file."""
    subject = ""
    for number, line in enumerate(text.split("\n"), 1):
        tag, _, value = line.partition(": ")
        if words := value.split():
            subject = words[0] if tag == "id" else subject
            yield subject, tag, words
        elif line.strip() and not re.fullmatch(r"\[\w+\]|!.*", line.strip()):
            raise ValueError(f"line {number} is not OBO")


def _constraints(text: str) -> Iterator[Row]:
    kinds = {"RO:0002162": "only", "RO:0002160": "only", "RO:0002161": "never"}
    for term_id, tag, words in _tags(text):
        if tag in ("relationship", "property_value") and words[0] in kinds:
            kind, taxon, *_ = words
            yield kinds[kind], taxon, term_id


def _lineage(text: str) -> Iterator[Row]:
    for taxon, tag, words in _tags(text):
        if tag == "is_a":
            yield taxon, words[0]
        elif tag in ("union_of", "alt_id"):
            yield words[0], taxon


_COMPILERS: dict[Table, Callable[[str], Iterable[Row]]] = {
    Table.ECO: lambda text: _listed(text, r"(ECO:\d+)\t([A-Z]{2,3})(?:\t.*)?"),
    Table.PREFIXES: _prefixes,
    Table.GO_REFS: _go_refs,
    Table.GROUPS: _groups,
    Table.RETRACTIONS: lambda text: _listed(text, r"(PMID:\d+)(?:,.*)?"),
    Table.CONSTRAINTS: _constraints,
    Table.LINEAGE: _lineage,
    Table.GROUPINGS: _lineage,
}
