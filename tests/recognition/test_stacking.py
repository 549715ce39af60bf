"""Short articles are scored together for speed, and must not affect one another."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import curator_app
from curator_app import Article
from curator_app.text.stack import can_stack

PIECES = [
    *("adherens junctions (AJs)", "endoplasmic reticulum (ER)", "ER", "AJ", "DNA repair", "DNA", "repair", "nucleus"),
    *("vitamin", "A", "metabolism", "regulation of", "angio-\n", "genesis", "angio-", "cell", "death", ".", "", "\n\n"),
]


def assert_same_alone(articles, method, threshold):
    options = {"method": method, "threshold": threshold}
    alone = [row for article in articles for row in curator_app.annotate(article, **options)]
    assert curator_app.annotate(articles, jobs=1, **options) == alone
    return alone


@pytest.mark.parametrize(("method", "threshold"), [("ncgocr", 0), ("figo", 0.6)])
def test_paragraphs_of_one_paper_are_scored_as_if_alone(method, threshold):
    [paper] = curator_app.read(curator_app.EXAMPLE)
    articles = [
        Article(paper.text[one.start : one.end], str(n), sections=(replace(one, start=0, end=one.end - one.start),))
        for n, one in enumerate(paper.sections)
    ]

    assert sum(map(can_stack, articles)) > 20
    assert len(assert_same_alone(articles, method, threshold)) > 500


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=6).map(" ".join), min_size=2, max_size=5))
def test_nothing_reaches_across_the_end_of_an_article(texts):
    articles = [Article(text, str(number)) for number, text in enumerate(texts)]

    assert_same_alone(articles, "ncgocr", 0)
    assert_same_alone(articles, "figo", 0.5)
