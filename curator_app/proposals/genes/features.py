"""What tells a gene's name from any other: its shape, the tables, the words around it and the rest of the paper."""

import re

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.files.tables import Array
from curator_app.proposals.genes.background import Background
from curator_app.proposals.genes.candidates import Candidates
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.keys import Case
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.organisms import VERTEBRATES
from curator_app.proposals.genes.runs import Gap, Runs, among
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.memo import Memo
from curator_app.text.words import number

_SHAPES = {
    "digit": r"\d",
    "numbered symbol": r"^[A-Za-z]{3,}-?\d{1,2}[a-zα-ω]?\d?$",
    "label": r"^[A-Za-z]\d+$",
    "long number": r"\d{3}",
    "Greek": r"[α-ω]|alpha|beta|gamma",
    "space": r"\s",
    "hyphen": r"[-\u2010\u2013]",
    "punctuation": r"[/,.:(]",
    "prefix": r"^[a-z]{1,2}[A-Z]",
    "plural": r"[A-Za-z\d]s$",
    "leading digit": r"^\d",
    "formula": r"^(?:(?:Ca|Cl|Mg|Mn|Na|Zn|Cd|Cu|Fe|Li|[CHNOPSK])\d?){2,}$",
    # The last four also tell whether a long form is a protein's.
    "-in": r"[a-z]{2}in\b",
    "-ase": r"ases?\b",
    "protein word": r"\b(?:protein|receptor|factor|gene|homolog)",
    "member": r"[\s-](?:\d\d?|[A-Z]\d?|I+|[α-ω]\d?)$",
}
_SEARCHES = [re.compile(shape).search for shape in _SHAPES.values()]
_NUMBERING = re.compile(r"(?<=..)[\s-]?(?:\d+[a-zA-Zα-ω]?|[α-ω]\d?|(?<=[a-z\s-])[A-Z])$")
_shapes: Memo[str, tuple[int, ...]] = Memo(lambda name: (*(bool(search(name)) for search in _SEARCHES), len(name)))
family_of = Memo[str, str](lambda name: _NUMBERING.sub("", name).lower()).__getitem__
"""A name without its number."""


def mention_features(
    runs: Runs, found: Candidates, lookup: Lookup, table: GeneTable, background: Background, taxon: int
) -> tuple[Array, Array]:
    """A row for each name, and a row for each mention. None of them is particular to one organism."""
    ids, size = found.name_ids, len(found.names)
    counts = np.bincount(ids, minlength=size)
    local = _local(runs, found, lookup, background)
    shapes = np.array(
        [_shapes[lookup.variants[first].name] for first in lookup.bounds[:-1].tolist()], np.float32
    ).reshape(size, len(_SHAPES) + 1)
    means = [np.bincount(ids, column, size) / counts for column in local]
    listed = _listed(lookup, table, taxon)
    _, spelled_alike = np.unique(lookup.keys, return_inverse=True)
    key_counts = np.bincount(spelled_alike, counts)[spelled_alike]
    cues = np.bincount(ids, local[0] + local[1], size)
    key_cues = np.bincount(spelled_alike, cues)[spelled_alike]
    lower_uses = np.bincount(spelled_alike, counts * (lookup.cases == Case.LOWER))[spelled_alike]
    by_name = [
        np.isin(spelled_alike, spelled_alike[ids[found.within(SectionKind.TITLE)]]),
        *shapes[:, :-1].T,
        *(shapes[:, -1] <= length for length in (2, 3, 4, 7)),
        np.log(shapes[:, -1]),
        *(lookup.cases == case for case in Case),
        *(np.log1p(100 * background.share(lookup.keys + cases)) for cases in (lookup.cases, np.uint64(Case.LOWER))),
        *listed,
        np.log(counts),
        np.log(key_counts),
        lower_uses / key_counts,
        key_cues / (key_counts + 2),
        np.arcsinh(key_cues),
        *means,
        *_family(found, lookup, counts, cues),
        *_defined(runs, found, lookup, spelled_alike, [listed[0], listed[-1], *shapes[:, -5:-1].T]),
    ]
    nesting = _nesting(found, np.log(counts), lookup.has(lookup.direct), cues / (counts + 2))
    return np.array(by_name, np.float32).T, np.array([*local, *nesting], np.float32).T


def _listed(lookup: Lookup, table: GeneTable, taxon: int) -> list[Array]:
    size = len(lookup.keys)
    home = (lookup.taxa == taxon) | (taxon == 0) | table.own[lookup.rows]
    kin = home | (np.isin(lookup.taxa, VERTEBRATES) & (taxon in VERTEBRATES))
    direct, symbol = lookup.direct, lookup.kinds == NameKind.SYMBOL
    loose = np.array([variant.loose for variant in lookup.variants], bool)[lookup.steps]
    papers = np.zeros(size)
    np.maximum.at(papers, lookup.names[kin], table.papers[lookup.rows[kin]])
    # A gene that the paper also calls by another of its names.
    pairs = np.unique(np.array([lookup.rows[kin], lookup.variant_keys[lookup.steps[kin]]], np.uint64), axis=1)
    rows, aliases = np.unique(pairs[0].astype(np.int32), return_counts=True)
    organisms = np.unique(lookup.names[direct].astype(np.int64) << 32 | lookup.taxa[direct]) >> 32
    return [
        lookup.has(kin & direct),
        *(lookup.has(home & direct & (lookup.kinds == kind)) for kind in NameKind),
        lookup.has(home & direct & symbol & lookup.same_case),
        lookup.has(kin & direct & lookup.same_case),
        lookup.has(kin & direct & symbol),
        lookup.has(direct & symbol & lookup.same_case),
        lookup.has(kin & ~direct & ~loose),
        lookup.has(kin & loose),
        lookup.has(kin & np.isin(lookup.rows, rows[aliases > 1])),
        np.log1p(np.bincount(organisms, minlength=size)),
        np.log1p(papers),
        lookup.has(~loose),
    ]


