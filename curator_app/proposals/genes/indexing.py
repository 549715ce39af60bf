"""From gene products to the arrays of a gene table."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

import numpy as np

from curator_app.domain.gene import GeneProduct
from curator_app.files.tables import Tables, first_rows, pack_strings
from curator_app.proposals.genes.keys import case_of, name_keys
from curator_app.proposals.genes.organisms import FLY

SYNONYM_SEPARATOR = "\t"
STRING_COLUMNS = ("ids", "symbols", "names", "synonyms", "types", "parents", "xrefs")
PRODUCT_COLUMNS = ("taxa", "papers", "canonical", "own")
ENTRY_COLUMNS = ("keys", "rows", "kinds", "cases")

_MAX_NAMESAKES = 8  # More genes of one organism than this share a description ("Olfactory receptor"), not a name.
_ISOFORM = re.compile(r"UniProtKB:\w+-.+")
_ARABIDOPSIS_LOCUS = re.compile(r"AT[1-5CM]G\d{5}", re.IGNORECASE)
_WRAPPING = re.compile(
    r"^(?:(?:probable|putative|unconventional|protein|E3 ubiquitin-protein ligase) )+"
    r"|(?: homolog| protein|, \w+ic|, mitochondrial)$",
    re.IGNORECASE,
)
# UniProt ends many names with the usual symbol: "Paired box protein Pax-6", "Transcription factor p65".
_LAST_SYMBOL = re.compile(r"(?:protein|factor|kinase|ligase|regulator|phosphatase) ([A-Za-z]{3,}-?\d\w*|[A-Z]\w\w+)$")
# The fly's genes have words for names: "DNA-binding protein modulo".
_LAST_WORD = re.compile(r"\bprotein ((?:[a-z]+ )?[a-z]{4,})$")
_GREEK_LAST = re.compile(r"([A-Za-z]+)[ ,](?:subunit )?(alpha|beta|gamma|delta)(?:[- ]1)?(?: chain)?")


class NameKind(IntEnum):
    """The lower, the surer."""

    SYMBOL = 0
    SYNONYM = 1
    FULL_NAME = 2
    SHORTENED_NAME = 3


def index_products(products: Sequence[GeneProduct], papers: Mapping[str, int], own: bool) -> Tables:
    """``papers`` counts, by id, the papers from which a product has been annotated."""
    canonical = canonical_rows(products, papers)
    entries = [(name, row, kind) for row in canonical for name, kind in _names(products[row])]
    names = [name for name, _, _ in entries]
    return sort_entries(
        {
            "ids": pack_strings(product.id for product in products),
            "symbols": pack_strings(product.symbol for product in products),
            "names": pack_strings(product.name for product in products),
            "synonyms": pack_strings(SYNONYM_SEPARATOR.join(product.synonyms) for product in products),
            "types": pack_strings(product.type for product in products),
            "parents": pack_strings(product.parent for product in products),
            "xrefs": pack_strings(SYNONYM_SEPARATOR.join(product.xrefs) for product in products),
            "taxa": np.array([product.taxon for product in products], np.int32),
            "papers": np.array([papers.get(product.id, 0) for product in products], np.int32),
            "canonical": np.isin(np.arange(len(products)), canonical),
            "own": np.full(len(products), own),
            "keys": name_keys(names),
            "rows": np.array([row for _, row, _ in entries], np.int32),
            "kinds": np.array([kind for _, _, kind in entries], np.uint8),
            "cases": np.array(list(map(case_of, names)), np.uint8),
        }
    )


def sort_entries(tables: Tables) -> Tables:
    """Sort the names by key, and drop repeated, empty and merely descriptive ones."""
    keys, rows, kinds, cases = (tables[column] for column in ENTRY_COLUMNS)
    taxa = tables["taxa"][rows]
    order = np.lexsort((kinds, cases, rows, taxa, keys))
    order = order[first_rows(keys[order], rows[order], cases[order])]
    namesakes = np.cumsum(first_rows(keys[order], taxa[order])) - 1
    genes = np.bincount(namesakes, first_rows(keys[order], rows[order]))[namesakes]
    order = order[(keys[order] != 0) & ((genes <= _MAX_NAMESAKES) | (kinds[order] == NameKind.SYMBOL))]
    return {**tables, **{column: tables[column][order] for column in ENTRY_COLUMNS}}


def gene_of(product: GeneProduct) -> tuple[int, str, str]:
    """Equal for the products of one gene. Unrelated plant genes may share a symbol, but never a locus."""
    locus = next(filter(_ARABIDOPSIS_LOCUS.fullmatch, product.synonyms), "")
    return product.taxon, product.symbol, locus.upper()


def canonical_rows(products: Sequence[GeneProduct], papers: Mapping[str, int]) -> list[int]:
    """The product that stands for each gene: not an isoform or transcript, and the best studied."""
    genes = defaultdict(list)
    for row, product in enumerate(products):
        genes[gene_of(product)].append(row)

    def is_part(row: int) -> bool:
        product = products[row]
        return bool(product.parent or _ISOFORM.fullmatch(product.id)) or product.id.startswith("PR:")

    def preference(row: int) -> tuple[bool, int, int]:
        # Reviewed UniProt entries have the old, short accessions, and nearly all the experimental annotations.
        return is_part(row), -papers.get(products[row].id, 0), len(products[row].id)

    chosen = []
    for rows in genes.values():
        best = products[min(rows, key=preference)] if len(rows) > 1 else products[rows[0]]
        for row in rows:
            # A model-organism database has one id for each gene, so two of its ids are two genes.
            other = products[row]
            twin = other.type == best.type and other.id.split(":")[0] == best.id.split(":")[0] != "UniProtKB"
            if other is best or (twin and not is_part(row)):
                chosen.append(row)
    return sorted(chosen)


def _names(product: GeneProduct) -> Iterator[tuple[str, NameKind]]:
    yield product.symbol, NameKind.SYMBOL
    for synonym in product.synonyms:
        yield synonym, NameKind.FULL_NAME if synonym.count(" ") > 1 else NameKind.SYNONYM
    yield product.name, NameKind.FULL_NAME
    if (bare := _WRAPPING.sub("", product.name)) != product.name:
        yield bare, NameKind.SHORTENED_NAME
    if symbol := _LAST_SYMBOL.search(bare):
        yield symbol[1], NameKind.SHORTENED_NAME
    if product.taxon == FLY and (word := _LAST_WORD.search(bare)):
        yield word[1], NameKind.SHORTENED_NAME
    if chain := _GREEK_LAST.fullmatch(bare):
        yield f"{chain[2]}-{chain[1].lower()}", NameKind.SHORTENED_NAME
