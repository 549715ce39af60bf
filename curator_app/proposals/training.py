"""Learning the ranker from curated papers."""

import math
import warnings
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.domain.progress import Progress, no_progress
from curator_app.files.tables import Array
from curator_app.proposals.history import history_features
from curator_app.proposals.matching import Text
from curator_app.proposals.model import RankerModel
from curator_app.proposals.quote_features import quote_features
from curator_app.proposals.scorer import Features, Scorer, stacked
from curator_app.proposals.sentence_model import Judged, SentenceModel, gene_features, word_inputs
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.subjects import leading_genes, subject_features
from curator_app.proposals.term_features import Shortlist
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.ncgocr.trees import probability
from curator_app.recognition.suggestions import Suggestions

# Chosen on the first three of BC4GO's five folds.
_INNER_FOLDS = 4
_LEAST_PAPERS_OF_WORD = 3
_UNSEEN_SENTENCES = 20  # Added to a word's count, so that those too rare to count are about equally rare.
_EVIDENCE_C, _KIND_C, _GENE_C, _TERM_C, _QUOTE_C, _SUBJECT_C = 2.0, 8.0, 0.3, 0.008, 0.02, 0.1
_USUAL_GENES = 4
_KIND_TRAIT_SCALE = 0.15
_NETWORKS, _UNITS, _NETWORK_SHARE = 4, 24, 0.6
_ALL_KEPT_TO_RANK = 25  # Wrong terms further down are sampled, and weighted to make up for it.


@dataclass(frozen=True, slots=True)
class CuratedGene:
    """``evidence`` gives the ranges that support each of its terms, by their live ids."""

    gene: PaperGene
    evidence: Mapping[str, Sequence[tuple[int, int]]]


@dataclass(frozen=True, slots=True)
class CuratedPaper:
    """``mentions`` are NCGOCR's, and ``found`` is what the gene finder makes of the paper unaided."""

    sentences: Sentences
    mentions: Suggestions
    found: PaperGenes
    genes: Sequence[CuratedGene]


class _Examples:
    """Gathers a scorer's training table."""

    def __init__(self) -> None:
        self.names: tuple[str, ...] = ()
        self._parts: list[tuple[Array, Array, Array]] = []

    def add(self, features: Features, right: Array, weights: Array | float = 1.0) -> None:
        """Examples whose weight is 0 are left out."""
        self.names = tuple(features)
        weights = np.broadcast_to(weights, right.shape)
        self._parts.append((stacked(features, self.names)[:, weights > 0].T, right[weights > 0], weights[weights > 0]))

    def columns(self) -> tuple[Array, Array, Array]:
        table, right, weights = (np.concatenate(column) for column in zip(*self._parts, strict=True))
        if right.all() or not right.any():
            raise CuratorError("These papers have too few annotations with evidence to learn proposals from.")
        return table, right, weights


def train_ranker(papers: Sequence[CuratedPaper], index: TermIndex, progress: Progress = no_progress) -> RankerModel:
    """Each later stage learns from sentences that were judged without their own paper, as a new paper's will be."""
    papers = [paper for paper in papers if paper.genes and len(paper.sentences)]
    if len(papers) < _INNER_FOLDS:
        raise CuratorError(f"It takes at least {_INNER_FOLDS} annotated papers to learn proposals, not {len(papers)}.")
    judged = _judged_apart(papers, index, progress)
    of_genes = [
        gene_features(seen, [one.gene for one in paper.genes]) for paper, seen in zip(papers, judged, strict=True)
    ]
    genes, terms, quotes, subjects = (_Examples() for _ in range(4))
    for paper, features in zip(papers, of_genes, strict=True):
        genes.add(features, np.array([_marked(paper, one.evidence.values()) for one in paper.genes]))
    gene_scorer = _fit(genes, _GENE_C)

    random = np.random.default_rng(0)
    for done, (paper, seen, features) in enumerate(zip(papers, judged, of_genes, strict=True)):
        progress("Describing papers", done, len(papers))
        text, weights = Text(seen, index), probability(gene_scorer.log_odds(features))
        _add_terms(terms, paper, text, weights, features["named"], random)
        _add_quotes(quotes, paper, text, weights, features)
        _add_subjects(subjects, paper, seen, gene_scorer)
    progress("Learning to rank", 0, 0)
    term_scorer = _fit(terms, _TERM_C, _NETWORKS)
    gold = sum(len(one.evidence) * _gene_weight(paper) for paper in papers for one in paper.genes)
    return RankerModel(
        sentences=_fit_sentences(papers, index),
        genes=gene_scorer,
        terms=term_scorer,
        quotes=_fit(quotes, _QUOTE_C),
        subjects=_fit(subjects, _SUBJECT_C),
        threshold=_threshold(term_scorer, terms, gold),
    )


