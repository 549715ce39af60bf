"""A journal's web page, as a browser saves it."""

import email
import email.policy
import re
from collections import Counter
from dataclasses import replace
from functools import partial

from lxml import etree

from curator_app.domain.article import Article
from curator_app.domain.identifiers import as_pmcid, as_pmid, find_doi, titled_as_retracted
from curator_app.files.decoding import decode_text
from curator_app.readers.builder import ArticleBuilder, Identity
from curator_app.readers.elements import Element, remove, text_of
from curator_app.readers.furniture import HEADING_TAGS, article_element, class_words
from curator_app.readers.headings import BODY_KINDS, heading_kind, legend_label
from curator_app.readers.markup import MarkupWriter
from curator_app.readers.other_markup import name_by_wording
from curator_app.readers.source import MAX_DEPTH, Source

_FIGURE_CLASSES = {"fig", "figure", "table", "tw"}
_RETRACTION_NOTICE = re.compile(r"This (?:article|paper) (?:has been|was) retracted", re.IGNORECASE)
_MAX_ABSTRACT_LENGTH = 8000  # With highlights and a lay summary.
_NOTICE_LENGTH = 300  # A longer passage with those words is the text of a retraction, or about one.


def read_html(page: str, source: Source) -> Article:
    root = _parse(page, source)
    meta: dict[str, str] = {}
    for tag in root.iter("meta"):
        meta.setdefault((tag.get("name") or tag.get("property") or "").lower(), tag.get("content", ""))
    identity = Identity(
        pmid=as_pmid(meta.get("citation_pmid", "")),
        pmcid=as_pmcid(meta.get("citation_pmcid", "")),
        doi=find_doi(" ".join(meta.get(key, "") for key in ("citation_doi", "dc.identifier", "prism.doi", "doi"))),
        retracted=_has_retraction_notice(root, page),
    )
    builder = ArticleBuilder()
    writer = MarkupWriter(builder, source)
    stated = " ".join((meta.get("citation_title") or meta.get("dc.title") or "").split())
    shown = _title_element(root, stated)
    if shown is None:
        builder.title(re.sub(r"</?\w+>", "", stated) or meta.get("og:title") or text_of(root.find(".//title")))
    else:
        writer.title(shown)
        remove(shown)
    identity.retracted |= titled_as_retracted(stated)
    body = article_element(root)
    _rename(body)
    builder.outline.resume(builder.offset)
    writer.content(body)
    return builder.finish(source.stem, identity)


def read_mhtml(text: str, source: Source) -> Article:
    """A page saved as a single file, with its pictures."""
    parts = list(email.message_from_bytes(text.lstrip().encode(), policy=email.policy.compat32).walk())
    contents = [(part, data) for part in parts if isinstance(data := part.get_payload(decode=True), bytes)]
    page = next((data for part, data in contents if part.get_content_type() == "text/html"), None)
    if page is None:
        raise source.error("holds no web page")
    images = {
        str(part.get("Content-Location", "")).rpartition("/")[2].lower(): partial(bytes, data)
        for part, data in contents
        if part.get_content_maintype() == "image"
    }
    return read_html(decode_text(page, source.name), replace(source, images=images))


def _parse(page: str, source: Source) -> Element:
    lower = page.lower()
    if "</html" not in lower and "</body" not in lower:
        # HTML lets a page leave out some end tags, but not those of a div, nor those of only its last paragraph.
        unclosed = {tag: len(re.findall(rf"<{tag}[\s>]", lower)) - lower.count(f"</{tag}>") for tag in ("div", "p")}
        in_tag = re.search(r"<[a-z/][^<>]*\Z", lower[-2000:])
        in_head = "<head>" in lower and "</head>" not in lower and "<body" not in lower and not unclosed["p"]
        if in_tag or in_head or unclosed["div"] > 0 or (unclosed["p"] > 0 and "</p>" in lower):
            raise source.cut_short()
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    root = etree.fromstring(page.encode(), parser)
    if root is None:
        raise source.error("holds no text")
    if root.xpath("boolean(" + "/".join("*" * MAX_DEPTH) + ")"):
        raise source.too_deep()
    return root


def _has_retraction_notice(root: Element, page: str) -> bool:
    return _RETRACTION_NOTICE.search(page) is not None and any(
        _RETRACTION_NOTICE.match((element.text or "").strip()) and len(text_of(element)) < _NOTICE_LENGTH
        for element in root.iter()
    )


def _title_element(root: Element, stated: str) -> Element | None:
    """The heading that shows the title, which has the italics that the page's metadata lacks."""
    if stated:
        return next((heading for heading in root.iter("h1", "h2") if text_of(heading) == stated), None)
    headings = [heading for heading in root.iter("h1") if heading_kind(text_of(heading)) is None]
    return max(headings, key=lambda heading: len(text_of(heading)), default=None)


def _rename(body: Element) -> None:
    """Give abstracts, figures and headings the tags by which ``MarkupWriter`` knows them."""
    for element in body.iterdescendants("div", "section"):
        words = class_words(element)
        if "abstract" in words and _is_one_abstract(element):
            element.tag = "abstract"
        elif words & _FIGURE_CLASSES and _is_one_legend(element):
            element.tag = "figure"
        else:
            element.tag = "div"
    for element in body.iterdescendants("figure"):
        if element.find(".//table") is not None:
            element.tag = "table-wrap"
    headings = [
        heading
        for heading in body.iterdescendants(*HEADING_TAGS)
        if next(heading.iterancestors("abstract", "figure", "table-wrap"), None) is None
    ]
    # Sites differ in the rank of the main headings, and some give the abstract a higher one.
    ranks = Counter(int(heading.tag[1]) for heading in headings if heading_kind(text_of(heading)) in BODY_KINDS)
    main = min(ranks, default=min((int(heading.tag[1]) for heading in headings), default=1))
    for heading in headings:
        heading.tag = f"h{max(int(heading.tag[1]) - main + 1, 1)}"
    if not ranks:
        name_by_wording(body)


def _is_one_abstract(element: Element) -> bool:
    """A class such as "has-abstract" may be given to the whole page."""
    return next(element.iterancestors("abstract"), None) is None and len(text_of(element)) <= _MAX_ABSTRACT_LENGTH


def _is_one_legend(element: Element) -> bool:
    """A class such as "figure" is also given to the section around several of them."""
    if next(element.iterancestors("figure"), None) is not None or element.find(".//figure") is not None:
        return False
    return legend_label(text_of(element)) is not None and sum(1 for _ in element.iter(*HEADING_TAGS)) < 2
