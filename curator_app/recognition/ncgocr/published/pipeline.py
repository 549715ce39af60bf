"""Training and running NCGOCR as published, whole or with parts removed as in the paper's Table 4."""

from collections.abc import Sequence
from enum import Flag, auto

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress
from curator_app.domain.suggestion import Method, Reason
from curator_app.files.tables import Array, Tables, pack_strings, unpack_strings
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.boosting import Example
from curator_app.recognition.ncgocr.candidates import mention_hashes
from curator_app.recognition.ncgocr.hashing import Sums, mix, spread
from curator_app.recognition.ncgocr.model import TOO_LITTLE, Setting, labelled, restored, stored
from curator_app.recognition.ncgocr.published.candidates import Candidates, Lexicon
from curator_app.recognition.ncgocr.published.concepts import concept_tables
from curator_app.recognition.ncgocr.published.forest import COLUMNS, Forest, grow_forest
from curator_app.recognition.ncgocr.roots import Roots
from curator_app.recognition.suggestions import Suggestions
from curator_app.text.document import Document


class Part(Flag):
    """What can be removed."""

    NOTHING = 0
    BOOSTING = auto()
    STATEMENT_ID = auto()
    NAMESPACE = auto()
    LENGTH = auto()
    TEXT = auto()
    AFFIXES = auto()
    SATURATION = auto()


class PublishedNcgocr:
    threshold = 0.501  # scikit-learn's forest says yes when more than half of its trees do.
    floor = 0.05

    def __init__(self, ontology: Ontology, model: Tables) -> None:
        self.ontology = ontology
        self._forest = restored(Forest, "forest", model)
        self._removed = Part(int(model["removed"]))
        boosts = list(zip(unpack_strings(model["mentions"]), unpack_strings(model["term_ids"]), strict=True))
        self._lexicon = Lexicon(ontology, concept_tables(ontology), boosts)

    def suggest(self, document: Document, floor: float) -> Suggestions:
        candidates, columns, values = _featured(document, self.ontology, self._lexicon, self._removed)
        confidences = self._forest.votes(columns, values)
        starts, ends = document.starts[candidates.firsts], document.ends[candidates.stops - 1]
        terms = self._lexicon.terms[candidates.statements]
        kept = np.flatnonzero(confidences >= floor)
        kept = kept[np.lexsort((-confidences[kept], ends[kept], starts[kept]))]
        kept = kept[np.sort(np.unique(mention_hashes(starts[kept], ends[kept], terms[kept]), return_index=True)[1])]

        def explain(index: int) -> Reason:
            one = kept[index]
            firsts, stops = candidates.matches[:, candidates.bounds[one] : candidates.bounds[one + 1]]
            return Reason(
                self.ontology.wordings[self._lexicon.wordings[candidates.statements[one]]],
                tuple(sorted(zip(document.starts[firsts].tolist(), document.ends[stops - 1].tolist(), strict=True))),
                f"{candidates.saturations[one]:.0%} of the statement's named concepts are in the sentence.",
            )

        return Suggestions(
            Method.NCGOCR, self.ontology, starts[kept], ends[kept], terms[kept], confidences[kept], explain
        )


def train_published(
    examples: Sequence[Example], ontology: Ontology, progress: Progress, removed: Part = Part.NOTHING
) -> Tables:
    boosts = [] if Part.BOOSTING in removed else sorted({pair for example in examples for pair in example.wordings()})
    lexicon = Lexicon(ontology, concept_tables(ontology), boosts)
    batches = []
    for place, example in enumerate(examples):
        progress("Finding candidates", place, len(examples))
        document = Document(example.article)
        candidates, columns, values = _featured(document, ontology, lexicon, removed)
        terms = lexicon.terms[candidates.statements]
        marked = example.marked(ontology)[terms]
        right = _overlaps_gold(example, document, ontology, candidates, terms)
        batches.append((columns[:, marked], values[:, marked], right[marked]))
    progress("Growing the forest", 0, 0)
    columns, values, right = (np.concatenate(arrays, axis=-1) for arrays in zip(*batches, strict=True))
    if not right.any():
        raise CuratorError(TOO_LITTLE)
    tables = {
        **stored("forest", grow_forest(columns, values, right)),
        "removed": np.array(removed.value),
        "mentions": pack_strings(text for text, _ in boosts),
        "term_ids": pack_strings(term_id for _, term_id in boosts),
    }
    return labelled(Setting.AS_PUBLISHED, tables)


def _overlaps_gold(
    example: Example, document: Document, ontology: Ontology, candidates: Candidates, terms: Array
) -> Array:
    starts, ends, rows = example.gold(ontology)
    firsts = document.ends.searchsorted(starts, "right")
    mentions, words = spread(firsts, document.starts.searchsorted(ends) - firsts)
    marked = np.sort(rows[mentions] * len(document) + words)
    bases = terms.astype(np.int64) * len(document)
    overlapping: Array = marked.searchsorted(bases + candidates.stops) > marked.searchsorted(bases + candidates.firsts)
    return overlapping


def _featured(
    document: Document, ontology: Ontology, lexicon: Lexicon, removed: Part
) -> tuple[Candidates, Array, Array]:
    """The candidates, and their features as columns and values. Length and saturation are numbers, the rest names."""
    forms = Sums(Roots(document).forms)
    candidates = lexicon.candidates(document)
    starts, ends = document.starts[candidates.firsts], document.ends[candidates.stops - 1]
    letters = Sums(mix(document.codes | 0x20, 0))  # In lower case, as far as ASCII goes.
    features: list[tuple[Part, Array, Array | int]] = [
        (Part.STATEMENT_ID, lexicon.ids[candidates.statements], 1),
        (Part.NAMESPACE, ontology.aspects[lexicon.terms[candidates.statements]], 1),
        (Part.TEXT, forms.sequence(candidates.firsts, candidates.stops), 1),
        (Part.AFFIXES, letters.sequence(starts, np.minimum(starts + 3, ends)), 1),
        (Part.AFFIXES, letters.sequence(np.maximum(ends - 3, starts), ends), 1),
        (Part.LENGTH, np.zeros_like(starts), ends - starts),
        (Part.SATURATION, np.zeros_like(starts), candidates.saturations),
    ]
    kept = [
        (mix(mix(names, place), 0), value)
        for place, (part, names, value) in enumerate(features, 1)
        if part not in removed
    ]
    columns = np.array([(hashes >> np.uint64(40)) % COLUMNS for hashes, _ in kept], np.int16)
    return candidates, columns, np.array([np.broadcast_to(value, len(starts)) for _, value in kept], np.float32)
