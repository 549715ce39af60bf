import re

import pytest

from curator_app.domain.article import Article, Section, SectionKind
from curator_app.domain.gene import GeneProduct, PaperGene, PaperGenes
from curator_app.text.document import Document

MOUSE = 10090


class Paper:
    """A made-up article from (kind, paragraph) pairs, about the genes Zork1 and Blip2."""

    def __init__(self, *parts, taxon=MOUSE):
        text, sections = "", []
        for kind, paragraph in parts:
            sections.append(Section(len(text), len(text) + len(paragraph), SectionKind(kind)))
            text += paragraph + "\n\n"
        self.document = Document(Article(text, name="made-up", sections=tuple(sections)))
        genes = [self._gene(symbol, taxon) for symbol in ("Zork1", "Blip2")]
        self.found = PaperGenes((taxon,), tuple(gene for gene in genes if gene.spans))
        self.gene, self.other = genes[0], genes[-1]

    def _gene(self, symbol, taxon):
        product = GeneProduct(f"TEST:{symbol}", symbol, taxon)
        spans = tuple(match.span() for match in re.finditer(symbol, self.document.text))
        return PaperGene(symbol, product, (product,), spans, 1.0)


@pytest.fixture(scope="session")
def paper():
    return Paper


@pytest.fixture(scope="session")
def proposer(engine):
    return engine.proposer


@pytest.fixture(scope="session")
def propose(proposer):
    """The proposals for a paper's first gene, by term."""

    def proposals(paper, gene=None, top=200, **options):
        found = proposer.propose(paper.document, paper.found, [gene or paper.gene], top=top, **options)
        return {proposal.term_id: proposal for proposal in found}

    return proposals
