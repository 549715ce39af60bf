import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import HistGradientBoostingClassifier

from curator_app.recognition.ncgocr.features import Features
from curator_app.recognition.ncgocr.hashing import Filter, Lookup, hash_array, hash_text
from curator_app.recognition.ncgocr.network import grow_network
from curator_app.recognition.ncgocr.published.concepts import CONSTRAINT, ENTITY, PATTERN, decompose
from curator_app.recognition.ncgocr.published.forest import Forest, grow_forest
from curator_app.recognition.ncgocr.tallies import NEUTRAL, count_tallies
from curator_app.recognition.ncgocr.trees import Growth, grow_trees

HASHES = st.lists(st.integers(0, 20).map(lambda number: hash_text(str(number))), max_size=30).map(hash_array)


@pytest.fixture(scope="module")
def sample():
    values = np.random.default_rng(0).integers(0, [[200], [200], [4]], (3, 2000)).astype(np.uint8)
    return values, (values[0] > values[1]) ^ (values[2] == 2)


@given(HASHES, HASHES)
def test_a_lookup_finds_every_equal_hash_and_a_filter_loses_none(members, wanted):
    expected = [(index, row) for index, one in enumerate(wanted) for row in np.flatnonzero(members == one)]

    assert list(zip(*Lookup.of(members).find(wanted), strict=True)) == expected
    assert {index for index, _ in expected} <= set(Filter.of(members).admitted(wanted))


def test_stored_trees_score_as_scikit_learn_does(sample, monkeypatch):
    values, right = sample
    fitted, fit = [], HistGradientBoostingClassifier.fit
    monkeypatch.setattr(HistGradientBoostingClassifier, "fit", lambda *a, **k: fitted.append(fit(*a, **k)) or fitted[0])

    trees = grow_trees(Features(values, (False,) * 3), right, None, Growth(20, 0.3))

    unseen = np.random.default_rng(1).integers(0, 256, (3, 700)).astype(np.uint8)
    assert trees.log_odds(unseen) == pytest.approx(fitted[0].decision_function(unseen.T), abs=1e-4)


def test_the_stored_network_has_learned_the_rule(sample):
    values, right = sample

    assert np.mean((grow_network(values, right).log_odds(values) > 0) == right) > 0.9


def test_the_stored_forest_has_learned_the_rule(sample):
    values, right = sample
    columns = np.array([np.zeros(len(right)), np.ones(len(right)), values[2] + 10], np.int16)
    cells = np.array([values[0], values[1], np.ones(len(right))], np.float32)

    votes = grow_forest(columns[:, :1500], cells[:, :1500], right[:1500]).votes(columns[:, 1500:], cells[:, 1500:])

    assert np.mean((votes > 0.5) == right[1500:]) > 0.9


def test_a_forest_with_a_loop_is_refused():
    with pytest.raises(ValueError, match="loop"):
        Forest(np.array([0]), np.array([3, -2]), np.zeros(2), np.array([0, -1]))


def test_no_article_is_told_its_own_tallies():
    traits, articles = hash_array(map(hash_text, "abab"))[None], np.array([0, 0, 1, 2])
    right = np.array([True, True, False, True])

    tallies, lifts, _ = count_tallies(traits, right, np.full(4, 0.5), articles, 0.5)

    assert np.sign(lifts[0].astype(int) - NEUTRAL).tolist() == [-1, 1, 1, 1]
    assert np.sign(tallies.read(hash_array(map(hash_text, "abc")))[0].astype(int) - NEUTRAL).tolist() == [0, 1, 0]


def test_wordings_decompose_as_in_the_paper():
    assert decompose("positive regulation of circadian rhythm") == [
        (PATTERN, "positive regulation"),
        (ENTITY, "circadian rhythm"),
    ]
    assert decompose("calcium dependent exocytosis during fertilization") == [
        (ENTITY, "exocytosis"),
        (CONSTRAINT, "fertilization"),
        (CONSTRAINT, "calcium"),
    ]
