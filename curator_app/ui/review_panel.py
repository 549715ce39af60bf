"""The right-hand side of the window: the lists, what is selected in them, and the form."""

from enum import IntEnum

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSplitter, QTabWidget, QWidget

from curator_app.domain.proposal import Proposal
from curator_app.domain.suggestion import Mention
from curator_app.ui import explanations
from curator_app.ui.form import AnnotationForm
from curator_app.ui.lists import AnnotationList, ProposalList, Scope, TermList
from curator_app.ui.session import Line, Selection, Session
from curator_app.ui.text_pane import TextPane
from curator_app.ui.widgets import column, deferred, panel
from curator_app.workspace import drafting

RANKED_TERMS = 8
_HINT = "Press J for the first item, or click a highlight. To add a term that was missed, select its words and press T."


class Tab(IntEnum):
    PROPOSALS = 0
    TERMS = 1
    ANNOTATIONS = 2
    FORM = 3


def tab_of(selection: Selection) -> Tab | None:
    return {Proposal: Tab.PROPOSALS, Mention: Tab.TERMS, Line: Tab.ANNOTATIONS, type(None): None}[type(selection)]


class ReviewPanel(QSplitter):
    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._session = session
        self.proposals, self.terms, self.annotations = ProposalList(session), TermList(session), AnnotationList(session)
        self.form = AnnotationForm(session)
        self.details = TextPane("What is selected, and why it was suggested")
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Review")
        self.tabs.setDocumentMode(True)
        self.tabs.addTab(panel(column(self.proposals, self.proposals.more, spacing=0)), "Proposals")
        self.tabs.addTab(self.terms, "Terms")
        self.tabs.addTab(panel(column(self.annotations.scope, self.annotations, spacing=2)), "Annotations")
        self.tabs.addTab(self.form, "Form")
        self.tabs.setTabVisible(Tab.FORM, False)
        self._buttons = {tab: panel(QGridLayout()) for tab in (Tab.TERMS, Tab.ANNOTATIONS)}
        self.explained = panel(column(self.details, *self._buttons.values(), spacing=0))
        self.addWidget(self.tabs)
        self.addWidget(self.explained)
        self.setChildrenCollapsible(False)
        self.setSizes([1000, 1250])
        self.tabs.currentChanged.connect(self._on_turned)
        session.article_opened.connect(self._start_article)
        self.annotations.counted.connect(
            lambda count: self.tabs.setTabText(Tab.ANNOTATIONS, f"Annotations ({count:,})")
        )
        explain = deferred(self, 0, self._explain)
        for signal in (session.selection_changed, session.highlights_changed, session.proposals_changed):
            signal.connect(explain)
        explain()
        session.selection_changed.connect(self._turn_to_selection)

    @property
    def tab(self) -> Tab:
        return Tab(self.tabs.currentIndex())

    def turn_to(self, tab: Tab) -> None:
        if self.tabs.isTabVisible(tab):
            self.tabs.setCurrentIndex(tab)
            (self.proposals, self.terms, self.annotations, self.form.gene)[tab].setFocus()

    def add_buttons(self, tab: Tab, buttons: list[QWidget]) -> None:
        """Under the details; those of ``Tab.TERMS`` serve proposals too."""
        grid = self._buttons[tab].layout()
        assert isinstance(grid, QGridLayout)
        grid.setContentsMargins(4, 4, 4, 4)
        grid.setSpacing(4)
        for number, widget in enumerate(buttons):
            grid.addWidget(widget, *divmod(number, 3))

    def list_all_annotations(self) -> None:
        self.annotations.scope.setCurrentText(Scope.PROJECT)
        self.turn_to(Tab.ANNOTATIONS)

    def _on_turned(self) -> None:
        """No key may act on what is selected in a list that is out of sight."""
        self.explained.setVisible(self.tab is not Tab.FORM)
        if self.tab is not Tab.FORM and tab_of(self._session.selection) not in (self.tab, None):
            self._session.select(None)

    def _start_article(self) -> None:
        if self._session.review and self.tab is Tab.ANNOTATIONS:
            self.tabs.setCurrentIndex(Tab.PROPOSALS)

    def _turn_to_selection(self) -> None:
        tab = tab_of(self._session.selection)
        if tab is not None and self.tab is not Tab.FORM:
            self.tabs.setCurrentIndex(tab)

    def _explain(self) -> None:
        session = self._session
        selection, review, ontology = session.selection, session.review, session.ontology
        annotating = isinstance(selection, Line)
        self._buttons[Tab.TERMS if annotating else Tab.ANNOTATIONS].hide()
        self._buttons[Tab.ANNOTATIONS if annotating else Tab.TERMS].show()
        self._buttons[Tab.TERMS].setEnabled(selection is not None)
        others = ""
        if isinstance(selection, Line):
            term_id = selection.annotation.term_id
            findings = drafting.findings(session.workspace, selection.annotation) if selection.key else []
            text = explanations.annotation_summary(ontology, selection.annotation, findings)
        elif review and isinstance(selection, Proposal):
            term_id = selection.term_id
            text = explanations.proposal_summary(ontology, selection, review.decision_on(selection))
        elif review and session.highlights and isinstance(selection, Mention):
            term_id, ranked = selection.term_id, session.highlights.ranked(selection.start, selection.end, RANKED_TERMS)
            reasons = "".join(explanations.hit_reason(hit, review.text) for hit in ranked if hit.mention == selection)
            unsaved = f"“{review.passage(selection)}” has no decision; press A to accept it as this term."
            text = explanations.term_heading(ontology, term_id)
            text += reasons or explanations.paragraph(explanations.coloured(unsaved))
            others = explanations.other_terms(ontology, ranked, term_id)
        else:
            term_id, text = "", explanations.paragraph(explanations.coloured(_HINT * bool(review)))
        self.details.show_text(text + explanations.term_body(ontology, term_id, others))
