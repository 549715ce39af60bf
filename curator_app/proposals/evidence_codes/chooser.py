"""Choosing a claim's likely evidence code, by a logistic regression over its cues and its term's history."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from curator_app.domain.gene import PaperGenes
from curator_app.domain.term import Aspect
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, Tables, read_tables
from curator_app.ontology.ontology import ASPECTS, IS_A, Ontology
from curator_app.proposals.evidence_codes.contexts import Claim, Contexts
from curator_app.proposals.evidence_codes.cues import CODES
from curator_app.proposals.evidence_codes.priors import Priors
from curator_app.proposals.term_kinds import PROTEIN_BINDING
from curator_app.text.document import Document

__all__ = ["SHIPPED_CODES", "Claim", "CodeExamples", "EvidenceCodes", "LikelyCode", "train_codes"]

SHIPPED_CODES = RESOURCES / "evidence-codes.npz"
_CATALYTIC_ACTIVITY = "GO:0003824"
_LEAST_PRIOR = 0.02  # No history rules a code out.
_INVERSE_PENALTY = 0.3  # Chosen on the first three of five folds of BC4GO.


@dataclass(frozen=True, slots=True)
class LikelyCode:
    """``cue`` is the paper's wording that points to the code; empty if only the term does."""

    code: str
    cue: str
    confidence: float


class EvidenceCodes:
    """``model`` is what ``train_codes`` made; for ``features``, the tables of ``count_codes`` are enough."""

    def __init__(self, ontology: Ontology, model: Tables | None = None) -> None:
        self._ontology = ontology
        self._model = read_tables(SHIPPED_CODES) if model is None else model
        self._priors = Priors(self._model, ontology)

    def likely(self, document: Document, paper: PaperGenes, claims: Sequence[Claim]) -> list[LikelyCode]:
        """One for each claim, and never a code that GO's rules forbid for its term."""
        if not claims:
            return []
        contexts = Contexts(document, paper)
        scores = self.features(contexts, paper, claims) @ self._model["weights"] + self._model["biases"]
        odds = np.exp(scores - scores.max(axis=1, keepdims=True)) * [self._allowed(claim.term_id) for claim in claims]
        codes = [CODES[best] for best in odds.argmax(axis=1)]
        confidences = (odds.max(axis=1) / odds.sum(axis=1)).tolist()
        return list(map(LikelyCode, codes, contexts.cues(claims, codes), confidences))

    def features(self, contexts: Contexts, paper: PaperGenes, claims: Sequence[Claim]) -> Array:
        term_ids = [claim.term_id for claim in claims]
        aspects = np.eye(len(ASPECTS))[self._ontology.aspects[[self._ontology.rows[term_id] for term_id in term_ids]]]
        priors = self._priors.of(term_ids, paper.taxa[0] if paper.taxa else 0)
        return np.hstack((aspects, np.log(priors + _LEAST_PRIOR) / 2, contexts.features(claims)))

    def _allowed(self, term_id: str) -> list[bool]:
        """GO's rules 6 and 7, and its guideline that protein binding is only worth recording with a partner."""
        barred = set(CODES) - {"IPI"} if term_id == PROTEIN_BINDING else set()
        if self._ontology.aspect(term_id) is not Aspect.PROCESS:
            barred.add("IEP")
            if _CATALYTIC_ACTIVITY in self._ontology.ancestors(term_id, IS_A):
                barred.add("IPI")
        return [code not in barred for code in CODES]


@dataclass(frozen=True, slots=True)
class CodeExamples:
    """One paper's claims: their ``EvidenceCodes.features`` and their curators' codes, each one of ``CODES``."""

    features: Array
    codes: Sequence[str]


def train_codes(papers: Sequence[CodeExamples], counts: Tables) -> Tables:
    """``counts`` are those of ``count_codes`` with which the features were made. Two codes at least must occur."""
    from sklearn.linear_model import LogisticRegression

    labels = [CODES.index(code) for paper in papers for code in paper.codes]
    # A paper repeats one experiment for many genes, so its lines are far from independent.
    uses = [Counter(paper.codes) for paper in papers]
    repeats = np.array([used[code] for paper, used in zip(papers, uses, strict=True) for code in paper.codes])
    fitted = LogisticRegression(C=_INVERSE_PENALTY, max_iter=500).fit(
        np.vstack([paper.features for paper in papers]), labels, repeats**-0.5 / np.mean(repeats**-0.5)
    )
    weights, biases = np.zeros((fitted.n_features_in_, len(CODES))), np.full(len(CODES), -100.0)
    biases[fitted.classes_] = 0
    scored = fitted.classes_[-len(fitted.coef_) :]  # With two codes, only the second has weights.
    weights[:, scored], biases[scored] = fitted.coef_.T, fitted.intercept_
    return {**counts, "weights": weights, "biases": biases}
