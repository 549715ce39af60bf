"""The ids by which a user asks for articles."""

import re
from dataclasses import dataclass
from typing import Literal
from urllib.parse import unquote

from curator_app.domain.identifiers import find_doi

_LABEL = re.compile(r"\b(pmid|pubmed|pmcid|pmc|doi)\s*:?\s+(?=\d|pmc)", re.IGNORECASE)
# Some DOIs hold a semicolon, so it parts two ids only where another id starts after it.
_SEPARATOR = re.compile(r"[\s,|]+|;(?=\s|$|\d{3}|10\.|pm|doi|http)|(?<![:;]\d)(?<=\d);(?=\d+\b(?!-))", re.IGNORECASE)
_PUBMED_LINK = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov|/pubmed|/(?:article|abstract)/MED)/(\d+)", re.IGNORECASE)
_PMC_LINK = re.compile(r"/(PMC\d+)\b", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:(?P<pmc>(?:pmc(?:id)?:?){1,2})|pmid:?|pubmed:?)?0*(?P<digits>[1-9][0-9]{0,8})(?(pmc)(?:\.\d+)?)"
)
_LIST_NUMBER = re.compile(r"^\s*\d{1,3}[.)]\s+(?=\S)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class ArticleId:
    kind: Literal["pmid", "pmcid", "doi"]
    value: str

    def __str__(self) -> str:
        return self.value if self.kind == "pmcid" else f"{self.kind.upper()}:{self.value}"

    @property
    def file_stem(self) -> str:
        return re.sub(r"[^A-Za-z0-9.-]", "_", self.value)[:150]


def parse_ids(text: str) -> tuple[list[ArticleId], list[str]]:
    """The ids and links in a pasted list, in order and each once, and the words that are neither.

    >>> parse_ids("PMID: 15207008, pmc534114 and doi:10.1186/1741-7007-2-24.")[1]
    ['and']
    """
    ids: dict[str, ArticleId] = {}
    unknown = []
    for word in filter(None, _SEPARATOR.split(_LABEL.sub(r"\1:", _LIST_NUMBER.sub("", text.lstrip("\ufeff"))))):
        if found := _article_id(word):
            ids.setdefault(str(found).lower(), found)
        elif any(map(str.isalnum, word)):
            unknown.append(word)
    return list(ids.values()), unknown


def _article_id(word: str) -> ArticleId | None:
    is_link = "://" in word or word.lower().startswith(("www.", "doi.org"))
    if doi := find_doi(unquote(re.split("[?#]", word)[0]) if is_link else word):
        return ArticleId("doi", doi)
    link = _PUBMED_LINK.search(word) or _PMC_LINK.search(word)
    number = _NUMBER.fullmatch((link[1] if link else word).strip("\"'“”()[].;").lower())
    if number is None:
        return None
    return ArticleId("pmcid", f"PMC{number['digits']}") if number["pmc"] else ArticleId("pmid", number["digits"])
