"""From the lines of a GAF, GPAD or GPI file to annotations and gene products, exactly as they are written."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Generic, TypeVar

from curator_app.annotations.cells import MAX_LINE_CHARACTERS, SEPARATORS, numbered_lines, split_cells
from curator_app.annotations.checker import Checker
from curator_app.annotations.dates import Dates
from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.extensions import RELATION_LABELS, UNIT, with_relation_labels
from curator_app.annotations.formats import CURRENT_VERSIONS, Format, Layout, find_layout, is_comment
from curator_app.annotations.identifiers import split_ids
from curator_app.annotations.products import COMPLEX_TYPE, UNKNOWN_TYPE, parent_id, type_label
from curator_app.annotations.properties import read_properties
from curator_app.annotations.relations import RELATIONS_BY_ASPECT
from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.domain.progress import Progress, no_progress
from curator_app.files.decoding import read_text

Value = TypeVar("Value")

_HEAD_CHARACTERS = 1 << 16
_LINES_PER_REPORT = 2000
_TAXON = re.compile(r"(?:(?:NCBI)?taxon: ?)?0*([1-9][0-9]{0,8})", re.IGNORECASE)
_GPAD_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:T.+)?")
_HEADINGS = re.compile(r"db|database|(?:db.?)?object.?id|id", re.IGNORECASE)


@dataclass(slots=True)
class Line(Generic[Value]):
    """``faults`` are breaches of the format. With a value, they did not hinder reading; without one, the last did.

    An ``empty`` line is blank or names the columns, so nothing is lost by passing over it.
    """

    number: int
    value: Value | None
    faults: list[str]
    empty: bool = False


class AnnotationFile:
    """A GAF, GPAD or GPI file, plain or gzipped."""

    def __init__(self, path: Path, progress: Progress = no_progress) -> None:
        self.path = path
        self._progress = progress
        self._text = read_text(path)
        self.head = self._text[:_HEAD_CHARACTERS]
        layout = find_layout(self.head)
        if layout is None:
            raise CuratorError(f"{path} is not a GAF, GPAD or GPI file.")
        if float(layout.version) > float(CURRENT_VERSIONS[layout.format]):
            raise CuratorError(f"{path} is {layout.format.name} {layout.version}, which is newer than can be read.")
        self.layout: Layout = layout
        self._dates = Dates(self._text)

    def annotations(self, checker: Checker, products: Mapping[str, GeneProduct]) -> Iterator[Line[Annotation]]:
        """``products`` completes the subjects of a GPAD."""
        if self.layout.format is Format.GPI:
            raise CuratorError(f"{self.path} is a GPI file, which lists gene products and no annotations.")
        if self.layout.format is Format.GAF:
            return self._lines(17, 15, lambda cells, faults: self._gaf(cells, faults, checker))
        return self._lines(12, 10, lambda cells, faults: self._gpad(cells, faults, checker, products))

    def products(self) -> Iterator[Line[GeneProduct]]:
        if self.layout.format is Format.GAF:
            return self._lines(17, 15, lambda cells, faults: _gaf_product(*cells[:3], *cells[9:13], cells[16]))
        if self.layout.format is Format.GPAD:
            raise CuratorError(f"{self.path} is a GPAD file, which does not describe its gene products; its GPI does.")
        if self.layout.current:
            return self._lines(11, 6, lambda cells, faults: _gpi_product(*[*cells[:6], cells[7], cells[9]]))
        return self._lines(10, 7, lambda cells, faults: _gpi_product(_joined(*cells[:2]), *cells[2:9]))

    def _lines(self, width: int, least: int, parse: Callable[[list[str], list[str]], Value]) -> Iterator[Line[Value]]:
        """``least`` columns must be there; those after them may have been cut off if they were empty."""
        total, separator, stage = self._text.count("\n"), self.layout.separator, f"Reading {self.path.name}"
        started = False
        for number, line in numbered_lines(self._text):
            if number % _LINES_PER_REPORT == 0:
                self._progress(stage, number, total)
            if not line[:1].isalnum():
                if is_comment(line):
                    continue
                if not line.strip(' "' + "".join(SEPARATORS)):
                    yield Line(number, None, ["The line is blank."], empty=True)
                    continue
            if len(line) > MAX_LINE_CHARACTERS:
                yield Line(number, None, [f"The line has more than {MAX_LINE_CHARACTERS:,} characters."])
                continue
            cells, faults = split_cells(line, separator), []
            if not started and _HEADINGS.fullmatch(cells[0]):
                yield Line(number, None, ["Column headings must follow a “!”."], empty=True)
                continue
            started = True
            if len(cells) != width:
                faults.append(f"The line has {len(cells)} column{'s' * (len(cells) > 1)}, and should have {width}.")
                if len(cells) < least or any(cells[width:]):
                    yield Line(number, None, faults)
                    continue
                cells += [""] * (width - len(cells))
            if '\t"' in line and any(cell[:1] == '"' and cell[1:-1] in cells for cell in line.split("\t")):
                faults.append("A value is in quotation marks, which these formats do not use.")
            try:
                value = parse(cells, faults)
            except ValueError as error:
                yield Line(number, None, [*faults, str(error)])
            else:
                yield Line(number, value, faults)

    def _gaf(self, cells: list[str], faults: list[str], checker: Checker) -> Annotation:
        database, local_id, symbol, qualifier, term_id, references, code, with_from, aspect = cells[:9]
        name, synonyms, kind, taxa, written_date, assigned_by, extensions, form = cells[9:17]
        product = _gaf_product(database, local_id, symbol, name, synonyms, kind, taxa, form)
        negated, relation = _qualifier(qualifier)
        if not relation and not self.layout.current:
            relation = next(iter(checker.facts.allowed_relations(term_id) or RELATIONS_BY_ASPECT.get(aspect, ())), "")
        if negated and not qualifier.startswith("NOT"):
            faults.append(f"Negation is written “NOT|” before the relation, but column 4 is “{qualifier}”.")
        if "-" in local_id and parent_id(f"{database}:{local_id}") != f"{database}:{local_id}":
            faults.append(f"{local_id} is an isoform or chain. Column 2 takes the canonical protein, and 17 the form.")
        true_aspect = checker.facts.aspect(checker.facts.current(term_id) or term_id)
        if aspect != true_aspect and (true_aspect or aspect not in ("F", "P", "C")):
            faults.append(f"The aspect is “{aspect}”, and should be {true_aspect or 'F, P or C'}.")
        if not taxa.startswith(("taxon:", "NCBITaxon:")):
            faults.append(f"The taxon is “{taxa}”, and should be written taxon:{product.taxon}.")
        date = self._date(written_date, faults, compact=True)
        return Annotation(
            product,
            relation,
            term_id,
            _listed(references),
            code,
            negated,
            with_from,
            extensions,
            _taxa(taxa)[1],
            date,
            assigned_by,
        )

    def _gpad(
        self, cells: list[str], faults: list[str], checker: Checker, products: Mapping[str, GeneProduct]
    ) -> Annotation:
        term_id, references, eco_id, with_from, partners, written_date, assigned_by, extensions, listing = cells[3:12]
        if self.layout.current:
            product_id, negated, relation = cells[0], bool(cells[1]), RELATION_LABELS.get(cells[2].upper(), cells[2])
            if cells[1].upper() not in ("", "NOT"):
                raise ValueError(f"Column 2 must be NOT or empty, but is “{cells[1]}”.")
            if cells[1] not in ("", "NOT"):
                faults.append(f"Negation is written NOT, not “{cells[1]}”.")
            if any(label and ":" not in label for label in (cells[2], *dict(UNIT.findall(extensions)))):
                faults.append("GPAD 2.0 gives relations as ids, such as RO:0002327, not as labels.")
            if not all(map(str.isascii, cells)):
                faults.append("GPAD 2.0 may hold only ASCII characters.")
        else:
            product_id, (negated, relation) = _joined(cells[0], cells[1]), _qualifier(cells[2])
        code = checker.tables.eco_codes.get(eco_id.upper(), "")
        is_default = code in EVIDENCE_CODES and EVIDENCE_CODES[code].eco_id == eco_id.upper()
        contributor, comment, properties = read_properties(listing)
        return Annotation(
            products.get(product_id) or _bare_product(product_id),
            relation,
            term_id,
            _listed(references),
            code,
            negated,
            with_from,
            with_relation_labels(extensions),
            _interacting_taxon(partners) if partners else 0,
            self._date(written_date, faults, compact=not self.layout.current),
            assigned_by,
            contributor,
            comment=comment,
            eco_id="" if is_default else eco_id.upper(),
            properties=properties,
        )

    def _date(self, written: str, faults: list[str], *, compact: bool) -> str:
        date = self._dates.read(written)
        proper = len(written) == 8 and written.isdecimal() if compact else _GPAD_DATE.fullmatch(written)
        if not proper and (date != written or (compact and _GPAD_DATE.fullmatch(written))):
            faults.append(f"The date {written} should be written {date.replace('-', '') if compact else date}.")
        return date


@lru_cache(256)  # A file's lines come grouped by product, and may share one object.
def _gaf_product(
    database: str, local_id: str, symbol: str, name: str, synonyms: str, kind: str, taxa: str, form: str
) -> GeneProduct:
    gene = _joined(database, local_id)
    parent = gene if form and parent_id(form) != parent_id(gene) else ""
    return GeneProduct(form or gene, symbol, _taxa(taxa)[0], name, _listed(synonyms), kind, parent)


def _gpi_product(
    product_id: str, symbol: str, name: str, synonyms: str, kind: str, taxon: str, parent: str, xrefs: str
) -> GeneProduct:
    parent = "" if parent in (product_id, parent_id(product_id)) or "|" in parent else parent
    label = type_label(kind.partition("|")[0])
    return GeneProduct(product_id, symbol, _taxon(taxon), name, _listed(synonyms), label, parent, _listed(xrefs))


@lru_cache(256)
def _bare_product(product_id: str) -> GeneProduct:
    return GeneProduct(product_id, product_id, 0, type=COMPLEX_TYPE if "ComplexPortal:" in product_id else UNKNOWN_TYPE)


def _joined(database: str, local_id: str) -> str:
    if not database or not local_id:
        raise ValueError("The database (column 1) or the gene product's id (column 2) is missing.")
    return f"{database}:{local_id}"


def _listed(values: str) -> tuple[str, ...]:
    return tuple(filter(None, values.split("|")))


@lru_cache(256)
def _qualifier(written: str) -> tuple[bool, str]:
    parts = [part.strip() for part in _listed(written)]
    relations = [part for part in parts if part.upper() != "NOT"]
    return len(relations) < len(parts), "|".join(relations)


@lru_cache(256)
def _taxa(written: str) -> tuple[int, int]:
    own, _, other = written.partition("|")
    return _taxon(own), _taxon(other) if other else 0


def _interacting_taxon(written: str) -> int:
    """Negative if it is not one taxon, which rule 1 reports while the other rules still run."""
    taxa = {int(match[1]) if (match := _TAXON.fullmatch(one.strip())) else -1 for one in split_ids(written)}
    return taxa.pop() if len(taxa) == 1 else -1


def _taxon(written: str) -> int:
    if match := _TAXON.fullmatch(written.strip()):
        return int(match[1])
    raise ValueError(f"“{written}” is not a taxon, such as taxon:9606." if written else "The taxon is missing.")
