"""What curators have annotated so far: a digest of GOA that names terms by id, and so outlives a release of GO."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

import numpy as np

from curator_app.domain.annotation import Annotation
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Array, Tables, pack_strings, read_tables, unpack_strings
from curator_app.ontology.ontology import Ontology

SHIPPED_GOA = RESOURCES / "goa.npz"
CODES = ("EXP", "IDA", "IPI", "IMP", "IGI", "IEP")
"""The evidence codes of an experiment that a curator read about."""

_MAX_GENES_IN_PAPER = 60  # More is a screen, whose lines say little about how a paper is curated.
_MIN_LINES_IN_TAXON = 1000  # Fewer are strays, such as a pathogen's proteins in its host's file.


class Goa:
    """A *line* says that a paper gave experimental evidence for a term, in an organism. It names no gene.

    By line: ``line_pmids``, ``line_taxa`` (indexes into ``taxa``), ``line_terms`` (into ``term_ids``) and
    ``line_codes`` (into ``CODES``).
    By term: ``totals``, its annotations of any kind. By taxon and term: ``usage``, those that rest on an experiment or
    on the sequence alone, and so cannot have been copied from a paper that was left out.
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        (self.fingerprint,) = unpack_strings(tables["fingerprint"])
        self.taxa: list[int] = tables["taxa"].tolist()
        self.line_taxa = tables["line_taxa"]
        self.line_pmids = tables["line_pmids"]
        self.line_terms = tables["line_terms"]
        self.line_codes = tables["line_codes"]
        self.totals = tables["totals"]
        self.usage = tables["usage"]

    @cached_property
    def term_ids(self) -> list[str]:
        return unpack_strings(self._tables["term_ids"])

    def rows_in(self, ontology: Ontology) -> Array:
        """The row of the live term that each of ``term_ids`` now stands for, or -1."""
        return np.array([ontology.rows.get(ontology.current(term_id) or "", -1) for term_id in self.term_ids])


def load_goa(path: Path = SHIPPED_GOA) -> Goa:
    return Goa(read_tables(path))


def build_goa(gafs: Iterable[Path], left_out: Collection[str], ontology: Ontology) -> Tables:
    """``digest_goa`` of ordinary GAF files. Lines that cannot be read are passed over."""
    from curator_app.annotations.checker import Checker
    from curator_app.annotations.parsing import AnnotationFile
    from curator_app.annotations.rule_tables import load_rule_tables

    checker = Checker(ontology, load_rule_tables())
    lines = (line.value for gaf in gafs for line in AnnotationFile(gaf).annotations(checker, {}))
    return digest_goa(filter(None, lines), left_out)


def digest_goa(annotations: Iterable[Annotation], left_out: Collection[str] = ()) -> Tables:
    """The tables of a ``Goa``, without negated lines and those that cite one of the ``left_out`` PMIDs."""
    totals: Counter[str] = Counter()
    usage: Counter[tuple[int, str]] = Counter()
    papers: dict[int, set[tuple[str, int, str, int]]] = defaultdict(set)
    for line in annotations:
        pmids = [cited.removeprefix("PMID:") for cited in line.references if cited.startswith("PMID:")]
        if line.negated or any(pmid in left_out for pmid in pmids):
            continue
        totals[line.term_id] += 1
        experimental = line.evidence_code in CODES and bool(pmids) and pmids[0].isdecimal()
        if experimental or line.with_from.startswith("InterPro:"):
            usage[line.product.taxon, line.term_id] += 1
        if experimental:
            gene = (line.product.symbol.casefold(), line.product.taxon)
            papers[int(pmids[0])].add((*gene, line.term_id, CODES.index(line.evidence_code)))
    return _tables(totals, usage, papers)


def _tables(
    totals: Counter[str], usage: Counter[tuple[int, str]], papers: dict[int, set[tuple[str, int, str, int]]]
) -> Tables:
    sizes: Counter[int] = Counter()
    for (taxon, _), count in usage.items():
        sizes[taxon] += count
    least = min(_MIN_LINES_IN_TAXON, max(sizes.values(), default=0) // 10)
    taxa = sorted(taxon for taxon, size in sizes.items() if size >= least)
    terms = {term_id: index for index, term_id in enumerate(sorted(totals))}
    lines = sorted(
        {
            (pmid, taxa.index(taxon), terms[term_id], code)
            for pmid, facts in papers.items()
            if len({fact[0] for fact in facts}) <= _MAX_GENES_IN_PAPER
            for _, taxon, term_id, code in facts
            if taxon in taxa
        }
    )
    tables = {
        "taxa": np.array(taxa, np.int32),
        "term_ids": pack_strings(terms),
        "totals": np.array([totals[term_id] for term_id in terms], np.int32),
        "usage": np.array([[usage[taxon, term_id] for term_id in terms] for taxon in taxa], np.int32),
        "line_pmids": np.array([line[0] for line in lines], np.int32),
        "line_taxa": np.array([line[1] for line in lines], np.int16),
        "line_terms": np.array([line[2] for line in lines], np.min_scalar_type(len(terms))),
        "line_codes": np.array([line[3] for line in lines], np.int8),
    }
    fingerprint = hashlib.sha256(b"".join(table.tobytes() for table in tables.values())).hexdigest()[:16]
    return tables | {"fingerprint": pack_strings([fingerprint])}
