import numpy as np
import pytest

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.evaluation.craft import GoldArticle
from curator_app.evaluation.folds import folds, splits
from curator_app.evaluation.scores import Counts, calibration_error, counts_at

ARTICLES = [GoldArticle(Article("", name=str(number)), frozenset(), frozenset(), {}) for number in range(23)]


def names(articles):
    return sorted(gold.article.name for gold in articles)


def test_each_article_is_scored_once_and_never_trained_on_then():
    pairs = list(splits(ARTICLES, 5))

    assert names(gold for _, scored in pairs for gold in scored) == names(ARTICLES)
    assert all(names(train + scored) == names(ARTICLES) and len(scored) in (4, 5) for train, scored in pairs)


def test_folds_do_not_depend_on_the_order_of_reading():
    assert folds(ARTICLES[::-1], 4) == folds(ARTICLES, 4)


@pytest.mark.parametrize("count", [-1, 1, 24])
def test_an_impossible_number_of_folds_is_refused(count):
    with pytest.raises(CuratorError, match=f"{count} folds"):
        folds(ARTICLES, count)


def test_counts_are_added_before_ratios_are_taken():
    counts = Counts.of({1, 2, 3}, {1, 2, 4, 5}) + Counts.of({1}, {1, 2})

    assert (counts.precision, counts.recall, counts.f, counts.errors) == (0.75, 0.5, 0.6, 4)
    assert (Counts().precision, Counts().recall, Counts().f) == (None, None, None)


def test_a_threshold_includes_its_own_value():
    assert counts_at(np.array([0.4, 0.5, 0.9]), np.array([True, True, False]), 3, 0.5) == Counts(1, 1, 2)


def test_calibration_weighs_bins_by_size_and_ignores_the_hopeless():
    confidences, right = np.array([0.05, 0.25, 0.25, 0.25, 0.25, 1.0]), np.array([1, 1, 0, 0, 0, 0], bool)

    assert calibration_error(confidences, right) == pytest.approx(1 / 5)
    assert calibration_error(confidences[:1], right[:1]) is None
