"""The fields of an annotation, checked as they are typed."""

from collections.abc import Set
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from curator_app.annotations.evidence import EVIDENCE_CODES, Demand
from curator_app.annotations.findings import Finding
from curator_app.annotations.identifiers import split_ids, tidy_ids
from curator_app.annotations.relations import allowed_relations
from curator_app.domain.annotation import Annotation, Quote
from curator_app.domain.gene import GeneChoice, GeneProduct
from curator_app.ui import explanations
from curator_app.ui.gene_search import GeneDialog, parse_taxon
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Session
from curator_app.ui.term_search import TermDialog
from curator_app.ui.theme import colours
from curator_app.ui.widgets import Chooser, Elided, FocusRing, button, column, combo, label, line_edit, panel, row, tip
from curator_app.workspace import drafting
from curator_app.workspace.drafting import BLANK, Draft

_EMPTY = Draft(BLANK)
_SHOWN_NOTES = 4


class AnnotationForm(QWidget):
    """``draft`` is always what the fields say."""

    edited = Signal()
    save_asked = Signal()
    cancel_asked = Signal()
    quote_chosen = Signal(int, int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.draft = _EMPTY
        self._states, self._state = [_EMPTY], 0
        self._typed_in: Set[str] = frozenset()
        self.findings: list[Finding] = []
        self.gene, self.term = Chooser("Gene product", self.choose_gene), Chooser("Term", self.choose_term)
        self.relation, self.evidence, self.negated = _combo("Relation"), _combo("Evidence code"), QCheckBox("N&OT")
        self.negated.setToolTip(
            tip("An expected property was shown to be absent. Never use it for a wrong suggestion.")
        )
        self.meaning, self.definition = Elided(2, muted=True), Elided(2, muted=True)
        self.texts = {
            "with_from": line_edit("With/From"),
            "extensions": line_edit("Extensions", "Optional: relation(DB:id)"),
            "figure": line_edit("Figure"),
            "comment": line_edit("Comment"),
        }
        self.reference = line_edit("Reference", "PMID:… or DOI:…")
        self.other_taxon = line_edit("Interacting organism", "Its taxon, if any")
        self.quotes: RowList[Quote] = RowList("Quotes", lambda quote: Row(quote.text), 1, "Select text and press Q.")
        self.known = RowList("Known annotations of the gene", self._describe_known, 1, "None in the files loaded.")
        self._as_input = button("has_&input", self._add_input, "Name what is in With/From as the input")
        self.notes = QLabel()
        self.notes.setTextFormat(Qt.TextFormat.RichText)
        self.notes.setWordWrap(True)
        self.notes.setAccessibleName("What GO's rules say")
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self.quotes.setFixedHeight(3 * (self.fontMetrics().height() + 8))
        self.known.setMinimumHeight(2 * (self.fontMetrics().height() + 8))
        self.known.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        partner = button("Gene…", self._choose_partner, "Add a gene product to With/From")
        fields = QFormLayout()
        fields.setVerticalSpacing(4)
        fields.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for name, widget, *beside in (
            ("&Gene", self.gene),
            ("Re&lation", self.relation, self.negated),
            ("&Term", self.term),
            ("", self.definition),
            ("Evi&dence", self.evidence),
            ("", self.meaning),
            ("&With/From", self.texts["with_from"], partner),
            ("E&xtensions", self.texts["extensions"], self._as_input),
            ("Referen&ce", self.reference),
            ("Fig&ure", self.texts["figure"], label("Other taxon"), self.other_taxon),
            ("Co&mment", self.texts["comment"]),
            ("&Quotes", self.quotes),
        ):
            caption = label(name)
            caption.setBuddy(widget)
            fields.addRow(caption, row(widget, *beside))
        scroll = QScrollArea()
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setWidgetResizable(True)
        body = column(fields, label("Known for this gene", muted=True), self.known, spacing=4)
        body.setStretch(2, 1)
        body.setSizeConstraint(QLayout.SizeConstraint.SetMinimumSize)
        page = panel(body)
        FocusRing(page)
        scroll.setWidget(page)
        self.save = button("Save (Enter)", self.save_asked.emit)
        buttons = row(None, button("Cancel (Esc)", self.cancel_asked.emit), self.save)
        self.setLayout(column(scroll, self.notes, buttons, margin=8))

    def _connect(self) -> None:
        for name, edit in self.texts.items():
            edit.textEdited.connect(lambda text, name=name: self._change(**{name: text}))
        self.reference.textEdited.connect(lambda text: self._change(references=tuple(filter(None, text.split("|")))))
        self.other_taxon.textEdited.connect(self._type_taxon)
        self.relation.currentTextChanged.connect(lambda relation: self._change(relation=relation))
        self.evidence.currentIndexChanged.connect(lambda: self._change(evidence_code=self.evidence.currentData()))
        self.negated.clicked.connect(lambda negated: self._change(negated=negated))
        self.notes.linkActivated.connect(lambda target: self.fix(int(target.partition(":")[2])))
        self.quotes.chosen.connect(self._show_quote)
        for owner, keys, action in (
            (self.quotes, "Del", self._remove_quote),
            (self, "Ctrl+.", self.fix),
        ):
            added = owner.addAction("", QKeySequence(keys), action)
            added.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)

    def begin(self, draft: Draft) -> None:
        self._states, self._state = [draft], 0
        self._load(draft)

    def step(self, by: int) -> None:
        """Undo or redo a change to the fields."""
        self._state = min(max(self._state + by, 0), len(self._states) - 1)
        self._load(self._states[self._state])
        self.edited.emit()

    def _changed(self, typed_in: Set[str] = frozenset()) -> None:
        """Typing on in one field is one step to undo."""
        self._state += not typed_in or typed_in != self._typed_in
        self._typed_in = typed_in
        self._states[self._state :] = [self.draft]
        self.edited.emit()

    def _load(self, draft: Draft) -> None:
        self._typed_in = frozenset()
        annotation = draft.annotation
        self.draft = draft
        for name, edit in self.texts.items():
            edit.setText(getattr(annotation, name))
        self.reference.setText("|".join(annotation.references))
        self.other_taxon.setText(str(annotation.interacting_taxon or ""))
        self.negated.setChecked(annotation.negated)
        self.quotes.set_items(annotation.quotes)
        product, ontology = annotation.product, self._session.ontology
        unsettled = f"Choose which “{product.symbol}”…" if product.symbol else "Choose…"
        self.gene.show_choice(f"{product.symbol} · {explanations.product_words(product)}" if product.id else unsettled)
        self.term.show_choice(
            f"{ontology.name(annotation.term_id)} · {annotation.term_id}" if annotation.term_id else "Choose…"
        )
        definition = ontology.term(annotation.term_id).definition if annotation.term_id in ontology else ""
        self.definition.setText(definition)
        relations = (*allowed_relations(ontology, annotation.term_id), annotation.relation)
        _fill(self.relation, {relation: relation for relation in relations if relation}, annotation.relation)
        codes = {code: f"{code}  {one.name}" for code, one in EVIDENCE_CODES.items() if one.offered}
        codes = {"": "Choose…"} | codes
        _fill(
            self.evidence,
            codes | {annotation.evidence_code: codes.get(annotation.evidence_code, annotation.evidence_code)},
            annotation.evidence_code,
        )
        self.known.set_items(sorted(set(drafting.known_about(self._session.workspace, product)), key=self._known_order))
        self._check()

    def add_quote(self, quote: Quote) -> None:
        self._reload(quotes=tuple(dict.fromkeys((*self.draft.annotation.quotes, quote))))

    def fix(self, number: int | None = None) -> None:
        """Apply a finding's fix; by default, the first that has one."""
        findings = self.findings if number is None else self.findings[number : number + 1]
        if fixed := next((one.fixed for one in findings if one.fixed), None):
            self._set(fixed)

    def choose_gene(self) -> None:
        product = self.draft.annotation.product
        unsettled = "" if product.id else product.symbol

        def chosen(product: GeneProduct) -> None:
            if unsettled:
                self._session.choose_gene(GeneChoice(unsettled, product))
            self._reload(product=product)
            self.evidence.setFocus()

        GeneDialog(self, self._session, chosen, unsettled).open()

    def choose_term(self) -> None:
        workspace = self._session.workspace

        def chosen(term_id: str) -> None:
            self._set(drafting.with_term(workspace, self.draft.annotation, term_id))

        dialog = TermDialog(self, workspace.engine, chosen)
        if self.draft.annotation.term_id:
            dialog.show_term(self.draft.annotation.term_id)
        dialog.open()

    def _choose_partner(self) -> None:
        def chosen(partner: GeneProduct) -> None:
            self._reload(with_from="|".join(filter(None, (self.draft.annotation.with_from.strip(), partner.id))))

        GeneDialog(self, self._session, chosen).open()

    def _add_input(self) -> None:
        annotation = self.draft.annotation
        inputs = (f"has_input({partner})" for partner in split_ids(tidy_ids(annotation.with_from)))
        self._reload(extensions=",".join(filter(None, (annotation.extensions.strip(), *inputs))))

    def _type_taxon(self, text: str) -> None:
        self._change(interacting_taxon=parse_taxon(text))

    @property
    def typing_fault(self) -> str:
        """What is typed but cannot be kept."""
        bad = self.other_taxon.text().strip() and not self.draft.annotation.interacting_taxon
        return "The other taxon must be NCBI's number for it, such as 5476." if bad else ""

    def _show_quote(self) -> None:
        if quote := self.quotes.current:
            self.quote_chosen.emit(quote.start, quote.end)

    def _remove_quote(self) -> None:
        self._reload(quotes=tuple(quote for quote in self.draft.annotation.quotes if quote != self.quotes.current))

    def _change(self, **changes: Any) -> None:
        self.draft = replace(self.draft, annotation=replace(self.draft.annotation, **changes))
        self._check()
        self._changed(changes.keys())

    def _reload(self, **changes: Any) -> None:
        self._set(replace(self.draft.annotation, **changes))

    def _set(self, annotation: Annotation) -> None:
        self._load(replace(self.draft, annotation=annotation))
        self._changed()

    def _check(self) -> None:
        review, theme = self._session.review, colours()
        workspace = self._session.workspace
        code = EVIDENCE_CODES.get(self.draft.annotation.evidence_code)
        cue = f" The paper says “{self.draft.cue}”." if self.draft.cue else ""
        self.meaning.setText(code.explanation + cue if code else "What kind of experiment does the paper report?")
        takes = code and code.with_from is not Demand.FORBIDDEN
        hint = (
            f"{code.with_from.capitalize()}: {code.with_from_hint}"
            if code and takes
            else "None with this code" * bool(code)
        )
        self.texts["with_from"].setPlaceholderText(hint)
        self._as_input.setEnabled(
            bool(self.draft.annotation.with_from) and "has_input" not in self.draft.annotation.extensions
        )
        self.findings = drafting.findings(workspace, self.draft.annotation)
        remarks = drafting.remarks(workspace, review, self.draft, list(self.known.items))
        notes = explanations.paragraph(explanations.coloured(self.typing_fault, theme.error))
        notes += explanations.finding_list(self.findings[:_SHOWN_NOTES], fixes=True)
        if not notes:
            notes = explanations.paragraph(
                explanations.coloured("✓ No rule that can be checked is broken.", theme.good)
            )
        self.notes.setText(notes + explanations.remark_list(remarks[: max(_SHOWN_NOTES - len(self.findings), 1)]))

    def _known_order(self, known: Annotation) -> tuple[bool, bool, str]:
        ontology, term_id = self._session.ontology, self.draft.annotation.term_id
        above = ontology.ancestors(term_id) if term_id in ontology else frozenset()
        return known.term_id not in above, known.evidence_code == "IEA", ontology.name(known.term_id)

    def _describe_known(self, known: Annotation) -> Row:
        ontology = self._session.ontology
        primary = ontology.primary(known.term_id)
        title = "NOT " * known.negated + ontology.name(known.term_id)
        return Row(
            title,
            note=" ".join((known.evidence_code, *known.references[-1:])),
            aspect=ontology.aspect(primary) if primary else None,
        )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not event.isAutoRepeat():
            unfilled = self.gene.hasFocus() and not self.draft.annotation.product.id
            (self.gene if unfilled else self.save).click()
        elif event.key() == Qt.Key.Key_Escape:
            self.cancel_asked.emit()
        else:
            super().keyPressEvent(event)


def _combo(name: str) -> QComboBox:
    made = combo(name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    return made


def _fill(box: QComboBox, titles: dict[str, str], current: str) -> None:
    box.blockSignals(True)
    box.clear()
    for value, title in titles.items():
        box.addItem(title, value)
    box.setCurrentIndex(box.findData(current))
    box.blockSignals(False)
