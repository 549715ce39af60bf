"""An article from a PDF."""

import re
from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from curator_app.domain.article import PDF_ATTACHMENT, Article, SectionKind
from curator_app.domain.identifiers import find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.headings import heading_kind
from curator_app.readers.pdf.blocks import blocks_of, line_spacing, same_size
from curator_app.readers.pdf.document import PDFIUM_LOCK, metadata_value, opened
from curator_app.readers.pdf.fonts import Font
from curator_app.readers.pdf.glyphs import Sheet, sheets_of
from curator_app.readers.pdf.lines import Line, lines_of, without_running_heads
from curator_app.readers.pdf.paragraphs import Paragraph, body_font, rejoined, split_blocks
from curator_app.readers.pdf.structure import StructureWriter
from curator_app.readers.pdf.wording import Hyphens, ParagraphWriter, joint
from curator_app.readers.source import Source

MAX_PAGES = 1000
_MIN_CHARACTERS_A_PAGE = 25  # A scan may have a library's stamp as text.
_MIN_SIDEWAYS_WORDS = 60  # A table turned on its side has more; an axis's label or a download stamp has fewer.
_END_MARK_REACH = 4096
_MAX_TITLE_LENGTH = 500
_HOW_TO_CITE = re.compile("cite this (?:article|paper)", re.IGNORECASE)
_EDITION_NOTE = re.compile(r"\[(?:v|version )\d")  # Journals that publish each version put it after the title.


def read_pdf(pdf: bytes, source: Source) -> Article:
    sheets, metadata = _load(pdf, source)
    lined = [(sheet, lines_of(sheet)) for sheet in sheets]
    pages = without_running_heads(lined)
    upright = {sheet.page: sheet for sheet in reversed(sheets)}
    pages = [
        lines
        for sheet, lines in zip(sheets, pages, strict=True)
        if sheet is upright[sheet.page] or sum(len(line.words) for line in lines) >= _MIN_SIDEWAYS_WORDS
    ]
    _check_legible([line for lines in pages for line in lines], metadata.page_count, source)
    spacing = line_spacing(pages)
    parts = split_blocks(block for lines in pages for block in blocks_of(lines, spacing))
    body = body_font(parts)
    paragraphs = rejoined(parts, body)
    builder = ArticleBuilder()
    writer = ParagraphWriter(builder, Hyphens(line for paragraph in paragraphs for line in paragraph.lines))
    doi = metadata.doi or _printed_doi(lined, paragraphs)
    if title := _take_title(paragraphs, metadata.title, body):
        builder.outline.enter(0, "", 1, SectionKind.TITLE)
        writer.write(title, bold=False)
        builder.outline.leave(builder.offset, 1)
    StructureWriter(builder, writer, paragraphs, body).write()
    writer.mark_citations()
    if source.attachments:
        builder.attachments[PDF_ATTACHMENT] = pdf
    stamped = any(line.text.strip() in ("RETRACTED", "RETRACTED ARTICLE") for _, lines in lined[:2] for line in lines)
    return builder.finish(source.stem, Identity(doi=doi, retracted=stamped))


class _Metadata(NamedTuple):
    page_count: int
    title: str
    doi: str


def _load(pdf: bytes, source: Source) -> tuple[list[Sheet], _Metadata]:
    # PDFium would show what it can of a file that lacks its end, without a word.
    if b"%%EOF" not in pdf.rstrip(b"\0")[-_END_MARK_REACH:]:
        raise source.cut_short()
    sheets: list[Sheet] = []
    characters = 0
    with opened(pdf, source.name) as document:
        with PDFIUM_LOCK:
            count = len(document)
            title, *notes = (metadata_value(document, key) for key in ("Title", "doi", "Subject"))
        if count > MAX_PAGES:
            raise source.error(f"has more than {MAX_PAGES} pages, which is the limit")
        for number in range(count):
            with PDFIUM_LOCK:
                found = sheets_of(document, number)
            characters += sum(len(word.text) for sheet in found for word in sheet.words)
            source.check_length(characters)
            sheets += found
    return sheets, _Metadata(count, title, find_doi(" ".join((*notes, title))))


