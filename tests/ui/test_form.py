from dataclasses import replace

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMessageBox

from curator_app.annotations.writing import gaf_row
from curator_app.workspace.exporting import ExportFormat, export
from curator_app.workspace.workspace import Workspace, unnamed_project

PAPER = "Human TACC2 binds RXRβ3.\n\nTACC2 is in the nucleus. The pull-down confirmed it.\n"


@pytest.fixture
def annotated(curator, write, tacc2):
    curator.start(write("paper.txt", PAPER))
    curator.review.add_annotation(tacc2)
    curator.session.changed()
    curator.press("Ctrl+3", "J")
    return curator


def rules(curator):
    return [finding.rule for finding in curator.panel.form.findings if finding.blocking]


def test_a_copy_keeps_every_field_and_is_independent(annotated):
    form = annotated.panel.form
    annotated.press("C")
    annotated.type("TACC1")
    annotated.press("Return", "Return")
    original, copy = annotated.annotations
    assert (copy.product.symbol, replace(copy, product=original.product, assigned_by="UniProt")) == ("TACC1", original)
    annotated.press("J", "Return", "Tab", "Del")
    assert (form.draft.annotation.with_from, rules(annotated)) == ("", [18])
    annotated.press("Return")
    assert "held back" in annotated.said
    annotated.press("K", "Return")
    annotated.type("IDA")
    assert rules(annotated) == [17]
    annotated.press("Ctrl+.")
    assert rules(annotated) == []


def test_one_key_makes_the_reciprocal(annotated):
    annotated.press("R", "Return")
    line = annotated.annotations[1]
    assert (line.product.symbol, line.term_id, line.with_from) == ("RXRB", "GO:0005515", "UniProtKB:O95359")


def test_a_row_is_copied_to_the_clipboard(annotated):
    annotated.press("Ctrl+Shift+C")
    assert QGuiApplication.clipboard().text().split("\t")[:5] == [
        "UniProtKB",
        "O95359",
        "TACC2",
        "enables",
        "GO:0016922",
    ]


def test_several_sentences_support_one_line(annotated):
    for words in ("binds", "The pull-down confirmed it."):
        annotated.select(words)
        annotated.press("Q")
    annotated.press("Ctrl+4", "Return")
    assert [quote.text for quote in annotated.annotations[0].quotes] == ["binds", "The pull-down confirmed it."]


def test_an_unfinished_form_survives_a_restart_and_is_not_exported(annotated):
    annotated.press("Return")
    annotated.panel.form.texts["comment"].setFocus()
    annotated.type("awaiting the gel")
    annotated.start()
    assert annotated.panel.form.texts["comment"].text() == "awaiting the gel"
    assert "awaiting" not in export(annotated.session.workspace, ExportFormat.GPAD).text
    annotated.press("Esc")
    annotated.dialog.button(QMessageBox.StandardButton.Save).click()
    assert [line.comment for line in annotated.annotations] == ["awaiting the gel"]


def test_known_annotations_show_beside_the_form(annotated, write, tacc2, engine):
    known = write("known.gaf", f"!gaf-version: 2.2\n{gaf_row(replace(tacc2, negated=True), engine.ontology)}\n")
    annotated.window.projects.take([known])
    annotated.wait()
    annotated.press("Return")
    annotated.press("Ctrl+3", "Return")
    assert len(annotated.panel.form.known.items) == len(annotated.annotations) == 1
    assert "Conflict" in annotated.panel.form.notes.text()


def test_the_export_preview_lists_what_is_held_back_and_fixes_it(annotated, tacc2):
    annotated.review.add_annotation(replace(tacc2, relation="located_in", term_id="GO:0005634", evidence_code="IDA"))
    annotated.press("Ctrl+E", "Return")
    assert annotated.dialog.summary.text() == "1 line ready, 1 held back"
    annotated.dialog.fix.click()
    annotated.wait()
    assert annotated.dialog.summary.text() == "2 lines ready"


