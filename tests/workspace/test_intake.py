from dataclasses import replace

import pytest

from curator_app.domain.article import Article
from curator_app.domain.decision import Verdict
from curator_app.domain.suggestion import Mention
from curator_app.readers.reading import EXAMPLE
from curator_app.workspace.batch.precedents import Precedents
from curator_app.workspace.engine import Engine
from curator_app.workspace.exporting import ExportFormat, export
from curator_app.workspace.importing import import_files
from curator_app.workspace.intake import Intake
from curator_app.workspace.renewal import renew_project
from curator_app.workspace.review import Review
from curator_app.workspace.workspace import Workspace

ABSTRACT = Article("TACC2\n\nIt is in the nucleus.", "a", "TACC2", "15207008", abstract_only=True)
NUCLEUS = Mention(20, 27, "GO:0005634")


def add(workspace, article):
    intake = Intake(workspace, "Import")
    intake.add_article(article)
    return intake.report.articles[0]


def lines(text):
    return [line for line in text.splitlines() if not line.startswith("!")]


def test_adding_a_paper_twice_disturbs_nothing(workspace):
    import_files(workspace, [EXAMPLE])
    review = Review(workspace, 1)
    review.decide([NUCLEUS], Verdict.ACCEPT)
    assert import_files(workspace, [EXAMPLE]).articles == [1]
    as_pdf = replace(review.document.article, text="Another text", pmid="18636113")
    assert add(workspace, as_pdf) == 1
    assert [entry.pmid for entry in workspace.project.queue().values()] == ["18636113"]
    assert Review(workspace, 1).decisions == review.decisions


def test_different_papers_stay_apart_whatever_they_share(workspace):
    papers = [
        Article("One", "paper", "Kinases of the worm", doi="10.1/x"),
        Article("Two", "paper", "How flies sleep", doi="10.1/x"),
        Article("Editorial", "set", "Editorial", "1"),
        Article("Editorial", "set", "Editorial", "2"),
    ]
    assert [add(workspace, paper) for paper in papers] == [1, 2, 3, 4]
    assert [entry.label for entry in workspace.project.queue().values()] == ["paper", "paper (2)", "1", "2"]


@pytest.mark.parametrize(("wording", "articles"), [("It is in the nucleus.", 1), ("It is nuclear.", 2)])
def test_the_full_text_replaces_the_abstract_only_if_no_work_is_lost(workspace, tacc2, wording, articles):
    review = Review(workspace, add(workspace, ABSTRACT))
    review.decide([NUCLEUS], Verdict.ACCEPT)
    review.add_annotation(replace(tacc2, quotes=(review.sentence(20, 27),)))
    add(workspace, replace(ABSTRACT, text=f"TACC2\n\nAbstract\n\n{wording}\n\nResults", abstract_only=False))
    queue = workspace.project.queue()
    kept = Review(workspace, min(queue))
    assert len(queue) == articles
    assert [kept.passage(mention) for mention, _ in kept.decisions] == ["nucleus"]
    assert [kept.passage(one.quotes[0]) for one in kept.annotations.values()] == ["It is in the nucleus."]


def test_a_bad_file_stops_no_other_and_the_import_is_one_step_to_undo(workspace, write, tmp_path):
    files = [write("empty.txt", ""), write("a.txt", "The nucleus."), tmp_path / "absent.xml", write("b.txt", "A cell.")]
    report = import_files(workspace, files)
    assert (len(report.articles), len(report.problems)) == (2, 2)
    workspace.journal.undo()
    assert workspace.project.queue() == {}


def test_decisions_travel_to_another_project_even_with_another_copy_of_the_paper(workspace, tmp_path, write, engine):
    Review(workspace, add(workspace, ABSTRACT)).decide([NUCLEUS], Verdict.WRONG_TERM)
    shared = write(
        "decisions.tsv", export(workspace, ExportFormat.DECISIONS).text + "other\t1\t2\tGO:0005634\taccept\n"
    )
    with Workspace(tmp_path / "theirs.gocur", engine, create=True) as theirs:
        add(theirs, replace(ABSTRACT, text="Title: " + ABSTRACT.text))
        report = import_files(theirs, [shared])
        assert [(one.mention.start, one.verdict) for one in theirs.project.decisions(1)] == [(27, Verdict.WRONG_TERM)]
    [problem] = report.problems
    assert "line 3" in problem


