"""Taking articles into a project, each paper once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from curator_app.domain.article import Article
from curator_app.domain.queue import QueueEntry
from curator_app.domain.suggestion import Mention
from curator_app.storage.facts import annotation_change, decision_change, entry_change, gene_choice_change
from curator_app.storage.journal import NO_ARTICLE, Change
from curator_app.workspace.catalogue import Catalogue
from curator_app.workspace.drafting import kept_draft
from curator_app.workspace.relocation import relocate
from curator_app.workspace.workspace import Workspace


@dataclass(slots=True)
class Report:
    """What an import did. ``articles`` numbers those that it was given, whether new or not."""

    articles: list[int] = field(default_factory=list)
    counts: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)

    def add(self, noun: str, number: int = 1) -> None:
        self.counts[noun] = self.counts.get(noun, 0) + number

    @property
    def summary(self) -> str:
        added = [f"{number:,} {noun}{'s' * (number != 1)}" for noun, number in self.counts.items() if number]
        return f"Added {', '.join(added)}." if added else "Nothing new was added."


class Intake:
    """One import, which is one action to undo however many commits it takes."""

    def __init__(self, workspace: Workspace, summary: str) -> None:
        self.workspace = workspace
        self.report = Report()
        self._project = workspace.project
        self._summary = summary
        self._action = 0
        self.catalogue = Catalogue(self._project)

    def commit(self, changes: Iterable[Change], article: int = NO_ARTICLE) -> None:
        if changes := list(changes):
            self._action = self.workspace.journal.record(self._summary, changes, article, joining=self._action)

    def add_article(self, article: Article) -> None:
        queue, entry = self._project.queue(), QueueEntry.of(article)
        twin = self.catalogue.twin(article)
        if twin is None:
            number = self._store(article, entry)
        elif queue[twin].abstract_only and not article.abstract_only:
            number = self._replace_abstract(twin, queue[twin], article)
        else:
            number, old = twin, queue[twin]
            self.report.notes.append(f"{old.label} is in the project already.")
            if (new := _completed(old, entry)) != old:
                self.commit(self.workspace.corrections(twin, old, new), twin)
                self.catalogue.add(twin, new)
        self.report.articles.append(number)

    def _store(self, article: Article, entry: QueueEntry) -> int:
        if not entry.pmid:  # Tables name an article by its label, so no two may share one.
            names = (entry.name if number == 1 else f"{entry.name} ({number})" for number in count(1))
            entry = replace(entry, name=next(name for name in names if name not in self.catalogue.labels))
        number = self._project.store(article)
        self.commit([entry_change(number, entry)], number)
        self.catalogue.add(number, entry)
        self.report.add("article")
        return number

    def _replace_abstract(self, old_number: int, old: QueueEntry, article: Article) -> int:
        """The full text takes the abstract's place if every decision and quote can be found in it."""
        project, old_text = self._project, self._project.text(old_number)
        decisions, annotations = project.decisions(old_number), project.annotations(old_number)
        ranges = [(one.mention.start, one.mention.end) for one in decisions]
        ranges += [(quote.start, quote.end) for one in annotations.values() for quote in one.quotes]
        moved = {span: found for span in ranges if (found := relocate(*span, old_text, article.text))}
        entry = replace(_completed(old, QueueEntry.of(article)), abstract_only=False)
        number = self._store(article, entry)
        if len(moved) < len(set(ranges)) or kept_draft(project, old_number):
            self.report.notes.append(f"The abstract of {old.label} stays too, as its wording differs where you worked.")
            return number
        changes = list(self.workspace.removals(old_number))
        changes += [gene_choice_change(number, choice) for choice in project.gene_choices(old_number)]
        for decision in decisions:
            mention = Mention(*moved[decision.mention.start, decision.mention.end], decision.mention.term_id)
            changes.append(decision_change(number, replace(decision, mention=mention)))
        for key, annotation in annotations.items():
            spans = ((quote, moved[quote.start, quote.end]) for quote in annotation.quotes)
            quotes = tuple(replace(quote, start=start, end=end) for quote, (start, end) in spans)
            changes.append(annotation_change(number, key, replace(annotation, quotes=quotes)))
        self.commit(changes, number)
        self.report.notes.append(f"The full text of {old.label} has replaced its abstract.")
        return number


def _completed(old: QueueEntry, new: QueueEntry) -> QueueEntry:
    return replace(old, pmid=old.pmid or new.pmid, doi=old.doi or new.doi, retracted=old.retracted or new.retracted)
