"""Prefixed ids, alone and in lists."""

import re
from functools import lru_cache
from urllib.parse import unquote

GO_ID = re.compile(r"(?<![\w:])GO:[0-9]{7}(?!\w)")
PUBLIC_PREFIXES = ("PMID:", "DOI:", "GO_REF:")
"""The kinds of reference that GO keeps."""

# The prefixes that curators type most, as GO spells them.
_PREFIXES = {
    prefix.casefold(): prefix
    for prefix in (
        *("PMID", "PMCID", "DOI", "GO_REF", "GO", "ECO", "RO", "BFO", "CL", "UBERON", "CHEBI", "EMAPA", "PO", "SO"),
        *("UniProtKB", "MGI", "RGD", "ZFIN", "FB", "WB", "SGD", "PomBase", "TAIR", "AGI_LocusCode", "dictyBase"),
        *("Xenbase", "CGD", "HGNC", "NCBIGene", "ENSEMBL", "RNAcentral", "ComplexPortal", "PR", "InterPro", "PANTHER"),
    )
} | {"uniprot": "UniProtKB", "pubmed": "PMID"}
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u2060\ufeff]")
_SPACED_SIGN = re.compile(r" ?([:|,()]) ?")
_PREFIX = re.compile(r"(?<![^|,(])([A-Za-z_]++):(?:(?i:MGI):)?")
_STRAY_SEPARATOR = re.compile(r"^[|,]++|(?<![|,])[|,]++$|(?<=\|)\|++|(?<=,),++")
_ADDRESS = re.compile(r"(?:https?://)?(?:pubmed\.ncbi\.nlm\.nih\.gov/(\d+)/?|(?:dx\.)?doi\.org/(10\..+))", re.I)
_CACHED = 1 << 14  # Files repeat their ids, mostly on nearby lines.


def one_line(text: str) -> str:
    """Without invisible characters, and with each run of white space as one space."""
    return " ".join((text if text.isprintable() else _INVISIBLE.sub("", text)).split())


def split_ids(ids: str) -> list[str]:
    """The items of a With/From or extension, whichever sign joins them."""
    return ids.replace(",", "|").split("|") if ids else []


@lru_cache(_CACHED)
def tidy_ids(ids: str) -> str:
    """Undo what pasting does to an id or a list of them. A space between two ids stays, since it may mean either sign.

    >>> tidy_ids(" uniprot: P28702 | mgi:109626\\n")
    'UniProtKB:P28702|MGI:MGI:109626'
    """
    return _PREFIX.sub(_spell_prefix, _STRAY_SEPARATOR.sub("", _SPACED_SIGN.sub(r"\1", one_line(ids))))


@lru_cache(_CACHED)
def tidy_reference(reference: str) -> str:
    """As ``tidy_ids``; the address of a PubMed page or a DOI becomes the id."""
    if address := _ADDRESS.fullmatch(one_line(reference)):
        return f"PMID:{address[1]}" if address[1] else f"DOI:{unquote(address[2])}"
    return tidy_ids(reference)


def _spell_prefix(match: re.Match[str]) -> str:
    prefix = _PREFIXES.get(match[1].casefold(), match[1])
    # MGI's own ids begin with "MGI:", so a whole id says it twice.
    return "MGI:MGI:" if prefix == "MGI" else prefix + match[0][len(match[1]) :]
