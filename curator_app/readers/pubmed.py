"""PubMed's XML records, of articles and of book chapters."""

from curator_app.domain.article import Article, SectionKind, Style
from curator_app.domain.identifiers import RETRACTED_TYPE, as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.elements import Element, text_of
from curator_app.readers.markup import MarkupWriter
from curator_app.readers.source import Source


def read_pubmed(record: Element, source: Source) -> Article:
    builder = ArticleBuilder()
    writer = MarkupWriter(builder, source)
    titles = (record.find(f".//{{*}}{tag}") for tag in ("ArticleTitle", "VernacularTitle", "BookTitle"))
    writer.title(next((title for title in titles if text_of(title)), None))
    builder.heading("", 1, SectionKind.ABSTRACT)
    for part in record.iter("{*}AbstractText"):
        label = part.get("Label", "")
        if label and label != "UNLABELLED":
            start = builder.offset
            builder.write(f"{label}: ")
            builder.mark(start, Style.BOLD)
        writer.content(part)
        builder.separate()
    return builder.finish(source.stem, _identity(record))


def _identity(record: Element) -> Identity:
    # The ids of the works cited lie deeper, in a ReferenceList.
    ids = {item.get("EIdType"): text_of(item) for item in record.iter("{*}ELocationID") if item.get("ValidYN") != "N"}
    ids |= {item.get("IdType"): text_of(item) for item in record.iterfind("*/{*}ArticleIdList/{*}ArticleId")}
    return Identity(
        pmid=as_pmid(text_of(record.find("*/{*}PMID"))),
        pmcid=as_pmcid(ids.get("pmc", "")),
        doi=find_doi(ids.get("doi", "")),
        retracted=any(text_of(kind) == RETRACTED_TYPE for kind in record.iter("{*}PublicationType"))
        or any(note.get("RefType") == "RetractionIn" for note in record.iter("{*}CommentsCorrections")),
    )
