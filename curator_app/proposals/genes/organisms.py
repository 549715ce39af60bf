"""Which organisms a paper studies."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.files.tables import Array
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.runs import Runs
from curator_app.text.document import SECTION_KINDS


@dataclass(frozen=True, slots=True)
class _Organism:
    """``words`` name it, with hyphens for spaces, and ``prefixes`` mark its genes, as in hTERT."""

    name: str
    words: str
    prefixes: str = ""
    cell_lines: str = ""


HUMAN = 9606
FLY = 7227
VERTEBRATES = (HUMAN, 10090, 10116, 7955)
"""Their committees give orthologues one symbol, so a name in one of them leads to the gene in the others."""

# Those after the first seven have no shipped genes. They are here so that their papers get no other organism's.
_ORGANISMS = {
    HUMAN: _Organism(
        "Homo sapiens", "human humans sapiens patients", "h hu hs Hs",
        "hela hek hek293 hek293t 293t u2os mcf7 hct116 jurkat huvec huvecs hepg2 a549 k562 thp1 sh-sy5y caco2 lncap",
    ),
    10090: _Organism("Mus musculus", "mouse mice murine musculus mef mefs c57bl balb", "m mo mm Mm mu", "nih3t3 c2c12"),
    10116: _Organism("Rattus norvegicus", "rat rats norvegicus wistar sprague", "r rn Rn", "pc12"),
    7955: _Organism("Danio rerio", "zebrafish danio rerio hpf", "z zf Dr dr"),
    FLY: _Organism("Drosophila melanogaster", "drosophila melanogaster fly flies imaginal", "d Dm dm Dmel"),
    6239: _Organism("Caenorhabditis elegans", "elegans worm worms hermaphrodites dauer", "Ce ce Cel"),
    3702: _Organism("Arabidopsis thaliana", "arabidopsis thaliana col-0", "At at Ath"),
    559292: _Organism("Saccharomyces cerevisiae", "cerevisiae budding-yeast yeast", "Sc sc y"),
    4896: _Organism("Schizosaccharomyces pombe", "pombe fission-yeast", "Sp sp"),
    44689: _Organism("Dictyostelium discoideum", "dictyostelium discoideum", "Dd"),
    8355: _Organism("Xenopus laevis", "xenopus laevis", "x Xl xl"),
    9031: _Organism("Gallus gallus", "chick chicken chickens chicks gallus dt40", "Gg gg ch"),
    9913: _Organism("Bos taurus", "cattle cows taurus", "Bt"),
    9823: _Organism("Sus scrofa", "pigs porcine scrofa piglets"),
    4530: _Organism("Oryza sativa", "rice oryza", "Os"),
    4577: _Organism("Zea mays", "maize mays", "Zm"),
    4081: _Organism("Solanum lycopersicum", "tomato lycopersicum", "Sl Le"),
    3847: _Organism("Glycine max", "soybean", "Gm"),
    4565: _Organism("Triticum aestivum", "wheat aestivum", "Ta"),
    3055: _Organism("Chlamydomonas reinhardtii", "chlamydomonas reinhardtii", "Cr"),
    5476: _Organism("Candida albicans", "albicans", "Ca"),
    5833: _Organism("Plasmodium falciparum", "falciparum", "Pf"),
    5691: _Organism("Trypanosoma brucei", "brucei", "Tb"),
    562: _Organism("Escherichia coli", "coli", "Ec"),
    1423: _Organism("Bacillus subtilis", "subtilis", "Bs"),
    287: _Organism("Pseudomonas aeruginosa", "aeruginosa"),
    1280: _Organism("Staphylococcus aureus", "aureus"),
    1773: _Organism("Mycobacterium tuberculosis", "mycobacterium-tuberculosis mtb", "Mt"),
}  # fmt: skip
TAXA_BY_NAME = {organism.name: taxon for taxon, organism in _ORGANISMS.items()}
SPECIES_PREFIXES = {prefix: taxon for taxon, organism in _ORGANISMS.items() for prefix in organism.prefixes.split()}

# An organism that only made an antibody or hosted an assay: "anti-mouse", "rat monoclonal", "yeast two-hybrid".
_TOOL_BEFORE = ("anti",)
_TOOL_AFTER = ("anti", "monoclonal", "polyclonal", "antibody", "antibodies", "igg", "serum", "two", "one", "extract")
_CELL_LINE_VOTE = 0.4  # A cell line often only hosts another organism's genes.
_SECTION_VOTES = {
    SectionKind.TITLE: 15.0,
    SectionKind.ABSTRACT: 3.0,
    SectionKind.INTRODUCTION: 0.5,
    SectionKind.DISCUSSION: 0.5,
    SectionKind.REFERENCES: 0.0,
    SectionKind.BACK: 0.0,
}


def organism_name(taxon: int) -> str:
    """The scientific name, or else the taxon's id."""
    return _ORGANISMS[taxon].name if taxon in _ORGANISMS else f"NCBITaxon:{taxon}"


def organisms_of(keys: Array) -> Array:
    """The taxon that each key names, or 0."""
    known, taxa = _organism_keys()
    places = known.searchsorted(keys).clip(max=len(known) - 1)
    return np.where(known[places] == keys, taxa[places], 0)


def organism_votes(runs: Runs) -> dict[int, float]:
    """How much the paper speaks of each organism, its title and abstract counting most."""
    document = runs.document
    short = np.flatnonzero(runs.lasts - runs.firsts < 4)
    found = short[np.isin(runs.keys[short], _organism_keys()[0])]
    before, after = (runs.word_keys.take(at, mode="clip") for at in (runs.firsts[found] - 1, runs.lasts[found] + 1))
    found = found[~np.isin(before, name_keys(_TOOL_BEFORE)) & ~np.isin(after, name_keys(_TOOL_AFTER))]
    # Of "fission yeast" and "yeast", the longer, which comes later, counts.
    by_last_word = dict(zip(runs.lasts[found].tolist(), found.tolist(), strict=True))
    found = np.array(list(by_last_word.values()), int)
    hosts = np.isin(runs.keys[found], _cell_line_keys())
    votes: dict[int, float] = defaultdict(float)
    for word, taxon, host in zip(by_last_word, organisms_of(runs.keys[found]).tolist(), hosts, strict=True):
        kind = SECTION_KINDS[document.sentence_kinds[document.sentence_ids[word]]]
        votes[taxon] += _SECTION_VOTES.get(kind, 1.0) * (_CELL_LINE_VOTE if host else 1)
    return {taxon: total for taxon, total in votes.items() if total}


@cache
def _organism_keys() -> tuple[Array, Array]:
    words = {word: taxon for taxon, each in _ORGANISMS.items() for word in f"{each.words} {each.cell_lines}".split()}
    keys = name_keys(list(words))
    return np.sort(keys), np.array(list(words.values()))[keys.argsort()]


@cache
def _cell_line_keys() -> Array:
    return name_keys([line for organism in _ORGANISMS.values() for line in organism.cell_lines.split()])
