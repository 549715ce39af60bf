"""What speaks for a sentence as the evidence for a gene and a term."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.goa import CODES
from curator_app.proposals.matching import Matches, Text
from curator_app.proposals.scorer import Features, log
from curator_app.proposals.sentence_model import group_means
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_index import Source
from curator_app.proposals.term_kinds import Kind

SENTENCES_PER_PAIR = 100  # They hold a right one for 98% of BC4GO's pairs.
_SEEDS = 6  # The best sentences, whose other words show how this paper speaks of the term.
_GENE_FEATURES = (
    "named",
    "named before",
    "named in paragraph",
    "share of paragraph",
    "share of subsection",
    "evidence",
)
_TRAITS = (
    "title", "abstract", "introduction", "results", "discussion", "legend", "heading", "length", "figure", "cited",
    "hedged", "negated", "own", "conclusion", "aim",
)  # fmt: skip


def quote_features(
    text: Text, genes: Array, rows: Array, weights: Array, of_genes: Features, count: int = SENTENCES_PER_PAIR
) -> tuple[Array, dict[str, Array]]:
    """For each pair of gene and term, its ``count`` most promising sentences, and their features.

    ``genes`` index ``weights`` and ``of_genes``, which are by gene and sentence; ``rows`` are the terms.
    """
    index, traits = text.index, text.sentences.traits
    distinct, terms = np.unique(rows, return_inverse=True)
    of_terms = _of_terms(text, distinct)
    promise = (of_terms["relevance"][terms] + 0.15) * np.sqrt(weights[genes])
    chosen = np.argsort(-promise, axis=1, kind="stable")[:, :count]
    features = {name: grid[terms[:, None], chosen] for name, grid in of_terms.items()}
    features |= {
        name: np.broadcast_to(of_genes[name], weights.shape)[genes[:, None], chosen] for name in _GENE_FEATURES
    }
    features |= {name: traits[name][chosen] for name in _TRAITS}

    weight = log(weights[genes[:, None], chosen], 1e-6)
    to_best = weight - log(weights.max(axis=1), 1e-6)[genes, None]
    kinds = index.kinds[rows, None]
    signs = (kinds == Kind.POSITIVE_REGULATION).astype(int) - (kinds == Kind.NEGATIVE_REGULATION)
    genetic = index.code_shares[[CODES.index("IMP"), CODES.index("IGI")]][:, rows].sum(axis=0)[:, None]
    clearest = features["match"].max(axis=1, keepdims=True)
    in_results = promise * traits["results"]
    earlier = (
        np.log1p((in_results.cumsum(axis=1) - in_results) / promise.max(axis=1, keepdims=True)) * traits["results"]
    )
    return chosen, features | {
        "weight": weight,
        "weight, to best": to_best,
        "relevant and named": features["relevance"] * features["named"],
        "relevant, named before": features["relevance"] * features["named before"] * (1 - features["named"]),
        "relevant, if any is": features["relevance"] * clearest,
        "weighty, if any is relevant": to_best * clearest,
        "named, if any is relevant": features["named"] * clearest,
        "relevant and weighty": features["relevance"] * to_best,
        "sign agrees": signs * (traits["promotes"].astype(int) - traits["hinders"])[chosen],
        "loss fits": traits["loss"][chosen] * (genetic - 0.4),
        "said earlier": np.take_along_axis(earlier, chosen, axis=1),
        "rank": np.log1p(np.arange(chosen.shape[1])),
    }


def _of_terms(text: Text, rows: Array) -> dict[str, Array]:
    """By term and sentence."""
    index, sentences, matches = text.index, text.sentences, Matches(text, rows)
    vectors = text.vectors(np.sqrt(text.rarities * text.local_rarities))
    uses = vectors.transposed(len(text.rarities))

    def likeness(queries: Rows) -> Array:
        return queries.through(uses).dense(len(text))

    name, synonym, cue = (matches.best(matches.covers, source) for source in Source)
    match = np.maximum(name, 0.9 * np.maximum(synonym, cue))
    owned = matches.term_phrases
    wordings = owned.with_values(owned.values / owned.lengths[owned.owners]).through(matches.phrases)
    worded, defined = likeness(wordings), likeness(index.definitions.take(rows))
    local = wordings.with_values(wordings.values * text.local_rarities[wordings.columns])
    distinctive = local.through(text.uses).dense(len(text))
    above = sum(likeness(links.take(rows).through(index.definitions)) for links in (index.parents, index.regulated))
    relevance = _to_best(match) ** 2 / 2 + (_to_best(worded) + _to_best(defined)) / 4
    kind = text.judged.kind_chances[index.kinds[rows]]
    return {
        "name": name,
        "synonym": synonym,
        "cue": cue**2,
        "match": match**2,
        "match, to best": _to_best(match),
        "whole": match > 0.85,
        "ordered": matches.best(matches.covers**4 * matches.together),
        "distinctive": distinctive,
        "distinctive, to best": _to_best(distinctive),
        "worded": worded,
        "worded, to best": _to_best(worded),
        "defined": defined,
        "defined, to best": _to_best(defined),
        "parents": _to_best(np.asarray(above)),
        "children": _to_best(likeness(index.children.take(rows).through(index.definitions))),
        "like the best": _to_best(_like_the_best(relevance**4 * np.sqrt(text.chances), vectors, uses)),
        "relevance": relevance,
        "relevance before": sentences.neighbour(relevance, -1),
        "relevance after": sentences.neighbour(relevance, 1),
        "relevance of paragraph": _to_best(group_means(relevance**2, sentences.paragraphs, 1)),
        "relevance of subsection": _to_best(group_means(relevance**2, sentences.subsections, 2)),
        "best of paragraph": _group_maxima(relevance, sentences.paragraphs),
        "relevance of heading": _group_maxima(relevance * sentences.headings, sentences.subsections),
        "kind": log(kind, 1e-4),
        "kind, over paper": log(kind / kind.mean(axis=1, keepdims=True), 1e-4),
        "kind of paragraph": log(group_means(kind, sentences.paragraphs) / kind.mean(axis=1, keepdims=True), 1e-4),
    }


def _like_the_best(scores: Array, vectors: Rows, uses: Rows) -> Array:
    """How much each sentence resembles a term's best others."""
    seeds = np.argsort(-scores, axis=1, kind="stable")[:, :_SEEDS]
    terms = np.arange(len(scores))[:, None]
    chosen = Rows(
        np.arange(len(scores) + 1) * seeds.shape[1], seeds.ravel(), _to_best(scores[terms, seeds], 1e-9).ravel()
    )
    likeness = chosen.through(vectors).through(uses).dense(scores.shape[1])
    likeness[terms, seeds] -= chosen.values.reshape(seeds.shape) * vectors.sums(vectors.values**2)[seeds]
    return likeness.clip(0)


def _to_best(grid: Array, least: float = 0.02) -> Array:
    shares: Array = grid / (grid.max(axis=1, keepdims=True) + np.float32(least))
    return shares


def _group_maxima(grid: Array, groups: Array) -> Array:
    return np.maximum.reduceat(grid, np.flatnonzero(np.diff(groups, prepend=-1)), axis=1)[:, groups]
