"""Asking who is curating, and for which group."""

from collections.abc import Callable

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from curator_app.ui.session import Session
from curator_app.ui.widgets import Dialog, button, combo, form, label, line_edit, row
from curator_app.workspace.preferences import Preferences, check_group

_WHY = "Your name goes in the project's history, and an ORCID also in GPAD files. GO needs the group on every line."
_PROCESS_RELATIONS = {"": "GO's default (acts_upstream_of_or_within)", "involved_in": "involved_in"}
_PUT_OFF = "introduction put off"


class Introduction(QWidget):
    """Asks on first use without standing in the way."""

    def __init__(self, session: Session, settings: QSettings) -> None:
        super().__init__()
        self._session, self._settings = session, settings
        self.give = button("Give your name and group…", lambda: IdentityDialog(self, session).open())
        self.later = button("Later", self._put_off, "You will be asked again when you export")
        question = label("Welcome. Who is curating? GO needs your group on every line that you export.")
        self.setLayout(row(question, self.give, self.later, None, margin=4))
        session.work_changed.connect(self._refresh)
        self._refresh()

    def _put_off(self) -> None:
        self._settings.setValue(_PUT_OFF, True)
        self._refresh()

    def _refresh(self) -> None:
        self.setHidden(self._settings.contains(_PUT_OFF) or self._session.workspace.preferences != Preferences())


class IdentityDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, then: Callable[[], object] = lambda: None) -> None:
        super().__init__(parent, "Who is curating?", 500)
        self._session, self._then = session, then
        preferences = session.workspace.preferences
        self.curator = line_edit("Name or ORCID", "", preferences.curator)
        self.group = line_edit("Group", "As registered with GO: MGI, WB, UniProt…", session.workspace.group)
        self.relation = combo("Relation for processes", _PROCESS_RELATIONS.values())
        self.relation.setCurrentText(_PROCESS_RELATIONS.get(preferences.process_relation, ""))
        self.lay_out(label(_WHY, muted=True, wrap=True), form(self.curator, self.group, self.relation), confirm="Keep")

    def accept(self) -> None:
        group = self.group.text().strip()
        relation = list(_PROCESS_RELATIONS)[self.relation.currentIndex()]
        self._session.workspace.introduce(
            Preferences(self.curator.text().strip(), group and check_group(group), relation)
        )
        super().accept()
        self._session.changed()
        self._then()
