"""What holds for every article, whatever was read."""

import json
from contextlib import suppress
from itertools import pairwise
from xml.sax.saxutils import escape

from hypothesis import given
from hypothesis import strategies as st

from curator_app.domain.errors import CuratorError

words = st.text(st.sampled_from("abcXY19αé𝛽中<>&;"), min_size=1, max_size=8)
TAGS = "article front article-meta sec title p i fig table tr td label ref math abstract h2 div"
fragments = st.sampled_from(
    [
        *(f"<{slash}{tag}>" for tag in TAGS.split() for slash in ("", "/")),
        *("Results", "Abstract", "Figure 1.", "[1]", "&agr;", "&#0;", "&#13;", "&#xD800;", "</>"),
        *("\ufeff", "\r\n", "\n\n", "\t", " ", "𝛽"),
        *("\nTI  - ", "\n1|a|", '"passages": [{"text": "\\ud800\\r\\u0000"', "}", "]"),
    ]
)
starts = st.sampled_from(
    ["", "<article>", "<html><body>", "PMID- 1\n", "1|t|", "{", "<collection>", "<TEI><teiHeader>"]
)


def check(article):
    text = article.text
    assert text.strip()
    assert not set(text) & set("\r\0\ufeff")
    text.encode()
    assert all(
        0 <= span.start < span.end <= len(text) for span in (*article.sections, *article.marks, *article.figures)
    )
    assert all(one.end <= other.start for one, other in pairwise(article.sections))
    assert "".join(text.split()) == "".join("".join(text[s.start : s.end] for s in article.sections).split())


@given(starts, st.lists(fragments | words, max_size=40))
def test_any_input_gives_sound_articles_or_a_clear_error(read_all, start, pieces):
    with suppress(CuratorError):
        for article in read_all(start + "".join(pieces)):
            check(article)


@given(st.lists(words | st.sampled_from([" ", "\n", "\n\n", "\nResults\n", "\nFigure 1\n"]), max_size=40))
def test_plain_text_is_kept_exactly(read, pieces):
    text = "Start" + "".join(pieces)
    article = read(text)

    assert article.text == text
    check(article)


trees = st.recursive(
    words,
    lambda inner: st.tuples(
        st.sampled_from(["sec", "p", "italic", "title", "list", "odd", "tr", "ref"]), st.lists(inner)
    ),
    max_leaves=25,
)


def serialised(tree):
    return escape(tree) if isinstance(tree, str) else f"<{tree[0]}>{''.join(map(serialised, tree[1]))}</{tree[0]}>"


def leaves(tree):
    return tree if isinstance(tree, str) else "".join(map(leaves, tree[1]))


@given(trees, st.sampled_from(["", " & "]))
def test_markup_neither_drops_nor_doubles_text(read, tree, flaw):
    front = "<front><article-meta><article-title>Title</article-title></article-meta></front>"
    article = read(f"<article>{front}<body>{serialised(tree)}{flaw}</body></article>")

    assert "".join(article.text.split()) == f"Title{leaves(tree)}{flaw.strip()}"
    check(article)


@given(
    st.lists(st.tuples(st.integers(1, 9), words, st.sampled_from(["title", "title_2", "fig", "ref", ""])), min_size=1)
)
def test_bioc_offsets_hold(read, parts):
    passages, end = [], 0
    for gap, text, kind in parts:
        passages.append({"offset": end + gap, "text": text, "infons": {"type": kind}})
        end += gap + len(text)
    article = read(json.dumps({"passages": passages}))

    assert all(article.text.startswith(passage["text"], passage["offset"]) for passage in passages)
    check(article)


placed = st.tuples(
    st.integers(0, 700),
    st.integers(0, 800),
    st.sampled_from(["Results", "Figure 1. A gel", "12", "-", "a line of running text that is long enough to be pro-"]),
    st.sampled_from([5, 10, 10, 20]),
    st.sampled_from(["Times-Roman", "Times-Bold"]),
)


@given(st.lists(st.lists(placed, max_size=25), min_size=1, max_size=3))
def test_any_layout_gives_a_sound_article_or_a_clear_error(read, make_pdf, pages):
    with suppress(CuratorError):
        article = read(make_pdf(*pages))
        check(article)
        assert all(one.start < other.start for one, other in pairwise(article.pages))