@pytest.mark.parametrize("kinds", [[ExportFormat.GAF], [ExportFormat.GPAD, ExportFormat.GPI]])
def test_an_export_comes_back_unchanged_and_never_doubles(workspace, tmp_path, write, engine, tacc2, kinds):
    Review(workspace, add(workspace, ABSTRACT)).add_annotation(replace(tacc2, comment="lane 1", figure="Fig. 7"))
    files = [write(f"out.{kind}", export(workspace, kind).text) for kind in kinds]
    gaf = lines(export(workspace, ExportFormat.GAF).text)
    with Workspace(tmp_path / "theirs.gocur", engine, create=True) as theirs:
        for each in (theirs, theirs, workspace):
            assert import_files(each, files).problems == []
            assert (lines(export(each, ExportFormat.GAF).text), len(each.project.all_annotations())) == (gaf, 1)


def test_known_annotations_are_never_exported(workspace, tmp_path, write, engine, tacc2):
    Review(workspace, add(workspace, ABSTRACT)).add_annotation(tacc2)
    with Workspace(tmp_path / "theirs.gocur", engine, create=True) as theirs:
        import_files(theirs, [write("known.gaf", export(workspace, ExportFormat.GAF).text)], known=True)
        assert len(theirs.project.known_for(tacc2.product)) == len(theirs.project.known_from("PMID:15207008")) == 1
        assert lines(export(theirs, ExportFormat.GAF).text) == []


def test_the_lines_of_a_retracted_paper_are_held_back_and_stay(workspace, tacc2):
    Review(workspace, add(workspace, replace(ABSTRACT, retracted=True))).add_annotation(tacc2)
    result = export(workspace, ExportFormat.GAF)
    [(key, line)] = result.held_back
    assert (lines(result.text), [finding.rule for finding in line.findings]) == ([], [22])
    assert list(workspace.project.all_annotations()) == [key]


def test_a_new_release_repairs_replaced_ids_with_a_record_and_lists_the_rest(tmp_path, small_obo, write, tacc2):
    text = small_obo.read_text(encoding="utf-8").replace("2026-01-01", "2019-01-01")
    old = write("old.obo", "".join(line for line in text.splitlines(True) if not line.startswith("is_obsolete")))
    with Workspace(tmp_path / "p.gocur", Engine(old), create=True) as workspace:
        review = Review(workspace, add(workspace, ABSTRACT))
        for term_id in ("GO:0046965", "GO:0005623"):
            review.add_annotation(replace(tacc2, term_id=term_id))
    with Workspace(tmp_path / "p.gocur", Engine(small_obo)) as workspace:
        renewed = renew_project(workspace)
        assert [one.term_id for one in workspace.project.all_annotations().values()] == ["GO:0016922", "GO:0005623"]
        assert "GO:0046965 is replaced by GO:0016922" in workspace.journal.history(1)[0].summary
        assert [stranded.suggestions for _, stranded in renewed.stranded] == [("GO:0005575",)]
        assert renew_project(workspace).notes == []
    with Workspace(tmp_path / "p.gocur", Engine(old)) as workspace:
        assert "newer than the one in use" in renew_project(workspace).notes[0]


@pytest.mark.parametrize(("title", "applied"), [("Kinases of the worm", 1), ("How flies sleep", 0)])
def test_decisions_do_not_reach_another_paper_that_only_shares_the_doi(workspace, title, applied):
    paper = Article(ABSTRACT.text, "a", "Kinases of the worm", doi="10.1/x")
    Review(workspace, add(workspace, paper)).decide([NUCLEUS], Verdict.ACCEPT)
    decisions, _ = Precedents(workspace.project).of(replace(paper, text=f"Page 1\n{paper.text}", title=title))
    assert len(decisions) == applied
