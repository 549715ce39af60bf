"""Gene products, and how a paper names them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GeneProduct:
    """``id`` is whole, as in GPAD: ``UniProtKB:O95359``, ``UniProtKB:O95359-1``, ``MGI:MGI:1919306``.

    ``taxon`` is the NCBI number, or 0 while it is not known. ``type`` is GAF's label.
    ``parent`` is the gene or canonical protein of a form whose own id does not tell it, such as a ``PR:`` id.
    """

    id: str
    symbol: str
    taxon: int
    name: str = ""
    synonyms: tuple[str, ...] = ()
    type: str = "protein"
    parent: str = ""
    xrefs: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PaperGene:
    """A gene that one paper names, with the ranges where it does.

    ``symbol`` is as the paper writes it. ``choices`` are the products that it may mean, likeliest first. ``product`` is
    None until it is settled: when several choices fit, the only one is doubtful, or no table knows the name.
    ``weight``, from 0 to 1, says how much the paper is about it.
    """

    symbol: str
    product: GeneProduct | None
    choices: tuple[GeneProduct, ...]
    spans: tuple[tuple[int, int], ...]
    weight: float

    @property
    def key(self) -> str:
        """Names the gene within its paper. Case counts: in the fly, dl is dorsal and Dl is Delta."""
        return self.symbol

    @property
    def likeliest(self) -> GeneProduct | None:
        """For ranking only: an annotation takes ``product``."""
        return self.product or next(iter(self.choices), None)


@dataclass(frozen=True, slots=True)
class PaperGenes:
    """A paper's organisms, likeliest first, and its genes, best first."""

    taxa: tuple[int, ...]
    genes: tuple[PaperGene, ...]

    @property
    def taxon(self) -> int:
        """The likeliest organism, or 0."""
        return self.taxa[0] if self.taxa else 0


@dataclass(frozen=True, slots=True)
class GeneChoice:
    """The curator's word that, in one paper, ``name`` means ``product``; with None, that it is no gene."""

    name: str
    product: GeneProduct | None
