"""Taking articles into a project, each paper once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from rapidfuzz import fuzz

from curator_app.domain.article import Article
from curator_app.domain.queue import QueueEntry
from curator_app.domain.suggestion import Mention
from curator_app.storage.facts import annotation_change, decision_change, entry_change, gene_choice_change
from curator_app.storage.journal import NO_ARTICLE, Change
from curator_app.workspace.drafting import kept_draft
from curator_app.workspace.relocation import relocate
from curator_app.workspace.workspace import Workspace

_SAME_TITLE = 70  # Per cent alike. A DOI read from a page may be that of a paper which the page only cites.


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
        self._by_id: dict[str, int] = {}
        self._names: set[str] = set()
        for number, entry in self._project.queue().items():
            self._index(number, entry)

    def commit(self, changes: Iterable[Change], article: int = NO_ARTICLE) -> None:
        if changes := list(changes):
            self._action = self.workspace.journal.record(self._summary, changes, article, joining=self._action)

    def add_article(self, article: Article) -> None:
        queue, entry = self._project.queue(), QueueEntry.of(article)
        twin = self._twin(article, queue)
        if twin is None:
            number = self._store(article, entry)
        elif queue[twin].abstract_only and not article.abstract_only:
            number = self._replace_abstract(twin, queue[twin], article)
        else:
            number, old = twin, queue[twin]
            self.report.notes.append(f"{old.label} is in the project already.")
            if (new := _completed(old, entry)) != old:
                self.commit(self.workspace.corrections(twin, old, new), twin)
                self._index(twin, new)
        self.report.articles.append(number)

    def number_citing(self, references: Iterable[str]) -> int:
        """The article that an annotation with these references belongs to, if any."""
        return next((self._by_id[one.casefold()] for one in references if one.casefold() in self._by_id), NO_ARTICLE)

    def _index(self, number: int, entry: QueueEntry) -> None:
        self._names.add(entry.label)
        self._by_id |= dict.fromkeys(_ids(entry), number)

    def _twin(self, article: Article, queue: dict[int, QueueEntry]) -> int | None:
        by_text = self._project.numbers_of(article)
        for number in (*(self._by_id.get(one, NO_ARTICLE) for one in _ids(QueueEntry.of(article))), *by_text):
            if entry := queue.get(number):
                if entry.pmid and article.pmid:
                    if entry.pmid == article.pmid:
                        return number
                elif number in by_text or fuzz.partial_ratio(entry.title.lower(), article.title.lower()) >= _SAME_TITLE:
                    return number
        return None

    def _store(self, article: Article, entry: QueueEntry) -> int:
        if not entry.pmid:  # Tables name an article by its label, so no two may share one.
            names = (entry.name if number == 1 else f"{entry.name} ({number})" for number in count(1))
            entry = replace(entry, name=next(name for name in names if name not in self._names))
        number = self._project.store(article)
        self.commit([entry_change(number, entry)], number)
        self._index(number, entry)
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


def _ids(entry: QueueEntry) -> list[str]:
    return [f"{prefix}:{value}".casefold() for prefix, value in (("PMID", entry.pmid), ("DOI", entry.doi)) if value]


def _completed(old: QueueEntry, new: QueueEntry) -> QueueEntry:
    return replace(old, pmid=old.pmid or new.pmid, doi=old.doi or new.doi, retracted=old.retracted or new.retracted)
