"""Finding accepted wordings again, alone and inside the terms that are built on theirs."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from curator_app.files.tables import Array
from curator_app.ontology.ontology import Scope
from curator_app.recognition.learning.traits import Passage, Spans
from curator_app.recognition.ncgocr.hashing import Lookup, spread
from curator_app.recognition.ncgocr.roots import CONJUNCTION, Roots
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.text.document import Document
from curator_app.text.words import Wordings

_LONGEST_WORDING = 10  # Content words; a longer mention is never met again.
_WIDEST_EXTENSION = 5  # Content words that a term may add to the one it is built on.
_EVERYDAY = 13  # Bits of rarity: a root that is in some 40 or more of GO's wordings.
_EXTENSIONS = [(left, size - left) for size in range(1, _WIDEST_EXTENSION + 1) for left in range(size + 1)]
_LEFTS, _RIGHTS = np.array(_EXTENSIONS).T


@dataclass(frozen=True, slots=True)
class Boosts:
    """``direct`` are uses of accepted wordings; each of ``built`` is built on the one of them that ``cores`` gives."""

    direct: Spans
    built: Spans
    cores: Array


class Runs:
    """Every short run of content words within a sentence, and every word without its prefix, by its bag of roots."""

    def __init__(self, document: Document) -> None:
        self.passage = passage = Passage(document)
        roots, content = passage.roots, passage.roots.content
        places, sentences = np.arange(len(content)), document.sentence_ids[content]
        room = content.searchsorted(document.sentence_bounds[1:])[sentences] - places
        firsts, stops = spread(places + 1, np.minimum(room, _LONGEST_WORDING))
        prefixed = np.flatnonzero(roots.prefix_lengths[content])
        self.firsts, self.stops = np.append(firsts, prefixed), np.append(stops, prefixed + 1)
        self.bags = np.append(passage.bags.bag(firsts, stops), roots.bases[content[prefixed]])
        self.cuts = np.append(np.zeros(len(firsts), np.uint8), roots.prefix_lengths[content[prefixed]].astype(np.uint8))
        # A phrase goes on until punctuation, a conjunction or a verb of the clause.
        self.phrases = np.cumsum(passage.breaks[:-1] | (roots.roles >= CONJUNCTION))[content] + sentences

    def spans(self, firsts: Array, stops: Array, terms: Array, cuts: Array | int = 0) -> Spans:
        words, content = self.passage.words, self.passage.roots.content
        return Spans(words.starts[content[firsts]] + cuts, words.ends[content[stops - 1]], terms)


class Lexicon:
    """The accepted wordings, each as a bag of roots and a term."""

    def __init__(self, statements: Statements) -> None:
        self._statements = statements
        self._uses: Counter[tuple[int, int]] = Counter()
        self._bags, self._terms = np.empty(0, np.uint64), np.empty(0, np.int32)
        self._lookup: Lookup | None = None

    def add(self, bags: Array, terms: Array, sign: int) -> None:
        """Count (1) or uncount (-1) accepts."""
        fresh, spent = [], []
        for sense, count in Counter(zip(bags.tolist(), terms.tolist(), strict=True)).items():
            if sense not in self._uses:
                fresh.append(sense)
            self._uses[sense] += sign * count
            if not self._uses[sense]:
                spent.append(sense)
                del self._uses[sense]
        if fresh or spent:
            table = np.array(list(self._uses) if spent else fresh, np.uint64).reshape(-1, 2)
            bags, terms = table[:, 0], table[:, 1].astype(np.int32)
            if not spent:
                bags, terms = np.append(self._bags, bags), np.append(self._terms, terms)
            order = np.argsort(bags, kind="stable")
            self._bags, self._terms, self._lookup = bags[order], terms[order], None

    def new_wordings(self) -> set[tuple[int, int]]:
        new = self.are_new(self._bags, self._terms)
        return set(zip(self._bags[new].tolist(), self._terms[new].tolist(), strict=True))

    def are_new(self, bags: Array, terms: Array) -> Array:
        """A mask of the wordings that GO does not have for their terms."""
        asked, wordings = self._wordings(bags)
        known = self._statements.ontology.wording_rows[wordings] == terms[asked]
        new: Array = np.bincount(asked[known], minlength=len(bags)) == 0
        return new

    def are_everyday(self, bags: Array) -> Array:
        """A mask of the lone words, such as "form" or "control", that GO uses for much."""
        asked, rows = self._statements.vocabulary.find(bags)
        everyday = np.zeros(len(bags), bool)
        everyday[asked] = self._statements.rarities[rows] <= _EVERYDAY
        return everyday

    def find(self, runs: Runs) -> Boosts:
        ontology = self._statements.ontology
        self._lookup = self._lookup or Lookup(self._bags)
        found, rows = self._lookup.find(runs.bags)
        firsts, stops, terms = runs.firsts[found], runs.stops[found], self._terms[rows]
        direct = runs.spans(firsts, stops, terms, runs.cuts[found])

        cores = np.flatnonzero(self.are_new(self._bags[rows], terms) & (runs.cuts[found] == 0))
        lefts, rights = firsts[cores, None] - _LEFTS, stops[cores, None] + _RIGHTS
        fitting = runs.phrases.take(lefts, mode="clip") == runs.phrases.take(rights - 1, mode="clip")
        fitting &= (lefts >= 0) & (rights <= len(runs.phrases))
        cores, lefts, rights = np.repeat(cores, fitting.sum(axis=1)), lefts[fitting], rights[fitting]
        rests = runs.passage.bags.bag(lefts, rights) - runs.bags[found[cores]]
        asked, wordings = self._wordings(rests + self._statements.name_bags[terms[cores]])
        built = ontology.wording_rows[wordings]
        kept = (ontology.wording_scopes[wordings] <= Scope.EXACT) & (built != terms[cores[asked]])
        asked = asked[kept]
        return Boosts(direct, runs.spans(lefts[asked], rights[asked], built[kept]), cores[asked])

    def built_on(self, term: int) -> list[int]:
        """The terms with a name or exact synonym that is this term's name and a few more words."""
        ontology = self._statements.ontology
        keys, owners, sizes = self._names
        name = Counter(keys[owners == ontology.wording_rows.searchsorted(term)].tolist())
        holding = (sizes > name.total()) & (sizes <= name.total() + _WIDEST_EXTENSION)
        for key, count in name.items():
            holding &= np.bincount(owners[keys == key], minlength=len(sizes)) >= count
        terms = ontology.wording_rows[holding & (ontology.wording_scopes <= Scope.EXACT)]
        return sorted(set(terms[~ontology.obsolete[terms]].tolist()) - {term})

    @cached_property
    def _names(self) -> tuple[Array, Array, Array]:
        """The roots of all GO's wordings, the wording of each, and the number in each wording."""
        wordings = Wordings(self._statements.ontology.wordings.all())
        roots = Roots(wordings)
        return roots.keys, wordings.wording_ids[roots.content], np.diff(roots.content.searchsorted(wordings.bounds))

    def _wordings(self, bags: Array) -> tuple[Array, Array]:
        """Every (index of a bag, wording of GO that has just those roots)."""
        asked, rows = self._statements.lookup.find(bags)
        whole = self._statements.omissions[rows] == 0
        return asked[whole], self._statements.wordings[rows[whole]]