def _local(runs: Runs, found: Candidates, lookup: Lookup, background: Background) -> list[Array]:
    document = runs.document
    before, after = neighbours(runs, found)
    left, right = runs.gaps[found.firsts - 1], runs.gaps[found.lasts]
    inside = found.ends < document.ends[runs.token_lasts[runs.tokens[found.lasts]]]
    following = [document.codes.take(found.ends + place, mode="clip") for place in range(3)]
    preceding = document.codes[found.starts - 1]
    longest_known = _reach(found, lookup.has(lookup.direct)[found.name_ids])
    return [
        background.cue(before, "before"),
        background.cue(after, "after"),
        inside,
        left == Gap.HYPHEN,
        right == Gap.HYPHEN,
        among(following[0], "+−–-") & among(following[1], "/"),
        among(following[0], "/") | among(preceding, "/"),
        among(preceding, "("),
        among(following[0], ",;)"),
        among(following[0], ". ") & among(following[1], "0123456789"),
        np.isin(document.starts[found.firsts], document.starts[document.sentence_bounds[:-1]]),
        found.within(SectionKind.METHODS),
        found.within(SectionKind.BACK),
        found.within(SectionKind.ABSTRACT),
        longest_known >= found.ends,
        _reach(found, np.ones(len(found.starts), bool)) >= found.ends,
    ]


def neighbours(runs: Runs, found: Candidates) -> tuple[Array, Array]:
    """Keys for the word before and the word after each mention, each with the kind of gap between them."""
    before = runs.word_keys[found.firsts - 1] + runs.gaps[found.firsts - 1]
    after = runs.word_keys.take(found.lasts + 1, mode="clip") + runs.gaps[found.lasts]
    return before, after


def _reach(found: Candidates, counted: Array) -> Array:
    """How far the counted mentions before each one extend."""
    return np.maximum.accumulate(np.concatenate(([0], found.ends * counted)))[:-1]


def _nesting(found: Candidates, *by_name: Array) -> list[Array]:
    """Of the mention just before, if it overlaps, and of the one just after, if it does."""
    overlaps = found.starts[1:] < found.ends[:-1]
    columns = []
    for values in (np.ones(len(found.names)), *by_name):
        outer, inner = np.zeros((2, len(found.starts)))
        outer[1:], inner[:-1] = values[found.name_ids[:-1]] * overlaps, values[found.name_ids[1:]] * overlaps
        columns += [outer, inner]
    return columns


def _family(found: Candidates, lookup: Lookup, counts: Array, cues: Array) -> list[Array]:
    """Of the paper's other names that differ only in their number, as Bmp2, Bmp4 and BMP do."""
    _, families = number(list(map(family_of, found.names)))

    def others(values: Array) -> Array:
        total: Array = np.bincount(families, values)[families] - values
        return total

    size = others(np.ones(len(counts)))
    return [np.log1p(size), others(lookup.has(lookup.direct) * 1.0) / (size + 1), others(cues) / (others(counts) + 2)]


def _defined(runs: Runs, found: Candidates, lookup: Lookup, spelled_alike: Array, traits: list[Array]) -> list[Array]:
    """Whether the paper defines each name or abbreviates it, with the traits of its other form."""
    text = runs.document.text
    ids = {name: name_id for name_id, name in enumerate(found.names)}
    values = np.array([np.ones(len(found.names)), *traits], np.float32).T
    as_short, as_long = np.zeros((2, *values.shape), np.float32)
    counts = np.log1p(np.bincount(found.name_ids, minlength=len(found.names)))
    agree = np.zeros(len(found.names), bool)
    for pair in found.brackets:
        short = ids.get(text[pair.start : pair.end])
        long = ids.get(text[pair.long_start : pair.before]) if pair.long_start is not None else None
        if short is not None and long is not None:
            as_short[spelled_alike[short]] = values[long]
            as_long[spelled_alike[long]] = values[short]
            as_long[spelled_alike[long], -1] = counts[short]
            first, second = (lookup.rows[slice(*lookup.names.searchsorted((at, at + 1)))] for at in (short, long))
            agree[spelled_alike[[short, long]]] = not set(first.tolist()).isdisjoint(second.tolist())
    return [*as_short[spelled_alike].T, *as_long[spelled_alike].T, agree[spelled_alike]]
