"""Boosting, grounding and candidates, as published."""

from collections.abc import Sequence
from dataclasses import dataclass

import ahocorasick
import numpy as np

from curator_app.files.tables import Array, Tables, unpack_strings
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.hashing import hash_text, spread
from curator_app.recognition.ncgocr.published.concepts import spelled
from curator_app.text.document import Document

_LONGEST_SURFACE = 12  # Words.


@dataclass(frozen=True, slots=True)
class Candidates:
    """Candidate ``i`` is a statement at the words ``firsts[i]:stops[i]``.

    ``matches[:, bounds[i]:bounds[i + 1]]`` holds the first word and the stop of each of its matched concepts.
    """

    statements: Array
    firsts: Array
    stops: Array
    saturations: Array
    matches: Array
    bounds: Array


class Lexicon:
    """GO's statements and surface names, with those boosted from (mention, term id) pairs."""

    def __init__(self, ontology: Ontology, tables: Tables, boosts: Sequence[tuple[str, str]]) -> None:
        sizes = np.diff(tables["bounds"])
        lone = np.flatnonzero(sizes == 1)[::-1]
        lone_concepts = dict(
            zip(tables["terms"][lone].tolist(), tables["members"][tables["bounds"][lone]].tolist(), strict=True)
        )
        null = int(tables["named"].max()) + 1
        names: dict[tuple[str, int], None] = {}
        own: dict[tuple[str, int], int] = {}
        for (_, term_id), surface in zip(boosts, spelled([text for text, _ in boosts]), strict=True):
            if not surface or not (current := ontology.current(term_id)):
                continue
            if (row := ontology.rows[current]) in lone_concepts:
                names[surface, lone_concepts[row]] = None
            elif " " not in surface:
                own[surface, row] = hash_text(term_id) ^ hash_text(surface)
        fresh = null + 1 + np.arange(len(own))
        rows = np.array([row for _, row in own], np.int32)
        self.terms = np.concatenate((tables["terms"], rows))
        self.wordings = np.concatenate((tables["wordings"], ontology.wording_rows.searchsorted(rows)))
        self.ids = np.concatenate((tables["ids"], np.array(list(own.values()), np.uint64)))
        self._sizes = np.concatenate((sizes, np.full(len(own), 2)))
        self._firsts = np.cumsum(self._sizes) - self._sizes
        self._members = np.concatenate((tables["members"], np.column_stack((fresh, np.full(len(own), null))).ravel()))
        leading = np.flatnonzero(np.concatenate((tables["leading"], np.tile([True, False], len(own)))))
        leading = leading[np.argsort(self._members[leading], kind="stable")]
        self._led = np.repeat(np.arange(len(self._sizes)), self._sizes)[leading]
        self._led_bounds = self._members[leading].searchsorted(np.arange(null + len(own) + 2))
        self._automaton = _automaton(
            [
                *zip(unpack_strings(tables["surfaces"]), tables["named"].tolist(), strict=True),
                *names,
                *zip((surface for surface, _ in own), fresh.tolist(), strict=True),
            ]
        )

    def _grounds(self, document: Document) -> tuple[Array, Array, Array]:
        """The concept, first word and stop of each surface name within a sentence, in order of stop."""
        words = [document.forms[form] for form in document.form_ids.tolist()]
        spaces = np.cumsum([0, *(len(word) + 1 for word in words)])
        matches = self._automaton.iter(f" {' '.join(words)} ")
        found = [(concept, size, end) for end, (size, concepts) in matches for concept in concepts]
        concepts, sizes, ends = np.array(found, np.int64).reshape(-1, 3).T
        stops = spaces.searchsorted(ends)
        within = document.sentence_ids[stops - sizes] == document.sentence_ids[stops - 1]
        return concepts[within], (stops - sizes)[within], stops[within]

    def candidates(self, document: Document) -> Candidates:
        """Each statement at each ground that leads to it, with its other concepts' nearest grounds in the sentence."""
        concepts, firsts, stops = self._grounds(document)
        # Where surface names of one concept start together, the longest stands.
        width = len(document) + 1
        keys, longest = np.unique((concepts * width + firsts)[::-1], return_index=True)
        concepts, firsts, stops = keys // width, keys % width, stops[::-1][longest]
        # So does one that holds another.
        outer = np.flatnonzero(np.diff(np.maximum.accumulate(concepts * width + stops), prepend=-1) > 0)
        keys, concepts, firsts, stops = keys[outer], concepts[outer], firsts[outer], stops[outer]
        sentences = document.sentence_ids[firsts]

        grounds, led = spread(self._led_bounds[concepts], np.diff(self._led_bounds)[concepts])
        statements = self._led[led]
        owners, members = spread(self._firsts[statements], self._sizes[statements])
        wanted, anchors = self._members[members], grounds[owners]
        after = keys.searchsorted(wanted * width + firsts[anchors])
        sides = np.stack((after, after - 1)).clip(0, len(keys) - 1)
        usable = (concepts[sides] == wanted) & (sentences[sides] == sentences[anchors])
        nearer = np.where(usable, np.abs(firsts[sides] - firsts[anchors]), width).argmin(axis=0)
        matched = np.flatnonzero(usable.any(axis=0))
        nearest = sides[nearer[matched], matched]
        bounds = owners[matched].searchsorted(np.arange(len(statements) + 1))
        return Candidates(
            statements,
            np.minimum.reduceat(firsts[nearest], bounds[:-1]),
            np.maximum.reduceat(stops[nearest], bounds[:-1]),
            np.diff(bounds) / self._sizes[statements],
            np.stack((firsts[nearest], stops[nearest])),
            bounds,
        )


def _automaton(surfaces: list[tuple[str, int]]) -> ahocorasick.Automaton:
    """Over (surface name, concept) pairs. The spaces around a key keep a match to whole words."""
    automaton = ahocorasick.Automaton()
    for surface, concept in surfaces:
        key, size = f" {surface} ", surface.count(" ") + 1
        if size <= _LONGEST_SURFACE:
            automaton.add_word(key, (size, (*automaton.get(key, (size, ()))[1], concept)))
    automaton.make_automaton()
    return automaton
