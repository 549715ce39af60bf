"""Genes and proteins that a paper uses as tools: reporters, tags, drivers, enzymes and loading controls."""

from functools import cache

import numpy as np

from curator_app.domain.article import SectionKind
from curator_app.files.tables import Array
from curator_app.proposals.genes.candidates import Candidates
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.lookup import Lookup
from curator_app.proposals.genes.runs import Runs

_TOOLS = (
    "GFP EGFP YFP EYFP CFP ECFP RFP mRFP DsRed mCherry tdTomato Venus lacZ β-gal β-galactosidase luciferase luc GUS "
    "Cre CreER CreERT2 FLP Gal4 Gal80 UAS LexA VP16 tTA rtTA Cas9 GST HA FLAG Halo neo HRP BSA IgG streptavidin DNase "
    "RNase BamHI EcoRI EcoRV HindIII XhoI XbaI NotI SalI NcoI NdeI KpnI SacI SpeI PstI BglII SmaI"
)
_CONTROLS = "actin β-actin Actb GAPDH tubulin α-tubulin β-tubulin Hprt rp49 Ki67 PCNA trypsin"
_AFTER = "reporter reporters tag tagged epitope driver cassette cre gal4 marker markers"
_BEFORE = "marker markers lane lanes"


def reagent_mentions(runs: Runs, found: Candidates, lookup: Lookup) -> Array:
    """Which candidates are a well-known tool, a usual control that is not in the title, or called one of those."""
    words = runs.word_keys
    titled = lookup.keys[found.name_ids[found.within(SectionKind.TITLE)]]
    controls = np.isin(lookup.keys, _keys(_CONTROLS)) & ~np.isin(lookup.keys, titled)
    tools: Array = (np.isin(lookup.keys, _keys(_TOOLS)) | controls)[found.name_ids]
    after = np.isin(words.take(found.lasts + 1, mode="clip"), _keys(_AFTER))
    return tools | after | np.isin(words[found.firsts - 1], _keys(_BEFORE))


@cache
def _keys(names: str) -> Array:
    return name_keys(names.split())
