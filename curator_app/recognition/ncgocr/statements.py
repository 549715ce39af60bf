"""GO decomposed for matching: every wording as a statement, and the surface names that GO's synonyms reveal."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from curator_app.files.tables import Array, Tables, cached_tables
from curator_app.ontology.ontology import Ontology, Scope
from curator_app.recognition.ncgocr import patterns
from curator_app.recognition.ncgocr.hashing import Filter, Lookup, Sums, hash_array, hash_text, spread
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.recognition.ncgocr.surfaces import Keys, Source, bag, difference, keys_of, split_keys, surface_table
from curator_app.text.words import Wordings

_INDEX_VERSION = 1
ANY_WORD = len(patterns.OMISSIONS) + 1
"""The omission of a word that is not among the usual ones, which count from 1."""

_LONGEST_SHORTENED = 5  # Content words of a wording from which any one may be missing.
_MOST_SHARERS = 2  # Terms that such a shortened wording may stand for.
_LONGEST_ALIGNED = 3  # Content words by which a synonym and its name may differ.
_WEAKEST_ALIGNED = 0.04  # The share of a fragment's uses in GO in which it stands for the concept.


class Statements:
    """A statement is a bag of roots that names a term: those of one wording, perhaps with an omission.

    ``parts`` admits the bag of any run of a statement's words, so a match is only ever extended towards a statement.
    """

    def __init__(self, ontology: Ontology) -> None:
        name = f"ncgocr-{_INDEX_VERSION}-{ontology.fingerprint}"
        tables = cached_tables(name, lambda: _decompose(ontology))
        self.ontology = ontology
        self.lookup = Lookup(tables["bags"])
        self.parts = Filter(tables["parts"])
        self.surfaces = tables["surfaces"]
        self.wordings, self.omissions, self.omitted, self.sharers = (
            tables[column] for column in ("wordings", "omissions", "omitted", "sharers")
        )
        self.spellings, self.orders, self.sizes = (tables[column] for column in ("spellings", "orders", "sizes"))
        self.term_hashes, self.name_bags, self.heads, self.children = (
            tables[column] for column in ("term_hashes", "name_bags", "heads", "children")
        )
        self.vocabulary = Lookup(tables["roots"])
        self.roots, self.in_wordings, self.in_definitions = (
            tables[column] for column in ("roots", "in_wordings", "in_definitions")
        )


def _decompose(ontology: Ontology) -> Tables:
    wordings = Wordings(ontology.wordings.all())
    roots = Roots(wordings)
    keys = split_keys(wordings, roots)
    rows, scopes = ontology.wording_rows, ontology.wording_scopes
    live = [wording for wording in np.flatnonzero(~ontology.obsolete[rows]).tolist() if keys[wording]]
    names = [keys[wording] for wording in np.flatnonzero(scopes == Scope.NAME).tolist()]
    bounds = roots.content.searchsorted(wordings.bounds)
    vocabulary, in_wordings = np.unique(roots.keys, return_counts=True)

    statements = _statements(keys, live, rows.tolist(), scopes.tolist())
    bags = hash_array(bag(statement) for statement, *_ in statements)
    order = np.argsort(bags, kind="stable")
    _, sharing, sharers = np.unique(bags, return_inverse=True, return_counts=True)
    whole_runs = _runs([keys[wording] for wording in live])
    shortened_runs = _runs([statement for statement, _, omission, _ in statements if omission])
    parts = np.unique(np.concatenate((whole_runs, shortened_runs)))

    defining = np.sort(Roots(Wordings(ontology.definitions.all())).keys)
    in_definitions = defining.searchsorted(vocabulary, "right") - defining.searchsorted(vocabulary)
    pairs = [(keys[wording], names[rows[wording]]) for wording in live if scopes[wording] == Scope.EXACT]
    return {
        "bags": bags[order],
        "wordings": np.array([wording for _, wording, _, _ in statements], np.int32)[order],
        "omissions": np.array([omission for _, _, omission, _ in statements], np.uint8)[order],
        "omitted": vocabulary.searchsorted(hash_array(key for *_, key in statements)).astype(np.int32)[order],
        "sharers": sharers.clip(max=255).astype(np.uint8)[sharing][order],
        "parts": Filter.of(parts).bits,
        "surfaces": np.concatenate([*_listed_surfaces(), *_synonym_surfaces(pairs, whole_runs)]),
        "spellings": Sums(roots.singulars).sequence(wordings.bounds[:-1], wordings.bounds[1:]).astype(np.uint32),
        "orders": Sums(roots.keys).sequence(bounds[:-1], bounds[1:]).astype(np.uint32),
        "sizes": np.diff(bounds).clip(max=255).astype(np.uint8),
        "term_hashes": hash_array(map(hash_text, ontology.ids)),
        "name_bags": hash_array(map(bag, names)),
        "heads": hash_array(name[-1] if name else 0 for name in names),
        "children": np.bincount(ontology.links()[1], minlength=len(ontology)).clip(max=255).astype(np.uint8),
        "roots": vocabulary,
        "in_wordings": (in_wordings / len(keys)).astype(np.float32),
        "in_definitions": (in_definitions / len(ontology)).astype(np.float32),
    }


def _statements(
    keys: list[Keys], live: list[int], rows: list[int], scopes: list[int]
) -> list[tuple[Keys, int, int, int]]:
    """(roots, wording, omission, first omitted root), where a term's better wording hides another with the same bag."""
    found: dict[tuple[int, int], tuple[Keys, int, int, int]] = {}
    for wording in live:
        found.setdefault((sum(keys[wording]), rows[wording]), (keys[wording], wording, 0, 0))
    usual = list(enumerate(keys_of(patterns.OMISSIONS), 1))
    close = [wording for wording in live if scopes[wording] <= Scope.EXACT]
    for wording in close:
        present = set(keys[wording])
        for omission, words in usual:
            if present.issuperset(words) and (rest := tuple(key for key in keys[wording] if key not in words)):
                found.setdefault((sum(rest), rows[wording]), (rest, wording, omission, words[0]))
    whole = {total for total, _ in found}
    shortened: dict[int, dict[int, tuple[Keys, int, int, int]]] = defaultdict(dict)
    for wording in close:
        if 2 < len(keys[wording]) <= _LONGEST_SHORTENED:
            for place, key in enumerate(keys[wording]):
                rest = keys[wording][:place] + keys[wording][place + 1 :]
                shortened[sum(rest)].setdefault(rows[wording], (rest, wording, ANY_WORD, key))
    unambiguous = (terms for total, terms in shortened.items() if len(terms) <= _MOST_SHARERS and total not in whole)
    return [*found.values(), *(statement for terms in unambiguous for statement in terms.values())]


