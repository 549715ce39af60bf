"""The window's last line: what just happened, a running job, who is curating, and the release of GO."""

from collections.abc import Callable
from datetime import date

from PySide6.QtWidgets import QProgressBar, QStatusBar

from curator_app.ui.identity import IdentityDialog
from curator_app.ui.session import Session
from curator_app.ui.widgets import Elided, button, counted, literal

_DAYS_A_MONTH = 30


def release_words(release: str, today: date) -> str:
    if not release:
        return "GO of unknown date"
    days = max((today - date.fromisoformat(release)).days, 0)
    age = counted(days, "day") if days < 2 * _DAYS_A_MONTH else counted(days // _DAYS_A_MONTH, "month")
    return f"GO {release}, {age} old"


class StatusBar(QStatusBar):
    def __init__(self, session: Session, update: Callable[[], object]) -> None:
        super().__init__()
        self._session = session
        self.message = Elided()
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setFixedWidth(160)
        self.progress.setTextVisible(False)
        self.cancel = button("Cancel", session.tasks.cancel)
        self.curator = button("", lambda: IdentityDialog(self, session).open())
        self.release = button("", update, "Update GO's data")
        self.addWidget(self.message, 1)
        for widget in (self.progress, self.cancel, self.curator, self.release):
            self.addPermanentWidget(widget)
        self.release.setFlat(True)
        self.curator.setFlat(True)
        self.setSizeGripEnabled(False)
        session.said.connect(self.message.setText)
        session.tasks.progressed.connect(self._show_progress)
        session.tasks.busy_changed.connect(self._show_busy)
        session.work_changed.connect(self._refresh)
        self._stage = ""
        self._show_busy(False)
        self._refresh()

    def _show_progress(self, stage: str, done: int, total: int) -> None:
        self._stage = f"{stage}…"
        self.message.setText(self._stage)
        self.progress.setRange(0, total)
        self.progress.setValue(done)

    def _show_busy(self, busy: bool) -> None:
        self.progress.setRange(0, 0 if busy else 1)
        self.progress.setVisible(busy)
        self.cancel.setVisible(busy)
        if not busy and self.message.text() == self._stage:
            self.message.setText("")

    def _refresh(self) -> None:
        workspace = self._session.workspace
        who = " · ".join(filter(None, (workspace.preferences.curator[:40], workspace.group)))
        self.curator.setText(literal(who) or "No name or group yet")
        self.release.setText(release_words(workspace.ontology.release, date.today()))
