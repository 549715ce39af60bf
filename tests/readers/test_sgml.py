import pytest

ARTICLE = """<!DOCTYPE ART PUBLIC "-//SOME//DTD Article//EN" [
<!ENTITY gene "bar-1"> <!-- it's local --> <!ENTITY fig1 SYSTEM "fig1.tif" NDATA TIFF>
]>
<ART PMID=345>
<FM><ATL>&agr;-Catenin binds <IT>&gene;</IT>
<AU>A. Writer
<ABS><P>In brief, it does.
<BDY>
<SEC ID=s1><ST>Introduction
<P>Known since long<BIBR RID=b1> at p < 0.05, if a<b and c>d.
<P>R&D on &bgr cells &#946; <![CDATA[<raw>]]>.
<SEC><ST>Results
<P>It enters the <IT>nucleus</>.
<SS1><ST>Deeper
<P>Still a result.
<FIG><NO>Figure 1<CAPTION>A gel.</FIG>
<SEC><ST>Methods
<P>We looked.
"""


def test_omitted_end_tags_are_inferred(read, kind_of, marked):
    article = read(ARTICLE, "paper.gml")

    assert (article.title, article.pmid) == ("α-Catenin binds bar-1", "345")
    assert [kind_of(article, words) for words in ("Writer", "In brief", "Known", "Still", "A gel", "We looked")] == [
        *("other", "abstract", "introduction", "results", "legend", "methods")
    ]
    assert [(s.heading, s.level) for s in article.sections if s.heading and s.kind != "legend"] == [
        *(("Introduction", 1), ("Results", 1), ("Deeper", 2), ("Methods", 1))
    ]
    assert marked(article, "italic") == ["bar-1", "nucleus"]


def test_no_text_is_taken_for_markup(read):
    assert "Known since long at p < 0.05, if a<b and c>d.\n\nR&D on β cells β <raw>." in read(ARTICLE).text


@pytest.mark.parametrize("closed", [True, False])
def test_unknown_tags_are_told_by_their_wording(read, kind_of, closed):
    parts = [
        ("HDL", "A study of things"),
        ("X1", "Results"),
        ("TX", "It <Q>really</Q> binds."),
        ("CP", "Fig. 1. A gel."),
    ]
    body = "".join(f"<{tag}>{text}" + f"</{tag}>" * closed for tag, text in parts)
    article = read(f"<PAPER>{body}</PAPER>")

    assert article.text == "A study of things\n\nResults\n\nIt really binds.\n\nFig. 1. A gel."
    assert (article.title, kind_of(article, "binds"), kind_of(article, "gel")) == (parts[0][1], "results", "legend")


def test_a_publisher_s_xml_gives_its_own_ids_and_title(read, kind_of):
    article = read(
        '<doc xmlns:ce="urn:x"><journal><title>A Journal</title></journal><ce:doi>10.1000/own</ce:doi>'
        "<head><ce:title>The paper</ce:title><ce:abstract><ce:simple-para>Short.</ce:simple-para></ce:abstract></head>"
        "<body><ce:section><ce:label>2</ce:label><ce:section-title>Results</ce:section-title><ce:para>Found.</ce:para>"
        "</ce:section></body><ce:bibliography><ce:bib-reference><pmid>9</pmid></ce:bib-reference></ce:bibliography></doc>"
    )

    assert (article.title, article.doi, article.pmid) == ("The paper", "10.1000/own", "")
    assert (kind_of(article, "Short"), kind_of(article, "Found")) == ("abstract", "results")


@pytest.mark.parametrize("tag", ["ARTICLE", "DOC"])
def test_a_row_of_articles_gives_each_its_own_label(read_all, tag):
    articles = read_all(f"<{tag}><TITLE>One<P>First.</{tag}>\n<{tag}><TITLE>Two<P>Second.</{tag}>")

    assert [(article.label, article.text) for article in articles] == [
        ("paper", "One\n\nFirst."),
        ("paper-2", "Two\n\nSecond."),
    ]


@pytest.mark.parametrize("ending", ["<P>Second and", "<P>Second.</P><SE", "<!-- a note"])
def test_a_cut_is_noticed_where_the_tags_show_it(refusal, ending):
    assert "cut short" in refusal(f"<ART><P>First.</P>{ending}")


def test_an_empty_tag_or_a_footnote_does_not_cut_a_sentence(read):
    assert (
        read("<ART><P>It<XR RID=1> binds<FN>Weakly.</FN> there.<P>Next.").text == "It binds there.\n\nWeakly.\n\nNext."
    )
