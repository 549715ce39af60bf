import quopri

PROSE = "This sentence is here to make the paragraph as long as those of a real paper are, more or less."
PAGE = f"""<!DOCTYPE html><html><head><title>A study | Journal</title>
<meta name="citation_title" content="A study of bar-1"><meta name="citation_doi" content="10.1000/x">
<meta name="citation_pmid" content="12"><script>var junk = "<p>";</script></head>
<body class="has-sidebar"><nav><h2>Results</h2>junk</nav><div class="cookie-notice"><p>junk {PROSE}</p></div>
<main><h1>A study of <i>bar-1</i></h1><p>By junk and others</p>
<div class="abstract"><h2>Abstract</h2><h3>Results</h3><p>Briefly. {PROSE}</p></div>
<section><h3>Results</h3><h4>It binds</h4>
<div role="paragraph">It binds <a href="#ref1">[1]</a><span class="tooltip">junk</span> α-actin. {PROSE * 3}</div>
<div class="figure"><img src="page_files/g1.png"><h4>Figure 1.</h4><p>A gel.</p><div class="download">junk</div></div>
<p>Further. {PROSE}</p></section>
<section><h3>Methods</h3><div style="display: none"><p>Folded away. {PROSE}</p></div></section>
<section><header><h3>Decision letter</h3></header><p>junk {PROSE}</p></section>
<section><h3>References</h3><ol><li>Cited.</li></ol></section></main>
<footer><p>junk {PROSE}</p></footer></body></html>"""


def test_only_the_article_is_read(read, kind_of, marked):
    article = read(PAGE)

    assert (article.title, article.doi, article.pmid) == ("A study of bar-1", "10.1000/x", "12")
    assert "junk" not in article.text
    assert [kind_of(article, words) for words in ("Briefly", "α-actin", "A gel", "Further", "Folded", "Cited")] == [
        *("abstract", "results", "legend", "results", "methods", "references")
    ]
    assert (marked(article, "italic"), marked(article, "citation")) == (["bar-1"], ["[1]"])


def test_a_page_saved_as_one_file_brings_its_figures(read):
    article = read(
        "From: <Saved by Blink>\nSubject: A study\nMIME-Version: 1.0\n"
        'Content-Type: multipart/related;\n\tboundary="b"\n\n'
        "--b\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
        f"{quopri.encodestring(PAGE.encode()).decode()}\n"
        "--b\nContent-Type: image/png\nContent-Location: https://example.org/g1.png\n\npixels\n--b--\n"
    )

    assert article.text == read(PAGE).text
    assert article.attachments[article.figures[0].image] == b"pixels"


def test_a_word_processor_s_page_has_headings_in_bold(read, kind_of):
    article = read("<HTML><TITLE>A study</TITLE><BODY><P><B>Results</B><P>It binds at p < 0.05.<P>Twice.")

    assert article.text == "A study\n\nResults\n\nIt binds at p < 0.05.\n\nTwice."
    assert kind_of(article, "Twice") == "results"


def test_a_retraction_notice_is_seen(read):
    assert read(PAGE.replace("<main>", "<main><div>This article has been retracted.</div>")).retracted
    assert not read(PAGE).retracted


def test_a_cut_page_is_reported(refusal):
    for words in ("<script>", "α-actin", "Further", "<li>Cited"):
        assert "cut short" in refusal(PAGE[: PAGE.index(words)])


def test_citations_that_pop_up_and_drawn_formulas_are_read_once(read):
    citation = '<span class="ref-popup"><a href="#b1"><span class="sr-only">Citation</span>1</a></span>'
    formula = '<span aria-hidden="true">x</span><math><mi>x</mi></math>'
    body = f"<div>It binds [{citation}, <button>2</button>] at {formula}.</div><nav>junk</nav>\x02"

    assert read(f"<html><body>{body}</body></html>").text.startswith("It binds [1, 2] at x.")
