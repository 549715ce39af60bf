"""The wordings by which a paper shows what kind of experiment it did."""

import re
from dataclasses import dataclass
from functools import cache

import numpy as np

from curator_app.files.tables import Array
from curator_app.text.document import Document
from curator_app.text.words import Wordings

CODES = ("IDA", "IPI", "IMP", "IGI", "IEP")


@dataclass(frozen=True, slots=True)
class Family:
    """``wordings`` are of one or two words, and match in any inflection. ``code`` is the one that they speak for."""

    code: str
    wordings: str


# Among those of one code, the more telling come first.
FAMILIES = (
    Family("IMP", "mutant, mutation, null, allele, knockout, knock out, KO, deficient, deletion, homozygous, "
                  "heterozygous, lacking, loss of, hypomorphic, insertion, wild type, WT, CRISPR"),
    Family("IMP", "RNAi, siRNA, shRNA, dsRNA, knockdown, knock down, knocked down, depletion, silencing, morpholino, "
                  "morphant, antisense, dominant negative"),
    Family("IMP", "phenotype, defect, abnormal, failed, rescue, lethal, impaired, sterile, aberrant, penetrance"),
    Family("IMP", "inhibitor, antagonist, blocker, neutralizing"),
    Family("IMP", "overexpression, over expression, transgenic, misexpression, ectopic expression"),
    Family("IGI", "double mutant, triple mutant, double knockout, double knockdown, double RNAi, double null, "
                  "double homozygous, single mutant, codepletion, co depletion, quadruple, triple"),
    Family("IGI", "epistatic, epistasis, genetic interaction, genetically interact, interact genetically, synthetic "
                  "lethal, synergistic, redundant, suppressor, enhancer of, mutant background, one copy, "
                  "complementation, transheterozygous"),
    Family("IPI", "two hybrid, pull down, pulldown, pulled down, immunoprecipitation, coimmunoprecipitation, IP, "
                  "coprecipitated, copurified, co purified, BiFC, plasmon resonance, GST, FRET, bait"),
    Family("IPI", "interacts, binds, bound, associates with, complex with, heterodimer"),
    Family("IDA", "localized, colocalized, immunofluorescence, immunostaining, immunohistochemistry, staining, "
                  "confocal, microscopy, GFP, YFP, fractionation, immunogold, antibody"),
    Family("IDA", "in vitro, purified, recombinant, assay, substrate, catalyzed, enzymatic, kinetic, incubated, "
                  "reconstituted, patch clamp, current, EMSA, ChIP, luciferase"),
    Family("IDA", "transfected, cotransfected, injection, infusion, administration, application, addition of, "
                  "exogenous, dose, agonist, nM"),
    Family("IEP", "mRNA, transcript, RT PCR, qPCR, qRT, northern, microarray, situ hybridization, expression level, "
                  "expression pattern, protein level, gene expression"),
    Family("IEP", "upregulated, up regulated, downregulated, down regulated, induced, induction, fold"),
    Family("IEP", "treatment, exposure, response to, stress, stimulation, diet"),
    Family("IEP", "expression, level, content, abundance"),
)  # fmt: skip
ALLELE, GENOTYPE = len(FAMILIES), len(FAMILIES) + 1
"""Two more families, which are told by punctuation: unc-22(e66) or Pax6-/-, and two genes written as one genotype."""
FAMILY_CODES = (*(family.code for family in FAMILIES), "IMP", "IGI")

_ALLELE = re.compile(r"\((?:[a-z]{1,2}\d+\w*|RNAi)\)|[-−–+]/[-−–]")
_BETWEEN_GENES = re.compile(r"(?:-\d{1,3}|\(\w{2,12}\)|[-−–+]/[-−–+]|(?<=[a-z])\d{1,4})?(?:; ?| )")


@dataclass(frozen=True, slots=True)
class Cues:
    """Parallel arrays, in order of the text."""

    starts: Array
    ends: Array
    families: Array


def find_cues(document: Document, gene_spans: Array) -> Cues:
    """``gene_spans`` has a row (start, end, gene) for each mention of a gene, in order."""
    stems, pairs = _cue_stems()
    words = np.array([stems.get(stem, 0) for stem in document.stems], np.int64)[document.stem_ids]
    double = pairs[words[:-1], words[1:]]
    firsts = np.flatnonzero(double >= 0)
    single = pairs[words, -1]
    alone = np.flatnonzero(single >= 0)
    marks = [(*allele.span(), ALLELE) for allele in _ALLELE.finditer(document.text)]
    near = np.flatnonzero((gene_spans[1:, 0] - gene_spans[:-1, 1] < 20) & (np.diff(gene_spans[:, 2]) != 0))
    for (start, gap, _), (next_start, end, _) in zip(
        *(gene_spans[at].tolist() for at in (near, near + 1)), strict=True
    ):
        between = _BETWEEN_GENES.fullmatch(document.text, gap, next_start)
        if between and (len(between[0]) > 1 or document.text[start:end].islower()):
            marks.append((start, end, GENOTYPE))
    found = np.hstack(
        (
            [document.starts[firsts], document.ends[firsts + 1], double[firsts]],
            [document.starts[alone], document.ends[alone], single[alone]],
            np.array(marks, np.int64).reshape(-1, 3).T,
        )
    )
    return Cues(*found[:, found[0].argsort(kind="stable")])


@cache
def _cue_stems() -> tuple[dict[str, int], Array]:
    """A number from 1 for each stem, and the family of each pair of numbers; the last column is for single words."""
    listed = [(wording, place) for place, family in enumerate(FAMILIES) for wording in family.wordings.split(", ")]
    words = Wordings([wording for wording, _ in listed])
    pairs = np.full((len(words.stems) + 1, len(words.stems) + 2), -1, np.int64)
    for (_, family), first, stop in zip(listed, words.bounds[:-1], words.bounds[1:], strict=True):
        numbers = words.stem_ids[first:stop] + 1
        pairs[numbers[0], numbers[1] if len(numbers) > 1 else -1] = family
    return {stem: number for number, stem in enumerate(words.stems, 1)}, pairs
