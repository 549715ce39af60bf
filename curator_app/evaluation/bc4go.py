"""The BioCreative IV GO corpus: articles with their curators' genes, terms, evidence codes and sentences."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lxml import etree

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.files.decoding import read_bytes
from curator_app.ontology.ontology import Ontology
from curator_app.readers.reading import read_articles

_ANNOTATION_FILES = "annotation_*.xml"
_GENE = re.compile(r"(?P<symbol>.*?)(?:\((?P<ids>[^()]*)\))?")


@dataclass(frozen=True, slots=True)
class GoldEvidence:
    """One passage that supports a term: a sentence or a run of them, sometimes in two ranges."""

    term_id: str
    code: str
    ranges: tuple[tuple[int, int], ...]


@dataclass(frozen=True, slots=True)
class GoldGene:
    """``id`` is NCBI's. ``symbols`` are the curators' spellings, commonest first.

    ``retired`` are its terms for which this release of GO has no sole live successor: they are not in ``evidence``.
    """

    id: str
    symbols: tuple[str, ...]
    evidence: tuple[GoldEvidence, ...]
    retired: frozenset[str] = frozenset()

    @property
    def symbol(self) -> str:
        return self.symbols[0]

    @property
    def term_ids(self) -> list[str]:
        return sorted({evidence.term_id for evidence in self.evidence})

    def ranges(self, term_id: str) -> list[tuple[int, int]]:
        return sorted({span for evidence in self.evidence if evidence.term_id == term_id for span in evidence.ranges})


@dataclass(frozen=True, slots=True)
class GoldPaper:
    article: Article
    genes: tuple[GoldGene, ...]


def is_bc4go(folder: Path) -> bool:
    return any(folder.rglob(_ANNOTATION_FILES))


def read_bc4go(folder: Path, ontology: Ontology) -> list[GoldPaper]:
    """Every paper in or under the folder, in order of PMID, with its terms moved to this release's ids."""
    paths = sorted(folder.rglob(_ANNOTATION_FILES), key=lambda path: path.name)
    if not paths:
        raise CuratorError(f"{folder} holds no BC4GO annotations (annotations/{_ANNOTATION_FILES}).")
    return [_paper(path, ontology) for path in paths]


def _paper(path: Path, ontology: Ontology) -> GoldPaper:
    article, *_ = read_articles(path.parent.parent / "articles" / path.name.removeprefix("annotation_"))
    lines = list(_lines(path))
    ids = {symbol: gene_id for gene_id, symbol, _ in lines if gene_id}
    symbols: dict[str, Counter[str]] = defaultdict(Counter)
    passages: dict[str, dict[GoldEvidence, None]] = defaultdict(dict)
    retired: dict[str, set[str]] = defaultdict(set)
    for gene_id, symbol, evidence in lines:
        gene_id = gene_id or ids.get(symbol, symbol)  # A few lines give the symbol alone.
        symbols[gene_id][symbol] += 1
        if term_id := ontology.current(evidence.term_id):
            passages[gene_id][GoldEvidence(term_id, evidence.code, evidence.ranges)] = None
        else:
            retired[gene_id].add(evidence.term_id)
    genes = (
        GoldGene(gene, tuple(name for name, _ in names.most_common()), tuple(passages[gene]), frozenset(retired[gene]))
        for gene, names in symbols.items()
    )
    return GoldPaper(article, tuple(genes))


def _lines(path: Path) -> Iterator[tuple[str, str, GoldEvidence]]:
    """Gene id, symbol and evidence. A line that lists several ids counts for each."""
    try:
        root = etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities=False))
        for annotation in root.iter("annotation"):
            infons = {infon.get("key"): " ".join((infon.text or "").split()) for infon in annotation.iter("infon")}
            gene = _GENE.fullmatch(infons.get("gene", ""))
            if not gene or not gene.group():
                continue
            places = ((int(at.attrib["offset"]), int(at.attrib["length"])) for at in annotation.iter("location"))
            ranges = tuple((start, start + length) for start, length in places)
            evidence = GoldEvidence(infons["go-term"].rpartition("|")[2].strip(), infons["goevidence"], ranges)
            for gene_id in (gene["ids"] or "").split(";"):
                yield gene_id.strip(), gene["symbol"].strip(), evidence
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise CuratorError(f"{path} is not a whole BC4GO annotation file ({error}).") from error
