"""Fit the weights in recognition/learning/belief.py, and print them.

Usage: python tests/benchmarks/tune_learning.py CRAFT_1 CRAFT_5 OBO

Only the half of the articles that learning_curve.py never scores is used: NCGOCR is trained on half of those, and the
others are reviewed. What a curator sees depends on the weights, so the fit is repeated with its own result.
"""

import random

import numpy as np
from learning_curve import MISTAKES, REVIEWED, corpus_arguments, load, print_row, train
from scipy.optimize import minimize
from scipy.special import expit

from curator_app.evaluation.folds import folds
from curator_app.evaluation.scores import Counts
from curator_app.evaluation.simulated_curator import SimulatedCurator
from curator_app.recognition.learning import belief
from curator_app.recognition.learning.learner import Learner
from curator_app.recognition.learning.rescoring import Rescoring
from curator_app.text.document import Document

SHUFFLES, ROUNDS = 3, 2
PENALTY = 5e-5
# A missed mention has to be found by reading, while a false one costs a key.
MISSED_WEIGHT = 1.5


def observe(base, learner, gold, corpus, weight, missed_weight):
    """The signals, the greatest fall, the frozen log odds, the truth and the weight of each suggestion."""
    ontology = base.ontology
    case = Rescoring(base, Document(gold.article)).case(learner.knowledge)
    evidence, spans = case.boosted(), case.spans
    wanted = {(mention.start, mention.end, ontology.rows[mention.term_id]) for mention in gold.mentions}
    right = np.array([span in wanted for span in zip(spans.starts, spans.ends, spans.terms, strict=True)])
    marked = np.array([ontology.aspect(ontology.ids[term]) in corpus.aspects for term in spans.terms])
    columns = *evidence.signals(), evidence.greatest_fall, evidence.log_odds, right
    return [column[..., marked].astype(np.float32) for column in (*columns, weight * np.where(right, missed_weight, 1))]


def simulate(bases, corpus, mistakes, *weights):
    articles = folds(corpus.articles, 2)[0]
    observations, before, after = [], Counts(), Counts()
    for seed, (base, places) in enumerate(bases):
        curator, learner = SimulatedCurator(corpus.aspects, mistakes, seed), Learner(base)
        for done, gold in enumerate(articles[place] for place in places):
            if done:
                observations.append(observe(base, learner, gold, corpus, *weights))
            if done < REVIEWED:
                learner.add(curator.review(learner, gold))
            else:
                before, after = before + curator.score(base, [gold]), after + curator.score(learner, [gold])
    print_row(f"{corpus.release}, {mistakes:.0%} wrong", after, before)
    return observations


def fit(observations):
    """No weight is negative, so an accept never lowers its wording's confidence, nor a rejection raises it."""
    up, down, cap, offset, right, weights = (np.concatenate(part, axis=-1) for part in zip(*observations, strict=True))
    weights, own = weights / weights.sum(), belief.OWN_FALLS

    def loss(values):
        rises, falls = np.split(values.astype(np.float32), [len(up)])
        fall = (falls * own) @ down
        odds = offset + rises @ up - np.minimum(fall, cap) - (falls * ~own) @ down
        slope = weights * (expit(odds) - right)
        gradient = np.append(up @ slope, -np.where(own, down @ (slope * (fall <= cap)), down @ slope))
        error = np.sum(weights * (np.logaddexp(0, odds) - right * odds), dtype=float)
        return error + PENALTY * values @ values, gradient + 2 * PENALTY * values

    start = np.full(len(up) + len(down), 0.1)
    return np.split(minimize(loss, start, jac=True, bounds=[(0, None)] * len(start)).x.round(2), [len(up)])


def main():
    statements, old, new = load(corpus_arguments(__doc__).parse_args())
    articles, bases = folds(old.articles, 2)[0], []
    for seed in range(SHUFFLES):
        places = random.Random(seed).sample(range(len(articles)), len(articles))
        for training, reviewed in ((places[::2], places[1::2]), (places[1::2], places[::2])):
            bases.append((train(statements, (old, [articles[place] for place in training])), reviewed))
    # Corpus, share of mistakes, weight, weight of a missed mention. The last curator agrees with the frozen model.
    curators = ((new, 0, 1, MISSED_WEIGHT), (new, MISTAKES, 0.4, MISSED_WEIGHT), (old, 0, 1, 1))
    for _ in range(ROUNDS):
        belief.RISES, belief.FALLS = fit([one for curator in curators for one in simulate(bases, *curator)])
        print("RISES", belief.RISES.tolist(), "\nFALLS", belief.FALLS.tolist())


if __name__ == "__main__":
    main()
