"""The filters above the article. Each says how many highlights it hides."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from curator_app.domain.article import SectionKind
from curator_app.ui.session import Session
from curator_app.ui.theme import ASPECT_NAMES
from curator_app.ui.widgets import REST_MILLISECONDS, deferred, label, literal, row, tip
from curator_app.workspace.highlights import Standing

_SECTION_NAMES = {kind: kind.capitalize() for kind in SectionKind} | {
    SectionKind.LEGEND: "Legends",
    SectionKind.TABLE: "Tables",
    SectionKind.BACK: "Acknowledgements and the like",
}
_CHOICES: dict[str, Mapping[Any, str]] = {
    "aspects": ASPECT_NAMES,
    "sections": _SECTION_NAMES,
    "standings": {standing: standing.name.capitalize() for standing in Standing},
}
_TITLES = {"aspects": "Aspect", "sections": "Section", "gene": "Gene", "standings": "Status", "generic": "Generic"}
_LISTED_GENES = 20


class FilterBar(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.buttons = {field: self._button(field) for field in _TITLES}
        self.buttons["generic"].setToolTip(
            tip("Terms too broad to annotate to, such as “binding” and “gene expression”")
        )
        self.setLayout(row(label("Show", muted=True), *self.buttons.values(), None, spacing=2))
        count = deferred(self, REST_MILLISECONDS, self._count)
        session.highlights_changed.connect(count)
        session.thresholds_changed.connect(count)

    def _button(self, field: str) -> QToolButton:
        made, menu = QToolButton(), QMenu(self)
        made.setText(_TITLES[field])
        made.setAccessibleName(f"Filter: {_TITLES[field]}")
        made.setAutoRaise(True)
        made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        made.setMenu(menu)
        menu.setTitle(_TITLES[field])
        menu.aboutToShow.connect(lambda: self._fill(menu, field))
        return made

    def _fill(self, menu: QMenu, field: str) -> None:
        """Each item stands for the value that its field would take."""
        session = self._session
        now = getattr(session.filters, field)
        items: list[tuple[str, bool, object]]
        if field == "generic":
            items = [("Show generic terms", now, not now)]
        elif field == "gene":
            genes = session.review.genes.genes[:_LISTED_GENES] if session.review else ()
            names = {"": "Every sentence"} | {gene.key: f"Sentences that name {gene.symbol}" for gene in genes}
            items = [(name, key == now, key) for key, name in names.items()]
        else:
            items = [(name, choice in now, now ^ {choice}) for choice, name in _CHOICES[field].items()]
        menu.clear()
        for name, checked, value in items:
            action = menu.addAction(literal(name))
            action.setCheckable(True)
            action.setChecked(checked)
            action.triggered.connect(lambda *_, value=value: self.set(field, value))

    def set(self, field: str, value: Any) -> None:
        self._session.set_filters(replace(self._session.filters, **{field: value}))

    def _count(self) -> None:
        session = self._session
        hidden = session.highlights.hidden_by_filters(session.thresholds) if session.highlights else {}
        for field, made in self.buttons.items():
            title = literal(session.filters.gene) if field == "gene" and session.filters.gene else _TITLES[field]
            made.setText(f"{title}: {hidden[field]:,} hidden  " if hidden.get(field) else f"{title}  ")
