"""A project: its articles, its journal, and the reference data that the curator loaded into it."""

import hashlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Self

from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.domain.decision import Decision
from curator_app.domain.gene import GeneChoice, GeneProduct
from curator_app.domain.queue import QueueEntry
from curator_app.storage import records
from curator_app.storage.database import Database
from curator_app.storage.facts import decode_decision
from curator_app.storage.journal import Journal, Kind


class Project:
    """Articles go by their number in the project. What the curator did is written through ``journal``."""

    def __init__(self, path: Path, *, create: bool = False, curator: str = "", go_release: str = "") -> None:
        self.database = Database(path, create=create)
        self.path = self.database.path
        self.journal = Journal(self.database, curator, go_release)
        self._queue: tuple[int, dict[int, QueueEntry]] = (0, {})

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def queue(self) -> dict[int, QueueEntry]:
        """In order of adding. The same object is returned for as long as nothing in it has changed."""
        seen, entries = self._queue
        if changes := list(self.journal.changes(Kind.ENTRY, after=seen)):
            updated = entries | {
                change.article: records.decode_entry(change.value) if change.value else None for _, change in changes
            }
            entries = {number: entry for number, entry in sorted(updated.items()) if entry}
            self._queue = (changes[-1][0], entries)
        return entries

    def numbers_of(self, article: Article) -> list[int]:
        """The numbers under which this very text is stored, whether or not they are still in the queue."""
        return [number for (number,) in self.database.query("SELECT id FROM articles WHERE digest = ?", article.digest)]

    def store(self, article: Article) -> int:
        """Keep an article, and return its number. It is in the queue once the journal has an entry for it."""
        values = (article.digest, records.encode_layout(article), article.text)
        with self.database.transaction() as connection:
            number = connection.execute("INSERT INTO articles VALUES (NULL, ?, ?, ?)", values).lastrowid or 0
            attachments = [(number, name, data) for name, data in article.attachments.items()]
            connection.executemany("INSERT INTO attachments VALUES (?, ?, ?)", attachments)
        return number

    def article(self, number: int, entry: QueueEntry) -> Article:
        """With the entry's title and identifiers, and without attachments."""
        [(text, layout)] = self.database.query("SELECT text, layout FROM articles WHERE id = ?", number)
        return records.decode_article(text, layout, entry)

    def text(self, number: int) -> str:
        return str(self.database.query("SELECT text FROM articles WHERE id = ?", number)[0][0])

    def attachment(self, number: int, name: str) -> bytes | None:
        rows = self.database.query("SELECT data FROM attachments WHERE article = ? AND name = ?", number, name)
        return rows[0][0] if rows else None

    def decisions(self, number: int) -> list[Decision]:
        return [decode_decision(*fact) for fact in self.journal.facts(Kind.DECISION, number).items()]

    def gene_choices(self, number: int) -> list[GeneChoice]:
        return [records.decode_gene_choice(value) for value in self.journal.facts(Kind.GENE_CHOICE, number).values()]

    def annotations(self, number: int) -> dict[str, Annotation]:
        facts = self.journal.facts(Kind.ANNOTATION, number)
        return {key: records.decode_annotation(value) for key, value in facts.items()}

    def annotation(self, number: int, key: str) -> Annotation | None:
        value = self.journal.fact(Kind.ANNOTATION, number, key)
        return records.decode_annotation(value) if value else None

    def all_annotations(self) -> dict[tuple[int, str], Annotation]:
        """By article and key. An imported line whose paper is not in the project has the article ``NO_ARTICLE``."""
        facts = self.journal.all_facts(Kind.ANNOTATION)
        return {fact: records.decode_annotation(value) for fact, value in facts.items()}

    def annotations_naming(self, product_id: str) -> Iterator[Annotation]:
        """At least those that have the product as subject or partner. Nothing is read until the first is asked for."""
        yield from map(
            records.decode_annotation, self.journal.facts_holding(Kind.ANNOTATION, product_id) if product_id else ()
        )

    def add_products(self, products: Sequence[GeneProduct]) -> None:
        rows = [(product.id, records.encode(product)) for product in products]
        with self.database.transaction() as connection:
            connection.executemany("INSERT OR REPLACE INTO products VALUES (?, ?)", rows)

    def products(self) -> list[GeneProduct]:
        return [records.decode_product(value) for (value,) in self.database.query("SELECT value FROM products")]

    def products_version(self) -> int:
        """A number that changes whenever the products do."""
        return int(self.database.query("SELECT coalesce(max(rowid), 0) FROM products")[0][0])

    def add_known(self, annotations: Sequence[Annotation]) -> int:
        """Keep other people's annotations for reference, never for export. Returns how many were new."""
        rows = []
        for annotation in annotations:
            value, product = records.encode(annotation), annotation.product
            digest = hashlib.blake2b(value.encode(), digest_size=12).digest()
            reference = max(annotation.references, key=lambda cited: cited.startswith("PMID:"), default="")
            rows.append((digest, product.id, product.symbol.casefold(), product.taxon, reference, value))
        with self.database.transaction() as connection:
            return connection.executemany("INSERT OR IGNORE INTO known VALUES (?, ?, ?, ?, ?, ?)", rows).rowcount

    def known_for(self, product: GeneProduct) -> list[Annotation]:
        """Also under another database's id for the same gene."""
        clause = "product = ? OR (symbol = ? AND taxon = ?)"
        return self._known(clause, product.id, product.symbol.casefold(), product.taxon)

    def known_from(self, reference: str) -> list[Annotation]:
        return self._known("reference = ?", reference) if reference else []

    def _known(self, clause: str, *parameters: object) -> list[Annotation]:
        rows = self.database.query(f"SELECT value FROM known WHERE {clause}", *parameters)
        return [records.decode_annotation(value) for (value,) in rows]

    def setting(self, key: str) -> str:
        rows = self.database.query("SELECT value FROM settings WHERE key = ?", key)
        return str(rows[0][0]) if rows else ""

    def set_setting(self, key: str, value: str) -> None:
        """For what is no action, and so is neither undone nor in the history: a reading position, an open draft."""
        if value != self.setting(key):
            with self.database.transaction() as connection:
                connection.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))
