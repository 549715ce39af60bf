"""The list of a paper's genes, where the curator settles, adds, removes and teaches names."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QWidget

from curator_app.domain.gene import GeneChoice, PaperGene
from curator_app.ui.explanations import gene_words
from curator_app.ui.gene_search import GeneDialog
from curator_app.ui.rows import Row, RowList
from curator_app.ui.session import Session
from curator_app.ui.theme import colours
from curator_app.ui.widgets import Dialog, button, counted, label, line_edit, row


def ask_meaning(parent: QWidget, session: Session, name: str) -> None:
    """Ask which product a name of the paper's means. The answer holds for this paper only."""
    GeneDialog(parent, session, lambda product: session.choose_gene(GeneChoice(name, product)), name).open()


def _describe(gene: PaperGene) -> Row:
    official = f" = {gene.product.symbol}" if gene.product and gene.product.symbol != gene.symbol else ""
    note = counted(len(gene.spans), "mention") + ("" if gene.product else " · not settled")
    return Row(gene.symbol + official, (gene_words(gene),), note, "" if gene.product else colours().warning)


class PaperGenesDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Genes in this paper", 760, 520)
        self._session = session
        self.genes = RowList("Genes in this paper", _describe, 2, "No gene was found. Add one below.")
        self.name = line_edit("A name to add", "A name as the paper writes it, such as RXRβ3")
        dismiss = button("&Not a gene", self._dismiss, "Pass over this name throughout the paper (Delete)")
        self.genes.addAction("", QKeySequence.StandardKey.Delete, self._dismiss)
        self.lay_out(
            label("What you choose here holds for this paper only, and can be undone.", muted=True),
            self.genes,
            row(self.name, button("&Add…", self._add)),
            extra=(button("&Choose its product…", self._settle, "Enter"), dismiss),
        )
        self.genes.activated.connect(self._settle)
        self.name.returnPressed.connect(self._add)
        session.proposals_changed.connect(self._refresh)
        self._refresh()
        self.genes.step(1)

    def _refresh(self) -> None:
        self.genes.set_items(self._session.review.genes.genes if self._session.review else ())

    def _settle(self) -> None:
        if gene := self.genes.current:
            ask_meaning(self, self._session, gene.symbol)

    def _dismiss(self) -> None:
        if gene := self.genes.current:
            self._session.choose_gene(GeneChoice(gene.symbol, None))

    def _add(self) -> None:
        if name := self.name.text().strip():
            ask_meaning(self, self._session, name)
            self.name.clear()
