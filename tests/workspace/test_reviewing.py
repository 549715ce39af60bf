from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.article import SectionKind
from curator_app.domain.decision import Verdict
from curator_app.domain.errors import CuratorError
from curator_app.domain.queue import Status
from curator_app.domain.suggestion import Mention, Method
from curator_app.text.document import Document
from curator_app.workspace import drafting
from curator_app.workspace.analyst import Analyst
from curator_app.workspace.exporting import ExportFormat, export
from curator_app.workspace.highlights import Filters, overlapping
from curator_app.workspace.importing import import_files
from curator_app.workspace.review import Review

APOPTOSIS = Mention(0, 9, "GO:0006915")
EVERYTHING = dict.fromkeys(Method, 0.0)
NOTHING = dict.fromkeys(Method, 1.1)


@pytest.fixture
def analyst(workspace):
    return Analyst(workspace.engine, workspace.project)


@pytest.fixture
def read(workspace, analyst, write):
    def read(text):
        report = import_files(workspace, [write("paper.txt", text)])
        return analysed(Review(workspace, report.articles[0]), analyst)

    return read


def analysed(review, analyst):
    recognisers = (analyst.teaching().learner, analyst.engine.figo)
    review.suggestions = [recogniser.suggest(review.document, recogniser.floor) for recogniser in recognisers]
    return review


def shown(review, thresholds=EVERYTHING, **filters):
    highlights = review.highlights(Filters(**filters))
    return [highlights.hit(row) for row in highlights.shown(thresholds)]


def scores(analyst, document):
    return {one.mention: one.confidence for one in analyst.teaching().learner.suggest(document, 0.0)}


def test_a_rejection_survives_a_rerun_and_holds_for_its_own_paper_only(read, analyst):
    first, second = read("Apoptosis was measured. It rose."), read("Apoptosis was measured. It fell.")
    first.decide([APOPTOSIS], Verdict.WRONG_TERM)
    verdicts = [
        {hit.verdict for hit in shown(analysed(review, analyst)) if hit.mention == APOPTOSIS}
        for review in (first, second)
    ]
    assert verdicts == [{Verdict.WRONG_TERM}, {None}]


def test_a_rejected_term_does_not_return_with_another_span(read):
    review = read("We saw apoptotic cell death.")
    review.decide([Mention(7, 16, APOPTOSIS.term_id)], Verdict.WRONG_TERM)
    assert [hit.verdict for hit in shown(review) if hit.mention.term_id == APOPTOSIS.term_id] == [Verdict.WRONG_TERM]


def test_no_slider_or_default_filter_hides_a_decision(read):
    review = read("A paper\n\nMethods\n\nBinding was measured in the nucleus.\n")
    binding = Mention(18, 25, "GO:0005488")
    assert shown(review) == []
    hidden = review.highlights(Filters()).hidden_by_filters(EVERYTHING)
    assert hidden["sections"] > hidden["generic"] > 0
    assert any(review.passage(hit.mention) == "nucleus" for hit in shown(review, sections=frozenset(SectionKind)))
    review.decide([binding], Verdict.ACCEPT)
    assert [hit.mention for hit in shown(review, NOTHING)] == [binding]


def test_an_accepted_wording_reaches_the_terms_built_on_it_and_undo_is_exact(read, analyst, workspace):
    first, second = read("The diurnal cycle was long."), read("It acts in regulation of diurnal cycle here.")
    regulation, before = Mention(11, 38, "GO:0042752"), scores(analyst, second.document)
    threshold = workspace.engine.ncgocr.threshold
    first.decide([Mention(4, 17, "GO:0007623")], Verdict.ACCEPT)
    assert before.get(regulation, 0) < threshold <= scores(analyst, second.document)[regulation]
    workspace.journal.undo()
    assert scores(analyst, second.document) == before


@pytest.mark.parametrize("verdict", list(Verdict))
def test_only_accept_and_wrong_term_teach_the_recogniser_and_all_can_be_forgotten(read, analyst, workspace, verdict):
    review, other = read("Apoptosis was measured."), read("Apoptosis was rare.")
    before = scores(analyst, other.document)
    review.decide([APOPTOSIS], verdict)
    teaches = verdict in (Verdict.ACCEPT, Verdict.WRONG_TERM)
    assert (scores(analyst, other.document) != before, analyst.teaching().verdicts.total()) == (teaches, not teaches)
    analyst.teaching().forget("Forget all")
    assert (scores(analyst, Document(other.document.article)), analyst.teaching().verdicts.total()) == (before, 0)
    assert [decision.verdict for decision in workspace.project.decisions(review.number)] == [verdict]


def test_decisions_are_never_exported_as_annotations(read, workspace):
    review = read("Apoptosis was measured.")
    review.decide([APOPTOSIS], Verdict.WRONG_TERM)
    review.decide([Mention(14, 22, "GO:0005634")], Verdict.ACCEPT)
    assert all(line.startswith("!") for line in export(workspace, ExportFormat.GAF).text.splitlines())


def test_a_draft_leaves_the_evidence_code_and_a_doubtful_gene_to_the_curator(read, analyst):
    review = read("Lane B1 shows the CAT reporter in the cytoplasm.")
    review.genes = analyst.genes(review.document)
    annotation = drafting.mention_draft(review, Mention(38, 47, "GO:0005737")).annotation
    assert (annotation.product.id, annotation.evidence_code, annotation.relation) == ("", "", "located_in")
    assert annotation.quotes[0].text == review.text


def test_annotations_follow_a_corrected_pmid(read, workspace, tacc2):
    review = read("TACC2 binds RXRB.")
    review.add_annotation(replace(tacc2, references=()))
    assert workspace.entry(review.number).status is Status.IN_PROGRESS
    for typed, cited in (("PMID: 1520700", "PMID:1520700"), ("15207008", "PMID:15207008")):
        workspace.correct(review.number, "TACC2", typed, "")
        assert [one.references for one in workspace.project.annotations(review.number).values()] == [(cited,)]
    with pytest.raises(CuratorError, match="not a PMID"):
        workspace.correct(review.number, "TACC2", "PMC441373", "")


def test_a_removed_article_takes_its_work_along_and_undo_brings_all_back(read, workspace, tacc2):
    review = read("Apoptosis was measured.")
    review.decide([APOPTOSIS], Verdict.ACCEPT)
    review.add_annotation(tacc2)
    workspace.remove(review.number)
    assert (workspace.project.queue(), workspace.project.all_annotations()) == ({}, {})
    workspace.journal.undo()
    again = Review(workspace, review.number)
    assert (again.decisions, again.annotations) == (review.decisions, review.annotations)


ranges = st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)).map(lambda pair: (pair[0], sum(pair))))


@given(ranges, ranges)
def test_overlapping_agrees_with_trying_every_pair(ours, theirs):
    found = overlapping(*np.array(ours, int).reshape(-1, 2).T, *np.array(theirs, int).reshape(-1, 2).T)
    assert found.tolist() == [any(start < stop and first < end for first, stop in theirs) for start, end in ours]
