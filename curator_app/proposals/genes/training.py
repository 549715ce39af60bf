"""Learning the background from any articles, and the name model from articles whose genes are marked."""

import warnings
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from curator_app.domain.article import Article, SectionKind
from curator_app.files.tables import Array, Tables
from curator_app.proposals.genes.background import Background, count_keys
from curator_app.proposals.genes.candidates import token_cases
from curator_app.proposals.genes.features import family_of, neighbours
from curator_app.proposals.genes.indexing import ENTRY_COLUMNS, NameKind
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.model import NameModel
from curator_app.proposals.genes.runs import Gap, Runs
from curator_app.proposals.genes.survey import Survey
from curator_app.proposals.genes.table import GeneTable
from curator_app.text.document import Document

_MIN_ARTICLES = 3  # A word in fewer is the subject of those papers, not part of the language.
_CUE_SMOOTHING = 4.0  # Uses of a word, on each side of its odds.
_RARE, _EVERYDAY, _UBIQUITOUS = 0.04, 0.06, 0.15  # Shares of articles that use a name.
_WELL_STUDIED = 20  # Papers; an everyday name of such a gene, as p53 is, may well be that gene.
# The rest were chosen on the first two of five folds of CRAFT and BC4GO.
_EVERYDAY_WEIGHT, _THINNED_WEIGHT = 0.15, 0.3
_FREQUENT = 8  # Mentions.
_NETWORKS, _HIDDEN_UNITS, _EPOCHS, _DECAY, _LEARNING_RATE, _BATCH = 6, 32, 12, 0.01, 0.003, 256


def learn_background(articles: Sequence[Article], table: GeneTable) -> Tables:
    """No marks are needed: a rare official symbol is taken for a gene, and a name that no table knows for none."""
    documents = [Document(article) for article in articles]
    spellings = [_token_spellings(Runs(document)) for document in documents]
    words = Background(_shares(spellings))
    sides: dict[tuple[str, bool], list[Array]] = {(side, g): [] for side in ("before", "after") for g in (False, True)}
    for place, document in enumerate(documents):
        survey = Survey(document, table, background=words)
        lookup, ids = survey.lookup, survey.found.name_ids
        spellings[place] = np.concatenate((spellings[place], lookup.keys + lookup.cases))
        official = lookup.has((lookup.kinds == NameKind.SYMBOL) & np.isin(lookup.taxa, survey.taxa[:1]) & lookup.direct)
        genes = official & (survey.shares < _RARE) & np.array([len(name) > 2 for name in survey.found.names], bool)
        others = ~lookup.has(np.ones(len(lookup.rows), bool)) | (survey.shares > _UBIQUITOUS)
        for side, keys in zip(("before", "after"), neighbours(survey.runs, survey.found), strict=True):
            for is_gene, names in ((True, genes), (False, others)):
                # Each name counts once for a word, so that one paper's subject does not decide.
                sides[side, is_gene].append(np.unique([keys[names[ids]], ids[names[ids]].astype(np.uint64)], axis=1)[0])
    tables = dict(_shares(spellings))
    for side in ("before", "after"):
        tables[f"{side}_words"], tables[f"{side}_odds"] = _odds(sides[side, True], sides[side, False])
    return tables


def _token_spellings(runs: Runs) -> Array:
    single = (runs.gaps[runs.lasts] != Gap.NONE) & (runs.tokens[runs.firsts] == runs.tokens[runs.lasts])
    spellings: Array = runs.keys[single] + token_cases(runs)[runs.tokens[runs.firsts[single]]]
    return spellings


def _shares(spellings: Sequence[Array]) -> Tables:
    keys, counts = count_keys(spellings)
    kept = counts >= _MIN_ARTICLES
    return {"spellings": keys[kept], "shares": (counts[kept] / len(spellings)).astype(np.float32)}


def _odds(beside_genes: list[Array], beside_others: list[Array]) -> tuple[Array, Array]:
    words, articles = count_keys(map(np.concatenate, zip(beside_genes, beside_others, strict=True)))
    words = words[articles >= _MIN_ARTICLES]
    uses = [np.sort(np.concatenate(beside)) for beside in (beside_genes, beside_others)]
    genes, others = (keys.searchsorted(words, "right") - keys.searchsorted(words) for keys in uses)
    ratio = (len(uses[1]) + 1) / (len(uses[0]) + 1)
    odds = np.log((genes * ratio + _CUE_SMOOTHING * ratio) / (others + _CUE_SMOOTHING * ratio))
    return words, odds.astype(np.float32)


