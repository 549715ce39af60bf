"""Looking back: who did what, and what the product has learned from it."""

from collections.abc import Iterable
from datetime import datetime
from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from curator_app.domain.progress import Progress
from curator_app.recognition.learning.learner import Lesson
from curator_app.storage.journal import Action, Role
from curator_app.ui.explanations import coloured, paragraph, term_heading
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Session
from curator_app.ui.text_pane import TextPane
from curator_app.ui.theme import colours
from curator_app.ui.widgets import Dialog, button, counted, label, row

_HISTORY_LENGTH = 20_000
_REACHED_SHOWN = 40
_ROLE_WORDS = {Role.DO: "", Role.UNDO: "Undo: ", Role.REDO: "Redo: "}


class HistoryDialog(Dialog):
    JOB = "history"

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "History", 820, 540)
        self._queue, journal = session.workspace.project.queue(), session.workspace.journal
        self.entries = RowList("History", self._describe, 2, "Nothing has been done yet.")
        self.lay_out(self.entries)
        session.analysis.run(lambda _: journal.history(_HISTORY_LENGTH), self.entries.set_items, replacing=self.JOB)
        self.finished.connect(lambda: session.analysis.cancel(self.JOB))

    def _describe(self, action: Action) -> Row:
        article = self._queue[action.article].label if action.article in self._queue else ""
        line = " · ".join(filter(None, (action.curator, article, action.go_release and f"GO {action.go_release}")))
        when = f"{datetime.fromisoformat(action.time).astimezone():%Y-%m-%d %H:%M}"
        return Row(_ROLE_WORDS[action.role] + action.summary, (line,), when, dimmed=action.role is Role.UNDO)


class LessonsDialog(Dialog):
    JOB = "lessons"

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "What was learned", 900, 520)
        self._session = session
        self.lessons = RowList(
            "Lessons",
            self._describe,
            2,
            "Nothing yet. It learns when you accept a highlight, or reject one as the wrong term.",
        )
        self.details = TextPane("What the lesson changes")
        self.ranker = label(muted=True, wrap=True)
        self.lessons.addAction("", QKeySequence.StandardKey.Delete, self.forget_one)
        forgetting = (button("&Forget this", self.forget_one, "Delete"), button("Forget &all", self.forget_all))
        self.lay_out(row(self.lessons, self.details), self.ranker, extra=forgetting)
        self.lessons.chosen.connect(self._explain)
        self.finished.connect(lambda: session.analysis.cancel(self.JOB))
        self._refresh()

    def forget_one(self) -> None:
        if lesson := self.lessons.current:
            self._forget(f"Forget what “{lesson.wording}” taught", lesson.example_ids)

    def forget_all(self) -> None:
        self._forget("Forget all that was learned", None)

    def _forget(self, summary: str, example_ids: Iterable[int] | None) -> None:
        session, analyst = self._session, self._session.analyst
        self.lessons.set_items(())
        session.analysis.run(lambda _: analyst.teaching().forget(summary, example_ids), lambda _: session.reload())
        self._refresh()

    def _refresh(self) -> None:
        analyst = self._session.analyst

        def work(_: Progress) -> tuple[list[Lesson], int]:
            teaching = analyst.teaching()
            return teaching.learner.lessons(), teaching.verdicts.total()

        def show(learned: tuple[list[Lesson], int]) -> None:
            self.lessons.set_items(learned[0])
            self.ranker.setText(
                f"Proposals are also ranked by {counted(learned[1], 'other verdict')}. "
                "Forgetting leaves your decisions as they are, and can be undone."
            )
            self.details.show_text("")
            self.lessons.step(1)

        self._session.analysis.run(work, show, replacing=self.JOB)

    def _describe(self, lesson: Lesson) -> Row:
        ontology = self._session.ontology
        counts = f"{lesson.accepted} accepted, {lesson.rejected} rejected"
        title = f"“{lesson.wording}”  ·  {ontology.name(lesson.term_id)}"
        return Row(title, (counts,), "new wording" * lesson.new, colours().good, ontology.aspect(lesson.term_id))

    def _explain(self) -> None:
        analyst, ontology, lesson = self._session.analyst, self._session.ontology, self.lessons.current
        if lesson is None:
            return

        def work(_: Progress) -> tuple[tuple[float, float], list[str]] | None:
            learner = analyst.teaching().learner
            held = analyst.teaching().holds(lesson.example_ids)
            return (learner.movement(lesson), learner.reach(lesson)) if held else None

        def show(effect: tuple[tuple[float, float], list[str]] | None) -> None:
            if effect is None:
                self._refresh()
                return
            (before, after), reached = effect
            text = term_heading(ontology, lesson.term_id)
            text += paragraph(coloured("Score where it was first decided"), f"{before:.2f} → <b>{after:.2f}</b>")
            if reached:
                names = "; ".join(map(ontology.name, reached[:_REACHED_SHOWN])) + " …" * (len(reached) > _REACHED_SHOWN)
                text += paragraph(coloured(f"The wording reaches {counted(len(reached), 'term')}"), escape(names))
            self.details.show_text(text)

        self._session.analysis.run(work, show, replacing=self.JOB)