def _runs(statements: list[Keys]) -> Array:
    """The bag of every run of words within each statement."""
    sizes = np.array([len(statement) for statement in statements], np.int64)
    sums = Sums(np.fromiter((key for statement in statements for key in statement), np.uint64))
    places = np.arange(sizes.sum())
    firsts, stops = spread(places + 1, np.repeat(np.cumsum(sizes), sizes) - places)
    return sums.bag(firsts, stops)


def _listed_surfaces() -> Iterator[Array]:
    pairs = [
        (spelling, concept)
        for listed in (patterns.SPELLINGS, patterns.ADJECTIVES)
        for concept, spellings in listed.items()
        for spelling in spellings.split(", ")
    ]
    spellings, concepts = (keys_of(texts) for texts in zip(*pairs, strict=True))
    yield surface_table(((*rule, 0) for rule in zip(spellings, concepts, strict=True)), Source.PATTERN)
    yield surface_table(((filler, (), 0) for filler in keys_of(patterns.FILLERS)), Source.FILLER)


def _synonym_surfaces(pairs: list[tuple[Keys, Keys]], runs: Array) -> Iterator[Array]:
    """A synonym stands for its name inside longer names; so do the words in which the two often differ."""
    bags, counts = np.unique(runs, return_counts=True)

    def uses(fragments: list[Keys]) -> list[int]:
        wanted = hash_array(map(bag, fragments))
        places = bags.searchsorted(wanted).clip(max=len(bags) - 1)
        return np.where(bags[places] == wanted, counts[places], 0).tolist()

    names = uses([name for _, name in pairs])
    yield surface_table(
        (
            (synonym, name, 0)
            for (synonym, name), used in zip(pairs, names, strict=True)
            if used > 2 and len(synonym) < 5 and bag(synonym) != bag(name)
        ),
        Source.SYNONYM,
    )
    differences = Counter(difference(*pair) for pair in set(pairs))
    aligned = [
        (surface, concept, count)
        for (surface, concept), count in differences.items()
        if count > 1
        and 0 < len(surface) <= _LONGEST_ALIGNED
        and 0 < len(concept) <= _LONGEST_ALIGNED
        and not set(surface) <= set(concept)
    ]
    shares = [
        count / max(used, count) for (*_, count), used in zip(aligned, uses([rule[0] for rule in aligned]), strict=True)
    ]
    yield surface_table(
        (
            (*rule[:2], round(100 * share))
            for rule, share in zip(aligned, shares, strict=True)
            if share >= _WEAKEST_ALIGNED
        ),
        Source.ALIGNED,
    )
