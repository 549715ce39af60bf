"""Gene products, and how a paper names them."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class GeneProduct:
    """``id`` is whole, as in GPAD: ``UniProtKB:O95359``, ``UniProtKB:O95359-1``, ``MGI:MGI:1919306``.

    ``taxon`` is the NCBI number, or 0 while it is not known. ``type`` is GAF's label.
    """

    id: str
    symbol: str
    taxon: int
    name: str = ""
    synonyms: tuple[str, ...] = ()
    type: str = "protein"


@dataclass(frozen=True, slots=True)
class PaperGene:
    """A gene that one paper names, with the ranges where it does.

    ``product`` is None until it is settled: when several ``choices`` (likeliest first) fit, or no table knows the name.
    ``weight``, from 0 to 1, says how much the paper is about it.
    """

    symbol: str
    product: GeneProduct | None
    choices: tuple[GeneProduct, ...]
    spans: tuple[tuple[int, int], ...]
    weight: float

    @property
    def key(self) -> str:
        """Names the gene within its paper."""
        return self.symbol.casefold()


@dataclass(frozen=True, slots=True)
class GeneChoice:
    """The curator's word that, in one paper, ``name`` means ``product``; with None, that it is no gene."""

    name: str
    product: GeneProduct | None
