"""Where GO publishes what ``update`` brings."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from curator_app.domain.errors import CuratorError

MIRROR_VARIABLE = "GO_CURATOR_MIRROR"

SPECIES = {
    "HUMAN": "human",
    "MOUSE": "mouse",
    "RAT": "rat",
    "DANRE": "zebrafish",
    "DROME": "fly",
    "CAEEL": "worm",
    "ARATH": "Arabidopsis",
    "YEAST": "budding yeast",
    "SCHPO": "fission yeast",
    "DICDI": "Dictyostelium",
    "ECOLI": "E. coli",
    "XENLA": "Xenopus laevis",
    "XENTR": "Xenopus tropicalis",
    "CANAL": "Candida albicans",
}
"""The everyday name of each code in the names of GO's files."""

_CURRENT = "https://current.geneontology.org"
_METADATA = "https://raw.githubusercontent.com/geneontology/go-site/master/metadata"
_GO = "https://purl.obolibrary.org/obo/go/go-basic.obo"
_RULE_TABLES = (
    "https://purl.obolibrary.org/obo/eco/gaf-eco-mapping-derived.txt",
    f"{_METADATA}/db-xrefs.yaml",
    f"{_METADATA}/gorefs.yaml",
    f"{_METADATA}/groups.yaml",
    f"{_METADATA}/retracted-publications.txt",
    f"{_CURRENT}/ontology/imports/go-computed-taxon-constraints.obo",
    f"{_CURRENT}/ontology/imports/go-taxon-groupings.obo",
    "https://raw.githubusercontent.com/geneontology/go-ontology/master/src/ontology/imports/ncbitaxon_import.obo",
)


class Part(StrEnum):
    """In the order in which they are installed: reading annotations needs GO and the ECO mapping."""

    GO = "go"
    RULES = "rules"
    GENES = "genes"
    KNOWN = "known"


@dataclass(frozen=True, slots=True)
class Download:
    part: Part
    name: str
    url: str


def downloads(parts: Iterable[Part], species: Iterable[str], mirror: str = "") -> list[Download]:
    """A mirror, given here or in the environment, holds every file under its usual name, in one folder."""
    codes = list(dict.fromkeys(map(species_code, species)))
    addresses = {
        Part.GO: (_GO,),
        Part.RULES: _RULE_TABLES,
        Part.GENES: tuple(f"{_CURRENT}/annotations/gpi/{code}-uniprot.gpi.gz" for code in codes),
        Part.KNOWN: tuple(f"{_CURRENT}/annotations/gaf/{code}-uniprot.gaf.gz" for code in codes),
    }
    base, wanted = (mirror or os.environ.get(MIRROR_VARIABLE, "")).rstrip("/"), set(parts)
    named = ((part, url.rpartition("/")[2], url) for part in Part if part in wanted for url in addresses[part])
    return [Download(part, name, f"{base}/{name}" if base else url) for part, name, url in named]


def species_code(written: str) -> str:
    for code, name in SPECIES.items():
        if written.casefold() in (code.casefold(), name.casefold()):
            return code
    raise CuratorError(f"GO has no files for “{written}”; choose from {', '.join(SPECIES)}.")
