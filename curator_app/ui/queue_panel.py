"""The left-hand side of the window: the project's articles, and the outline of the open one."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSplitter

from curator_app.domain.article import Section, SectionKind
from curator_app.domain.queue import QueueEntry, Status
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Session
from curator_app.ui.theme import colours
from curator_app.ui.widgets import column, label, line_edit, panel

_FINISHED = (Status.DONE, Status.NOTHING_TO_ANNOTATE)


def _describe_entry(item: tuple[int, QueueEntry]) -> Row:
    entry, finished = item[1], item[1].status in _FINISHED
    line = " · ".join(filter(None, (entry.label, entry.status, "retracted" * entry.retracted)))
    return Row(entry.title or entry.name, (line,), "✓" * finished, colours().good, dimmed=finished)


def _describe_section(section: Section) -> Row:
    return Row(section.heading, indent=min(section.level - 1, 3), dimmed=section.kind is SectionKind.LEGEND)


class QueuePanel(QSplitter):
    section_chosen = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._session = session
        self._listed: tuple[object, str] = (None, "")
        self._heading = label(bold=True)
        self.search = line_edit("Filter the articles", "Title, PMID or status")
        self.articles = RowList("Articles", _describe_entry, 2)
        self.outline = RowList("Outline", _describe_section, 1, "No headings")
        self.addWidget(panel(column(column(self._heading, self.search, margin=6), self.articles, spacing=0)))
        self.addWidget(panel(column(column(label("Outline", bold=True), margin=6), self.outline, spacing=0)))
        self.search.textChanged.connect(self.refresh)
        self.search.returnPressed.connect(self._enter_list)
        down = QShortcut(QKeySequence("Down"), self.search, self._enter_list)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        session.project_opened.connect(self.search.clear)
        self.articles.chosen.connect(self._open_current)
        self.outline.chosen.connect(self._go_to_section)
        session.work_changed.connect(self.refresh)
        session.article_opened.connect(self._show_outline)

    def start_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _enter_list(self) -> None:
        self.articles.setFocus()
        self.articles.step(0)

    def refresh(self) -> None:
        queue, query = self._session.workspace.project.queue(), self.search.text().casefold().strip()
        if self._listed[0] is not queue or self._listed[1] != query:
            self._listed = (queue, query)
            left = sum(entry.status not in _FINISHED for entry in queue.values())
            self._heading.setText(f"Articles: {left:,} of {len(queue):,} to do" if queue else "Articles")
            self.articles.empty = "No article matches." * bool(query)
            entries = queue.items()
            self.articles.set_items(
                [(n, one) for n, one in entries if query in f"{one.title} {one.label} {one.status}".casefold()]
            )
            self._follow()

    def _follow(self) -> None:
        review = self._session.review
        self.articles.go_to_first(lambda item: review is not None and item[0] == review.number)

    def _open_current(self) -> None:
        if item := self.articles.current:
            self._session.open_article(item[0])

    def _go_to_section(self) -> None:
        if section := self.outline.current:
            self.section_chosen.emit(section.start)

    def _show_outline(self) -> None:
        sections = self._session.review.document.article.sections if self._session.review else ()
        self.outline.go_to(None)
        self.outline.set_items([one for one in sections if one.heading and one.kind is not SectionKind.TITLE])
        self._follow()
