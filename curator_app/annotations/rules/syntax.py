"""Rule 1: every required value is there, and is of the right shape."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from functools import lru_cache

from curator_app.annotations.evidence import EVIDENCE_CODES
from curator_app.annotations.extensions import EXTENSION_IDS, UNIT
from curator_app.annotations.findings import Finding, error, warning
from curator_app.annotations.identifiers import GO_ID, split_ids
from curator_app.annotations.products import TYPE_IDS, TYPE_SYNONYMS, UNKNOWN_TYPE, type_label
from curator_app.annotations.relations import RELATION_IDS
from curator_app.annotations.rules.rule import Facts, Rules, Use
from curator_app.domain.annotation import Annotation

RULES = Rules()

PREFIXED = re.compile(r"[^\s:]+:\S+")
_WITH_FROM = re.compile(r"[^\s:|,]++:[^\s|,]++(?:[|,][^\s:|,]++:[^\s|,]++)*+")
_GROUP = re.compile(r"[\w.-]+", re.ASCII)
_RELATION_ID = re.compile(r"(?:RO|BFO|GOREL):[0-9]{7}")
_UNIPROT_ACCESSION = re.compile(r"(?<![^|,])(?=(?:[OPQ]\d[A-Z\d]{3}|[A-NR-Z](?:\d[A-Z][A-Z\d]{2}){1,2})\d(?![^-|,]))")
# What a spreadsheet makes of SEPT2, MARCH1 or OCT4.
_SYMBOL_AS_DATE = re.compile(r"\d\d?-(?:Feb|Mar|Apr|Sep|Oct|Nov|Dec)(?:-\d+)?|\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d+")


def _shown(value: str) -> str:
    return f"“{value}”" if len(value) <= 80 else f"“{value[:80]}…”"


@RULES.add()
def product(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    product = annotation.product
    if not product.id:
        yield error(1, "product", "The gene product has no id.")
    elif not PREFIXED.fullmatch(product.id):
        yield error(1, "product", f"{_shown(product.id)} is not an id with a prefix, such as UniProtKB:O95359.")
    if product.parent and not PREFIXED.fullmatch(product.parent):
        yield error(1, "product", f"{_shown(product.parent)} is not an id with a prefix, such as UniProtKB:O95359.")


@RULES.add(use=Use.GAF)
def product_details(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    product = annotation.product
    if not product.id:
        return
    if not product.symbol:
        yield error(1, "product", "The gene product has no symbol.").fix(
            "Use its id", annotation, product=replace(product, symbol=product.id.partition(":")[2])
        )
    elif "|" in product.symbol:
        yield error(1, "product", f"The symbol {_shown(product.symbol)} must not contain “|”.")
    elif _SYMBOL_AS_DATE.fullmatch(product.symbol):
        yield warning(1, "product", f"The symbol {_shown(product.symbol)} looks like a date made by a spreadsheet.")
    if product.taxon <= 0:
        yield error(1, "product", f"The organism of {product.id} is not known. Choose it, or import the product's GPI.")
    if product.type not in TYPE_IDS and product.type not in TYPE_SYNONYMS:
        label = type_label(product.type) if type_label(product.type) in TYPE_IDS else UNKNOWN_TYPE
        yield warning(1, "product", f"{_shown(product.type)} is not a type of gene product that GO knows.").fix(
            f"Use {label}", annotation, product=replace(product, type=label)
        )


@RULES.add()
def statement(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not annotation.term_id:
        yield error(1, "term_id", "The GO term is missing.")
    elif not GO_ID.fullmatch(annotation.term_id):
        yield error(1, "term_id", f"{_shown(annotation.term_id)} is not a GO id, which is GO: and seven digits.")
    relation = annotation.relation
    if relation not in RELATION_IDS:
        message = f"{_shown(relation)} is not one of GO's relations." if relation else "The relation is missing."
        finding = error(1, "relation", message)
        allowed = facts.allowed_relations(term)
        yield finding.fix(f"Use {allowed[0]}", annotation, relation=allowed[0]) if allowed else finding
    if annotation.interacting_taxon < 0:
        yield error(1, "interacting_taxon", "The interacting organism must be one taxon, such as NCBITaxon:5476.")


@RULES.add()
def evidence(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    code = annotation.evidence_code
    if code not in EVIDENCE_CODES:
        if code:
            message = f"{_shown(code)} is not one of GO's evidence codes."
        elif annotation.eco_id:
            message = f"{_shown(annotation.eco_id)} maps to none of GO's evidence codes. If it is new, run update."
        else:
            message = "The evidence code is missing."
        yield error(1, "evidence_code", message)
    if not annotation.references:
        yield error(1, "references", "The reference is missing.")
    for reference in annotation.references:
        if not PREFIXED.fullmatch(reference):
            finding = error(1, "references", f"{_shown(reference)} is not an id with a prefix, such as PMID:15207008.")
            if prefix := "PMID:" if reference.isdecimal() else "DOI:" if reference.startswith("10.") else "":
                references = tuple(prefix + one if one == reference else one for one in annotation.references)
                finding = finding.fix(f"Use {prefix}{reference}", annotation, references=references)
            yield finding
    if annotation.with_from and not _WITH_FROM.fullmatch(annotation.with_from):
        message = f"With/From must be ids with prefixes, joined by “|” or “,”, but is {_shown(annotation.with_from)}."
        finding = error(1, "with_from", message)
        mended = _UNIPROT_ACCESSION.sub("UniProtKB:", re.sub(r"[\s;]+", "|", annotation.with_from))
        yield finding.fix(f"Use {mended}", annotation, with_from=mended) if _WITH_FROM.fullmatch(mended) else finding


@RULES.add()
def extensions(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    for written in split_ids(annotation.extensions):
        unit = UNIT.fullmatch(written)
        if not unit:
            form = "a relation and a prefixed id, such as occurs_in(CL:0000540)"
            finding = error(1, "extensions", f"{_shown(written)} is not an extension, which is {form}.")
            relation, _, bare = written.removesuffix(")").partition("(")
            mended = f"{relation}({_UNIPROT_ACCESSION.sub('UniProtKB:', bare)})"
            listed = annotation.extensions.replace(written, mended)
            yield finding.fix(f"Use {mended}", annotation, extensions=listed) if UNIT.fullmatch(mended) else finding
        elif unit[1] not in EXTENSION_IDS and not _RELATION_ID.fullmatch(unit[1]):
            yield warning(1, "extensions", f"{_shown(unit[1])} is not a relation that GO takes in an extension.")


@RULES.add(use=Use.GAF)
def extension_labels(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    for relation, _ in UNIT.findall(annotation.extensions) if annotation.extensions else ():
        if _RELATION_ID.fullmatch(relation):
            yield warning(
                1, "extensions", f"GAF needs a label for the extension's relation {relation}; GPAD takes ids."
            )


@RULES.add()
def provenance(annotation: Annotation, term: str, facts: Facts) -> Iterator[Finding]:
    if not is_date(annotation.date):
        message = f"{_shown(annotation.date)} is not a date." if annotation.date else "The date is missing."
        yield error(1, "date", message).fix("Use today", annotation, date=date.today().isoformat())
    if not annotation.assigned_by:
        yield error(1, "assigned_by", "The curating group (assigned by) is missing.")
    elif not _GROUP.fullmatch(annotation.assigned_by):
        message = f"The group {_shown(annotation.assigned_by)} may have only ASCII letters, digits, “_”, “-” and “.”."
        yield error(1, "assigned_by", message)


@lru_cache(1 << 13)
def is_date(written: str) -> bool:
    """Whether it is a day, written YYYY-MM-DD."""
    try:
        return date.fromisoformat(written).isoformat() == written
    except ValueError:
        return False
