"""Decomposing GO's wordings into statements of named concepts: constraints, patterns and entities."""

import re
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from curator_app.files.tables import Tables, cached_tables, pack_strings
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.hashing import hash_array, hash_text
from curator_app.text.words import Wordings

_INDEX_VERSION = 3

ENTITY, PATTERN, CONSTRAINT = range(3)
Concept = tuple[int, str]

# The paper's list is not in its text. These are the commonest fragments of GO's names, as GO's synonyms spell them.
_PATTERNS = (
    ("positive regulation", "up regulation", "upregulation", "activation", "stimulation"),
    ("negative regulation", "down regulation", "downregulation", "inhibition"),
    ("regulation", "modulation"),
    ("biosynthetic process", "biosynthesis", "anabolism", "synthesis", "formation"),
    ("catabolic process", "catabolism", "breakdown", "degradation"),
    ("metabolic process", "metabolism"),
    ("signaling pathway", "signalling pathway", "signaling", "signalling"),
    ("transmembrane transporter", "transporter"),
    ("organization and biogenesis", "organisation and biogenesis", "organization", "organisation"),
    *((word,) for word in ("activity", "process", "transport", "binding", "complex", "protein", "gene")),
)
_PATTERN_OF = {spelling: spellings[0] for spellings in _PATTERNS for spelling in spellings}
_PATTERN = re.compile(rf"\b({'|'.join(sorted(_PATTERN_OF, key=len, reverse=True))})\b(?: (?:of|to)\b)?")
_CONSTRAINT_AFTER = re.compile(r" (?:involved in|during|via|using|by|acting on|from|in) ")
_CONSTRAINT_BEFORE = re.compile(r" (?:related|dependent) ")


def decompose(wording: str) -> list[Concept]:
    """The named concepts of a wording, whose words are normalised and one space apart.

    >>> decompose("negative regulation of gene silencing via microrna")
    [(1, 'negative regulation'), (1, 'gene'), (0, 'silencing'), (2, 'microrna')]
    """
    core, *after = _CONSTRAINT_AFTER.split(wording)
    concepts: list[Concept] = []
    for place, piece in enumerate(_PATTERN.split(core)):
        if place % 2:
            concepts.append((PATTERN, _PATTERN_OF[piece]))
        elif piece.strip() not in ("", "and", "or"):
            *before, entity = _CONSTRAINT_BEFORE.split(piece.strip())
            concepts.append((ENTITY, entity))
            after += before
    return list(dict.fromkeys(concepts + [(CONSTRAINT, constraint) for constraint in after]))


def spelled(texts: Sequence[str]) -> list[str]:
    """Each text's normalised words, one space apart."""
    wordings = Wordings(texts)
    words = [wordings.forms[form] for form in wordings.form_ids.tolist()]
    return [" ".join(words[first:stop]) for first, stop in pairwise(wordings.bounds.tolist())]


def concept_tables(ontology: Ontology) -> Tables:
    """Statement ``i`` names the term ``terms[i]`` and has the concepts ``members[bounds[i]:bounds[i + 1]]``.

    ``leading`` marks the members that make it a candidate. Surface name ``j`` is of the concept ``named[j]``.
    """
    return cached_tables(f"ncgocr-as-published-{_INDEX_VERSION}-{ontology.fingerprint}", lambda: _build(ontology))


def _build(ontology: Ontology) -> Tables:
    numbers = {(PATTERN, spellings[0]): number for number, spellings in enumerate(_PATTERNS)}
    surfaces = {(spelling, numbers[PATTERN, pattern]) for spelling, pattern in _PATTERN_OF.items()}
    statements: dict[tuple[int, tuple[str | int, ...]], tuple[int, list[Concept]]] = {}
    for wording, (text, row) in enumerate(
        zip(spelled(ontology.wordings.all()), ontology.wording_rows.tolist(), strict=True)
    ):
        if ontology.obsolete[row] or not (concepts := decompose(text)):
            continue
        sequence = tuple(name if kind == PATTERN else kind for kind, name in concepts)
        _, named = statements.setdefault((row, sequence), (wording, concepts))
        for (_, spelling), concept in zip(concepts, named, strict=True):
            surfaces.add((spelling, numbers.setdefault(concept, len(numbers))))
    members = [concepts for _, concepts in statements.values()]
    ordered = sorted(surfaces)
    return {
        "terms": np.array([row for row, _ in statements], np.int32),
        "wordings": np.array([wording for wording, _ in statements.values()], np.int32),
        "ids": hash_array(hash_text(f"{ontology.ids[row]} {sequence}") for row, sequence in statements),
        "bounds": np.cumsum([0, *map(len, members)], dtype=np.int32),
        "members": np.array([numbers[concept] for concepts in members for concept in concepts], np.int32),
        "leading": np.array([kind == min(concepts)[0] for concepts in members for kind, _ in concepts], bool),
        "surfaces": pack_strings(spelling for spelling, _ in ordered),
        "named": np.array([concept for _, concept in ordered], np.int32),
    }