@dataclass(frozen=True, slots=True)
class Examples:
    """One article's candidates."""

    features: Array
    right: Array
    weights: Array


def marked_examples(
    article: Article, spans: Collection[tuple[int, int]], table: GeneTable, half: GeneTable
) -> list[Examples]:
    """``spans`` are all the article's gene mentions, and ``half`` is the ``thinned`` table.

    The title and abstract are also taken alone, so that the model knows texts in which every name is rare.
    """
    front = tuple(takewhile(lambda part: part.kind in (SectionKind.TITLE, SectionKind.ABSTRACT), article.sections))
    whole, abstract = (
        Document(article),
        Document(Article(article.text[: front[-1].end if front else 0], sections=front)),
    )
    readings = [(whole, table, 1), (whole, half, _THINNED_WEIGHT), (abstract, table, 1), (abstract, half, 1)]
    return [_examples(Survey(document, genes), spans, weight) for document, genes, weight in readings]


def _examples(survey: Survey, spans: Collection[tuple[int, int]], weight: float) -> Examples:
    found = survey.found
    by_name, by_mention = survey.features()
    right = np.array([span in spans for span in zip(found.starts.tolist(), found.ends.tolist(), strict=True)], bool)
    # A name used 400 times is one example of a kind, not 400.
    weights = weight * survey.counts[found.name_ids] ** -0.5
    return Examples(np.hstack((by_name[found.name_ids], by_mention)), right, weights)


def thinned(table: GeneTable) -> GeneTable:
    """The table without half of its names, to teach what a new gene, or another organism's, looks like."""
    kept = table.tables["keys"] & np.uint64(1 << 40) > 0
    return GeneTable({**table.tables, **{column: table.tables[column][kept] for column in ENTRY_COLUMNS}})


def curated_examples(survey: Survey, symbols: Sequence[str]) -> Examples:
    """``symbols`` are some of the article's genes. Of its other candidates, two kinds are taken for no gene.

    They are everyday words, and names that the paper dwells on though neither a table nor its curator has them.
    """
    found, lookup = survey.found, survey.lookup
    by_name, by_mention = survey.features()
    curated = np.isin(lookup.keys, name_keys(symbols))
    right = (curated & (survey.shares < _EVERYDAY))[found.name_ids]
    right[1:] &= found.starts[1:] >= found.ends[:-1]  # Inside a longer candidate, either may be the name.
    unstudied = ~lookup.has(survey.table.papers[lookup.rows] > _WELL_STUDIED)
    families = {family_of(symbol) for symbol in symbols}
    related = np.array([any(family in name.lower() for family in families) for name in found.names], bool)
    unknown = ~lookup.has(np.ones(len(lookup.rows), bool)) & ~related & (survey.counts >= _FREQUENT)
    wrong = (~curated & (((survey.shares >= _EVERYDAY) & unstudied) | unknown))[found.name_ids]
    weights = survey.counts[found.name_ids] ** -0.5 * np.where(right | unknown[found.name_ids], 1, _EVERYDAY_WEIGHT)
    kept = right | wrong
    return Examples(np.hstack((by_name[found.name_ids[kept]], by_mention[kept])), right[kept], weights[kept])


def train_name_model(articles: Iterable[Examples]) -> NameModel:
    """The mean log odds of a few networks, laid side by side as one."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier

    features, right, weights = map(
        np.concatenate, zip(*((each.features, each.right, each.weights) for each in articles), strict=True)
    )
    means, scales = features.mean(axis=0), np.maximum(features.std(axis=0), 0.5)
    networks = []
    for seed in range(_NETWORKS):
        sample = np.random.default_rng(seed).random(len(right)) < weights
        network = MLPClassifier(
            (_HIDDEN_UNITS,), alpha=_DECAY, batch_size=min(_BATCH, sample.sum()), learning_rate_init=_LEARNING_RATE,
            max_iter=_EPOCHS, random_state=seed,
        )  # fmt: skip
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopping early is the point.
            networks.append(network.fit((features[sample] - means) / scales, right[sample]))
    hidden = np.hstack([network.coefs_[0] for network in networks]) / scales[:, None]
    return NameModel(
        {
            "ranges": np.array([features.min(axis=0), features.max(axis=0)]),
            "hidden_weights": hidden,
            "hidden_biases": np.concatenate([network.intercepts_[0] for network in networks]) - means @ hidden,
            "output_weights": np.concatenate([network.coefs_[1][:, 0] for network in networks]) / _NETWORKS,
            "output_bias": np.mean([network.intercepts_[1] for network in networks], axis=0),
        }
    )
