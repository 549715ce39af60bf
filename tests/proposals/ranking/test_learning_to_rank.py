import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.errors import CuratorError
from curator_app.files.tables import pack_strings, read_tables, write_tables
from curator_app.proposals.fitting import examples, fit_calibrated
from curator_app.proposals.goa import Goa, build_goa, load_goa
from curator_app.proposals.model import FORMAT, SHIPPED_MODEL, read_ranker
from curator_app.proposals.sparse import Rows
from curator_app.recognition.ncgocr.trees import probability


def test_a_scorer_with_networks_learns_what_no_line_can_and_is_calibrated():
    random = np.random.default_rng(0)

    def sample(size):
        features = {"x": random.normal(5, 2, size), "y": random.normal(0, 1, size), "same": np.ones(size)}
        chances = np.where((features["x"] > 5) == (features["y"] > 0), 0.8, 0.1)
        return features, random.random(size) < chances, chances

    scorer = fit_calibrated([[examples(*sample(500)[:2])] for _ in range(8)], 1.0, networks=2)
    features, right, chances = sample(4000)
    confidences = probability(scorer.log_odds(features))

    assert np.corrcoef(confidences, chances)[0, 1] > 0.7
    assert confidences.mean() == pytest.approx(right.mean(), abs=0.04)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": np.array(FORMAT + 1)}, "needs a newer GO Curator"),
        ({"kind": pack_strings(["ncgocr"])}, "is not a model for proposals"),
        ({"terms_weights": np.zeros((2, 2))}, "is damaged"),
        ({"rarities": np.zeros(3)}, "is damaged"),
    ],
)
def test_an_unusable_model_is_refused_by_name(tmp_path, change, message):
    write_tables(tmp_path / "mine.npz", {**read_tables(SHIPPED_MODEL), **change})

    with pytest.raises(CuratorError, match=rf"mine\.npz .*{message}"):
        read_ranker(tmp_path / "mine.npz")


def test_the_goa_digest_leaves_out_listed_papers_negations_and_inferences(tmp_path, small_go):
    lines = [
        ("Abc1", "located_in", "GO:0005634", "PMID:10", "IDA"),
        ("Abc1", "located_in", "GO:0005730", "PMID:30", "IDA"),
        ("Abc1", "located_in", "GO:0005764", "MGI:MGI:1|PMID:20", "IDA"),
        ("Abc1", "NOT|located_in", "GO:0005739", "PMID:11", "IDA"),
        ("Abc1", "involved_in", "GO:0006281", "PMID:12", "ISS"),
        ("Xyz2", "involved_in", "GO:0001525", "PMID:13", "IMP"),
    ]
    rows = (
        "\t".join(["MGI", "MGI:1", *line, "", "C", "", "", "protein", "taxon:10090", "20190101", "MGI"])
        for line in lines
    )
    (tmp_path / "mouse.gaf").write_text("\n".join(["!gaf-version: 2.2", *rows]), encoding="utf-8")
    goa = Goa(build_goa([tmp_path / "mouse.gaf"], {"20"}, small_go))

    assert goa.term_ids == ["GO:0001525", "GO:0005634", "GO:0005730", "GO:0006281"]
    assert goa.usage.tolist() == [[1, 1, 1, 0]]
    assert (goa.line_pmids.tolist(), goa.line_terms.tolist()) == ([10, 13, 30], [1, 0, 2])


def test_the_shipped_digest_has_no_line_of_an_evaluated_paper(shared):
    left_out = (shared / "corpora" / "evaluation-pmids.txt").read_text(encoding="utf-8").split()

    assert not np.isin(load_goa().line_pmids, list(map(int, left_out))).any()


_ENTRIES = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(1, 5)))


def _both(entries):
    rows, columns, values = np.array(entries, int).reshape(-1, 3).T
    dense = np.zeros((4, 4))
    np.add.at(dense, (rows, columns), values)
    return Rows.of(rows, columns, 4, values.astype(np.float32)), dense


@given(_ENTRIES, _ENTRIES)
def test_sparse_rows_agree_with_dense_arrays(first, second):
    (left, dense_left), (right, dense_right) = _both(first), _both(second)

    assert (left.through(right).dense(4) == dense_left @ dense_right).all()
    assert (left.dot(dense_right) == dense_right @ dense_left.T).all()
    assert (left.transposed(4).take(np.array([2, 0, 2])).dense(4) == dense_left.T[[2, 0, 2]]).all()
    assert (left.renumbered(np.array([1, -1, 0, -1])).dense(2) == dense_left[:, [2, 0]]).all()
