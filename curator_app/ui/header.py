"""Above the article: what paper it is, what to beware of, and its genes."""

from PySide6.QtGui import QColor, QPalette
from PySide6.QtWidgets import QToolButton, QWidget

from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import PaperGene
from curator_app.domain.queue import Status
from curator_app.proposals.genes.organisms import TAXA_BY_NAME, organism_name
from curator_app.ui.explanations import gene_words
from curator_app.ui.gene_search import parse_taxon
from curator_app.ui.paper_genes import PaperGenesDialog, ask_meaning
from curator_app.ui.session import Session
from curator_app.ui.theme import colours
from curator_app.ui.widgets import Dialog, Elided, button, column, combo, form, label, line_edit, literal, row, tip
from curator_app.workspace.drafting import known_from

_LEADING_GENES = 5
_FROM_THE_TEXT = "As told from the text"


class Header(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.identity = Elided()
        self.notice = label(wrap=True, bold=True)
        self.status = combo("Status of this article", (status.capitalize() for status in Status))
        self.status.activated.connect(lambda index: self.set_status(list(Status)[index]))
        self._genes: tuple[PaperGene, ...] = ()
        self._chips = [self._chip(number) for number in range(_LEADING_GENES)]
        top = row(
            self.identity, button("Correct…", self.correct, "Correct the PMID, DOI, title or organism"), self.status
        )
        top.setStretch(0, 1)
        genes = row(label("Genes", muted=True), *self._chips, None, button("All genes…", self.list_genes), spacing=2)
        self.setLayout(column(top, self.notice, genes, spacing=2))
        session.work_changed.connect(self._refresh)
        session.proposals_changed.connect(self._refresh)

    def _chip(self, number: int) -> QToolButton:
        chip = QToolButton()
        chip.setAutoRaise(True)
        chip.setMinimumWidth(24)
        chip.clicked.connect(lambda: ask_meaning(self, self._session, self._genes[number].symbol))
        return chip

    def set_status(self, status: Status) -> None:
        if review := self._session.review:
            try:
                self._session.workspace.set_status(review.number, status)
            finally:
                self._session.changed()

    def correct(self) -> None:
        if self._session.review:
            DetailsDialog(self, self._session, self._session.review.number).open()

    def list_genes(self) -> None:
        if self._session.review:
            PaperGenesDialog(self, self._session).open()

    def _refresh(self) -> None:
        review, workspace = self._session.review, self._session.workspace
        if review is None or (entry := workspace.project.queue().get(review.number)) is None:
            return
        organism = [organism_name(taxon) for taxon in review.genes.taxa[:1]]
        self.identity.setText("  ·  ".join([entry.reference or entry.name, *organism, entry.title]))
        self.status.setCurrentIndex(list(Status).index(entry.status))
        retracted = entry.retracted or workspace.engine.rule_tables.retracted(entry.pmid)
        known = len(known_from(workspace, entry.reference))
        notices = (
            "This paper is retracted: its annotations are held back from exports (rule 22)." * retracted,
            "Only the abstract is here. Add the full text to replace it." * entry.abstract_only,
            "No PMID or DOI was found: press Correct to give one." * (not entry.reference),
            f"Already curated: the Annotations tab lists the {known} known from this paper." * bool(known),
        )
        self.notice.setText(" ".join(filter(None, notices)))
        self.notice.setVisible(any(notices))
        palette = self.notice.palette()
        palette.setColor(QPalette.ColorRole.WindowText, QColor(colours().error if retracted else colours().warning))
        self.notice.setPalette(palette)
        self._genes = review.genes.genes[:_LEADING_GENES]
        for number, chip in enumerate(self._chips):
            chip.setVisible(number < len(self._genes))
        for chip, gene in zip(self._chips, self._genes, strict=False):
            chip.setText(literal(gene.symbol[:20]) + ("" if gene.product else "?"))
            chip.setToolTip(tip(gene_words(gene)))


class DetailsDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, number: int) -> None:
        super().__init__(parent, "Correct the article's details", 560)
        self._session, self._number = session, number
        entry = session.workspace.entry(number)
        self.pmid, self.doi = line_edit("PMID", text=entry.pmid), line_edit("DOI", text=entry.doi)
        self.title = line_edit("Title", text=entry.title)
        self.organism = combo("Organism", [_FROM_THE_TEXT, *sorted(TAXA_BY_NAME)])
        self.organism.setEditable(True)
        self.organism.setToolTip(tip("For another organism, type NCBI's number for its taxon"))
        self.organism.setCurrentText(organism_name(entry.taxon) if entry.taxon else _FROM_THE_TEXT)
        self.lay_out(form(self.pmid, self.doi, self.title, self.organism), confirm="Correct")

    def accept(self) -> None:
        organism = self.organism.currentText().strip()
        if not (taxon := parse_taxon(organism)) and organism not in ("", _FROM_THE_TEXT):
            raise CuratorError(f"“{organism}” is not in the list of organisms: type NCBI's number for its taxon.")
        self._session.workspace.correct(self._number, self.title.text(), self.pmid.text(), self.doi.text(), taxon)
        super().accept()
        self._session.reload()
