"""Annotations that ``update`` brought for reference: one indexed SQLite file for each file that they came from."""

import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from pathlib import Path

from curator_app.annotations.products import canonical_id
from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.files.atomic import replacing
from curator_app.files.folders import data_folder

_FORMAT_VERSION = 1
_FLY = 7227
_TABLES = """
    CREATE TABLE products (number INTEGER PRIMARY KEY, gene, folded_symbol, id, symbol, taxon, name, type, parent);
    CREATE TABLE lines (
        number INTEGER PRIMARY KEY, product, relation, term_id, cites, evidence_code, negated, with_from, extensions,
        interacting_taxon, date, assigned_by
    );
    CREATE TABLE papers (reference, line);
"""
_INDEXES = """
    CREATE INDEX by_gene ON products (gene);
    CREATE INDEX by_symbol ON products (folded_symbol, taxon);
    CREATE INDEX by_product ON lines (product);
    CREATE INDEX by_reference ON papers (reference);
"""
_SELECT = """
    SELECT id, symbol, taxon, name, type, parent, relation, term_id, cites, evidence_code, negated, with_from,
        extensions, interacting_taxon, date, assigned_by
    FROM lines JOIN products ON products.number = lines.product
"""


def known_folder() -> Path:
    return data_folder() / f"known-{_FORMAT_VERSION}"


def install_known(source: str, annotations: Iterable[Annotation]) -> int:
    """Replace those that came from a file of this name before, and count them. With none, nothing is replaced."""
    products: dict[str, tuple[int, GeneProduct]] = {}
    papers: list[tuple[str, int]] = []

    def rows() -> Iterator[tuple[object, ...]]:
        for number, line in enumerate(annotations):
            product, _ = products.setdefault(line.product.id, (len(products), line.product))
            papers.extend((one.upper(), number) for one in line.references if one.startswith(("PMID:", "DOI:")))
            yield (
                *(number, product, line.relation, line.term_id, "|".join(line.references), line.evidence_code),
                *(line.negated, line.with_from, line.extensions, line.interacting_taxon, line.date, line.assigned_by),
            )

    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(_TABLES)
        count = database.executemany(f"INSERT INTO lines VALUES ({','.join('?' * 12)})", rows()).rowcount
        database.executemany("INSERT INTO papers VALUES (?, ?)", papers)
        database.executemany(
            f"INSERT INTO products VALUES ({','.join('?' * 9)})",
            (
                (
                    number,
                    canonical_id(one),
                    one.symbol.casefold(),
                    one.id,
                    one.symbol,
                    one.taxon,
                    one.name,
                    one.type,
                    one.parent,
                )
                for number, one in products.values()
            ),
        )
        database.executescript(_INDEXES)
        if count <= 0:
            raise CuratorError(f"{source} has no annotation that can be read.")
        name = re.sub(r"[^\w.-]", "_", source.removesuffix(".gz"))
        with replacing(known_folder() / f"{name}.sqlite") as stream:
            stream.write(database.serialize())
    return count


def known_of_product(product: GeneProduct) -> list[Annotation]:
    """Those of the gene in any of its forms; if its id has none, those of its symbol in its organism."""
    if by_id := _select("WHERE gene = ?", canonical_id(product)):
        return by_id
    by_symbol = _select("WHERE folded_symbol = ? AND taxon = ?", product.symbol.casefold(), product.taxon)
    # In flies, dl and Dl are two genes.
    exact = [line for line in by_symbol if line.product.symbol == product.symbol]
    return exact or (by_symbol if product.taxon != _FLY else [])


def known_of_reference(reference: str) -> list[Annotation]:
    """Those that cite a paper, given as ``PMID:…`` or ``DOI:…``."""
    return _select("WHERE lines.number IN (SELECT line FROM papers WHERE reference = ?)", reference.upper())


def _select(condition: str, *values: object) -> list[Annotation]:
    """Each call opens the files afresh, so any thread may make it, and an update shows at once."""
    found = []
    for path in sorted(known_folder().resolve().glob("*.sqlite")):
        # A damaged file costs only the remarks that it would have given, and the next update replaces it.
        with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as database:
            for row in database.execute(f"{_SELECT} {condition} ORDER BY lines.number", values):
                product = GeneProduct(row[0], row[1], row[2], row[3], type=row[4], parent=row[5])
                relation, term_id, cites, code, negated, *rest = row[6:]
                found.append(
                    Annotation(product, relation, term_id, tuple(cites.split("|")), code, bool(negated), *rest)
                )
    return list(dict.fromkeys(found))
