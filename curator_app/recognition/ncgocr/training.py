"""Training the default setting. Each article is seen through what the other articles teach, as a new one will be."""

from collections.abc import Sequence

import numpy as np

from curator_app.domain.progress import Progress
from curator_app.files.tables import Array, Tables
from curator_app.ontology.ontology import ASPECTS
from curator_app.recognition.ncgocr.boosting import Example, learned_surfaces
from curator_app.recognition.ncgocr.default import SIFTED
from curator_app.recognition.ncgocr.features import Evidence, Setting
from curator_app.recognition.ncgocr.grounding import Candidates, Reading, find_candidates
from curator_app.recognition.ncgocr.hashing import mix
from curator_app.recognition.ncgocr.model import Setting as S
from curator_app.recognition.ncgocr.model import labelled
from curator_app.recognition.ncgocr.rivals import rival_features
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.surfaces import Surfaces
from curator_app.recognition.ncgocr.tallies import NEUTRAL, count_tallies
from curator_app.recognition.ncgocr.trees import Growth, grow_trees, probability
from curator_app.text.document import Document

_SIEVE = Growth(trees=40, learning_rate=0.25)
_JUDGE = Growth(trees=200, learning_rate=0.07)
_EASY_SHARE = 0.25


def train_default(examples: Sequence[Example], statements: Statements, progress: Progress) -> Tables:
    ontology = statements.ontology
    taught = [learned_surfaces(example.wordings(), ontology) for example in examples]
    everything = Surfaces(statements.surfaces, *taught)
    found, labels, fair = [], [], []
    for place, example in enumerate(examples):
        progress("Finding candidates", place, len(examples))
        reading = Reading(Document(example.article))
        others = Surfaces(statements.surfaces, *taught[:place], *taught[place + 1 :])
        honest, own = (find_candidates(reading, statements, [surfaces]) for surfaces in (others, everything))
        own = own.take(np.flatnonzero(~np.isin(_keys(own), _keys(honest))))
        both = Candidates(
            *(np.concatenate((getattr(honest, f), getattr(own, f)), axis=-1) for f in Candidates.__slots__)
        )
        marked = np.flatnonzero(
            np.array([aspect in example.aspects for aspect in ASPECTS])[ontology.aspects[both.terms]]
        )
        both = both.take(marked)
        gold = {(m.start, m.end, ontology.rows[m.term_id]) for m in example.mentions}
        labels.append(
            np.array([k in gold for k in zip(both.starts.tolist(), both.ends.tolist(), both.terms.tolist())], bool)
        )
        fair.append(marked < len(honest))
        found.append(Evidence(Setting(reading, statements), both))

    def by_article(columns: Array) -> list[Array]:
        return np.split(columns, np.cumsum([len(e.candidates) for e in found])[:-1], axis=-1)

    right, honest = np.concatenate(labels), np.concatenate(fair)
    articles = np.repeat(np.arange(len(found)), [len(e.candidates) for e in found])
    wordings, lifts, supports = count_tallies(
        np.concatenate([e.wording_traits() for e in found], axis=1), right, np.full(len(right), 0.3), articles, 0.15
    )
    wording = np.concatenate(
        [e.wording_features(*t) for e, *t in zip(found, by_article(lifts), by_article(supports))], axis=1
    )
    hard = right | (lifts[:2] > NEUTRAL).any(axis=0)
    sample = honest & (hard | (np.random.default_rng(0).random(len(right)) < _EASY_SHARE))
    sieve = grow_trees(wording[:, sample], right[sample], np.where(hard, 1, 1 / _EASY_SHARE)[sample], _SIEVE)
    scores = probability(sieve.log_odds(wording))
    kept = honest & (scores > SIFTED)
    found = [e.take(np.flatnonzero(k)) for e, k in zip(found, by_article(kept))]
    right, scores = right[kept], scores[kept]
    contexts, lifts, supports = count_tallies(
        np.concatenate([e.context_traits() for e in found], axis=1), right, scores, articles[kept], 0.5
    )
    context = np.concatenate(
        [
            np.concatenate((e.context_features(l, s), rival_features(e, p)))
            for e, l, s, p in zip(found, by_article(lifts), by_article(supports), by_article(scores))
        ],
        axis=1,
    )
    judge = grow_trees(np.concatenate((wording[:, kept], context)), right, np.ones(len(right)), _JUDGE)
    tables = {"surfaces": Surfaces(*taught).rules}
    for name, tallies in (("wording", wordings), ("context", contexts)):
        tables |= {
            f"{name}_traits": tallies.traits,
            f"{name}_lifts": tallies.lifts,
            f"{name}_supports": tallies.supports,
        }
    for name, trees in (("sieve", sieve), ("judge", judge)):
        tables |= {f"{name}_splits": trees.splits, f"{name}_leaves": trees.leaves}
    return labelled(S.DEFAULT, tables)


def _keys(candidates: Candidates) -> Array:
    return mix(candidates.starts << 32 | candidates.ends, candidates.terms)
