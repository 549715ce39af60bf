"""Compiling a release of GO into the tables of ``Statements``."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from curator_app.files.tables import Array, Tables
from curator_app.ontology.ontology import IS_A_OR_PART_OF, Ontology, Scope
from curator_app.recognition.ncgocr import patterns
from curator_app.recognition.ncgocr.hashing import Filter, Sums, hash_array, hash_text, spread
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.recognition.ncgocr.statements import ANY_WORD, PARENTS, TELLING_ROOTS
from curator_app.recognition.ncgocr.surfaces import Keys, bag, by_wording, keys_of
from curator_app.recognition.ncgocr.variants import compound_surfaces, listed_surfaces, synonym_surfaces
from curator_app.text.words import Wordings

_LONGEST_SHORTENED = 5  # Content words of a wording from which any one may be missing.
_MOST_SHARERS = 2  # Terms that such a shortened wording may stand for.


class _Statement(NamedTuple):
    keys: Keys
    wording: int
    omission: int = 0
    omitted: int = 0


def decompose(ontology: Ontology) -> Tables:
    wordings = Wordings(ontology.wordings.all())
    roots = Roots(wordings)
    bounds = roots.content.searchsorted(wordings.bounds)
    keys, singulars = by_wording(roots.keys, bounds), by_wording(roots.singulars[roots.content], bounds)
    rows, scopes = ontology.wording_rows.tolist(), ontology.wording_scopes.tolist()
    live = np.flatnonzero(~ontology.obsolete[ontology.wording_rows] & (np.diff(bounds) > 0)).tolist()
    names = [keys[wording] for wording, scope in enumerate(scopes) if scope == Scope.NAME]
    vocabulary, uses = np.unique(roots.keys, return_counts=True)

    statements = _statements(keys, live, [wording for wording in live if scopes[wording] <= Scope.EXACT], rows)
    statements.sort(key=lambda statement: bag(statement.keys))
    sums, firsts, stops = _laid_out([statement.keys for statement in statements])
    whole_runs = np.sort(_runs([keys[wording] for wording in live]))
    parts = np.union1d(whole_runs, _runs([statement.keys for statement in statements if statement.omission]))
    synonyms = {(keys[wording], names[rows[wording]]) for wording in live if scopes[wording] == Scope.EXACT}
    spellings = hash_array(
        sum(word for key, word in zip(keys[one.wording], singulars[one.wording], strict=True) if key in one.keys)
        for one in statements
    )
    return {
        "bags": sums.bag(firsts, stops),
        "orders": sums.sequence(firsts, stops).astype(np.uint16),
        "spellings": spellings.astype(np.uint16),
        "sizes": (stops - firsts).clip(max=255).astype(np.uint8),
        "wordings": np.array([one.wording for one in statements], np.int32),
        "omissions": np.array([one.omission for one in statements], np.uint8),
        "omitted": vocabulary.searchsorted(hash_array(one.omitted for one in statements)).astype(np.int32),
        "texts": Sums(roots.singulars).sequence(wordings.bounds[:-1], wordings.bounds[1:]).astype(np.uint16),
        "parts": Filter.of(parts).bits,
        "surfaces": np.concatenate(
            (listed_surfaces(), compound_surfaces(wordings, ontology.names), synonym_surfaces(synonyms, whole_runs))
        ),
        "term_hashes": hash_array(map(hash_text, ontology.ids)),
        "name_bags": hash_array(map(bag, names)),
        "heads": hash_array(name[-1] if name else 0 for name in names),
        "telling_roots": _telling_roots(names, vocabulary, uses),
        "parents": _parents(ontology),
        "roots": vocabulary,
        "rarities": (-np.log2(uses / len(roots.keys))).astype(np.uint8),
    }


def _statements(keys: list[Keys], live: list[int], close: list[int], rows: list[int]) -> list[_Statement]:
    """Every live wording, and the close ones with omissions. A term's better wording hides another with its bag."""
    found: dict[tuple[int, int], _Statement] = {}
    for wording in live:
        found.setdefault((sum(keys[wording]), rows[wording]), _Statement(keys[wording], wording))
    usual = list(enumerate(keys_of(patterns.OMISSIONS), 1))
    shortened: dict[int, dict[int, _Statement]] = defaultdict(dict)
    for wording in close:
        whole, present = keys[wording], set(keys[wording])
        for omission, words in usual:
            if present.issuperset(words):
                rest = tuple(key for key in whole if key not in words)
                if len(rest) >= (1 if omission <= len(patterns.SHORT_OMISSIONS) else 2):
                    found.setdefault((sum(rest), rows[wording]), _Statement(rest, wording, omission, words[0]))
        if 2 < len(whole) <= _LONGEST_SHORTENED:
            for place, key in enumerate(whole):
                rest = whole[:place] + whole[place + 1 :]
                shortened[sum(rest)].setdefault(rows[wording], _Statement(rest, wording, ANY_WORD, key))
    taken = {total for total, _ in found}
    unambiguous = (terms for total, terms in shortened.items() if len(terms) <= _MOST_SHARERS and total not in taken)
    return [*found.values(), *(statement for terms in unambiguous for statement in terms.values())]


def _laid_out(statements: list[Keys]) -> tuple[Sums, Array, Array]:
    """All their roots end to end, and where each statement starts and stops."""
    bounds = np.cumsum([0, *map(len, statements)])
    return Sums(np.fromiter((key for keys in statements for key in keys), np.uint64)), bounds[:-1], bounds[1:]


def _runs(statements: list[Keys]) -> Array:
    """The bag of every run of words within each statement."""
    sums, firsts, stops = _laid_out(statements)
    owners, places = spread(firsts, stops - firsts)
    return sums.bag(*spread(places + 1, stops[owners] - places))


def _telling_roots(names: list[Keys], vocabulary: Array, uses: Array) -> Array:
    """The rarest roots of each name, as rows of the vocabulary; a short name repeats its last."""
    ranks = dict(zip(vocabulary.tolist(), zip(uses.tolist(), range(len(uses)), strict=True), strict=True))
    rarest = ([row for _, row in sorted(ranks[key] for key in set(name))] or [0] for name in names)
    return np.array([(rows + rows[-1:] * TELLING_ROOTS)[:TELLING_ROOTS] for rows in rarest], np.int32)


def _parents(ontology: Ontology) -> Array:
    """Each term's first few parents; one with fewer has the row after the last."""
    children, parents = np.concatenate([ontology.links((relation,)) for relation in IS_A_OR_PART_OF], axis=1)
    order = np.argsort(children, kind="stable")
    children, parents = children[order], parents[order]
    ranks = np.arange(len(children)) - children.searchsorted(children)
    table = np.full((len(ontology), PARENTS), len(ontology), np.int32)
    table[children[ranks < PARENTS], ranks[ranks < PARENTS]] = parents[ranks < PARENTS]
    return table
