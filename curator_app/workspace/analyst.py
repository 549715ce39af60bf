"""Finding terms, genes and proposals in an article, in the light of a project if there is one."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

from curator_app.annotations.taxa import impossible_terms
from curator_app.domain.decision import Decision
from curator_app.domain.gene import GeneChoice, PaperGene, PaperGenes
from curator_app.domain.proposal import Proposal
from curator_app.files.tables import Array
from curator_app.proposals.feedback import Feedback
from curator_app.proposals.genes.finder import find_genes
from curator_app.proposals.genes.table import GeneTable
from curator_app.storage.project import Project
from curator_app.text.document import Document
from curator_app.workspace.engine import Engine
from curator_app.workspace.teaching import Teaching


class Analyst:
    """Slow, and for one thread at a time."""

    def __init__(self, engine: Engine, project: Project | None = None) -> None:
        self.engine = engine
        self._project = project
        self._genes: tuple[int, GeneTable] | None = None
        self._impossible = lru_cache(maxsize=16)(self._impossible_in)

    @cached_property
    def _teaching(self) -> Teaching:
        assert self._project
        return Teaching(self._project, self.engine.ncgocr)

    def teaching(self) -> Teaching:
        """As of the project's latest decision."""
        self._teaching.catch_up()
        return self._teaching

    def gene_table(self) -> GeneTable:
        """With the products that were loaded into the project."""
        if not self._project:
            return self.engine.genes
        version = self._project.products_version()
        if not self._genes or self._genes[0] != version:
            self._genes = (version, self.engine.genes.with_products(self._project.products()))
        return self._genes[1]

    def genes(self, document: Document, choices: Sequence[GeneChoice] = (), taxon: int = 0) -> PaperGenes:
        return find_genes(document, self.gene_table(), choices, taxon)

    def propose(
        self,
        document: Document,
        paper: PaperGenes,
        genes: Sequence[PaperGene] | None = None,
        *,
        decisions: Sequence[Decision] = (),
        top: int | None = None,
        floor: float | None = None,
    ) -> list[Proposal]:
        """``decisions`` are those made in this paper."""
        feedback = Feedback(
            +self.teaching().verdicts if self._project else {}, [one for one in decisions if one.teaches]
        )
        impossible = self._impossible(paper.taxa[0]) if paper.taxa else None
        return self.engine.proposer.propose(
            document, paper, genes, impossible=impossible, feedback=feedback, top=top, floor=floor
        )

    def _impossible_in(self, taxon: int) -> Array | None:
        return impossible_terms(self.engine.ontology, self.engine.rule_tables, taxon)
