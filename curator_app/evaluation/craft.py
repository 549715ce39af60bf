"""The CRAFT corpus, releases 1.0 and 5, as distributed: articles with their annotators' mentions."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from lxml import etree

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.files.decoding import read_bytes, read_text
from curator_app.ontology.ontology import Ontology
from curator_app.readers.plain import read_plain

Ranges = tuple[tuple[int, int], ...]


class Release(StrEnum):
    CRAFT_1 = "CRAFT 1.0"
    CRAFT_5 = "CRAFT 5"


class Layer(StrEnum):
    """CRAFT 5's annotations of other things than GO terms."""

    PROTEIN = "PR"


def _craft_5_folder(layer: str) -> str:
    return f"concept-annotation/{layer}/{layer}/knowtator"


_TEXTS = "articles/txt"
_GO_FOLDERS = {
    Release.CRAFT_1: ("knowtator-xml/go_bpmf", "knowtator-xml/go_cc"),
    Release.CRAFT_5: (_craft_5_folder("GO_BP"), _craft_5_folder("GO_CC")),
}
# CRAFT 5 marks only five function terms, so a function that it leaves unmarked says nothing.
_ASPECTS = {
    Release.CRAFT_1: frozenset(Aspect),
    Release.CRAFT_5: frozenset({Aspect.PROCESS, Aspect.COMPONENT}),
}


@dataclass(frozen=True, slots=True)
class GoldArticle:
    """``mentions`` have live ids. ``retired`` are those whose id has no sole live successor, and they keep that id.

    A discontinuous annotation is a mention over its outer span; ``pieces`` has its parts.
    """

    article: Article
    mentions: frozenset[Mention]
    retired: frozenset[Mention]
    pieces: Mapping[Mention, Ranges]


@dataclass(frozen=True, slots=True)
class Corpus:
    """``aspects`` are those that the release marks in full: a suggestion of any other is neither right nor wrong."""

    release: Release
    aspects: frozenset[Aspect]
    articles: tuple[GoldArticle, ...]


def craft_release(folder: Path) -> Release | None:
    """Which release the folder is laid out as, if either."""
    for release, annotations in _GO_FOLDERS.items():
        if all((folder / part).is_dir() for part in (_TEXTS, *annotations)):
            return release
    return None


def read_craft(folder: Path, ontology: Ontology) -> Corpus:
    """The articles in order of PMID, with their ids moved to this release of GO."""
    release = craft_release(folder)
    if release is None:
        layouts = " or ".join(f"{folders[0]} ({release})" for release, folders in _GO_FOLDERS.items())
        raise CuratorError(f"{folder} is not a CRAFT corpus, which has {_TEXTS} beside {layouts}.")
    paths = sorted((folder / _TEXTS).glob("*.txt"))
    if not paths:
        raise CuratorError(f"{folder / _TEXTS} holds no article.")
    return Corpus(release, _ASPECTS[release], tuple(_gold(folder, release, path, ontology) for path in paths))


def read_layer(folder: Path, layer: Layer, article: Article) -> list[Mention]:
    """An article's proteins or taxa in CRAFT 5, in order, with ids such as ``PR:000016006`` and ``NCBITaxon:10090``."""
    return sorted({mention for mention, _ in _annotations(folder / _craft_5_folder(layer), article)})


def _gold(folder: Path, release: Release, path: Path, ontology: Ontology) -> GoldArticle:
    article = replace(read_plain(read_text(path), path.stem), pmid=path.stem if path.stem.isdecimal() else "")
    mentions, retired, pieces = set(), set(), {}
    for part in _GO_FOLDERS[release]:
        for mention, ranges in _annotations(folder / part, article):
            if not mention.term_id.startswith("GO:"):  # Such as CRAFT 1.0's class independent_continuant.
                continue
            term_id = ontology.current(mention.term_id)
            if term_id is None:
                retired.add(mention)
            elif ontology.aspect(term_id) in _ASPECTS[release]:
                mention = Mention(mention.start, mention.end, term_id)
                mentions.add(mention)
            if len(ranges) > 1:
                pieces[mention] = ranges
    return GoldArticle(article, frozenset(mentions), frozenset(retired), pieces)


def _annotations(folder: Path, article: Article) -> Iterator[tuple[Mention, Ranges]]:
    path = folder / f"{article.name}.txt.knowtator.xml"
    try:
        root = etree.fromstring(read_bytes(path), etree.XMLParser(resolve_entities=False))
        classes = {
            mention.get("id"): str(label.attrib["id"])
            for mention in root.iterchildren("classMention")
            for label in mention.iterchildren("mentionClass")
        }
        for annotation in root.iterchildren("annotation"):
            spans = annotation.iterchildren("span")
            ranges = tuple(sorted((int(span.attrib["start"]), int(span.attrib["end"])) for span in spans))
            if not ranges:
                continue
            start, end = ranges[0][0], max(end for _, end in ranges)
            quoted = annotation.findtext("spannedText")
            marked = " ... ".join(article.text[first:last] for first, last in ranges)
            if end > len(article.text) or (quoted and sorted(quoted.split()) != sorted(marked.split())):
                raise CuratorError(f"{path} does not fit the text of article {article.name} at offset {start}.")
            for link in annotation.iterchildren("mention"):
                yield Mention(start, end, classes[link.get("id")]), ranges
    except (etree.XMLSyntaxError, KeyError, ValueError) as error:
        raise CuratorError(f"{path} is not a whole Knowtator annotation file ({error}).") from error
