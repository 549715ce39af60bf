"""TEI as GROBID writes it from a PDF."""

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.identifiers import as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.elements import Element, remove, text_of
from curator_app.readers.markup import MarkupWriter
from curator_app.readers.source import Source


def read_tei(root: Element, source: Source) -> Article:
    builder = ArticleBuilder()
    writer = MarkupWriter(builder, source)
    for sentence in root.iter("{*}s"):
        sentence.tail = sentence.tail or " "
    for figure in root.iter("{*}figure"):
        # The head has the number already.
        for label in figure.findall("{*}label") if text_of(figure.find("{*}head")) else ():
            remove(label)
        if figure.get("type") == "table":
            figure.tag = "table-wrap"
    writer.title(root.find("{*}teiHeader//{*}titleStmt/{*}title"))
    for abstract in root.iterfind("{*}teiHeader//{*}abstract"):
        writer.section(abstract)
    for part in root.iterfind("{*}text/*"):
        builder.outline.enter(builder.offset, "", 1, SectionKind.BACK if part.tag.endswith("back") else None)
        builder.separate()
        writer.content(part)
    ids = {idno.get("type", "").lower(): text_of(idno) for idno in root.iterfind("{*}teiHeader//{*}idno")}
    identity = Identity(as_pmid(ids.get("pmid", "")), as_pmcid(ids.get("pmcid", "")), find_doi(ids.get("doi", "")))
    return builder.finish(source.stem, identity)
