"""What the services' replies say, and the XML that is kept of them."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

from lxml import etree

from curator_app.services.fetch_ids import ArticleId

Element: TypeAlias = etree._Element

# Europe PMC's abstracts have these tags, and also a bare "<" as in "p<0.05".
_TAG = re.compile(r"</?(?:i|b|sub|sup|h4|p|em|strong)>", re.IGNORECASE)
_PMID, _PMCID = r"[0-9]{1,9}", r"PMC[0-9]{1,9}"
_RETRACTED = "retracted publication"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True, slots=True)
class Record:
    pmid: str = ""
    pmcid: str = ""
    doi: str = ""
    open_access: bool = False
    retracted: bool = False
    title: str = ""
    abstract: str = ""
    pubmed_xml: bytes = b""

    def has(self, article_id: ArticleId) -> bool:
        return str(getattr(self, article_id.kind)).lower() == article_id.value.lower()


def listed_record(hit: Mapping[str, Any]) -> Record:
    """From one result of a search in Europe PMC."""
    types = f"{hit.get('pubTypeList', '')} {hit.get('pubType', '')}"
    return Record(
        pmid=_matching(_PMID, hit.get("pmid", "")),
        pmcid=_matching(_PMCID, hit.get("pmcid", "")),
        doi=_NOT_XML.sub("", hit.get("doi", "")),
        open_access=hit.get("isOpenAccess") == "Y",
        retracted=_RETRACTED in types.lower(),
        title=_NOT_XML.sub(" ", hit.get("title", "")),
        abstract=_NOT_XML.sub(" ", hit.get("abstractText", "")),
    )


def pubmed_record(element: Element) -> Record:
    ids = {item.get("IdType"): item.text or "" for item in element.iterfind("*/ArticleIdList/ArticleId")}
    return Record(
        pmid=_matching(_PMID, element.findtext("*/PMID") or ""),
        pmcid=_matching(_PMCID, ids.get("pmc", "")),
        doi=ids.get("doi", ""),
        retracted=any((kind.text or "").lower() == _RETRACTED for kind in element.iter("PublicationType")),
        pubmed_xml=b"<PubmedArticleSet>%b</PubmedArticleSet>\n" % etree.tostring(element, encoding="utf-8"),
    )


def article_with_body(reply: Element) -> Element | None:
    """An article that is not open comes with its front matter alone."""
    articles = reply.iter("{*}article")
    return next((article for article in articles if article.find("{*}body//{*}p") is not None), None)


def full_text_xml(article: Element, record: Record) -> bytes:
    """The article, with the ids and the retraction that it may lack: annotations cite the PMID."""
    for meta in article.iterfind("{*}front/{*}article-meta"):
        prefix = meta.tag.removesuffix("article-meta")
        present = {item.get("pub-id-type") for item in meta.iterfind("{*}article-id")}
        for kind, value in (("doi", record.doi), ("pmcid", record.pmcid), ("pmid", record.pmid)):
            if value and kind not in present:
                item = etree.Element(f"{prefix}article-id", {"pub-id-type": kind})
                item.text = value
                meta.insert(0, item)
        if record.retracted:
            etree.SubElement(meta, f"{prefix}related-article", {"related-article-type": "retraction-forward"})
    return etree.tostring(article, encoding="utf-8", xml_declaration=True, with_tail=False)


def abstract_xml(record: Record) -> bytes:
    """Europe PMC's record as JATS. Preprints are there and not in PubMed."""
    article = etree.Element("article")
    meta = etree.SubElement(etree.SubElement(article, "front"), "article-meta")
    etree.SubElement(etree.SubElement(meta, "title-group"), "article-title").text = _plain(record.title)
    abstract = etree.SubElement(meta, "abstract")
    for paragraph in re.split("<h4>|<p>", record.abstract.replace("</h4>", ": ")):
        if text := _plain(paragraph):
            etree.SubElement(abstract, "p").text = text
    return full_text_xml(article, record)


def _plain(text: str) -> str:
    return _NOT_XML.sub(" ", _TAG.sub("", html.unescape(text))).strip()


def _matching(pattern: str, value: str) -> str:
    """An id from a reply goes into addresses and file names, so it must be nothing but an id."""
    return value.strip() if re.fullmatch(pattern, value.strip()) else ""
