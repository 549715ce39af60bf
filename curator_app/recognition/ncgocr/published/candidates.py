"""Boosting, grounding and candidates, as published."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.files.tables import Array, Tables
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.hashing import Lookup, Sums, hash_text, spread
from curator_app.recognition.ncgocr.published.concepts import spelled
from curator_app.text.document import Document

_LONGEST_SURFACE = 12  # Words.


@dataclass(frozen=True, slots=True)
class Candidates:
    """Candidate ``i`` is a statement at words ``firsts[i]:stops[i]``, found through ``matches[:, bounds[i]:bounds[i + 1]]``,
    which holds the first word and the stop of each matched concept."""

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
        names: dict[tuple[int, int], None] = {}
        own: dict[tuple[int, int], int] = {}
        hashes, lengths = spelled([text for text, _ in boosts])
        for (_, term_id), surface, length in zip(boosts, hashes.tolist(), lengths.tolist(), strict=True):
            if not length or not (current := ontology.current(term_id)):
                continue
            if (row := ontology.rows[current]) in lone_concepts:
                names[surface, lone_concepts[row]] = None
            elif length == 1:
                own[surface, row] = hash_text(term_id) ^ surface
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
        surfaces = np.concatenate((tables["surfaces"], np.array([surface for surface, _ in (*names, *own)], np.uint64)))
        named = np.concatenate((tables["named"], np.array([concept for _, concept in names], np.int64), fresh))
        self._surfaces, self._named = Lookup.of(surfaces), named

    def candidates(self, document: Document, forms: Sums) -> Candidates:
        """Each statement at each ground that leads to it, with the nearest ground in the sentence of each other concept."""
        places = np.arange(len(document))
        limits = document.sentence_bounds[document.sentence_ids + 1]
        firsts, stops = spread(places + 1, np.minimum(limits - places, _LONGEST_SURFACE))
        runs, rows = self._surfaces.find(forms.sequence(firsts, stops))
        # Where surface names of one concept start together, the longest stands.
        width = len(document) + 1
        keys, longest = np.unique((self._named[rows] * width + firsts[runs])[::-1], return_index=True)
        concepts, firsts, stops = keys // width, keys % width, stops[runs][::-1][longest]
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
