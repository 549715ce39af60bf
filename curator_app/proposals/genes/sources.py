"""Building the shipped gene table from GOA's annotation files and the nomenclature committees' lists."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from curator_app.domain.gene import GeneProduct
from curator_app.files.decoding import read_bytes, read_text
from curator_app.files.tables import write_tables
from curator_app.proposals.genes.indexing import canonical_rows, index_products
from curator_app.proposals.genes.table import SHIPPED_GENES

_HUMAN = 9606
_EXPERIMENTAL = frozenset({"EXP", "IDA", "IPI", "IMP", "IGI", "IEP"})
# Clone, contig and database labels, which no paper uses as a name, and which would double the table.
_LABEL = re.compile(
    r"Dmel[\\_].*|CELE_.*|.*-[RP][A-Z]|\w+_\d+|(?:LOC|MGC|FLJ|DKFZ|RGD|IMAGE|OTTMUSG|ENSMUSG|EG|[mhr]CG_|anon-)[:\w.-]*\d.*"
    r"|\d+[A-Z]\d+Rik|[A-Z]\d{6}[A-Z]\d\dRik|[A-Z]{1,2}\d{5,}(?:\.\d+)?|\d+|(?:wu|si|im|zgc|BcDNA|EG|BG):.*|CT\d+"
)
_PLANT_CLONE = re.compile(r"(?:[FTK]\d+[A-Z]\d+|M[A-Z]{2}\d+)\.\d+")
_ARABIDOPSIS = 3702


def write_gene_table(
    gafs: Iterable[Path],
    hgnc: Path,
    synonym_lists: Mapping[int, Path],
    left_out_pmids: Collection[str] = (),
    path: Path = SHIPPED_GENES,
) -> None:
    """``hgnc`` is HGNC's custom download; ``synonym_lists`` are, by taxon, tables with ``symbol`` and ``synonyms``.

    The papers in ``left_out_pmids`` do not count towards how well studied a gene is.
    """
    products: dict[str, GeneProduct] = {}
    papers: dict[str, int] = {}
    for gaf in gafs:
        for product, pmids in _annotated_products(gaf):
            products[product.id] = product
            papers[product.id] = len(pmids.difference(left_out_pmids))
    _add_hgnc(products, hgnc)
    listed = list(products.values())
    genes = [listed[row] for row in canonical_rows(listed, papers)]
    for taxon, synonym_list in synonym_lists.items():
        genes = _with_synonyms(genes, taxon, synonym_list)
    genes = sorted(map(_without_labels, genes), key=lambda gene: (gene.taxon, gene.symbol))
    write_tables(path, index_products(genes, papers, own=False))


def _annotated_products(gaf: Path) -> Iterator[tuple[GeneProduct, set[str]]]:
    """Each product of one of GOA's files, with the papers behind its experimental annotations."""
    products = {}
    pmids = defaultdict(set)
    for line in read_bytes(gaf).decode().splitlines():
        if line.startswith("!") or not line.strip():
            continue
        database, accession, symbol, _, _, reference, code, _, _, name, synonyms, kind, taxa, *_ = line.split("\t")
        product_id = f"{database}:{accession}"
        if product_id not in products:
            taxon = int(taxa.split("|")[0].removeprefix("taxon:"))
            symbol = symbol.removeprefix("Dmel\\").removeprefix("CELE_")
            products[product_id] = GeneProduct(product_id, symbol, taxon, name, tuple(synonyms.split("|")), kind)
        if code in _EXPERIMENTAL:
            pmids[product_id].add(reference.removeprefix("PMID:"))
    return ((product, pmids[product_id]) for product_id, product in products.items())


def _add_hgnc(products: dict[str, GeneProduct], hgnc: Path) -> None:
    """Bring human symbols up to date, and add aliases and the proteins that GOA lacks."""
    renamed = set()
    for row in _rows(hgnc):
        accessions = [value for column, value in row.items() if column.startswith("UniProt ID")][0].split(", ")
        if row["Status"] != "Approved" or not accessions[0]:
            continue
        symbol, name = row["Approved symbol"], row["Approved name"]
        ids = [f"UniProtKB:{accession}" for accession in accessions]
        if row["Locus type"] == "gene with protein product" and not products.keys() & ids:
            products[ids[0]] = GeneProduct(ids[0], symbol, _HUMAN, name)
        for product_id in sorted(products.keys() & ids):
            old = products[product_id]
            aliases = (*row["Alias symbols"].split(", "), *row["Previous symbols"].split(", "), name)
            # Several genes may encode one protein, which then keeps the symbol that GOA gave it.
            current = old.symbol if product_id in renamed or old.symbol not in aliases else symbol
            renamed.add(product_id)
            products[product_id] = replace(old, symbol=current, synonyms=(old.symbol, symbol, *old.synonyms, *aliases))


def _with_synonyms(genes: Sequence[GeneProduct], taxon: int, synonym_list: Path) -> list[GeneProduct]:
    """A gene whose symbol is now a synonym of just one symbol that is new to the table takes that symbol."""
    synonyms = {row["symbol"]: re.split("[|;]", row["synonyms"]) for row in _rows(synonym_list)}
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


def _rows(table: Path) -> Iterator[dict[str, str]]:
    header, *lines = (line.split("\t") for line in read_text(table).splitlines())
    return (dict(zip(header, cells, strict=True)) for cells in lines)
