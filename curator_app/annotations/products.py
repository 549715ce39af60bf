"""The types of gene products, and the gene or canonical protein that a form belongs to."""

import re
from functools import lru_cache

from curator_app.domain.gene import GeneProduct

COMPLEX_TYPE = "protein_complex"
UNKNOWN_TYPE = "gene_product"

# GAF's label and GPI 2.0's id, for the types that GO's parser knows.
TYPE_IDS = {
    "protein": "PR:000000001",
    COMPLEX_TYPE: "GO:0032991",
    UNKNOWN_TYPE: "CHEBI:33695",
    "biological region": "SO:0001411",
} | {
    label: f"SO:{int(number):07}"
    for label, number in re.findall(
        r"(\w+)=(\d+)",
        """
        gene=704 protein_coding_gene=1217 pseudogene=336 gene_segment=3000000 genetic_marker=1645
        transposable_element_gene=111 transcript=673 primary_transcript=185 pseudogenic_transcript=516
        RNA=356 mRNA=234 ncRNA=655 lncRNA=1877 lincRNA=1463 miRNA=276 pre_miRNA=1244 piRNA=1035 siRNA=646 rRNA=252
        tRNA=253 tmRNA=584 snRNA=274 snoRNA=275 scRNA=13 scaRNA=2095 SRP_RNA=590 RNase_P_RNA=386 RNase_MRP_RNA=385
        telomerase_RNA=390 guide_RNA=602 vault_RNA=404 Y_RNA=405 antisense_RNA=644 antisense_lncRNA=1904
        ribozyme=374 hammerhead_ribozyme=380 autocatalytically_spliced_intron=588
        ncRNA_gene=1263 lncRNA_gene=2127 lincRNA_gene=1641 miRNA_gene=1265 rRNA_gene=1637 tRNA_gene=1272
        snRNA_gene=1268 snoRNA_gene=1267 scRNA_gene=1266 SRP_RNA_gene=1269 RNase_P_RNA_gene=1639
        RNase_MRP_RNA_gene=1640 telomerase_RNA_gene=1643 antisense_lncRNA_gene=2182 sense_intronic_ncRNA_gene=2184
        sense_overlap_ncRNA_gene=2183
        """,
    )
}
# GO's documents say "protein-containing complex", but its parser takes only the older label.
TYPE_SYNONYMS = {"protein-containing complex": COMPLEX_TYPE}
_LABELS = (
    {label.casefold(): label for label in TYPE_IDS}
    | {type_id.casefold(): label for label, type_id in TYPE_IDS.items()}
    | TYPE_SYNONYMS
    | {"protein complex": COMPLEX_TYPE, "complex": COMPLEX_TYPE, "lnc_rna": "lncRNA"}
)
# Databases whose genes are all of one organism.
_SOLE_TAXA = {"MGI": 10090, "ZFIN": 7955, "SGD": 559292, "PomBase": 4896}
_UNIPROT_FORM = re.compile(r"(UniProtKB:[A-Z0-9]+)[-:](?:\d+|PRO_\d+|VAR_\d+)")


def type_label(written: str) -> str:
    """The label in ``TYPE_IDS`` for a type's id or any spelling of it; what was written, if it is none of them."""
    return _LABELS.get(written.casefold(), written)


@lru_cache(1 << 15)
def parent_id(product_id: str) -> str:
    """The canonical protein, if the id is that of a UniProt isoform or chain; else the id itself."""
    form = _UNIPROT_FORM.fullmatch(product_id)
    return form[1] if form else product_id


def canonical_id(product: GeneProduct) -> str:
    """The id that GAF's first two columns hold."""
    return parent_id(product.parent or product.id)


def known_taxon(product: GeneProduct) -> int:
    """The product's taxon, or else the one that its database implies, or else 0."""
    return product.taxon or _SOLE_TAXA.get(canonical_id(product).partition(":")[0], 0)


def is_complex(product: GeneProduct) -> bool:
    return product.id.startswith("ComplexPortal:") or type_label(product.type) == COMPLEX_TYPE
