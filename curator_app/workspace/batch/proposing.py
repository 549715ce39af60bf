"""The rows of ``propose`` and ``evidence``."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from curator_app.domain.annotation import Quote
from curator_app.domain.article import Article
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneChoice, PaperGene
from curator_app.domain.proposal import Proposal
from curator_app.ontology.ontology import Ontology
from curator_app.proposals import published
from curator_app.proposals.genes.finder import named_gene
from curator_app.proposals.proposer import QUOTES, live_row
from curator_app.proposals.subjects import leading_genes
from curator_app.storage.project import Project
from curator_app.text.document import Document
from curator_app.workspace.analyst import Analyst
from curator_app.workspace.batch.precedents import Precedents
from curator_app.workspace.batch.rows import EvidenceRow, ProposalRow
from curator_app.workspace.batch.tasks import FindEvidence, Propose, WrongCall
from curator_app.workspace.engine import Engine

# A spreadsheet would act on these, and an apostrophe before them would part the quote from its offsets.
_LEADING_SIGNS = re.compile(r"""[-=+@"'\s]*""")
_GO_ID = re.compile(r"(?i)\s*(?:GO[:_] ?)?([0-9]{7})\s*")


class _GeneReader:
    """Reads an article for its genes, as the project's curator has settled them."""

    def __init__(self, engine: Engine, project: Project | None, task: Propose | FindEvidence) -> None:
        self._engine = engine
        self._analyst = Analyst(engine, project)
        self._precedents = Precedents(project) if project else None
        self._table = self._analyst.gene_table()
        self._taxon = task.taxon
        _ = engine.published_proposer if task.as_published else engine.proposer

    def _said_of(self, article: Article) -> tuple[list[Decision], list[GeneChoice]]:
        decisions, choices = self._precedents.of(article) if self._precedents else ([], [])
        return [one for one in decisions if one.gene], choices

    def _named(self, symbol: str, document: Document, choices: Sequence[GeneChoice]) -> PaperGene:
        gene = named_gene(symbol, document, self._table, self._taxon)
        if gene.product and gene.product.id == symbol:
            return gene
        names = _spellings(gene, document)
        meant = (one.product for one in choices if one.product and {one.name, one.product.symbol} & names)
        return replace(gene, product=next(meant, gene.product))


class ProposalFinder(_GeneReader):
    def __init__(self, engine: Engine, project: Project | None, task: Propose) -> None:
        super().__init__(engine, project, task)
        self._task = task

    def __call__(self, articles: Sequence[Article]) -> list[list[ProposalRow]]:
        return list(map(self._rows, articles))

    def _rows(self, article: Article) -> list[ProposalRow]:
        """Best first across genes. What the curator has rejected is not proposed again."""
        task, document = self._task, Document(article)
        decisions, choices = self._said_of(article)
        asked = [self._named(symbol, document, choices) for symbol in dict.fromkeys(task.genes)]
        keys = {name: gene.key for gene in asked for name in _spellings(gene, document)}
        decisions = [replace(one, gene=keys.get(one.gene, one.gene)) for one in decisions]
        current = self._engine.ontology.current
        rejected = {(one.gene, current(one.mention.term_id)) for one in decisions if one.verdict is not Verdict.ACCEPT}
        rows = []
        counts: Counter[str] = Counter()
        for proposal in self._proposals(document, asked, decisions, choices, len(rejected)):
            if (proposal.gene.key, proposal.term_id) not in rejected and counts[proposal.gene.key] != task.top:
                counts[proposal.gene.key] += 1
                rows.append(self._row(article, proposal))
        return rows

    def _proposals(
        self,
        document: Document,
        asked: list[PaperGene],
        decisions: list[Decision],
        choices: list[GeneChoice],
        spare: int,
    ) -> list[Proposal]:
        task, paper = self._task, self._analyst.genes(document, choices, self._taxon)
        if task.as_published:
            alpha = published.PROPOSAL_ALPHA if task.alpha is None else task.alpha
            genes, per_aspect = asked or leading_genes(paper), task.per_aspect or published.PER_ASPECT
            return self._engine.published_proposer.propose(document, genes, alpha, per_aspect)
        top = task.top and task.top + spare
        return self._analyst.propose(document, paper, asked or None, decisions=decisions, top=top, floor=task.threshold)

    def _row(self, article: Article, proposal: Proposal) -> ProposalRow:
        gene = proposal.gene
        official = {one.symbol for one in ((gene.product,) if gene.product else gene.choices)}
        return ProposalRow(
            article.label,
            official.pop() if len(official) == 1 and not self._task.genes else gene.symbol,
            gene.product.id if gene.product else "",
            proposal.relation,
            proposal.term_id,
            self._engine.ontology.name(proposal.term_id),
            proposal.evidence_code,
            round(proposal.confidence, 4),
            *_quoted(article, proposal.quotes[0]),
            "" if gene.product else "|".join(one.id for one in gene.choices),
            len(gene.spans),
        )


