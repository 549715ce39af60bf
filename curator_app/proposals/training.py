"""Learning the ranker from curated papers."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from sklearn.linear_model import LogisticRegression

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.files.tables import Array
from curator_app.proposals.curated import CuratedPaper
from curator_app.proposals.fitting import INNER_FOLDS, Examples, examples, fit_calibrated, fit_scorer, without_fold
from curator_app.proposals.matching import Text
from curator_app.proposals.model import RankerModel
from curator_app.proposals.quote_features import quote_features
from curator_app.proposals.scorer import Features, Scorer, stacked
from curator_app.proposals.sentence_model import Judged, SentenceModel, gene_features, word_inputs
from curator_app.proposals.subjects import leading_genes, subject_features
from curator_app.proposals.term_features import Shortlist
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.ncgocr.trees import probability

# Chosen on the first three of BC4GO's five folds.
_LEAST_PAPERS_OF_WORD = 3
_UNSEEN_SENTENCES = 20  # Added to a word's count, so that those too rare to count are about equally rare.
_EVIDENCE_C, _KIND_C, _GENE_C, _TERM_C, _QUOTE_C, _SUBJECT_C = 2.0, 8.0, 0.3, 0.008, 0.02, 0.1
_USUAL_GENES, _EXCERPT_IMPORTANCE = 4, 0.4
_KIND_TRAIT_SCALE = 0.15
_NETWORKS = 4
_THRESHOLD_MARGIN = 1.2  # Rows just under the threshold are also shown, for their branch or as a gene's best.
_ALL_KEPT_TO_RANK = 25  # Wrong terms further down are sampled, and weighted to make up for it.


def train_ranker(papers: Sequence[CuratedPaper], index: TermIndex, progress: Progress = no_progress) -> RankerModel:
    """Each later stage learns from sentences that were judged without their own paper, as a new paper's will be."""
    papers = [paper for paper in papers if len(paper.sentences) and any(one.evidence for one in paper.genes)]
    if len(papers) < INNER_FOLDS:
        raise CuratorError(f"It takes at least {INNER_FOLDS} annotated papers to learn proposals, not {len(papers)}.")
    judges = _sentence_models_apart(papers, index, progress)
    gene_scorer = fit_scorer(list(map(_gene_examples, papers, judges)), _GENE_C)

    terms, quotes, subjects, random = [], [], [], np.random.default_rng(0)
    for done, (paper, judge) in enumerate(zip(papers, judges, strict=True)):
        progress("Describing papers", done, len(papers))
        parts = []
        for part in (paper, *paper.excerpts(random)):
            text = Text(judge.judge(part.sentences), index)
            features = gene_features(text.judged, [one.gene for one in part.genes])
            weights = probability(gene_scorer.log_odds(features))
            of_terms = _term_examples(part, text, weights, features["named"], random, whole=part is paper)
            parts.append((of_terms, _quote_examples(part, text, weights, features)))
        terms.append([of_terms for of_terms, _ in parts])
        quotes.append([of_quotes for _, of_quotes in parts])
        if paper.found.genes:
            subjects.append(_subject_examples(paper, judge.judge(paper.sentences), gene_scorer))
    progress("Learning to rank", 0, 0)
    term_scorer = fit_calibrated(terms, _TERM_C, _NETWORKS)
    gold = sum(len(one.evidence) for paper in papers for one in paper.genes)
    return RankerModel(
        sentences=_fit_sentences(papers, index),
        genes=gene_scorer,
        terms=term_scorer,
        quotes=fit_calibrated(quotes, _QUOTE_C),
        subjects=fit_scorer(subjects, _SUBJECT_C),
        threshold=_threshold(term_scorer, [whole for whole, *_ in terms], gold),
    )


def _gene_examples(paper: CuratedPaper, judge: SentenceModel) -> Examples:
    return examples(gene_features(judge.judge(paper.sentences), [one.gene for one in paper.genes]), paper.quoted)


def _term_examples(
    paper: CuratedPaper, text: Text, weights: Array, named: Array, random: np.random.Generator, *, whole: bool
) -> Examples:
    shortlist = Shortlist(text, paper.found.taxon, text.index.offered, paper.mentions)
    features = shortlist.features(weights, named)
    right = np.array([[term_id in one.evidence for term_id in shortlist.term_ids] for one in paper.genes])
    share = 1 if whole else _EXCERPT_IMPORTANCE
    chances = np.where(right, 1, (share * _ALL_KEPT_TO_RANK / np.exp(features["rank"])).clip(max=1))
    # A paper that repeats one experiment for twenty genes is far less than twenty examples.
    importance = share * math.sqrt(_USUAL_GENES / len(paper.genes))
    return examples(features, right, (random.random(right.shape) < chances) / chances, importance)


def _quote_examples(paper: CuratedPaper, text: Text, weights: Array, of_genes: Features) -> Examples:
    pairs = [(place, *pair) for place, one in enumerate(paper.genes) for pair in one.evidence.items()]
    genes, rows = np.array([(place, text.index.ontology.rows[term_id]) for place, term_id, _ in pairs]).T
    chosen, features = quote_features(text, genes, rows, weights, of_genes)
    marked = np.array([paper.sentences.overlapping(ranges) for _, _, ranges in pairs])
    return examples(features, np.take_along_axis(marked, chosen, axis=1))


def _subject_examples(paper: CuratedPaper, judged: Judged, scorer: Scorer) -> Examples:
    """A gene that was found is a curated one if they share most of the places of the rarer."""
    found, curated = leading_genes(paper.found), [set(one.gene.spans) for one in paper.genes]
    right = [
        any(2 * len(spans & set(gene.spans)) > min(len(spans), len(gene.spans)) for spans in curated) for gene in found
    ]
    features = gene_features(judged, found)
    weights = probability(scorer.log_odds(features))
    return examples(subject_features(paper.sentences, found, weights, features["named"]), np.array(right))


def _threshold(scorer: Scorer, papers: Sequence[Examples], gold: int) -> float:
    """Where F peaks if the confidences are taken at their word, which is far steadier than where it happens to."""
    confidences = probability(np.hstack([scorer.of_table(paper.table) for paper in papers]))
    order = np.argsort(-confidences)
    confidences, counts = confidences[order], np.hstack([paper.counts for paper in papers])[order]
    expected = np.cumsum(confidences * counts) / (np.cumsum(counts) + gold)
    return round(_THRESHOLD_MARGIN * float(confidences[expected.argmax()]), 2)


def _sentence_models_apart(papers: Sequence[CuratedPaper], index: TermIndex, progress: Progress) -> list[SentenceModel]:
    """For each paper, a model that did not learn from it."""
    models = []
    for fold in range(INNER_FOLDS):
        progress("Learning sentences", fold, INNER_FOLDS)
        models.append(_fit_sentences(without_fold(papers, fold), index))
    return [models[at % INNER_FOLDS] for at in range(len(papers))]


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
    quoted = kinds.sum(axis=1) > 0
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
