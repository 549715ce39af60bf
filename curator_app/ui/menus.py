"""Every command of the window, with its key: the one table behind the menus, the buttons and the shortcut sheet."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from curator_app.domain.decision import Verdict
from curator_app.domain.queue import Status
from curator_app.domain.suggestion import Method
from curator_app.ui.article_view import DEFAULT_POINTS
from curator_app.ui.identity import IdentityDialog
from curator_app.ui.manual import ManualDialog
from curator_app.ui.original import show_original
from curator_app.ui.records import HistoryDialog, LessonsDialog
from curator_app.ui.review_panel import Tab
from curator_app.ui.theme import Theme

if TYPE_CHECKING:
    from curator_app.ui.window import Window


@dataclass(frozen=True, slots=True)
class Command:
    """``keys`` are alternatives, separated by spaces."""

    title: str
    keys: str
    run: Callable[[], object]

    @property
    def reviewing(self) -> bool:
        """Whether its key is one that a text field would take, and so works only in the article and the lists."""
        return bool(self.keys) and "Ctrl" not in self.keys and not self.keys[1:2].isdigit()


def menus(window: "Window") -> dict[str, list[Command | None]]:
    """None is a separator."""
    session, projects, reading = window.session, window.projects, window.reading
    deciding, annotating = window.deciding, window.annotating
    view, header, step, panel = reading.view, reading.header, window.navigation.step, window.panel
    verdicts = {
        Verdict.ACCEPT: ("Accept", "A"),
        Verdict.WRONG_TERM: ("Wrong term", "W"),
        Verdict.NOT_EVIDENCE: ("Not evidence", "E"),
        Verdict.WRONG_GENE: ("Wrong gene", "G"),
    }
    return {
        "&File": [
            Command("Add articles…", "Ctrl+O", projects.add_articles),
            Command("Add a folder…", "", projects.add_folder),
            Command("Fetch by PMID or DOI…", "Ctrl+P", projects.fetch),
            Command("Add the example", "", projects.add_example),
            None,
            Command("Load known annotations or genes…", "Ctrl+K", projects.load_known),
            Command("Import own annotations or decisions…", "Ctrl+I", projects.import_own),
            Command("Export…", "Ctrl+E", projects.export),
            None,
            Command("New project…", "Ctrl+N", projects.new),
            Command("Open a project…", "Ctrl+Shift+O", projects.choose),
            Command("Open the unnamed project", "", projects.open_unnamed),
            Command("Name or copy this project…", "Ctrl+Shift+S", projects.name),
            None,
            Command("Who is curating…", "", lambda: IdentityDialog(window, session).open()),
            Command("Update GO's data…", "", projects.update),
            Command("Quit", "Ctrl+Q", window.close),
        ],
        "&Edit": [
            Command("Undo", "Ctrl+Z", lambda: annotating.undo(-1)),
            Command("Redo", "Ctrl+Shift+Z Ctrl+Y", lambda: annotating.undo(1)),
            None,
            Command("Find…", "Ctrl+F", reading.find_bar.start),
            Command("Find next", "F3", lambda: reading.find_bar.step(1)),
            None,
            Command("History…", "Ctrl+H", lambda: HistoryDialog(window, session).open()),
            Command("What was learned…", "Ctrl+L", lambda: LessonsDialog(window, session).open()),
        ],
        "&Article": [
            Command("Next article", "Ctrl+PgDown", lambda: window.queue.articles.step(1)),
            Command("Previous article", "Ctrl+PgUp", lambda: window.queue.articles.step(-1)),
            Command("Mark as done", "Ctrl+D", lambda: header.set_status(Status.DONE)),
            Command(
                "Mark as read, nothing to annotate",
                "Ctrl+Shift+D",
                lambda: header.set_status(Status.NOTHING_TO_ANNOTATE),
            ),
            None,
            Command("Genes in this paper…", "Ctrl+G", header.list_genes),
            Command("Teach the selected name as a gene…", "L", deciding.teach_gene),
            Command("Show the original page or figure", "V", lambda: show_original(window, session, view.caret)),
            None,
            Command("Correct the PMID, DOI, title or organism…", "F2", header.correct),
            Command("Remove from the project", "", session.remove_article),
        ],
        "&Review": [
            Command("Next", "J", lambda: step(1)),
            Command("Previous", "K", lambda: step(-1)),
            Command("Skip to the next unreviewed", "S", lambda: step(1, unreviewed=True)),
            None,
            *(Command(title, key, partial(deciding.decide, verdict)) for verdict, (title, key) in verdicts.items()),
            Command("Clear the decision, or delete the annotation", "Del Backspace", deciding.clear),
            None,
            *(
                Command(f"{title}: all of this term", f"Shift+{key}", partial(deciding.decide_all, verdict))
                for verdict, (title, key) in verdicts.items()
            ),
            None,
            Command("Choose a term…", "T", deciding.choose_term),
            Command("Move to a child term…", ".", lambda: deciding.choose_term("children")),
            Command("Move to a parent term…", ",", lambda: deciding.choose_term("parents")),
            Command("Next term for these words", "O", window.navigation.other_term),
            None,
            Command("Start the span a word earlier", "[", lambda: deciding.adjust(-1, 0)),
            Command("Start the span a word later", "{", lambda: deciding.adjust(1, 0)),
            Command("End the span a word later", "]", lambda: deciding.adjust(0, 1)),
            Command("End the span a word earlier", "}", lambda: deciding.adjust(0, -1)),
        ],
        "A&nnotation": [
            Command("Annotate, or edit", "Return Enter", deciding.annotate),
            Command("New annotation", "N", annotating.new_annotation),
            Command("Add the selection or sentence as a quote", "Q", annotating.quote),
            Command("Copy to another gene…", "C", annotating.copy_to_gene),
            Command("Make the reciprocal", "R", annotating.reciprocal),
            Command("Copy as a GAF row", "Ctrl+Shift+C", annotating.copy_row),
        ],
        "&View": [
            *(Command(f"Go to the {tab.name.lower()}", f"Ctrl+{tab + 1}", partial(panel.turn_to, tab)) for tab in Tab),
            Command("Go to the article", "F6", view.setFocus),
            Command("Go to the queue", "F4", window.queue.start_search),
            Command("Go to FiGO's slider", "F7", window.sliders[Method.FIGO].slider.setFocus),
            Command("Go to NCGOCR's slider", "F8", window.sliders[Method.NCGOCR].slider.setFocus),
            Command("Go to the filters", "F9", reading.filters.buttons["aspects"].setFocus),
            None,
            Command("Show or fold the references", "", reading.toggle_references),
            Command("Larger text", "Ctrl++ Ctrl+=", lambda: view.zoom(view.font().pointSize() + 1)),
            Command("Smaller text", "Ctrl+-", lambda: view.zoom(view.font().pointSize() - 1)),
            Command("Usual text size", "Ctrl+0", lambda: view.zoom(DEFAULT_POINTS)),
            None,
            *(Command(f"{theme.capitalize()} theme", "", partial(window.set_theme, theme)) for theme in Theme),
        ],
        "&Help": [
            Command("Manual", "F1", lambda: ManualDialog(window, "first-paper").open()),
            Command("Keys", "?", lambda: ManualDialog(window, "keys").open()),
            Command("About GO Curator", "", window.about),
        ],
    }
