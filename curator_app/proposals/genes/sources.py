"""Building the shipped gene table from GOA's annotation files and the nomenclature committees' lists."""

import csv
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.files.decoding import read_text
from curator_app.files.tables import write_tables
from curator_app.proposals.genes.indexing import canonical_rows, index_products
from curator_app.proposals.genes.organisms import HUMAN
from curator_app.proposals.genes.table import SHIPPED_GENES
from curator_app.proposals.goa import CODES

_HGNC_COLUMNS = (
    "Approved symbol",
    "Approved name",
    "Status",
    "Locus type",
    "UniProt ID",
    "Alias symbols",
    "Previous symbols",
)
_PLACEHOLDER_PREFIX = re.compile(r"^(?:Dmel\\|CELE_)")
# Clone, contig and database labels, which no paper uses as a name, and which would double the table.
_LABEL = re.compile(
    r"Dmel[\\_].*|CELE_.*|.*-[RP][A-Z]|\w+_\d+|(?:LOC|MGC|FLJ|DKFZ|RGD|IMAGE|OTTMUSG|ENSMUSG|EG|[mhr]CG_|anon-)[:\w.-]*\d.*"
    r"|\d+[A-Z]\d+Rik|[A-Z]\d{6}[A-Z]\d\dRik|[A-Z]{1,2}\d{5,}(?:\.\d+)?|\d+|(?:wu|si|im|zgc|BcDNA|EG|BG):.*|CT\d+"
)
_PLANT_CLONE = re.compile(r"(?:[FTK]\d+[A-Z]\d+|M[A-Z]{2}\d+)\.\d+")
_ARABIDOPSIS = 3702


def write_gene_table(
    annotations: Iterable[Annotation],
    hgnc: Path,
    synonym_lists: Mapping[int, Path],
    left_out_pmids: Collection[str] = (),
    path: Path = SHIPPED_GENES,
) -> None:
    """``annotations`` are those of GOA's files for the reference proteomes, which have one protein for each gene.

    ``hgnc`` is HGNC's custom download; ``synonym_lists`` are, by taxon, tables with ``symbol`` and ``synonyms``.
    The papers in ``left_out_pmids`` do not count towards how well studied a gene is.
    """
    products: dict[str, GeneProduct] = {}
    references: dict[str, set[str]] = defaultdict(set)
    for annotation in annotations:
        product = annotation.product
        if product.id not in products:
            products[product.id] = replace(product, symbol=_PLACEHOLDER_PREFIX.sub("", product.symbol))
        if annotation.evidence_code in CODES:
            references[product.id].update(annotation.references)
    left_out = {f"PMID:{pmid}" for pmid in left_out_pmids}
    papers = {product_id: len(cited - left_out) for product_id, cited in references.items()}
    _add_hgnc(products, hgnc)
    listed = list(products.values())
    genes = [listed[row] for row in canonical_rows(listed, papers)]
    for taxon, synonym_list in synonym_lists.items():
        genes = _with_synonyms(genes, taxon, synonym_list)
    genes = sorted(map(_without_labels, genes), key=lambda gene: (gene.taxon, gene.symbol))
    write_tables(path, index_products(genes, papers, own=False))


def _add_hgnc(products: dict[str, GeneProduct], hgnc: Path) -> None:
    """Bring human symbols up to date, and add aliases and the proteins that GOA lacks."""
    renamed = set()
    for symbol, name, status, locus_type, accessions, *others in _rows(hgnc, _HGNC_COLUMNS):
        if "withdrawn" in status.casefold() or not accessions:
            continue
        ids = [f"UniProtKB:{accession}" for accession in accessions.split(", ")]
        if locus_type == "gene with protein product" and not products.keys() & ids:
            products[ids[0]] = GeneProduct(ids[0], symbol, HUMAN, name)
        for product_id in sorted(products.keys() & ids):
            old = products[product_id]
            aliases = (*", ".join(others).split(", "), name)
            # Several genes may encode one protein, which then keeps the symbol that GOA gave it.
            current = old.symbol if product_id in renamed or old.symbol not in aliases else symbol
            renamed.add(product_id)
            products[product_id] = replace(old, symbol=current, synonyms=(old.symbol, symbol, *old.synonyms, *aliases))


def _with_synonyms(genes: Sequence[GeneProduct], taxon: int, synonym_list: Path) -> list[GeneProduct]:
    """A gene whose symbol is now a synonym of just one symbol that is new to the table takes that symbol."""
    synonyms = {symbol: re.split("[|;]", others) for symbol, others in _rows(synonym_list, ("symbol", "synonyms"))}
    successors = defaultdict(list)
    for symbol in sorted(synonyms.keys() - {gene.symbol for gene in genes if gene.taxon == taxon}):
        for synonym in synonyms[symbol]:
            successors[synonym].append(symbol)

    def updated(gene: GeneProduct) -> GeneProduct:
        is_renamed = gene.symbol not in synonyms and len(successors[gene.symbol]) == 1
        symbol = successors[gene.symbol][0] if is_renamed else gene.symbol
        return replace(gene, symbol=symbol, synonyms=(*gene.synonyms, *synonyms.get(symbol, ())))

    return [updated(gene) if gene.taxon == taxon else gene for gene in genes]


def _without_labels(gene: GeneProduct) -> GeneProduct:
    def is_name(synonym: str) -> bool:
        if gene.taxon == _ARABIDOPSIS and _PLANT_CLONE.fullmatch(synonym):
            return False
        is_fly_number = synonym.startswith("CG") and synonym[2:].isdigit()
        return synonym not in ("", gene.symbol, gene.name) and (is_fly_number or not _LABEL.fullmatch(synonym))

    return replace(gene, synonyms=tuple(filter(is_name, dict.fromkeys(gene.synonyms))))


def _rows(table: Path, columns: Sequence[str]) -> Iterator[list[str]]:
    """The cells under the headings that start with these words, in any letter case."""
    lines = [line for line in csv.reader(read_text(table).splitlines(), "excel-tab") if "".join(line).strip()]
    header = [heading.strip().casefold() for heading in lines[0]] if lines else []
    places = []
    for column in columns:
        fitting = [place for place, heading in enumerate(header) if heading.startswith(column.casefold())]
        if not fitting:
            raise CuratorError(f"The first line of {table} has no tab-separated column “{column}”.")
        places.append(fitting[0])
    return ([line[place].strip() if place < len(line) else "" for place in places] for line in lines[1:])
