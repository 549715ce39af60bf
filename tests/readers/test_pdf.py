import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from curator_app.domain.article import PDF_ATTACHMENT
from curator_app.domain.errors import CuratorError
from curator_app.readers.pages import render_page

STORY = " ".join(f"Sentence {number} tells how the protein moves into the nucleus of a cell." for number in range(30))
LINES = textwrap.wrap(STORY, 52)
TITLE = (50, 90, "A study of moving proteins", 18, "Times-Bold")


def column(x, y, lines, size=10, step=12, font="Times-Roman"):
    return [(x, y + step * number, line, size, font) for number, line in enumerate(lines)]


def furniture(number):
    return [(50, 30, "Journal of Things, doi:10.1000/own.1", 8), (400, 780, str(number), 8)]


@pytest.mark.parametrize("order", [list, lambda items: sorted(items, key=lambda item: item[1]), reversed])
def test_columns_are_read_in_order_however_they_were_drawn(read, make_pdf, order):
    article = read(make_pdf([TITLE, *order(column(50, 140, LINES[:20]) + column(290, 140, LINES[20:]))]))

    assert " ".join(article.text.split()) == f"A study of moving proteins {STORY}"
    assert article.title == "A study of moving proteins"


@pytest.fixture(scope="module")
def paper(make_pdf):
    legend = ["Figure 1. The protein is seen in the nucleus of each of these", "cells after ten minutes."]
    note = ["The authors are at the Institute of Things in a town by the", "sea, where letters reach them."]
    first = [TITLE, (50, 125, "Results", 11, "Times-Bold"), *column(50, 140, LINES[:10]), *column(50, 660, note, 7, 9)]
    labels = [(80, 120, "wild type", 7, "Helvetica"), (200, 150, "mutant", 7, "Helvetica")]
    second = [*labels, *column(50, 200, legend, 8, 10), *column(50, 260, LINES[10:])]
    methods = ["We stained the nucleus and looked at it, as described in", "doi:10.1000/cited and elsewhere."]
    third = [(50, 120, "Methods", 11, "Times-Bold"), *column(50, 140, methods)]
    return make_pdf(*(furniture(number) + page for number, page in enumerate((first, second, third), 1)))


def test_a_sentence_stays_whole_across_a_footnote_a_page_and_a_figure(read, paper, kind_of):
    article = read(paper)

    assert STORY in article.text
    assert not any(words in article.text for words in ("Journal of Things", "wild type", "\n2\n"))
    assert [kind_of(article, words) for words in ("Sentence 29", "ten minutes", "Institute", "We stained")] == [
        *("results", "legend", "back", "methods")
    ]
    assert article.doi == "10.1000/own.1"


def test_each_sentence_knows_its_page(read, paper):
    article = read(paper)

    probes = ("Sentence 0", "Sentence 29", "Institute", "Figure 1", "We stained")
    assert [article.page_at(article.text.index(words)) for words in probes] == [0, 1, 0, 1, 2]
    assert article.attachments == {PDF_ATTACHMENT: paper}


def test_hyphens_are_mended_as_the_paper_spells(read, make_pdf):
    lines = [
        "The wild-type protein is found in the endoplasmic reti-",
        "culum, and so is the protein made from the other wild-",
        "type gene, whose transport is without any doubt ATP-",
        "dependent in all the cells that we have so far looked at.",
    ]
    text = read(make_pdf([TITLE, *column(50, 140, lines)])).text

    assert all(words in text for words in ("endoplasmic reticulum,", "other wild-type gene", "ATP-dependent"))


def test_a_manuscript_loses_its_line_numbers(read, make_pdf):
    pages = [
        [
            item
            for n, line in enumerate(LINES[start : start + 22])
            for item in ((30, 130 + 24 * n, str(start + n + 1)), (70, 130 + 24 * n, line))
        ]
        for start in (0, 22)
    ]

    assert STORY in read(make_pdf([TITLE, *pages[0]], pages[1])).text


def test_a_page_on_its_side_is_read(read, make_pdf):
    pdf = make_pdf([TITLE, *column(50, 140, LINES)], page_options="/Rotate 90", transform="0 1 -1 0 800 0 cm")

    assert read(pdf).text.endswith(STORY)


def test_styles_are_marked(read, make_pdf, marked):
    line = [(50, 140, "Both"), (73, 140, "bar-1", 10, "Times-Italic"), (98, 140, "and Ca"), (126, 136, "2+", 6)]
    article = read(make_pdf([TITLE, *line, (136, 140, "are needed for this to happen in any cell.")]))

    assert article.text.endswith("Both bar-1 and Ca2+ are needed for this to happen in any cell.")
    assert (marked(article, "italic"), marked(article, "superscript")) == (["bar-1"], ["2+"])


def test_a_scan_says_so(refusal, make_pdf):
    assert "scanned" in refusal(make_pdf(furniture(1), furniture(2)))


def test_an_encrypted_file_says_so(refusal, make_pdf):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'1' * 64}>/U<{'2' * 64}>>>/ID[<00><00>]"

    assert "encrypted" in refusal(make_pdf([TITLE], trailer=lock))


def test_a_cut_or_damaged_file_says_so(refusal, paper):
    assert "cut short" in refusal(paper[:-200])
    assert "damaged" in refusal(b"%PDF-1.4\nnothing\n%%EOF")


def test_pages_are_drawn_from_any_thread(paper):
    with ThreadPoolExecutor(3) as pool:
        images = list(pool.map(lambda page: render_page(paper, page, 0.5), [0, 1, 2] * 3))

    assert len(set(images)) == 3
    assert all(image.startswith(b"P6 400 400 255\n") and len(image) == 15 + 400 * 400 * 3 for image in images)
    with pytest.raises(CuratorError, match="no page 4"):
        render_page(paper, 3, 1)
