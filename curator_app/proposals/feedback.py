"""How a curator's verdicts on proposals move the ranking. The shipped model itself never changes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import PaperGene
from curator_app.files.tables import Array
from curator_app.proposals.sentences import Sentences
from curator_app.proposals.term_index import TermIndex
from curator_app.proposals.term_kinds import Kind

_USUAL_ACCEPTANCE = 0.3  # The precision of the proposals that are shown, on BC4GO.
# The rest were set by eye, and checked with a simulated curator on the first three of BC4GO's five folds.
# How many verdicts it takes to move a term, or a whole kind of term, half way to the curator's own rate.
_TERM_PATIENCE, _KIND_PATIENCE = 6, 60
# What a verdict on a proposal does to the odds of its sentence: for that gene, and for the paper's others.
_SENTENCE_ODDS = {Verdict.ACCEPT: (3.0, 1.0), Verdict.NOT_EVIDENCE: (0.1, 0.3), Verdict.WRONG_GENE: (0.05, 1.5)}
# And to the odds of its term, for the paper's other genes.
_TERM_ODDS = {Verdict.ACCEPT: 1.5, Verdict.NOT_EVIDENCE: 0.4, Verdict.WRONG_GENE: 1.5, Verdict.WRONG_TERM: 0.2}


@dataclass(frozen=True, slots=True)
class Feedback:
    """``verdicts`` counts a project's verdicts on proposals by term; ``decisions`` are those on the paper in hand.

    Their order does not matter. Every shift is in log odds.
    """

    verdicts: Mapping[tuple[str, Verdict], int] = field(default_factory=dict)
    decisions: Sequence[Decision] = ()

    def sentence_shifts(self, sentences: Sentences, genes: Sequence[PaperGene]) -> Array:
        """By gene and sentence. Verdicts of one sort on one sentence count once."""
        marked: dict[tuple[Verdict, bool], Array] = {}
        for decision in self.decisions:
            if decision.gene and decision.verdict in _SENTENCE_ODDS:
                quoted = sentences.overlapping([(decision.mention.start, decision.mention.end)])
                own = np.array([gene.key == decision.gene for gene in genes])
                for other, mask in ((False, own), (True, ~own)):
                    sort = (decision.verdict, other)
                    marked[sort] = marked.get(sort, False) | np.outer(mask, quoted)
        shifts = np.zeros((len(genes), len(sentences)), np.float32)
        for verdict, other in sorted(marked):
            shifts += marked[verdict, other] * np.log(_SENTENCE_ODDS[verdict][other])
        return shifts

    def term_shifts(self, index: TermIndex, rows: Array, genes: Sequence[PaperGene]) -> Array:
        """By gene and term, for these rows."""
        ontology = index.ontology
        counts = np.zeros((2, len(ontology)))
        for (term_id, verdict), count in self.verdicts.items():
            # A wrong gene says nothing against the term.
            if verdict is not Verdict.WRONG_GENE and (live := ontology.current(term_id)):
                counts[int(verdict is Verdict.ACCEPT), ontology.rows[live]] += count
        of_kinds = np.array([np.bincount(index.kinds, side, len(Kind)) for side in counts])[:, index.kinds[rows]]
        shifts = _shift(counts[:, rows], _TERM_PATIENCE) + _shift(of_kinds - counts[:, rows], _KIND_PATIENCE)
        shifts = np.tile(shifts, (len(genes), 1))

        deciders: dict[tuple[str, Verdict], set[str]] = {}
        for decision in self.decisions:
            if decision.gene and (live := ontology.current(decision.mention.term_id)):
                deciders.setdefault((live, decision.verdict), set()).add(decision.gene)
        for (term_id, verdict), keys in sorted(deciders.items()):
            others = [gene.key not in keys for gene in genes]
            shifts += np.outer(others, rows == ontology.rows[term_id]) * np.log(_TERM_ODDS[verdict])
        return shifts


def _shift(counts: Array, patience: int) -> Array:
    refused, accepted = counts
    shift: Array = np.log1p(accepted / (patience * _USUAL_ACCEPTANCE))
    shift -= np.log1p(refused / (patience * (1 - _USUAL_ACCEPTANCE)))
    return shift