def _check_legible(lines: list[Line], page_count: int, source: Source) -> None:
    text = "".join(line.text for line in lines)
    if len(text) < _MIN_CHARACTERS_A_PAGE * max(page_count, 1):
        raise source.error("has no text, only scanned pictures of pages; run text recognition (OCR) on it first")
    if sum(map(str.isalnum, text)) * 2 < len(text):
        raise source.error("has fonts that do not say which letters they show; run text recognition (OCR) on it first")


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _take_title(paragraphs: list[Paragraph], stated: str, body: Font) -> Paragraph | None:
    """Remove and return the paragraph that the file's properties name, or else the one in the largest type."""
    candidates = [
        paragraph
        for paragraph in paragraphs
        if paragraph.page <= paragraphs[0].page + 1 and len(paragraph.text) < _MAX_TITLE_LENGTH and not paragraph.label
        if heading_kind(paragraph.text) is None
    ]
    start = _letters(stated)[:25]
    titles = [paragraph for paragraph in candidates if len(start) > 15 and _letters(paragraph.text).startswith(start)]
    titles = titles or [
        paragraph
        for paragraph in candidates
        if paragraph.page == paragraphs[0].page and paragraph.text.count(" ") > 1
        if paragraph.font.size > body.size or paragraph.font.bold
    ]
    if not titles:
        return None
    # A journal's name may be larger than the title, but it is short.
    title = max(titles, key=lambda paragraph: paragraph.font.size * min(len(paragraph.text), 35))
    index = next(index for index, paragraph in enumerate(paragraphs) if paragraph is title)
    del paragraphs[index]
    while index < len(paragraphs) and _goes_on(title, paragraphs[index], body):
        title.lines += paragraphs.pop(index).lines
    return _without_edition(title)


def _goes_on(title: Paragraph, after: Paragraph, body: Font) -> bool:
    step = (after.lines[0].baseline - title.lines[-1].baseline) / title.font.size
    alike = same_size(after.font.size, title.font.size) and after.font.bold == title.font.bold
    return (
        alike and 0 < step < 2.5 and (title.font.size > body.size or title.font.bold) and not heading_kind(after.text)
    )


def _without_edition(title: Paragraph) -> Paragraph:
    for number, line in enumerate(title.lines):
        for index, word in enumerate(line.words):
            if (number or index) and _EDITION_NOTE.match(" ".join(word.text for word in line.words[index : index + 2])):
                title.lines[number:] = [Line(line.words[:index], line.page)] if index else []
                return title
    return title


def _printed_doi(lined: list[tuple[Sheet, list[Line]]], paragraphs: list[Paragraph]) -> str:
    """The DOI printed most often in running heads, on the first two pages, and beside advice on how to cite."""
    kept = {id(line) for paragraph in paragraphs for line in paragraph.lines}
    texts = [line.text for _, lines in lined for line in lines if id(line) not in kept]
    in_references = False
    for paragraph, after in zip(paragraphs, [*paragraphs[1:], paragraphs[-1]], strict=True):
        in_references |= heading_kind(paragraph.text) is SectionKind.REFERENCES
        advice = _HOW_TO_CITE.search(paragraph.text) or (len(paragraph.lines) == 1 and _HOW_TO_CITE.match(after.text))
        if advice or (paragraph.page < 2 and not in_references):
            lines = [line.text for line in paragraph.lines]
            texts.append("".join(above + joint(above, below) for above, below in pairwise(lines)) + lines[-1])
    found = Counter(filter(None, (find_doi(word) for text in texts for word in text.split() if "10." in word)))
    common = found.most_common(20)
    # A figure's DOI is the paper's with a suffix.
    return max(dict(common), key=lambda doi: sum(count for other, count in common if other.startswith(doi)), default="")