class EvidenceFinder(_GeneReader):
    def __init__(self, engine: Engine, project: Project | None, task: FindEvidence) -> None:
        self._pairs = dict.fromkeys((gene, _go_id(written, engine.ontology)) for gene, written in task.pairs)
        super().__init__(engine, project, task)
        self._task = task

    def __call__(self, articles: Sequence[Article]) -> list[list[EvidenceRow]]:
        """Pair by pair, best first."""
        return [list(self._rows(article)) for article in articles]

    def _rows(self, article: Article) -> Iterator[EvidenceRow]:
        document, (decisions, choices) = Document(article), self._said_of(article)
        genes = {symbol: self._named(symbol, document, choices) for symbol in {symbol for symbol, _ in self._pairs}}
        top, current = self._task.top or (1 if self._task.as_published else QUOTES), self._engine.ontology.current
        for symbol, term_id in self._pairs:
            rejected = [
                one.mention
                for one in decisions
                if one.verdict in (Verdict.NOT_EVIDENCE, Verdict.WRONG_GENE)
                and current(one.mention.term_id) == current(term_id)
                and one.gene in _spellings(genes[symbol], document)
            ]
            mentions = len(genes[symbol].spans)
            found = [
                EvidenceRow(article.label, symbol, term_id, round(confidence, 4), *_quoted(article, quote), mentions)
                for quote, confidence in self._sentences(document, genes[symbol], term_id, top + len(rejected))
                if not any(one.start < quote.end and quote.start < one.end for one in rejected)
            ]
            yield from found[:top]

    def _sentences(self, document: Document, gene: PaperGene, term_id: str, top: int) -> list[tuple[Quote, float]]:
        if not self._task.as_published:
            return self._engine.proposer.evidence(document, gene, term_id, top)
        alpha = published.EVIDENCE_ALPHA if self._task.alpha is None else self._task.alpha
        return self._engine.published_proposer.evidence(document, gene, term_id, alpha, top)


def _spellings(gene: PaperGene, document: Document) -> set[str]:
    """The project knows a gene by a name that the paper uses, which need not be the one that was asked for."""
    return {gene.symbol, *(document.text[start:end] for start, end in gene.spans)}


def _quoted(article: Article, quote: Quote) -> tuple[int, int, str]:
    text = article.text[quote.start : quote.end]
    text = _LEADING_SIGNS.sub("", text, count=1)
    return quote.end - len(text), quote.end, text


def _go_id(written: str, ontology: Ontology) -> str:
    match = _GO_ID.fullmatch(written)
    if not match:
        raise WrongCall(f"“{written}” is not a GO id, which looks like GO:0005634; in a pair, the gene comes first.")
    try:
        live_row(ontology, term_id := f"GO:{match[1]}")
    except CuratorError as error:
        raise WrongCall(str(error)) from error
    return term_id
