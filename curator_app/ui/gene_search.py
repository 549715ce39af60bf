"""Choosing a gene product: from the paper's own, from the gene tables, or by typing one that no table has."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QWidget

from curator_app.annotations.editing import tidy_product
from curator_app.annotations.identifiers import tidy_ids
from curator_app.annotations.products import TYPE_IDS, parent_id
from curator_app.annotations.rules.syntax import PREFIXED
from curator_app.domain.gene import GeneProduct
from curator_app.proposals.genes.organisms import TAXA_BY_NAME, organism_name
from curator_app.ui.rows import Row, RowList
from curator_app.ui.search_dialog import SearchDialog
from curator_app.ui.session import Session
from curator_app.ui.widgets import Dialog, button, combo, form, label, line_edit

_TAXON = re.compile(r"(?:(?:NCBI)?taxon:\s*)?([1-9][0-9]{0,8})", re.IGNORECASE)


def parse_taxon(written: str) -> int:
    """From its number, or the name of a well-known organism; 0 if it is neither."""
    taxon = _TAXON.fullmatch(written.strip())
    return int(taxon[1]) if taxon else TAXA_BY_NAME.get(written.strip().capitalize(), 0)


def _describe(product: GeneProduct) -> Row:
    synonyms = f"also {', '.join(product.synonyms[:6])}" if product.synonyms else ""
    return Row(
        product.symbol, (" · ".join(filter(None, (product.id, product.name, synonyms))),), organism_name(product.taxon)
    )


class GeneDialog(SearchDialog[GeneProduct]):
    """``name`` is a wording of the paper's that the curator is asked about; its likely meanings come first."""

    def __init__(
        self, parent: QWidget, session: Session, then: Callable[[GeneProduct], object], name: str = ""
    ) -> None:
        results = RowList("Gene products found", _describe, 2, "No table has it. Load your GPI, or enter it by hand.")
        title = f"Which gene product is “{name}”?" if name else "Choose a gene product"
        super().__init__(parent, title, "A symbol, a synonym or an id, also of an isoform", results, then)
        self._session, self._name = session, name
        by_hand = button("Enter by &hand…", lambda: ProductDialog(self, self.finish, self.query.text() or name).open())
        self.lay_out(label(title, bold=True), self.query, results, confirm="Choose", extra=(by_hand,))
        self.query.textEdited.connect(self._search)
        self._search("")

    def _search(self, query: str) -> None:
        review = self._session.review
        genes = review.genes.genes if review else ()
        if query.strip():
            found = self._from_table(query)
        elif self._name:
            meant = [one for gene in genes if gene.key == self._name for one in (gene.product, *gene.choices) if one]
            found = [*meant, *self._from_table(self._name)]
        else:
            found = [gene.likeliest for gene in genes if gene.likeliest]
        self.offer(list(dict.fromkeys(found)))

    def _from_table(self, query: str) -> Sequence[GeneProduct]:
        session = self._session
        table = session.gene_table or session.workspace.engine.genes
        typed = tidy_ids(query if ":" in query else f"UniProtKB:{query.upper()}")
        if parent_id(typed) != typed and (canonical := table.get(parent_id(typed))):
            return [replace(canonical, id=typed)]
        return table.search(query, session.review.genes.taxa if session.review else (), 40)


class ProductDialog(Dialog):
    """Nothing is filled in on the curator's behalf: an id or taxon is never invented."""

    def __init__(self, parent: QWidget, then: Callable[[GeneProduct], object], typed: str) -> None:
        super().__init__(parent, "Enter a gene product", 460)
        self._then = then
        self.id = line_edit("Id", "UniProtKB:O95359, SGD:S000000364", typed if ":" in typed else "")
        self.symbol = line_edit("Symbol", "", "" if ":" in typed else typed)
        self.taxon = line_edit("Taxon", "NCBI's number, such as 559292")
        self.type = combo("Type", TYPE_IDS)
        self.lay_out(form(self.id, self.symbol, self.taxon, self.type), confirm="Use")
        for edit in (self.id, self.symbol, self.taxon):
            edit.textChanged.connect(self._check)
        self._check()

    def _product(self) -> GeneProduct:
        taxon = parse_taxon(self.taxon.text())
        return tidy_product(GeneProduct(self.id.text(), self.symbol.text(), taxon, type=self.type.currentText()))

    def _check(self) -> None:
        product = self._product()
        self.confirm.setEnabled(bool(PREFIXED.fullmatch(product.id) and product.symbol and product.taxon))

    def accept(self) -> None:
        super().accept()
        self._then(self._product())
