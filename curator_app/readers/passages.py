"""An article from BioC's passages, each at the offset that the file gives it, so that its annotations stay true."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from curator_app.domain.article import Article, SectionKind, Style
from curator_app.domain.identifiers import as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.headings import heading_kind, legend_label
from curator_app.readers.source import Source

_MAX_PADDING = 200_000  # Line feeds in all. An excerpt leaves out at most an article's length.
# The section_type of PubMed Central's BioC, where it is not a usual heading.
_SECTION_TYPES = {"discuss": SectionKind.DISCUSSION, "concl": SectionKind.DISCUSSION, "ref": SectionKind.REFERENCES} | (
    dict.fromkeys(("ack_fund", "auth_cont", "comp_int", "abbr", "suppl", "review_info"), SectionKind.BACK)
)
# By the start of the passage's type.
_SET_APART = {
    "fig": SectionKind.LEGEND,
    "table": SectionKind.TABLE,
    "ref": SectionKind.REFERENCES,
    "footnote": SectionKind.BACK,
    "abstract": SectionKind.ABSTRACT,
}


@dataclass(frozen=True, slots=True)
class Passage:
    offset: int
    text: str
    infons: Mapping[str, str]


def joined_sentences(offset: int, sentences: Iterable[tuple[int, str]]) -> str:
    """The text of a passage that is given only as sentences."""
    pieces: list[str] = []
    end = offset
    for start, text in sentences:
        gap = start - end if 0 < start - end < 1000 else int(bool(pieces))
        pieces.append(" " * gap + text)
        end += gap + len(text)
    return "".join(pieces)


def read_passages(key: str, infons: Mapping[str, str], passages: Sequence[Passage], source: Source) -> Article:
    """``key`` and ``infons`` are the document's. Passages that would touch or overlap are set a line apart."""
    builder = ArticleBuilder()
    structure = _Structure(builder)
    spare, separated = _MAX_PADDING, True
    for passage in passages:
        if not passage.text.strip():
            continue
        gap = passage.offset - builder.offset
        if not 0 < gap <= spare:
            gap = 0 if separated else 1
        spare -= gap - 1
        builder.write_exactly("\n" * gap)
        start = builder.offset
        builder.write_exactly(passage.text)
        structure.add(passage, start)
        separated = passage.text[-1].isspace()
    structure.end_run()
    return builder.finish(source.stem, _identity(key, {**(passages[0].infons if passages else {}), **infons}))


def _identity(key: str, infons: Mapping[str, str]) -> Identity:
    """A document's id is its PMID, unless it is the number of its PMCID."""
    pmcid = as_pmcid(infons.get("article-id_pmc") or infons.get("pmcid") or (key if key.startswith("PMC") else ""))
    pmid = infons.get("article-id_pmid") or infons.get("pmid") or ("" if pmcid == f"PMC{key}" else key)
    doi = infons.get("article-id_doi") or infons.get("doi", "")
    return Identity(as_pmid(pmid), pmcid, find_doi(doi))


class _Structure:
    """Reads sections and legends from the infons of each passage, once it has been written."""

    def __init__(self, builder: ArticleBuilder) -> None:
        self._builder = builder
        self._started = False
        self._headings: list[str] = []
        self._run: tuple[SectionKind | None, str] = (None, "")  # What is set apart now, and its id.
        self._figure: tuple[int, int, str] | None = None

    def add(self, passage: Passage, start: int) -> None:
        outline = self._builder.outline
        kind_name = passage.infons.get("type", "").lower()
        is_title = kind_name in ("title", "front") or passage.infons.get("section_title_1") == "document title"
        started, self._started = self._started, True
        if not started and is_title:
            outline.enter(start, "", 1, SectionKind.TITLE)
            outline.leave(self._builder.offset, 1)
        elif apart := next((kind for prefix, kind in _SET_APART.items() if kind_name.startswith(prefix)), None):
            self._set_apart(apart, passage, start, kind_name)
        else:
            if not started or self._run[0] is not None:
                self.end_run()
                outline.resume(start)
            self._running_text(passage, start, kind_name)

    def end_run(self) -> None:
        if self._figure:
            start, end, label = self._figure
            self._builder.figure(start, label, end=end)
        self._run, self._figure = (None, ""), None

    def _set_apart(self, kind: SectionKind, passage: Passage, start: int, kind_name: str) -> None:
        builder = self._builder
        run = (kind, passage.infons.get("id", ""))
        if run != self._run or (not run[1] and kind_name.endswith("title_caption")):
            self.end_run()
            label = (legend_label(passage.text) or (kind, ""))[1]
            builder.outline.interrupt(start, kind, label)
            self._run = run
            self._figure = (start, start, label) if kind is SectionKind.LEGEND else None
        if self._figure:
            self._figure = (self._figure[0], builder.offset, self._figure[2])
        if "title" in kind_name:
            builder.mark(start, Style.HEADING if kind is SectionKind.ABSTRACT else Style.BOLD)

    def _running_text(self, passage: Passage, start: int, kind_name: str) -> None:
        builder = self._builder
        section_type = (passage.infons.get("section_type") or passage.infons.get("section", "")).lower()
        declared = _SECTION_TYPES.get(section_type) or heading_kind(section_type) or heading_kind(kind_name)
        if kind_name.startswith("title"):
            level = int(kind_name[-1]) if kind_name[-1] in "123456" else 1
            builder.outline.enter(start, " ".join(passage.text.split()), level, declared if level == 1 else None)
            builder.mark(start, Style.HEADING)
        elif declared and declared is not builder.outline.kind:
            builder.outline.enter(start, "", 1, declared)
        # Auto-CORPus gives headings only as infons, on every passage under them.
        headings = [passage.infons[key] for level in range(1, 7) if (key := f"section_title_{level}") in passage.infons]
        if headings != self._headings:
            for level, heading in enumerate(headings, 1):
                if headings[:level] != self._headings[:level]:
                    builder.outline.enter(start, heading, level)
            self._headings = headings