def _gene_weight(paper: CuratedPaper) -> float:
    """A paper that repeats one experiment for twenty genes is far less than twenty examples."""
    return math.sqrt(_USUAL_GENES / len(paper.genes))


def _marked(paper: CuratedPaper, evidence: Iterable[Sequence[tuple[int, int]]]) -> Array:
    return paper.sentences.overlapping([span for ranges in evidence for span in ranges])


def _add_terms(
    examples: _Examples,
    paper: CuratedPaper,
    text: Text,
    weights: Array,
    named: Array,
    random: np.random.Generator,
) -> None:
    shortlist = Shortlist(text, paper.found.taxon, text.index.offered, paper.mentions)
    features = shortlist.features(weights, named)
    features |= history_features(shortlist, paper.found, [one.gene for one in paper.genes])
    right = np.array([[term_id in one.evidence for term_id in shortlist.term_ids] for one in paper.genes])
    chances = np.where(right, 1, (_ALL_KEPT_TO_RANK / np.exp(features["rank"])).clip(max=1))
    examples.add(features, right, (random.random(right.shape) < chances) / chances * _gene_weight(paper))


def _add_quotes(examples: _Examples, paper: CuratedPaper, text: Text, weights: Array, of_genes: Features) -> None:
    pairs = [(place, *pair) for place, one in enumerate(paper.genes) for pair in one.evidence.items()]
    if pairs:
        genes, rows = np.array([(place, text.index.ontology.rows[term_id]) for place, term_id, _ in pairs]).T
        chosen, features = quote_features(text, genes, rows, weights, of_genes)
        marked = np.array([paper.sentences.overlapping(ranges) for _, _, ranges in pairs])
        examples.add(features, np.take_along_axis(marked, chosen, axis=1))


def _add_subjects(examples: _Examples, paper: CuratedPaper, judged: Judged, scorer: Scorer) -> None:
    """A gene that was found is a curated one if they share most of the places of the rarer."""
    if found := leading_genes(paper.found):
        features, curated = gene_features(judged, found), [set(one.gene.spans) for one in paper.genes]
        right = [
            any(2 * len(spans & set(gene.spans)) > min(len(spans), len(gene.spans)) for spans in curated)
            for gene in found
        ]
        weights = probability(scorer.log_odds(features))
        examples.add(subject_features(paper.sentences, found, weights, features["named"]), np.array(right))


def _threshold(scorer: Scorer, examples: _Examples, gold: float) -> float:
    """Where F peaks if the confidences are taken at their word, which is far steadier than where it happens to."""
    table, _, weights = examples.columns()
    confidences = probability(scorer.of_table(table.T))
    order = np.argsort(-confidences)
    expected = np.cumsum((confidences * weights)[order]) / (np.cumsum(weights[order]) + gold)
    return round(float(confidences[order][expected.argmax()]), 2)


