"""Choosing a GO term: by name, synonym or id, or by walking to a parent or child."""

from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from curator_app.ontology.search import Found
from curator_app.ui.explanations import term_body, term_heading
from curator_app.ui.rows import Row, RowList
from curator_app.ui.search_dialog import SearchDialog
from curator_app.ui.text_pane import TextPane
from curator_app.ui.theme import colours
from curator_app.ui.widgets import button, label, row
from curator_app.workspace.engine import Engine

Direction = Literal["parents", "children"]
_RELATIONS = ("is_a", "part_of", "regulates", "positively_regulates", "negatively_regulates")
_ARROWS: dict[int, Direction] = {Qt.Key.Key_Left: "parents", Qt.Key.Key_Right: "children"}


class TermDialog(SearchDialog[Found]):
    """``then`` is given the id of the chosen term."""

    def __init__(self, parent: QWidget, engine: Engine, then: Callable[[str], object], query: str = "") -> None:
        self._engine, self._ontology = engine, engine.ontology
        results = RowList("Terms found", self._describe, 2, "No term is found.")
        super().__init__(
            parent, "Choose a term", "A name, a synonym or an id", results, lambda found: then(found.term_id)
        )
        self.details = TextPane("The term's definition")
        self.caption = label(muted=True)
        walks = (
            button("← Parents", lambda: self.walk("parents"), "Left, or Alt+Left while typing"),
            button("Children →", lambda: self.walk("children"), "Right, or Alt+Right while typing"),
        )
        self.lay_out(self.query, self.caption, row(results, self.details), confirm="Choose", extra=walks)
        results.chosen.connect(self._show_current)
        self.details.followed.connect(lambda _, term_id: self.show_term(term_id))
        self.query.textEdited.connect(self._search)
        self.query.setText(query)
        self.query.selectAll()
        self._search(query)

    def show_term(self, term_id: str) -> None:
        primary = self._ontology.primary(term_id)
        self._list("Left goes to the parents, and Right to the children.", [Found(primary, "")] if primary else [])

    def walk(self, direction: Direction) -> None:
        if (found := self.results.current) is None:
            return
        ontology, name = self._ontology, self._ontology.name(found.term_id)
        links = (ontology.parents if direction == "parents" else ontology.children)(found.term_id, _RELATIONS)
        links.sort(key=lambda link: (_RELATIONS.index(link[0]), ontology.name(link[1])))
        if links:
            self._list(f"The {direction} of {name}", [Found(term_id, relation) for relation, term_id in links])
        else:
            self.caption.setText(f"{name} has no {direction}.")

    def _list(self, caption: str, found: list[Found]) -> None:
        self.query.clear()
        self.query.setFocus()
        self.caption.setText(caption)
        self.offer(found)

    def _search(self, query: str) -> None:
        self.caption.setText(
            "Up and Down choose; Right at the end of the text goes to the children, Alt+Left to the parents."
        )
        self.offer(self._engine.term_search.search(query))
        if not self.results.items:
            self._show_current()

    def _show_current(self) -> None:
        found, ontology = self.results.current, self._ontology
        self.details.show_text(
            term_heading(ontology, found.term_id) + term_body(ontology, found.term_id) if found else ""
        )

    def _describe(self, found: Found) -> Row:
        ontology = self._ontology
        place = ontology.rows[found.term_id]
        name, obsolete = ontology.names[place], bool(ontology.obsolete[place])
        note = "obsolete" if obsolete else "not for annotation" * bool(ontology.do_not_annotate[place])
        line = found.term_id + (f" · {found.wording}" if found.wording not in ("", name) else "")
        return Row(name, (line,), note, colours().warning, ontology.aspect(found.term_id), dimmed=obsolete)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _ARROWS:
            # An arrow walks wherever it would not have moved the cursor.
            edge = len(self.query.text()) if event.key() == Qt.Key.Key_Right else 0
            idle = self.query.cursorPosition() == edge and not self.query.hasSelectedText()
            if idle or event.modifiers() & Qt.KeyboardModifier.AltModifier:
                self.walk(_ARROWS[event.key()])
                return True
        return super().eventFilter(watched, event)
