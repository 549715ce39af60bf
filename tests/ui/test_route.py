"""From a real article to a GAF file, by key presses."""

import subprocess
import sys

from curator_app.annotations.checker import Checker
from curator_app.annotations.reading import read_annotations
from curator_app.domain.decision import Verdict
from curator_app.domain.suggestion import Method
from curator_app.readers.reading import EXAMPLE

INNATE_IMMUNITY = ("Innate Immunity", "GO:0045087")


def test_from_a_plos_article_to_a_valid_gaf(curator, tmp_path, engine):
    curator.start().press("Ctrl+O")
    curator.name_file(EXAMPLE)
    assert curator.review.document.article.title.startswith("Anti-Fungal Innate Immunity")
    assert {"Results", "Figure 1"} <= {section.heading for section in curator.window.queue.outline.items}

    for method, key in ((Method.FIGO, "F7"), (Method.NCGOCR, "F8")):
        before = curator.highlighted
        curator.press(key, "Home")
        assert curator.highlighted > before
        assert curator.window.sliders[method].counts.text().endswith(" 0 hidden")
        curator.press("End")
    curator.press(*["PgDown"] * 10)

    curator.press("Ctrl+2", "F6", "J")
    details = curator.panel.details.toPlainText()
    assert "innate immune response" in details and "matched" in details and "germline" in details
    curator.press("W")
    assert curator.verdicts == [(*INNATE_IMMUNITY, Verdict.WRONG_TERM)]
    curator.press("Ctrl+Z")
    assert curator.verdicts == []

    curator.press("Return", "Return")
    curator.type("nlp-29")
    curator.press("Return", "Return")
    assert (curator.annotations, curator.said) == ([], "Choose the evidence code first.")
    curator.type("IMP")
    curator.press("Return", "S", "W")
    assert len(curator.verdicts) == 2

    curator.start()
    assert (*INNATE_IMMUNITY, Verdict.ACCEPT) in curator.verdicts
    curator.press("Ctrl+E")
    curator.type("0000-0002-1825-0097")
    curator.press("Tab")
    curator.type("WB")
    curator.press("Return")
    assert curator.dialog.summary.text() == "1 line ready"
    curator.press("Return")
    curator.name_file(tmp_path / "out.gaf")

    [line] = read_annotations(tmp_path / "out.gaf", Checker(engine.ontology, engine.rule_tables))
    assert (line.product.symbol, line.product.taxon, line.term_id) == ("nlp-29", 6239, INNATE_IMMUNITY[1])
    assert (line.evidence_code, line.negated, line.assigned_by) == ("IMP", False, "WB")
    validate = [sys.executable, "-m", "curator_app", "validate", tmp_path / "out.gaf"]
    assert subprocess.run(validate, capture_output=True).returncode == 0


def test_a_right_proposal_becomes_an_annotation_in_three_keys(curator):
    curator.start(example=True).press("J")
    proposal = curator.session.selection
    curator.press("A", "Return")
    [annotation] = curator.annotations
    assert (annotation.product, annotation.term_id) == (proposal.gene.product, proposal.term_id)
    assert (annotation.evidence_code, annotation.quotes) == (proposal.evidence_code, proposal.quotes)
    assert curator.session.selection is curator.panel.proposals.items[1]
    curator.press("K", "A")
    assert curator.panel.form.draft.original == annotation
    curator.press("Esc", "J", "E", "Ctrl+Z", "Ctrl+Z")
    assert (curator.annotations, curator.verdicts) == ([], [])
    curator.press("Ctrl+Y")
    assert curator.annotations == [annotation]


def test_a_proposal_given_another_gene_teaches_that_its_gene_was_wrong(curator):
    curator.start(example=True).press("J", "A")
    curator.panel.form.choose_gene()
    curator.wait()
    curator.type("unc-54")
    curator.press("Return", "Return")
    assert [line.product.symbol for line in curator.annotations] == ["unc-54"]
    assert [verdict for *_, verdict in curator.verdicts] == [Verdict.WRONG_GENE]
