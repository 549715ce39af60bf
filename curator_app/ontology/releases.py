"""Which release of GO is in use: the shipped one, one that ``update`` installed, or any OBO file."""

import hashlib
from pathlib import Path

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES, data_folder
from curator_app.files.tables import Tables, cached_tables, read_tables
from curator_app.ontology.ontology import Ontology

SHIPPED_GO = RESOURCES / "go.npz"
_TABLES_VERSION = 1


def installed_go() -> Path:
    """Where ``update`` keeps the release that it brought, which is used in place of the shipped one."""
    return data_folder() / f"go-{_TABLES_VERSION}.npz"


def obo_tables(obo: Path) -> Tables:
    """Compile an OBO file, plain or gzipped; the second time, it comes from the cache."""
    try:
        with obo.open("rb") as stream:
            fingerprint = hashlib.file_digest(stream, "sha256").hexdigest()[:16]
    except OSError as error:
        raise CuratorError(f"{obo} could not be read: {error.strerror}.") from error

    def build() -> Tables:
        from curator_app.ontology.obo import compile_obo  # pronto is slow to import.

        return compile_obo(obo, fingerprint)

    return cached_tables(f"go-{_TABLES_VERSION}-{fingerprint}", build)


def load_ontology(obo: Path | None = None) -> Ontology:
    if obo:
        return Ontology(obo_tables(obo))
    return Ontology(read_tables(installed_go() if installed_go().exists() else SHIPPED_GO))
