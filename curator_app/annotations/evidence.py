"""GO's evidence codes."""

from dataclasses import dataclass
from enum import StrEnum


class Demand(StrEnum):
    """What a code asks of With/From."""

    FORBIDDEN = "forbidden"
    OPTIONAL = "optional"
    RECOMMENDED = "recommended"
    REQUIRED = "required"


@dataclass(frozen=True, slots=True)
class EvidenceCode:
    """``with_from_hint`` says what belongs in With/From. The form lists only the codes that are ``offered``."""

    code: str
    eco_id: str
    name: str
    explanation: str
    with_from: Demand = Demand.FORBIDDEN
    with_from_hint: str = ""
    offered: bool = True


# fmt: off
_CODES = (
    EvidenceCode("IDA", "ECO:0000314", "Inferred from direct assay",
                 "The product itself was tested or seen: an enzyme assay, microscopy, fractionation."),
    EvidenceCode("IMP", "ECO:0000315", "Inferred from mutant phenotype",
                 "Something changed when this one gene was mutated, knocked down, inhibited or overexpressed.",
                 Demand.OPTIONAL, "the allele or reagent"),
    EvidenceCode("IPI", "ECO:0000353", "Inferred from physical interaction",
                 "The product was shown to bind a named partner: a pull-down, co-immunoprecipitation, two-hybrid.",
                 Demand.REQUIRED, "the binding partner"),
    EvidenceCode("IGI", "ECO:0000316", "Inferred from genetic interaction",
                 "Two or more genes were altered together: suppression, enhancement, rescue by another gene.",
                 Demand.REQUIRED, "the other gene or genes"),
    EvidenceCode("IEP", "ECO:0000270", "Inferred from expression pattern",
                 "When or where the gene is expressed points to a process. For processes only."),
    EvidenceCode("EXP", "ECO:0000269", "Inferred from experiment",
                 "An experiment that none of the more exact codes describes."),
    EvidenceCode("HDA", "ECO:0007005", "Inferred from high-throughput direct assay",
                 "A direct assay of very many products at once, such as the proteome of an organelle."),
    EvidenceCode("HMP", "ECO:0007001", "Inferred from high-throughput mutant phenotype",
                 "A large screen of mutants or knock-downs.",
                 Demand.OPTIONAL, "the allele or reagent"),
    EvidenceCode("HGI", "ECO:0007003", "Inferred from high-throughput genetic interaction",
                 "A large screen of pairs of altered genes.",
                 Demand.REQUIRED, "the other gene or genes"),
    EvidenceCode("HEP", "ECO:0007007", "Inferred from high-throughput expression pattern",
                 "A genome-wide study of expression points to a process. For processes only."),
    EvidenceCode("HTP", "ECO:0006056", "Inferred from high-throughput experiment",
                 "A large-scale experiment that none of the more exact codes describes."),
    EvidenceCode("ISS", "ECO:0000250", "Inferred from sequence or structural similarity",
                 "The product resembles another for which this was shown by experiment.",
                 Demand.REQUIRED, "the similar product"),
    EvidenceCode("ISO", "ECO:0000266", "Inferred from sequence orthology",
                 "This was shown by experiment for the product's orthologue.",
                 Demand.REQUIRED, "the orthologue"),
    EvidenceCode("ISA", "ECO:0000247", "Inferred from sequence alignment",
                 "The product aligns with another for which this was shown by experiment.",
                 Demand.REQUIRED, "the aligned product"),
    EvidenceCode("ISM", "ECO:0000255", "Inferred from sequence model",
                 "The sequence matches a model, such as a domain profile, and a person checked the match.",
                 Demand.RECOMMENDED, "the model"),
    EvidenceCode("IGC", "ECO:0000317", "Inferred from genomic context",
                 "The gene's neighbours, operon or pathway point to its role.",
                 Demand.RECOMMENDED, "the neighbouring genes"),
    EvidenceCode("IKR", "ECO:0000320", "Inferred from key residues",
                 "The product has lost residues that the activity needs. Always used with NOT.",
                 Demand.OPTIONAL, "a relative that has the residues"),
    EvidenceCode("RCA", "ECO:0000245", "Inferred from reviewed computational analysis",
                 "A computed prediction from several kinds of data, which a person reviewed.",
                 Demand.OPTIONAL, "what the analysis rested on"),
    EvidenceCode("TAS", "ECO:0000304", "Traceable author statement",
                 "The authors say so and cite another paper. GO prefers that you curate that paper."),
    EvidenceCode("NAS", "ECO:0000303", "Non-traceable author statement",
                 "The authors say so, with neither data nor a citation."),
    EvidenceCode("IC", "ECO:0000305", "Inferred by curator",
                 "You conclude it from another annotation of the same product.",
                 Demand.REQUIRED, "the GO id of that other annotation"),
    EvidenceCode("ND", "ECO:0000307", "No biological data available",
                 "You searched, and nothing is known. For the three root terms only, citing GO_REF:0000015."),
    EvidenceCode("IEA", "ECO:0000501", "Inferred from electronic annotation",
                 "Made by a program, and reviewed by nobody.",
                 Demand.REQUIRED, "what the program matched", offered=False),
    EvidenceCode("IBA", "ECO:0000318", "Inferred from biological aspect of ancestor",
                 "Inherited from an ancestral gene, in GO's own phylogenetic pipeline.",
                 Demand.OPTIONAL, "the ancestral node", offered=False),
    EvidenceCode("IBD", "ECO:0000319", "Inferred from biological aspect of descendant",
                 "Given to an ancestral gene from its descendants, in GO's own phylogenetic pipeline.",
                 Demand.OPTIONAL, "the descendants", offered=False),
    EvidenceCode("IRD", "ECO:0000321", "Inferred from rapid divergence",
                 "Lost on a quickly changing branch, in GO's own phylogenetic pipeline.",
                 Demand.OPTIONAL, "the ancestral node", offered=False),
)
# fmt: on

EVIDENCE_CODES = {evidence.code: evidence for evidence in _CODES}
"""In the order in which a form should list them."""

EXPERIMENTAL = frozenset({"EXP", "IDA", "IPI", "IMP", "IGI", "IEP", "HTP", "HDA", "HMP", "HGI", "HEP"})
