"""From an OBO file to the tables of an ``Ontology``."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

import numpy as np
from pronto.metadata import Metadata
from pronto.ontology import Ontology as ParsedObo
from pronto.term import Term

from curator_app.domain.errors import CuratorError
from curator_app.domain.term import Aspect
from curator_app.files.decoding import read_text
from curator_app.files.tables import Array, Tables, pack_strings
from curator_app.ontology.ontology import ASPECTS, Scope

_NAMESPACES = {
    "molecular_function": Aspect.FUNCTION,
    "biological_process": Aspect.PROCESS,
    "cellular_component": Aspect.COMPONENT,
}
# Cross-references are of no use here, and older releases spell them in ways that pronto refuses.
_UNUSED_LINES = re.compile(r"^(?:xref|property_value|created_by|creation_date):.*", re.MULTILINE)
_SOURCES = re.compile(r'^((?:def|synonym): "(?:[^"\\\n]++|\\.)*+"[^[\n]*?) \[.*', re.MULTILINE)


def compile_obo(path: Path, fingerprint: str) -> Tables:
    """Keep the terms of GO's three namespaces, in order of id."""
    source = _parse(path)
    default = source.metadata.default_namespace
    terms = sorted(
        (term for term in source.terms() if term.name and (term.namespace or default) in _NAMESPACES),
        key=lambda term: term.id,
    )
    if not terms:
        raise CuratorError(f"{path} has no term in any of GO's namespaces ({', '.join(_NAMESPACES)}).")
    rows = {term.id: row for row, term in enumerate(terms)}
    wordings = [(row, scope, text) for row, term in enumerate(terms) for scope, text in _wordings(term)]
    links = sorted(
        (row, relation, rows[parent])
        for row, term in enumerate(terms)
        for relation, parents in _links(term)
        for parent in parents
        if parent in rows
    )
    subsets = [(row, subset) for row, term in enumerate(terms) for subset in sorted(term.subsets)]
    alternates = sorted((old, row) for row, term in enumerate(terms) for old in term.alternate_ids)
    link_names = sorted({relation for _, relation, _ in links})
    subset_names = sorted({subset for _, subset in subsets})
    return {
        "about": pack_strings([_release(source.metadata), fingerprint]),
        "ids": pack_strings(rows),
        "names": pack_strings(term.name or "" for term in terms),
        "definitions": pack_strings(str(term.definition or "") for term in terms),
        "comments": pack_strings(term.comment or "" for term in terms),
        "aspects": np.array([ASPECTS.index(_NAMESPACES[str(term.namespace or default)]) for term in terms], np.int8),
        "obsolete": np.array([term.obsolete for term in terms], bool),
        "wordings": pack_strings(text for _, _, text in wordings),
        "wording_rows": np.array([row for row, _, _ in wordings], np.int32),
        "wording_scopes": np.array([scope for _, scope, _ in wordings], np.int8),
        "link_names": pack_strings(link_names),
        "links": _columns([(child, link_names.index(relation), parent) for child, relation, parent in links], 3),
        "subset_names": pack_strings(subset_names),
        "subsets": _columns([(row, subset_names.index(subset)) for row, subset in subsets], 2),
        "alternates": pack_strings(old for old, _ in alternates),
        "alternate_rows": np.array([row for _, row in alternates], np.int32),
    }


def _parse(path: Path) -> ParsedObo:
    text = "".join(line.strip() + "\n" for line in read_text(path).split("\n"))
    if "[Term]\n" not in text:
        raise CuratorError(f"{path} is not an OBO file: it has no [Term].")
    stream = io.BytesIO(_SOURCES.sub(r"\1 []", _UNUSED_LINES.sub("", text)).encode())
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # pronto remarks on OBO features that the tables do not use.
            return ParsedObo(stream, import_depth=0, threads=1, encoding="utf-8")
    except KeyError as error:
        raise CuratorError(
            f"{path} is not a whole OBO file: it refers to {error}, which it does not define."
        ) from error
    except (SyntaxError, ValueError, TypeError, OSError, EOFError) as error:
        detail = " ".join(str(error).split())[:200]
        raise CuratorError(f"{path} is not a whole, valid OBO file ({detail}).") from error


def _release(metadata: Metadata) -> str:
    """The release's date as YYYY-MM-DD; empty if the header gives none."""
    if stated := re.search(r"\d{4}-\d\d-\d\d", metadata.data_version or ""):
        with suppress(ValueError):
            return date.fromisoformat(stated.group()).isoformat()
    return metadata.date.date().isoformat() if metadata.date else ""


def _wordings(term: Term) -> list[tuple[Scope, str]]:
    synonyms = sorted((Scope[synonym.scope or "RELATED"], synonym.description) for synonym in term.synonyms)
    return [(Scope.NAME, term.name or ""), *synonyms]


def _links(term: Term) -> Iterator[tuple[str, Iterable[str]]]:
    yield "is_a", term.superclasses(distance=1, with_self=False).to_set().ids
    yield "replaced_by", term.replaced_by.ids
    yield "consider", term.consider.ids
    for relationship, parents in term.relationships.items():
        yield relationship.id, parents.ids


def _columns(records: list[tuple[int, ...]], width: int) -> Array:
    return np.ascontiguousarray(np.array(records, np.int32).reshape(-1, width).T)