def _fit(examples: _Examples, strength: float, networks: int = 0) -> Scorer:
    """A logistic regression, averaged with some small networks."""
    table, right, weights = examples.columns()
    means, scales = table.mean(axis=0, dtype=float), table.std(axis=0, dtype=float)
    scales[scales < 1e-4] = np.inf
    table = (table - means) / scales
    linear = LogisticRegression(C=strength, solver="newton-cholesky").fit(table, right, sample_weight=weights)
    share = _NETWORK_SHARE / networks if networks else 0
    inputs, biases = [linear.coef_ * (1 - share * networks)], [linear.intercept_ * (1 - share * networks)]
    outputs = [np.zeros(0)]
    for seed in range(networks):
        network = MLPClassifier((_UNITS,), alpha=0.7, batch_size=256, learning_rate_init=0.002, max_iter=25)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Stopping early is meant.
            network.set_params(random_state=seed).fit(table.astype(np.float32), right, sample_weight=weights)
        inputs.append(network.coefs_[0].T)
        biases[0] += share * network.intercepts_[1]
        biases.append(network.intercepts_[0])
        outputs.append(share * network.coefs_[1].ravel())
    unscaled = np.concatenate(inputs) / scales
    parts = unscaled, np.concatenate(biases) - unscaled @ means, np.concatenate(outputs)
    return Scorer(examples.names, *(part.astype(np.float32) for part in parts))


def _judged_apart(papers: Sequence[CuratedPaper], index: TermIndex, progress: Progress) -> list[Judged]:
    models = []
    for fold in range(_INNER_FOLDS):
        progress("Learning sentences", fold, _INNER_FOLDS)
        models.append(_fit_sentences([paper for at, paper in enumerate(papers) if at % _INNER_FOLDS != fold], index))
    return [models[at % _INNER_FOLDS].judge(paper.sentences) for at, paper in enumerate(papers)]


def _fit_sentences(papers: Sequence[CuratedPaper], index: TermIndex) -> SentenceModel:
    spread: Counter[str] = Counter()
    uses: Counter[str] = Counter()
    for paper in papers:
        counts = np.bincount(paper.sentences.words.columns, minlength=len(paper.sentences.keys)).tolist()
        used = {key: count for key, count in zip(paper.sentences.keys, counts, strict=True) if count}
        spread.update(used.keys())
        uses.update(used)
    keys = sorted(key for key, count in spread.items() if count >= _LEAST_PAPERS_OF_WORD)
    total = sum(len(paper.sentences) for paper in papers) + 2 * _UNSEEN_SENTENCES
    rarities = np.log(total / (np.array([*(uses[key] for key in keys), 0]) + _UNSEEN_SENTENCES)).astype(np.float32)
    names = tuple(papers[0].sentences.traits)
    model = SentenceModel(keys, names, np.zeros((len(keys) + len(names) + 1, 1 + len(Kind)), np.float32), rarities)

    inputs = [word_inputs(paper.sentences, model.key_numbers(paper.sentences)) for paper in papers]
    words = vstack([csr_array((rows.values, rows.columns, rows.bounds), (len(rows), len(keys))) for rows in inputs])
    traits = csr_array(np.concatenate([stacked(paper.sentences.traits, names).T for paper in papers]))
    kinds = np.concatenate([_kinds_marked(paper, index) for paper in papers])
    quoted = kinds.any(axis=1)
    model.weights[:, 0] = _regression(hstack([words, traits], format="csr"), quoted, _EVIDENCE_C)
    table = hstack([words, traits * _KIND_TRAIT_SCALE], format="csr")[quoted]
    for kind in Kind:
        model.weights[:, 1 + kind] = _regression(table, kinds[quoted, kind], _KIND_C)
    model.weights[len(keys) : -1, 1:] *= _KIND_TRAIT_SCALE
    return model


def _kinds_marked(paper: CuratedPaper, index: TermIndex) -> Array:
    """By sentence and kind."""
    marked = np.zeros((len(paper.sentences), len(Kind)), bool)
    for curated in paper.genes:
        for term_id, ranges in curated.evidence.items():
            marked[:, index.kinds[index.ontology.rows[term_id]]] |= paper.sentences.overlapping(ranges)
    return marked


def _regression(table: csr_array, right: Array, strength: float) -> Array:
    """The weights and then the bias. With one outcome only, there is just the bias to estimate."""
    if right.all() or not right.any():
        return np.append(np.zeros(table.shape[1]), np.log((right.sum() + 1) / ((~right).sum() + 1)))
    table.indices, table.indptr = table.indices.astype(np.int32), table.indptr.astype(np.int32)  # As liblinear wants.
    fitted = LogisticRegression(C=strength, solver="liblinear", tol=1e-3, random_state=0).fit(table, right)
    return np.append(fitted.coef_, fitted.intercept_)
