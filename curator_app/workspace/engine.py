"""The ontology, models and tables that the product works with. Each is loaded, and imported, when first needed."""

import threading
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from curator_app.files.folders import data_folder
from curator_app.files.tables import pack_strings, read_tables
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import load_ontology

if TYPE_CHECKING:
    from curator_app.annotations.rule_tables import RuleTables
    from curator_app.ontology.search import TermSearch
    from curator_app.proposals.genes.table import GeneTable
    from curator_app.proposals.proposer import Proposer
    from curator_app.proposals.published import PublishedProposer
    from curator_app.recognition.figo.recogniser import Figo
    from curator_app.recognition.ncgocr.recogniser import Ncgocr

ENGINE_TURN = threading.RLock()
"""Held while a shared engine loads or works, since its models serve one thread at a time."""


class Engine:
    """``obo``, ``model`` (NCGOCR's) and ``proposal_model`` take the place of the installed ones."""

    def __init__(
        self,
        obo: Path | None = None,
        model: Path | None = None,
        proposal_model: Path | None = None,
        *,
        as_published: bool = False,
    ) -> None:
        self.obo, self.model, self.proposal_model, self.as_published = obo, model, proposal_model, as_published

    @cached_property
    def ontology(self) -> Ontology:
        return load_ontology(self.obo)

    @cached_property
    def ncgocr(self) -> "Ncgocr":
        from curator_app.recognition.ncgocr.recogniser import load_ncgocr

        return load_ncgocr(self.ontology, self.model, as_published=self.as_published)

    @cached_property
    def figo(self) -> "Figo":
        from curator_app.recognition.figo.recogniser import Figo

        return Figo(self.ontology, as_published=self.as_published)

    @cached_property
    def proposer(self) -> "Proposer":
        from curator_app.proposals.proposer import Proposer

        # The ranker learned from the bundled NCGOCR, and loads that itself if this engine has another.
        bundled = None if self.model or self.as_published else self.ncgocr
        return Proposer(self.ontology, self.proposal_model, bundled)

    @cached_property
    def published_proposer(self) -> "PublishedProposer":
        from curator_app.proposals.published import PublishedProposer

        return PublishedProposer(self.ontology)

    @cached_property
    def genes(self) -> "GeneTable":
        from curator_app.proposals.genes.table import load_gene_table

        return load_gene_table()

    @cached_property
    def rule_tables(self) -> "RuleTables":
        from curator_app.annotations.rule_tables import load_rule_tables

        return load_rule_tables()

    @cached_property
    def term_search(self) -> "TermSearch":
        from curator_app.ontology.search import TermSearch

        return TermSearch(self.ontology)


def shared_engine(obo: Path | None = None, model: Path | None = None, *, as_published: bool = False) -> Engine:
    """The engine of an earlier call, unless one of its files has changed since. ``model`` may be of either kind."""
    obo, model = (path and path.absolute() for path in (obo, model))
    return _engine(obo, model, as_published, tuple(map(file_stamp, filter(None, (obo, model, *updated_files())))))


def updated_files() -> list[Path]:
    """The tables that ``update`` has brought."""
    return sorted([*data_folder().glob("*.npz"), *data_folder().glob("rules-*/*.npz")])


def file_stamp(path: Path) -> str:
    """Changes whenever the file does; empty if there is none."""
    try:
        status = path.stat()
    except OSError:
        return ""
    return f"{status.st_size} {status.st_mtime_ns}"


@lru_cache(maxsize=2)
def _engine(obo: Path | None, model: Path | None, as_published: bool, stamps: tuple[str, ...]) -> Engine:
    if model:
        from curator_app.proposals.model import KIND

        if bytes(read_tables(model).get("kind", b"")) == bytes(pack_strings([KIND])):
            return Engine(obo, proposal_model=model, as_published=as_published)
    return Engine(obo, model, as_published=as_published)
