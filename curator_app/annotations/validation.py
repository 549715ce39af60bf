"""Checking a whole GAF, GPAD or GPI file."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from curator_app.annotations.cells import TAB
from curator_app.annotations.checker import Checker
from curator_app.annotations.findings import Finding, error, warning
from curator_app.annotations.formats import CURRENT_VERSIONS, Format
from curator_app.annotations.parsing import AnnotationFile
from curator_app.annotations.rules import ids, syntax
from curator_app.annotations.rules.peers import Peers
from curator_app.annotations.rules.rule import Use
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.domain.progress import Progress, no_progress

_TAXA_NAMED = 5


class Validation:
    """Iterate once, for (line number, finding) pairs. Those of the rules that compare lines come last.

    ``products`` gives the subjects of a GPAD their organisms.
    """

    def __init__(
        self,
        path: Path,
        checker: Checker,
        products: Mapping[str, GeneProduct] | None = None,
        progress: Progress = no_progress,
    ) -> None:
        self._file = AnnotationFile(path, progress)
        self._checker = checker
        self._products = products or {}
        self._taxa: set[int] = set()
        self.lines = 0

    def __iter__(self) -> Iterator[tuple[int, Finding]]:
        yield from ((1, finding) for finding in self._header())
        yield from self._gpi() if self._file.layout.format is Format.GPI else self._annotations()

    @property
    def not_checked(self) -> list[str]:
        """After iterating: a sentence for each organism, or few, to which rule 13 could not be applied."""
        if not self._checker.tables.has_taxa:
            return []
        unknown = sorted(taxon for taxon in self._taxa - {0} if self._checker.facts.impossible(taxon) is None)
        named = ", ".join(map(str, unknown[:_TAXA_NAMED])) + " and others" * (len(unknown) > _TAXA_NAMED)
        reasons = [f"taxon {named}, which GO's lineage lacks"] * bool(unknown)
        reasons += ["gene products that no GPI file given describes"] * (0 in self._taxa)
        return [f"Rule 13 (taxon constraints): not checked for {reason}." for reason in reasons]

    def _header(self) -> Iterator[Finding]:
        layout, head = self._file.layout, self._file.head
        if not layout.declared:
            yield error(
                1, "", f"The file must start with “!{layout.format}-version: {CURRENT_VERSIONS[layout.format]}”."
            )
        elif not re.match(r"!\w+-version:", head):
            yield warning(1, "", "The version must be on the first line.")
        if layout.separator != TAB:
            yield error(1, "", f"Columns must be separated by tabs, not by “{layout.separator}”.")
        for key in ("generated-by", "date-generated") if layout.current else ():
            if not re.search(f"^!{key}:", head, re.MULTILINE):
                yield warning(1, "", f"The header lacks “!{key}:”.")

    def _annotations(self) -> Iterator[tuple[int, Finding]]:
        checker, peers = self._checker, Peers(self._checker.facts)
        use = Use.GAF if self._file.layout.format is Format.GAF else Use.GPAD
        waiting: list[tuple[int, Annotation]] = []
        for line in self._file.annotations(checker, self._products):
            self.lines += not line.empty
            for fault in line.faults:
                yield line.number, error(1, "", fault)
            if (annotation := line.value) is None:
                continue
            for finding in checker.check_alone(annotation, use):
                yield line.number, finding
            self._taxa.add(annotation.product.taxon)
            peers.add(annotation)
            if peers.concerns(annotation):
                waiting.append((line.number, annotation))
        for number, annotation in waiting:
            yield from ((number, finding) for finding in peers.check(annotation))

    def _gpi(self) -> Iterator[tuple[int, Finding]]:
        for line in self._file.products():
            self.lines += not line.empty
            yield from ((line.number, error(1, "", fault)) for fault in line.faults)
            if line.value:
                bare = Annotation(line.value, "", "", (), "")
                for test in (syntax.product, syntax.product_details, ids.registered_ids):
                    yield from ((line.number, finding) for finding in test(bare, "", self._checker.facts))
