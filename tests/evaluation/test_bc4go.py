from xml.sax.saxutils import escape

import pytest

from curator_app.domain.annotation import Quote
from curator_app.domain.errors import CuratorError
from curator_app.domain.proposal import Proposal
from curator_app.evaluation.bc4go import is_bc4go, read_bc4go
from curator_app.evaluation.bc4go_scores import SentenceScores, TermScores, evaluate_bc4go, read_cases, train_bc4go
from curator_app.evaluation.goa_pairs import curated_pairs
from curator_app.evaluation.scores import Counts
from curator_app.files.tables import write_tables
from curator_app.proposals.proposer import Proposer

FINDINGS = {
    "GO:0006281": "DNA repair",
    "GO:0001525": "angiogenesis",
    "GO:0007623": "circadian rhythm",
    "GO:0006954": "inflammatory response",
}


def write_paper(folder, pmid, passages, lines):
    """``lines`` are (gene, term id, code, passage)."""
    offsets = [sum(len(text) + 1 for _, text in passages[:place]) for place in range(len(passages))]
    article = "".join(
        f'<passage><infon key="type">{kind}</infon><offset>{offset}</offset><text>{escape(text)}</text></passage>'
        for offset, (kind, text) in zip(offsets, passages, strict=True)
    )
    marks = "".join(
        f'<annotation><infon key="gene">{gene}</infon><infon key="go-term">a name|{term_id}</infon>'
        f'<infon key="goevidence">{code}</infon><location offset="{offsets[at]}" length="{len(passages[at][1])}"/>'
        "</annotation>"
        for gene, term_id, code, at in lines
    )
    files = {f"articles/{pmid}.xml": article, f"annotations/annotation_{pmid}.xml": f"<passage>{marks}</passage>"}
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        document = f"<collection><source>PMC</source><document><id>{pmid}</id>{content}</document></collection>"
        (folder / name).write_text(document, encoding="utf-8")


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Each paper shows one process for Pax6, and only mentions another."""
    folder = tmp_path_factory.mktemp("corpus")
    terms = list(FINDINGS)
    for pmid in range(12):
        shown, aside = terms[pmid % 4], terms[(pmid + 1) % 4]
        passages = [
            ("front", "What Pax6 does in the mouse"),
            ("title_1", "Introduction"),
            ("paragraph", f"Others have studied {FINDINGS[aside]} and the Sox2 gene [1]."),
            ("title_1", "Results"),
            ("paragraph", f"Loss of Pax6 impaired {FINDINGS[shown]} (Figure 1)."),
        ]
        write_paper(folder, 1000 + pmid, passages, [("Pax6(18508)", shown, ("IMP", "IDA")[pmid % 2], 4)])
    return folder


def test_genes_are_joined_by_id_and_terms_moved_to_today_s(tmp_path, small_go):
    lines = [
        ("abc-1(7)", "GO:0046965", "IPI", 1),
        ("WBGene1(7)", "GO:0005634", "NONE", 0),
        ("abc-1", "GO:0005623", "IDA", 1),
        ("abc genes(7;8)", "GO:0005634", "NONE", 0),
    ]
    write_paper(tmp_path / "train", 5, [("front", "A title"), ("paragraph", "It binds.")], lines)
    (paper,) = read_bc4go(tmp_path, small_go)
    first, second = paper.genes

    assert (first.id, first.symbol, first.term_ids) == ("7", "abc-1", ["GO:0005634", "GO:0016922"])
    assert first.retired == {"GO:0005623"}
    assert [paper.article.text[start:end] for start, end in first.ranges("GO:0016922")] == ["It binds."]
    assert (second.id, second.term_ids) == ("8", ["GO:0005634"])


def test_a_folder_or_file_that_is_not_bc4go_is_named(tmp_path, small_go):
    assert not is_bc4go(tmp_path)
    with pytest.raises(CuratorError, match="holds no BC4GO annotations"):
        read_bc4go(tmp_path, small_go)
    write_paper(tmp_path, 5, [("front", "A title")], [])
    (tmp_path / "annotations" / "annotation_5.xml").write_text("<collection>", encoding="utf-8")
    with pytest.raises(CuratorError, match=r"annotation_5\.xml is not a whole"):
        read_bc4go(tmp_path, small_go)


def test_a_child_of_the_gold_term_is_wrong_exactly_and_nearly_right_hierarchically(corpus, small_go):
    (case,) = read_cases(read_bc4go(corpus, small_go)[:1], small_go)
    child, right = (Proposal(case.genes[0], "", term_id, 0.5, ()) for term_id in ("GO:0006302", "GO:0006281"))
    scores = TermScores(small_go)
    scores.add(case, [child], [child, right])

    assert (scores.exact, scores.hierarchical, scores.top.recall) == (Counts(0, 1, 1), Counts(2, 1, 0), 1)


def test_a_sentence_is_right_if_it_overlaps_a_gold_one():
    touching, overlapping = (Quote(0, 10, ""), 0.5), (Quote(19, 30, ""), 0.4)
    scores = SentenceScores()
    for quotes in ([overlapping], [touching, overlapping], [touching], []):
        scores.add([(10, 20)], quotes)

    assert [value for _, value in scores.measures()] == [0.25, 0.5]


def test_cross_validation_learns_to_tell_findings_from_mentions(corpus, small_go):
    measures = dict(evaluate_bc4go(corpus, small_go, folds=2))
    published = dict(evaluate_bc4go(corpus, small_go, as_published=True))

    assert measures["terms, exact recall"] == measures["evidence sentence, right first"] == 1
    assert published["evidence sentence, right first, alpha 0.3"] == 1


def test_a_trained_model_is_saved_and_proposes(corpus, small_go, tmp_path):
    write_tables(tmp_path / "model.npz", train_bc4go(corpus, small_go))
    (case,) = read_cases(read_bc4go(corpus, small_go)[:1], small_go)
    (best,) = Proposer(small_go, tmp_path / "model.npz").propose(case.document, case.found, case.genes, top=1)

    assert best.term_id == "GO:0006281"


def test_too_few_papers_are_refused(tmp_path, small_go):
    write_paper(tmp_path, 5, [("front", "Pax6 aids DNA repair")], [("Pax6(1)", "GO:0006281", "IMP", 0)])

    with pytest.raises(CuratorError, match="at least 4 annotated papers"):
        train_bc4go(tmp_path, small_go)


def test_the_whole_corpus_is_read_with_its_offsets(shared, go):
    papers = read_bc4go(shared / "corpora" / "bc4go", go)
    (paper,) = (paper for paper in papers if paper.article.pmid == "15340492")
    start, end = paper.genes[0].evidence[0].ranges[0]

    assert len(papers) == 124
    assert "ELO-5" in paper.article.text[start:end]


def test_goa_s_pairs_leave_protein_binding_aside(shared, go):
    pairs = curated_pairs(shared / "corpora" / "craft-5" / "goa-2019.gaf", go)

    assert pairs["PMID:15207008"] == {("tacc2", "GO:0016922"), ("tacc3", "GO:0005813")}
    assert "GO:0005515" not in {term_id for paper in pairs.values() for _, term_id in paper}
