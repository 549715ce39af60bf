"""Training the default setting. Each article is seen through what the other articles teach, as a new one will be."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress
from curator_app.files.tables import Array, Tables, pack_strings
from curator_app.recognition.ncgocr.boosting import Example, boosted_surfaces
from curator_app.recognition.ncgocr.candidates import Candidates, find_candidates, mention_hashes
from curator_app.recognition.ncgocr.context import context_features, context_traits
from curator_app.recognition.ncgocr.default import SIFTED
from curator_app.recognition.ncgocr.features import Features
from curator_app.recognition.ncgocr.grounding import SOURCE
from curator_app.recognition.ncgocr.hashing import mix
from curator_app.recognition.ncgocr.model import TOO_LITTLE, Setting, labelled, stored
from curator_app.recognition.ncgocr.network import Network, grow_network
from curator_app.recognition.ncgocr.reading import Reading
from curator_app.recognition.ncgocr.rivals import Rivals
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.surfaces import Source, Surfaces
from curator_app.recognition.ncgocr.tallies import NEUTRAL, count_tallies
from curator_app.recognition.ncgocr.trees import Growth, Trees, grow_trees, probability
from curator_app.recognition.ncgocr.wording import OWN_TRAITS, SENSE_TRAIT, TERM_TRAIT, wording_features, wording_traits
from curator_app.text.document import Document

Classifier = TypeVar("Classifier", Trees, Network)

# All chosen on the tuning folds.
_SIEVE = Growth(trees=40, learning_rate=0.25)
_JUDGE = Growth(trees=128, learning_rate=0.07)
_WORDING_CAUTION, _CONTEXT_CAUTION = 0.15, 0.5
_EASY_SHARE = 0.2  # Of the plainly wrong candidates, the sieve learns from this share.
_FORGOTTEN_SHARE = 0.35
_COMMON = 12  # The support of about sixty articles with one use each.
_GROUPS = 3  # Of articles; a stage's scores for one group come from a classifier fitted to the others.


class _Batch:
    """The candidates of all articles, end to end."""

    def __init__(self, parts: list[Candidates], right: Array) -> None:
        self.parts, self.right = parts, right
        self.articles = np.repeat(np.arange(len(parts)), list(map(len, parts)))

    def split(self, columns: Array) -> list[Array]:
        return np.split(columns, np.cumsum(list(map(len, self.parts)))[:-1], axis=-1)

    def where(self, mask: Array) -> "_Batch":
        """Articles that keep no candidate are dropped."""
        pairs = zip(self.parts, self.split(mask), strict=True)
        return _Batch([part.take(np.flatnonzero(own)) for part, own in pairs if own.any()], self.right[mask])

    def features(
        self, describe: Callable[[Candidates, Array, Array], Features], lifts: Array, supports: Array
    ) -> Features:
        return Features.side_by_side(list(map(describe, self.parts, self.split(lifts), self.split(supports))))

    def cross_fitted(self, features: Features, grow: Callable[[Array], Classifier]) -> tuple[Classifier, Array]:
        """A classifier grown from all candidates, and log odds that are as unsure as they will be on new articles."""
        if not _teaches(self.right):
            raise CuratorError(TOO_LITTLE)
        whole = grow(np.arange(len(self.right)))
        log_odds = np.empty(len(self.right), np.float32)
        for group in range(_GROUPS):
            own = self.articles % _GROUPS == group
            classifier = grow(np.flatnonzero(~own)) if _teaches(self.right[~own]) else whole
            log_odds[own] = classifier.log_odds(features.values[:, own])
        return whole, log_odds


def train_default(examples: Sequence[Example], statements: Statements, progress: Progress) -> Tables:
    boosts = [boosted_surfaces(example.wordings(), statements.ontology) for example in examples]
    parts, right, fair = zip(*_candidates(examples, statements, [rules for rules, _ in boosts], progress), strict=True)
    batch, findable = _Batch(list(parts), np.concatenate(right)), np.concatenate(fair)

    progress("Learning wordings", 0, 3)
    traits = np.concatenate([wording_traits(part) for part in batch.parts], axis=1)
    even = np.full(len(findable), 0.5)
    wordings, lifts, supports = count_tallies(traits, batch.right, even, batch.articles, _WORDING_CAUTION)
    batch, lifts, supports = batch.where(findable), lifts[:, findable], supports[:, findable]
    if not batch.parts:
        raise CuratorError(TOO_LITTLE)
    _forget_rare_terms(batch, lifts, supports)
    features = batch.features(wording_features, lifts, supports)
    sieve, log_odds = batch.cross_fitted(features, _sieve_grower(features, batch.right, lifts))

    progress("Learning contexts", 1, 3)
    kept = log_odds > SIFTED
    batch, features, log_odds = batch.where(kept), features.take(np.flatnonzero(kept)), log_odds[kept]
    rivals = list(map(Rivals.weigh, map(Rivals, batch.parts), batch.split(log_odds)))
    traits = np.concatenate(list(map(context_traits, batch.parts, rivals)), axis=1)
    contexts, lifts, supports = count_tallies(
        traits, batch.right, probability(log_odds), batch.articles, _CONTEXT_CAUTION
    )
    features += batch.features(context_features, lifts, supports)
    features += Features.side_by_side([part.features() for part in rivals])
    reader, log_odds = batch.cross_fitted(
        features, lambda rows: grow_network(features.values[:, rows], batch.right[rows])
    )

    progress("Learning to choose", 2, 3)
    features += Features.side_by_side([part.features() for part in map(Rivals.weigh, rivals, batch.split(log_odds))])
    rules, distinct = np.unique(np.concatenate([rules for rules, _ in boosts]), return_index=True)
    term_ids = [term_id for _, own in boosts for term_id in own]
    tables = {
        "boosts": rules,
        "boosted_terms": pack_strings(term_ids[rule] for rule in distinct.tolist()),
        **stored("wordings", wordings),
        **stored("contexts", contexts),
        **stored("sieve", sieve),
        **stored("reader", reader),
        **stored("tree_judge", grow_trees(features, batch.right, None, _JUDGE)),
        **stored("network_judge", grow_network(features.values, batch.right)),
    }
    return labelled(Setting.DEFAULT, tables)


def _candidates(
    examples: Sequence[Example], statements: Statements, boosts: list[Array], progress: Progress
) -> Iterator[tuple[Candidates, Array, Array]]:
    """Each article's candidates, which are right, and which could be found without its own boosts.

    The others count in the tallies, but no classifier may learn from them: they are right by construction.
    """
    ontology = statements.ontology
    everything = Surfaces(statements.surfaces, *boosts)
    for place, example in enumerate(examples):
        progress("Finding candidates", place, len(examples))
        reading = Reading(Document(example.article), statements)
        fair = find_candidates(reading, Surfaces(statements.surfaces, *boosts[:place], *boosts[place + 1 :]))
        own = find_candidates(reading, everything)
        both = fair.followed_by(own.take(np.flatnonzero(~np.isin(_mentions(own), _mentions(fair)))))
        marked = np.flatnonzero(example.marked(ontology)[both.terms])
        both = both.take(marked)
        yield both, np.isin(_mentions(both), mention_hashes(*example.gold(ontology))), marked < len(fair)


def _mentions(candidates: Candidates) -> Array:
    return mention_hashes(candidates.starts, candidates.ends, candidates.terms)


def _forget_rare_terms(batch: _Batch, lifts: Array, supports: Array) -> None:
    """Show some of each article's rarer terms as never met: most of GO is, and the classifiers need the practice."""
    terms = np.concatenate([part.term_hashes for part in batch.parts])
    boosted = np.concatenate([part.grounds[SOURCE] >= Source.MENTION for part in batch.parts])
    drawn = mix(mix(terms, batch.articles), 0) / 2.0**64 < _FORGOTTEN_SHARE
    forgotten = drawn & ~boosted & (supports[TERM_TRAIT] < _COMMON)
    lifts[:OWN_TRAITS, forgotten], supports[:OWN_TRAITS, forgotten] = NEUTRAL, 0


def _sieve_grower(features: Features, right: Array, lifts: Array) -> Callable[[Array], Trees]:
    hard = right | (lifts[: SENSE_TRAIT + 1] > NEUTRAL).any(axis=0)
    drawn = hard | (np.random.default_rng(0).random(len(right)) < _EASY_SHARE)
    weights = np.where(hard, 1, 1 / _EASY_SHARE)

    def grow(rows: Array) -> Trees:
        if not _teaches(right[rows[drawn[rows]]]):
            return grow_trees(features.take(rows), right[rows], None, _SIEVE)
        rows = rows[drawn[rows]]
        return grow_trees(features.take(rows), right[rows], weights[rows], _SIEVE)

    return grow


def _teaches(right: Array) -> bool:
    return bool(right.any() and not right.all())
