"""FiGO's two BioCreative tasks, as Couto, Silva and Coutinho (2005) describe them."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from curator_app.annotations.relations import default_relation
from curator_app.domain.annotation import Quote
from curator_app.domain.gene import PaperGene
from curator_app.domain.proposal import Proposal
from curator_app.files.tables import Array
from curator_app.ontology.ontology import Ontology
from curator_app.proposals.goa import load_goa
from curator_app.proposals.proposer import live_row
from curator_app.proposals.sentences import sentence_quote
from curator_app.proposals.term_index import TermIndex
from curator_app.recognition.figo.recogniser import Figo
from curator_app.text.document import Document
from curator_app.text.words import Wordings

EVIDENCE_ALPHAS = (0.3, 0.7, 0.9)
PROPOSAL_ALPHAS = (0.5, 0.7, 0.9)
EVIDENCE_ALPHA, PROPOSAL_ALPHA = 0.3, 0.9
"""The settings that did best in the paper."""
PER_ASPECT = 1
"""The paper was told how many terms of each aspect to find. This is BC4GO's average for a gene."""


class PublishedProposer:
    """A confidence is FiGO's Conf, and no probability. There is no evidence code, partner or folding."""

    def __init__(self, ontology: Ontology) -> None:
        self.ontology = ontology
        # A paper is asked about once for each of its genes and terms.
        self._scores = lru_cache(maxsize=len(EVIDENCE_ALPHAS))(Figo(ontology, as_published=True).sentence_scores)
        index = TermIndex(ontology, load_goa())
        self._ancestors, self._frequencies = index.ancestors, index.frequencies

    def propose(
        self,
        document: Document,
        genes: Sequence[PaperGene],
        alpha: float = PROPOSAL_ALPHA,
        per_aspect: int = PER_ASPECT,
    ) -> list[Proposal]:
        """Task 2.2: of the terms in sentences that name the gene, the least often annotated of each aspect."""
        scores, proposals = self._scores(document, alpha), []
        for gene in genes:
            hits = np.flatnonzero(names_protein(document, gene)[scores.sentences])
            hits = hits[np.lexsort((-scores.confidences[hits], self._frequencies[scores.terms[hits]]))]
            chosen: Counter[int] = Counter()
            for hit in hits[np.sort(np.unique(scores.terms[hits], return_index=True)[1])].tolist():
                term_id, aspect = self.ontology.ids[scores.terms[hit]], int(self.ontology.aspects[scores.terms[hit]])
                chosen[aspect] += 1
                if chosen[aspect] <= per_aspect:
                    relation, quote = (
                        default_relation(self.ontology, term_id),
                        sentence_quote(document, scores.sentences[hit]),
                    )
                    proposals.append(Proposal(gene, relation, term_id, float(scores.confidences[hit]), (quote,)))
        return sorted(proposals, key=lambda proposal: -proposal.confidence)

    def evidence(
        self, document: Document, gene: PaperGene, term_id: str, alpha: float = EVIDENCE_ALPHA, top: int = 1
    ) -> list[tuple[Quote, float]]:
        """Task 2.1: the term's best sentences, first those that name the gene; failing any, the most similar term's."""
        row, scores = live_row(self.ontology, term_id), self._scores(document, alpha)
        found = np.flatnonzero(np.bincount(scores.terms, minlength=len(self.ontology)))
        if row not in found and len(found):
            row = int(found[self.similarities(row, found).argmax()])
        hits = np.flatnonzero(scores.terms == row)
        hits = hits[np.lexsort((-scores.confidences[hits], ~names_protein(document, gene)[scores.sentences[hits]]))]
        return [(sentence_quote(document, scores.sentences[hit]), float(scores.confidences[hit])) for hit in hits[:top]]

    def similarities(self, row: int, others: Array) -> Array:
        """FuSSiMeG: from 1 down to 0 as Jiang and Conrath's distance grows, and 0 for terms with no common ancestor.

        A term's information content comes from how often it and its descendants are annotated.
        """
        contents = -np.log((self._frequencies + 1) / (self._frequencies.max() + 1))
        lineage = np.full(len(contents), -np.inf)
        own = np.append(self._ancestors.take(np.array([row])).columns, np.int64(row))
        lineage[own] = contents[own]
        ancestors, shared = self._ancestors.take(others), lineage[others]
        np.maximum.at(shared, ancestors.owners, lineage[ancestors.columns])
        similarities: Array = 1 / (1 + contents[row] + contents[others] - 2 * shared)
        return similarities


def names_protein(document: Document, gene: PaperGene) -> Array:
    """The paper's naive matching: a mask of the sentences that hold all the words of the gene's name or a synonym."""
    product = gene.likeliest
    names = Wordings([gene.symbol, *((product.symbol, product.name, *product.synonyms) if product else ())])
    form_ids = {form: number for number, form in enumerate(document.forms)}
    named = np.zeros(len(document.sentence_starts), bool)
    for words in np.split(names.form_ids, names.bounds[1:-1]):
        forms = [form_ids.get(names.forms[word], -1) for word in words]
        if forms and min(forms) >= 0:
            uses = [
                np.bincount(document.sentence_ids[document.form_ids == form], minlength=len(named)) for form in forms
            ]
            named |= np.all(uses, axis=0)
    return named
