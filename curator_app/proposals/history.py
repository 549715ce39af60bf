"""What earlier papers showed about a gene, by GOA's experimental lines for its symbol in any organism.

Only papers with a lower PMID count. So a paper never informs its own proposals, nor do those that built on it, and a
paper without a PMID gets no help from history, since it might itself be in GOA.
"""

from collections.abc import Sequence

import numpy as np

from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.files.tables import Array
from curator_app.proposals.scorer import log
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_features import Shortlist
from curator_app.proposals.term_index import TermIndex

_CONTEXT_GENES = 20


def history_features(shortlist: Shortlist, paper: PaperGenes, genes: Sequence[PaperGene]) -> dict[str, Array]:
    """By gene and term of the shortlist."""
    index, listed, pmid = shortlist.index, shortlist.listed, shortlist.text.sentences.document.article.pmid
    known, context = _known(index, genes, pmid), _known(index, paper.genes[:_CONTEXT_GENES], pmid)
    lines, damped = listed(known), np.sqrt(known.values)
    weights = np.array([gene.weight for gene in paper.genes[:_CONTEXT_GENES]], np.float32)
    around = weights / (np.sqrt(context.sums(context.values**2)) + 2) @ listed(context)
    shares = known.with_values(damped / (known.sums(damped) + 1)[known.owners])
    return {
        "known": np.log1p(lines),
        "known terms": np.log1p(known.lengths)[:, None],
        "known share": log(lines / (known.sums(known.values) + 3)[:, None], 0.005),
        "known below": np.log1p(listed(known.with_values(np.ones_like(damped)).through(index.ancestors))),
        "known companions": log(listed(shares.through(index.companions)), 3e-4),
        "known of the paper's genes": log(around / (np.linalg.norm(around) + 0.1), 0.01),
    }


def _known(index: TermIndex, genes: Sequence[PaperGene], pmid: str) -> Rows:
    """From each gene to its terms, with the number of lines for each."""
    size, cells = len(index.ontology), [np.zeros(0, np.int64)]
    for place, gene in enumerate(genes):
        if gene.likeliest and pmid.isdecimal():
            rows = index.goa_rows[index.goa.terms_before(gene.likeliest.symbol, int(pmid))].astype(np.int64)
            cells.append(place * size + rows[rows >= 0])
    distinct, counts = np.unique(np.concatenate(cells), return_counts=True)
    return Rows.of(distinct // size, distinct % size, len(genes), counts.astype(np.float32))
