"""Which of a project's articles is a given paper."""

from collections.abc import Iterable

from curator_app.domain.article import Article, Paper
from curator_app.domain.queue import QueueEntry
from curator_app.storage.journal import NO_ARTICLE
from curator_app.storage.project import Project

_SAME_TITLE = 70  # Per cent alike. A DOI read from a page may be that of a paper which the page only cites.


class Catalogue:
    """It knows the articles that were in the queue when it was made, and those that it is given later."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_id: dict[str, int] = {}
        self.labels: set[str] = set()
        for number, entry in project.queue().items():
            self.add(number, entry)

    def add(self, number: int, entry: QueueEntry) -> None:
        self.labels.add(entry.label)
        self._by_id |= dict.fromkeys(_ids(entry), number)

    def citing(self, references: Iterable[str]) -> int:
        """The article that an annotation with these references belongs to, if any."""
        return next((self._by_id[one.casefold()] for one in references if one.casefold() in self._by_id), NO_ARTICLE)

    def twin(self, article: Article) -> int | None:
        """The article with the same PMID; failing PMIDs, that with the same text, or the same DOI and a like title."""
        from rapidfuzz import fuzz  # Slow to import, and most commands have no project.

        queue, by_text = self._project.queue(), self._project.numbers_of(article)
        for number in (*(self._by_id.get(one, NO_ARTICLE) for one in _ids(article)), *by_text):
            if entry := queue.get(number):
                if entry.pmid and article.pmid:
                    if entry.pmid == article.pmid:
                        return number
                elif number in by_text or fuzz.partial_ratio(entry.title.lower(), article.title.lower()) >= _SAME_TITLE:
                    return number
        return None


def _ids(paper: Paper) -> list[str]:
    return [f"{prefix}:{value}".casefold() for prefix, value in (("PMID", paper.pmid), ("DOI", paper.doi)) if value]
