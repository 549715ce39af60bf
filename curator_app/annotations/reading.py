"""Importing GAF 2.1 and 2.2, GPAD 1.1 and 2.0, and GPI 1.2 and 2.0. A bad line never stops the rest."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from curator_app.annotations.cells import BadLine
from curator_app.annotations.checker import Checker
from curator_app.annotations.editing import tidy, tidy_product
from curator_app.annotations.parsing import AnnotationFile
from curator_app.annotations.rules.syntax import PREFIXED
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.domain.progress import Progress, no_progress


def read_annotations(
    path: Path, checker: Checker, products: Mapping[str, GeneProduct] | None = None, progress: Progress = no_progress
) -> Iterator[Annotation | BadLine]:
    """Each line of a GAF or GPAD, tidied. A line that can be read but breaks a rule comes as it is.

    A GPAD's subject that ``products`` lacks has taxon 0, and its id for a symbol.
    """
    for line in AnnotationFile(path, progress).annotations(checker, products or {}):
        if line.value is not None:
            annotation = tidy(line.value)
            if errors := checker.malformed(annotation):
                yield BadLine(line.number, " ".join(finding.message for finding in errors))
            elif annotation.product.symbol:
                yield annotation
            else:
                yield replace(annotation, product=_with_symbol(annotation.product))
        elif not line.empty:
            yield BadLine(line.number, line.faults[-1])


def read_products(path: Path, progress: Progress = no_progress) -> Iterator[GeneProduct | BadLine]:
    """The gene products of a GPI or GAF, each once."""
    seen = set()
    for line in AnnotationFile(path, progress).products():
        if line.value is not None:
            product = tidy_product(line.value)
            if not PREFIXED.fullmatch(product.id):
                yield BadLine(line.number, f"“{product.id}” is not an id with a prefix.")
            elif product.id not in seen:
                seen.add(product.id)
                yield _with_symbol(product)
        elif not line.empty:
            yield BadLine(line.number, line.faults[-1])


def _with_symbol(product: GeneProduct) -> GeneProduct:
    return product if product.symbol else replace(product, symbol=product.id.partition(":")[2])