def test_a_taught_name_holds_for_this_paper(annotated):
    annotated.view.reveal(PAPER.index("RXR"), PAPER.index("3.") + 1, select=True)
    annotated.press("F6", "L")
    annotated.type("P28702")
    annotated.press("Return")
    [gene] = [gene for gene in annotated.review.genes.genes if gene.product and gene.product.symbol == "RXRB"]
    assert [PAPER[start:end] for start, end in gene.spans] == ["RXRβ3"]
    annotated.press("Ctrl+G")
    dismissed = annotated.dialog.genes.current.symbol
    annotated.press("Del")
    assert dismissed not in [gene.symbol for gene in annotated.review.genes.genes]


def test_an_ambiguous_symbol_is_asked_about_and_never_settled_silently(curator, write):
    rows = ("MGI:MGI:109626\tTaz\ttafazzin\t", "MGI:MGI:1917649\tWwtr1\tWW domain regulator 1\tTaz")
    gpi = "!gpi-version: 2.0\n" + "".join(f"{row}\tSO:0001217\tNCBITaxon:10090\t\t\t\t\t\n" for row in rows)
    curator.start(write("mgi.gpi", gpi), write("paper.txt", "TAZ enters the nucleus.")).press(
        "Ctrl+2", "F6", "J", "Return"
    )
    assert curator.panel.form.draft.annotation.product.id == ""
    offered = [product.symbol for product in curator.dialog.results.items]
    assert {"Taz", "Wwtr1"} <= set(offered)
    curator.press(*["Down"] * offered.index("Wwtr1"), "Return")
    assert curator.panel.form.draft.annotation.product.id == "MGI:MGI:1917649"
    assert [choice.name for choice in curator.review.gene_choices] == ["TAZ"]


def test_the_curator_can_name_the_organism(annotated):
    annotated.press("F2", "Tab", "Tab", "Tab")
    annotated.type("Mus musculus")
    annotated.press("Return")
    assert annotated.start().review.genes.taxa[0] == 10090


def test_an_edit_leaves_another_windows_edit_to_other_fields(annotated, engine):
    annotated.press("Return")
    annotated.panel.form.texts["comment"].setFocus()
    annotated.type("mine")
    with Workspace(unnamed_project(), engine) as other:
        [(key, line)] = other.project.all_annotations().items()
        other.edit_annotation(key, line, replace(line, figure="Fig. 7"))
    annotated.press("Return")
    assert [(line.comment, line.figure) for line in annotated.annotations] == [("mine", "Fig. 7")]


def test_undo_in_the_form_stays_in_the_form(annotated):
    annotated.press("Return")
    annotated.type("IDA")
    annotated.press("Ctrl+Z")
    assert (annotated.panel.form.draft.annotation.evidence_code, len(annotated.annotations)) == ("IPI", 1)


def test_a_bare_accession_in_an_extension_has_a_fix(annotated):
    annotated.press("Return")
    annotated.panel.form.texts["extensions"].setFocus()
    annotated.type("has_input(P28702)")
    annotated.press("Ctrl+.", "Return")
    assert annotated.annotations[0].extensions == "has_input(UniProtKB:P28702)"


def test_no_key_acts_on_a_list_that_is_out_of_sight(annotated):
    annotated.press("Ctrl+1", "Backspace")
    assert len(annotated.annotations) == 1


def test_imported_lines_can_be_edited_and_copied_with_or_without_an_article(curator, write, tacc2, engine):
    gaf = write("own.gaf", f"!gaf-version: 2.2\n{gaf_row(tacc2, engine.ontology)}\n")
    curator.start().window.projects.bring_in([gaf], known=False)
    curator.wait()
    curator.press("J", "Return")
    curator.panel.form.texts["comment"].setFocus()
    curator.type("checked")
    curator.start(write("paper.txt", PAPER)).press("Return", "Ctrl+3")
    curator.panel.list_all_annotations()
    curator.wait()
    curator.press("J", "C")
    curator.type("TACC1")
    curator.press("Return", "Return")
    assert [(line.product.symbol, line.comment) for line in curator.annotations] == [
        ("TACC2", "checked"),
        ("TACC1", "checked"),
    ]
    assert curator.review.annotations == {}
