"""JATS and the NLM tag sets before it."""

from curator_app.domain.article import Article, SectionKind
from curator_app.domain.identifiers import as_pmcid, as_pmid, find_doi
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.elements import Element, text_of
from curator_app.readers.markup import MarkupWriter
from curator_app.readers.source import Source
from curator_app.readers.vocabulary import ROLES, Role, local_name

# Other sub-articles are peer reviews, replies and translations, which are not the paper's evidence.
_OWN_SUB_ARTICLES = ("research-article", "brief-report", "abstract", "meeting-report")


def is_jats(element: Element) -> bool:
    return element.find("{*}front/{*}article-meta") is not None


def read_jats(root: Element, source: Source) -> Article:
    builder = ArticleBuilder()
    writer = MarkupWriter(builder, source)
    (meta, *_) = root.findall("{*}front/{*}article-meta")
    writer.title(meta.find(".//{*}article-title"), meta.find("{*}title-group/{*}subtitle"))
    _write_parts(root, meta, builder, writer)
    for part in root.iterfind("{*}sub-article"):
        if part.get("article-type") in _OWN_SUB_ARTICLES:
            builder.heading(text_of(part.find(".//{*}article-title")), 1)
            stub = part.find(".//{*}article-meta")
            _write_parts(part, part.find("{*}front-stub") if stub is None else stub, builder, writer)
    return builder.finish(source.stem, _identity(root, meta))


def _write_parts(root: Element, meta: Element | None, builder: ArticleBuilder, writer: MarkupWriter) -> None:
    for abstract in () if meta is None else meta:
        if local_name(abstract.tag) in ("abstract", "trans-abstract"):
            writer.section(abstract)
    for part in root:
        name = local_name(part.tag)
        if name == "back":
            for child in part:
                is_section = ROLES.get(local_name(child.tag)) is Role.SECTION or local_name(child.tag) == "app-group"
                if not is_section:
                    builder.outline.enter(builder.offset, "", 1, SectionKind.BACK)
                writer.write(child)
        elif name not in ("front", "front-stub", "processing-meta", "sub-article", "response"):
            builder.outline.leave(builder.offset, 1)
            builder.separate()
            writer.content(part)


def _identity(root: Element, meta: Element) -> Identity:
    ids: dict[str | None, str] = {}
    for element in meta.iterfind("{*}article-id"):
        ids.setdefault(element.get("pub-id-type"), text_of(element))
    links = {link.get("related-article-type") for link in meta.iterfind("{*}related-article")}
    properties = {text_of(item).replace(" ", "") for item in meta.iterfind(".//{*}custom-meta")}
    return Identity(
        pmid=as_pmid(ids.get("pmid", "")),
        pmcid=as_pmcid(ids.get("pmcid") or ids.get("pmc", "")),
        doi=find_doi(ids.get("doi", "")),
        retracted="retraction-forward" in links
        or "is-retractedyes" in properties
        or "pmc-prop-is-retractedyes" in properties
        or root.get("article-type") == "retracted-article",
    )
