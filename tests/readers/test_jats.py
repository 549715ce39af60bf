import pytest

from curator_app.readers.reading import EXAMPLE, read_articles


def jats(body="", meta="", after="", title="A <italic>bar-1</italic> study", start="<article>"):
    return (
        f'{start}<front><article-meta><article-id pub-id-type="pmid">12</article-id><title-group>'
        f"<article-title>{title}</article-title></title-group>{meta}<abstract><p>In brief, yes.</p></abstract>"
        f"</article-meta></front><body>{body}</body>{after}</article>"
    )


def test_the_example_is_a_whole_paper():
    (article,) = read_articles(EXAMPLE)

    assert article.doi == "10.1371/journal.ppat.1000105"
    assert article.text.startswith(article.title + "\n\n")
    assert {"abstract", "introduction", "results", "methods", "legend", "references"} < {
        s.kind for s in article.sections
    }
    assert [figure.label for figure in article.figures] == [f"Figure {number}" for number in range(1, 7)]


def test_styles_and_citations_are_marked(read, marked):
    body = """<sec><title>Results</title><p>Ca<sup>2+</sup>
        binds <italic> in vivo </italic>[<xref ref-type="bibr">1</xref>]
        (<xref ref-type="fig">Fig 1</xref>).</p></sec>"""
    article = read(jats(body))

    assert article.text == "A bar-1 study\n\nIn brief, yes.\n\nResults\n\nCa2+ binds in vivo [1] (Fig 1)."
    assert marked(article, "italic") == ["bar-1", "in vivo"]
    assert marked(article, "heading") == ["A bar-1 study", "Results"]
    assert (marked(article, "superscript"), marked(article, "citation")) == (["2+"], ["1"])


def test_subsections_inherit_and_an_untitled_opening_is_the_introduction(read, kind_of):
    article = read(
        jats(
            "<p>Opening.</p><sec><title>Results and Discussion</title><sec><title>Methods</title>"
            "<p>Deep.</p></sec></sec>"
            '<sec sec-type="materials|methods"><title>How</title><p>Mixed.</p></sec>'
        )
    )

    assert [kind_of(article, word) for word in ("Opening", "Deep", "Mixed")] == ["introduction", "results", "methods"]


def test_a_figure_within_a_sentence_comes_after_the_paragraph(read, kind_of):
    figure = "<fig><object-id>10.1/x</object-id><label>Figure 1</label><caption><p>A gel.</p></caption></fig>"
    article = read(jats(f"<sec><title>Results</title><p>It binds {figure}strongly.</p><p>Next.</p></sec>"))

    assert article.text.endswith("It binds strongly.\n\nFigure 1\n\nA gel.\n\nNext.")
    assert (kind_of(article, "A gel"), kind_of(article, "Next")) == ("legend", "results")


def test_tables_keep_rows_and_empty_cells(read, kind_of):
    rows = "<tr><th>Gene</th><th>A</th><th>B</th></tr>\n<tr><td><p>bar-1</p></td> <td/> <td>2<break/>3</td></tr>"
    article = read(jats(f"<table-wrap><table>{rows}</table></table-wrap>"))

    assert article.text.endswith("\n\nGene\tA\tB\nbar-1\t\t2 3")
    assert kind_of(article, "Gene") == "table"


def test_a_formula_is_given_once(read):
    math = "<mml:math><mml:msub>\n<mml:mi>K</mml:mi> <mml:mi>d</mml:mi></mml:msub></mml:math>"
    body = f"<p>Its <inline-formula><alternatives><tex-math>K_d</tex-math>{math}</alternatives>"
    body += "</inline-formula> is low.</p>"

    assert read(jats(body)).text.endswith("Its Kd is low.")


def test_entities_need_no_dtd_and_unknown_ones_are_kept(read):
    doctype = '<?xml version="1.0"?>\n<!DOCTYPE article SYSTEM "absent.dtd" [<!ENTITY gene "<italic>bar-1</italic>">]>'

    assert read(doctype + jats("<p>&agr;&beta; &gene; &amp;lt; &nosuch;</p>")).text.endswith("αβ bar-1 &lt; &nosuch;")


def test_peer_reviews_stay_out(read):
    review = '<sub-article article-type="decision-letter"><body><p>Reject it.</p></body></sub-article>'

    assert "Reject" not in read(jats("<p>Text.</p>", after=review)).text


def test_each_article_in_a_namespaced_envelope_is_read(read_all):
    one = jats("<p>Text.</p>", start='<article xmlns="https://jats.nlm.nih.gov/ns/archiving/1.3/">')
    articles = read_all(f"<OAI-PMH><record><metadata>{one}</metadata></record><record>{one}</record></OAI-PMH>")

    assert [(article.pmid, article.text[-5:]) for article in articles] == [("12", "Text.")] * 2


def test_an_article_without_a_body_is_abstract_only(read):
    assert read(jats()).abstract_only
    assert not read(jats("<p>Text.</p>")).abstract_only


@pytest.mark.parametrize(
    ("parts", "retracted"),
    [
        ({"meta": '<related-article related-article-type="retraction-forward"/>'}, True),
        ({"title": "RETRACTED ARTICLE: A study"}, True),
        ({"title": "Retracted neurites regrow"}, False),
    ],
)
def test_a_retraction_is_noticed(read, parts, retracted):
    assert read(jats(**parts)).retracted is retracted


def test_a_stray_ampersand_or_bracket_loses_nothing(read):
    article = read('<?xml version="1.0"?>' + jats("<p>R&D at p<0.05 \x02works.</p>"))

    assert (article.pmid, article.text[-20:]) == ("12", "R&D at p<0.05 works.")


@pytest.mark.parametrize(
    ("declared", "saved", "words"),
    [
        ("UTF-8", "utf-16", "α"),
        ("UTF-8", "cp1252", "5 µm"),
        ("ISO-8859-1", "utf-8", "α"),
        ("ISO-8859-2", "latin2", "jądro"),
    ],
)
def test_the_bytes_decide_the_encoding(read, declared, saved, words):
    xml = f'\n<?xml version="1.0" encoding="{declared}"?>' + jats(f"<p>The {words} is here.</p>")

    assert read(xml.encode(saved)).text.endswith(f"The {words} is here.")


def test_text_that_was_encoded_twice_is_mended(read):
    xml = jats("<p>The “α” subunit.</p>")

    assert read(xml.encode().decode("latin-1")) == read(xml)


def test_figures_come_from_beside_the_article_and_nowhere_else(tmp_path):
    folder = tmp_path / "paper"
    folder.mkdir()
    for path in (folder / "g1.gif", folder / "G1.JPG", tmp_path / "outside.png"):
        path.write_bytes(path.name.encode())
    (folder / "link.png").symlink_to(tmp_path / "outside.png")
    links = ("g1", "../outside.png", str(tmp_path / "outside.png"), "link")
    body = "".join(f'<fig><label>Fig 1</label><graphic href="{link}"/></fig>' for link in links)
    (folder / "a.xml").write_text(jats(body), encoding="utf-8")

    (article,) = read_articles(folder / "a.xml", attachments=True)

    assert [figure.image for figure in article.figures] == ["g1.jpg", "", "", ""]
    assert article.attachments == {"g1.jpg": b"G1.JPG"}
    assert not next(read_articles(folder / "a.xml")).attachments
