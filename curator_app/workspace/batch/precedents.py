"""What a project's curator has already said about an article that is now read from a file."""

from collections.abc import Iterator
from dataclasses import replace

from curator_app.domain.article import Article
from curator_app.domain.decision import Decision
from curator_app.domain.gene import GeneChoice
from curator_app.domain.suggestion import Mention
from curator_app.storage.project import Project
from curator_app.workspace.catalogue import Catalogue
from curator_app.workspace.relocation import relocate


class Precedents:
    """The file may be the project's very text, or another copy of the paper, known as on import."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._queue = project.queue()
        self._catalogue = Catalogue(project)

    def of(self, article: Article) -> tuple[list[Decision], list[GeneChoice]]:
        """The decisions are at their places in this copy; one whose place is in doubt is left out."""
        if same := [number for number in self._project.numbers_of(article) if number in self._queue]:
            return self._project.decisions(same[-1]), self._project.gene_choices(same[-1])
        if number := self._catalogue.twin(article):
            return list(self._moved(number, article.text)), self._project.gene_choices(number)
        return [], []

    def _moved(self, number: int, text: str) -> Iterator[Decision]:
        old = self._project.text(number)
        for decision in self._project.decisions(number):
            mention = decision.mention
            if span := relocate(mention.start, mention.end, old, text):
                yield replace(decision, mention=Mention(*span, mention.term_id))
