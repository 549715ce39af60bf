"""An article's place in a project."""

from dataclasses import dataclass
from enum import StrEnum

from curator_app.domain.article import Article, Paper


class Status(StrEnum):
    TO_READ = "to read"
    IN_PROGRESS = "in progress"
    DONE = "done"
    NOTHING_TO_ANNOTATE = "read, nothing to annotate"


@dataclass(frozen=True, slots=True)
class QueueEntry(Paper):
    """What the queue shows of an article, and what the curator may correct. The text itself never changes.

    ``taxon`` is the paper's organism if the curator has named it; otherwise it is told from the text.
    """

    name: str
    title: str
    pmid: str
    doi: str
    abstract_only: bool = False
    retracted: bool = False
    status: Status = Status.TO_READ
    taxon: int = 0

    @classmethod
    def of(cls, article: Article) -> "QueueEntry":
        return cls(article.name, article.title, article.pmid, article.doi, article.abstract_only, article.retracted)
