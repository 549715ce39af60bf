"""PMIDs, PMCIDs and DOIs, as they are written in files."""

import re

RETRACTED_TYPE = "Retracted Publication"  # As PubMed has it.
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"]+")
_PMID = re.compile(r"(?:pmid|pubmed)?[\s:_-]*0*([1-9]\d{0,8})", re.IGNORECASE)
_PMCID = re.compile(r"(?:pmcid[\s:]*)?(?:pmc)?(\d{1,9})(?:\.\d+)?", re.IGNORECASE)


def find_doi(text: str) -> str:
    """The first DOI in the text, without the punctuation around it; empty if there is none."""
    match = _DOI.search(text)
    doi = match.group().rstrip(".,;:'’”") if match else ""
    for opening, closing in ("()", "[]", "<>"):
        if doi.endswith(closing) and doi.count(closing) > doi.count(opening):
            doi = doi[:-1].rstrip(".,;")
    return doi


def as_pmid(value: str) -> str:
    """The digits of a PMID; empty if the value is none."""
    match = _PMID.fullmatch(value.strip())
    return match[1] if match else ""


def as_pmcid(value: str) -> str:
    """A PMCID with its prefix, which the value may lack; empty if the value is none."""
    match = _PMCID.fullmatch(value.strip())
    return f"PMC{match[1]}" if match else ""


def titled_as_retracted(title: str) -> bool:
    """Publishers put a notice before the title of a paper that they retract."""
    return re.match(r"\W*(?:retracted|withdrawn)(?: article)?\s*[:\]—–]", title, re.IGNORECASE) is not None
