"""Which sentences a curator would quote, for what kind of term, and for which gene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Self

import numpy as np

from curator_app.domain.gene import PaperGene
from curator_app.files.tables import Array, Tables, pack_strings, unpack_strings
from curator_app.proposals.scorer import stacked
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.ncgocr.trees import probability

_LENGTH_PIVOT = 5  # Added to a sentence's count of words, so that those of a very short one do not weigh too much.


@dataclass(frozen=True, slots=True)
class Judged:
    """By sentence: the ``log_odds`` that it is evidence; by kind and sentence: the chance of that kind, if it is.

    ``rarities`` are those of ``sentences.keys`` in articles at large.
    """

    sentences: Sentences
    log_odds: Array
    kind_chances: Array
    rarities: Array


@dataclass(frozen=True)
class SentenceModel:
    """Logistic regressions over words and traits: column 0 for being evidence, then one for each ``Kind``.

    ``weights`` has a row for each of ``keys``, then each of ``traits``, then the bias. The last of ``rarities`` is
    that of a word that is not among the keys.
    """

    keys: Sequence[str]
    traits: Sequence[str]
    weights: Array
    rarities: Array

    @classmethod
    def load(cls, tables: Tables) -> Self:
        keys, traits = unpack_strings(tables["sentence_keys"]), unpack_strings(tables["sentence_traits"])
        weights = tables["sentence_weights"].reshape(len(keys) + len(traits) + 1, 1 + len(Kind))
        return cls(keys, traits, weights.astype(np.float32), tables["rarities"].reshape(len(keys) + 1))

    def tables(self) -> dict[str, Array]:
        return {
            "sentence_keys": pack_strings(self.keys),
            "sentence_traits": pack_strings(self.traits),
            "sentence_weights": self.weights.astype(np.float16),
            "rarities": self.rarities,
        }

    @cached_property
    def _key_ids(self) -> dict[str, int]:
        return dict(zip(self.keys, range(len(self.keys)), strict=True))

    def key_numbers(self, sentences: Sentences) -> Array:
        return np.fromiter(map(self._key_ids.get, sentences.keys, repeat(-1)), np.int64, len(sentences.keys))

    def judge(self, sentences: Sentences) -> Judged:
        numbers = self.key_numbers(sentences)
        words = word_inputs(sentences, numbers)
        scores = words.sums(self.weights[words.columns].T * words.values).T
        scores += stacked(sentences.traits, self.traits).T @ self.weights[len(self.keys) : -1] + self.weights[-1]
        return Judged(sentences, scores[:, 0], probability(scores[:, 1:].T), self.rarities[numbers])


def word_inputs(sentences: Sentences, numbers: Array) -> Rows:
    words = sentences.words.renumbered(numbers)
    return words.with_values((1 / np.sqrt(words.lengths + _LENGTH_PIVOT)).astype(np.float32)[words.owners])


def group_sums(values: Array, groups: Array) -> Array:
    """For each sentence (the last axis), the sum over its paragraph or subsection."""
    firsts = np.flatnonzero(np.diff(groups, prepend=-1))
    sums: Array = np.add.reduceat(values, firsts, axis=-1, dtype=np.float32)[..., groups]
    return sums


def group_means(values: Array, groups: Array, pivot: int = 0) -> Array:
    means: Array = group_sums(values, groups) / (np.bincount(groups)[groups] + pivot).astype(np.float32)
    return means


def gene_features(judged: Judged, genes: Sequence[PaperGene]) -> dict[str, Array]:
    """By gene and sentence: where the gene is named, in the sentence and around it."""
    sentences = judged.sentences
    counts = np.array([sentences.count([start for start, _ in gene.spans]) for gene in genes])
    named = (counts > 0).astype(np.float32)
    often = np.log1p(named.sum(axis=1, keepdims=True)) / 4
    in_paragraph = group_sums(named, sentences.paragraphs) > 0
    return {
        "evidence": judged.log_odds,
        "named": named,
        "named twice": counts > 1,
        "named before": sentences.neighbour(named, -1),
        "named after": sentences.neighbour(named, 1),
        "named two before": sentences.neighbour(named, -2),
        "named in paragraph": in_paragraph,
        "share of paragraph": group_means(named, sentences.paragraphs),
        "share of subsection": group_means(named, sentences.subsections),
        "named in heading": group_sums(named * sentences.headings, sentences.subsections) > 0,
        "often": often,
        "never": often == 0,
        "named, often": named * often,
        "in paragraph, often": in_paragraph * often,
        "named, evidence": named * judged.log_odds,
    }
