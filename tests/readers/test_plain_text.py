import textwrap

import pytest

from curator_app.readers.headings import heading_kind, legend_label

FILLER = "The mutant worms were grown for three days and then counted under the microscope. " * 4
PAPER = f"""𝛽-catenin enters the nucleus

Abstract

Background

We ask why.

Results

We say why.

Background

Others have looked [1, 3–5] and failed (Smith et al., 2004; see also Fig. 2). {FILLER.strip()}

2. Results and Discussion

Loss of BAR-1 stops the signal

Figure 1 shows that it does. {FILLER.strip()}

Figure 1

Mutants are small

(A) Wild type.

(B) Mutant.

Back in the text, {FILLER.strip()}

MATERIALS & METHODS

Strains.

All were from stock. {FILLER.strip()}

References

Smith J (2004) A paper.
"""


def test_the_text_is_the_file_itself(read):
    article = read(PAPER)

    assert article.text == PAPER
    assert (article.title, article.name) == ("𝛽-catenin enters the nucleus", "paper")


@pytest.mark.parametrize("width", [None, 60, 80])
def test_sections_are_found_whether_or_not_lines_are_wrapped(read, kind_of, width):
    text = PAPER if width is None else "\n".join(textwrap.fill(line, width) for line in PAPER.splitlines())
    article = read(text)

    probes = ("We say", "Others", "Figure 1 shows", "(B)", "Back in", "All were", "Smith J")
    assert [kind_of(article, probe) for probe in probes] == [
        *("abstract", "introduction", "results", "legend", "results", "methods", "references")
    ]
    assert "Loss of BAR-1 stops the signal" in [section.heading for section in article.sections]
    assert [article.text[figure.start : figure.end][-11:] for figure in article.figures] == ["(B) Mutant."]


def test_citations_are_marked(read, marked):
    assert marked(read(PAPER), "citation") == ["[1, 3–5]", "Smith et al., 2004", "2004"]


def test_a_lone_sentence_is_not_a_title(read, kind_of):
    article = read("<5% of it enters the nucleus.")

    assert (article.title, kind_of(article, "nucleus"), article.abstract_only) == ("", "other", False)


def test_identifiers_are_taken_from_labelled_lines_only(read):
    article = read("A title\nDOI: 10.1000/own.1\nPMID: 123 [Indexed]\nAs in PMID: 99, doi:10.1000/other.")

    assert (article.pmid, article.doi) == ("123", "10.1000/own.1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_the_way_of_saving_changes_nothing(read, encoding, line_end):
    text = "Müller cells\n\nResults\n\nAt 37 °C the “nucleus” is 5 µm wide.\n"

    assert read(text.replace("\n", line_end).encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("heading", "kind"),
    [
        ("RESULTS AND DISCUSSION", "results"),
        ("Results/Discussion", "results"),
        ("II. Experimental Procedures:", "methods"),
        ("STAR★Methods", "methods"),
        ("Authors’ contributions", "back"),
        ("Figure Legends", "legend"),
        ("Results of the screen were clear", None),
        ("Background fluorescence", None),
    ],
)
def test_headings_are_classed(heading, kind):
    assert heading_kind(heading) == kind


@pytest.mark.parametrize(
    ("paragraph", "label"),
    [
        ("Fig. 2 | Loss of function", ("legend", "Fig. 2")),
        ("FIGURE 3 mTOR binds", ("legend", "FIGURE 3")),
        ("Table II. Strains", ("table", "Table II")),
        ("S1 Table. Primers", ("table", "S1 Table")),
        ("Figure 2 shows the result.", None),
        ("Figure 2A shows the result.", None),
        ("Table 1, which lists them", None),
    ],
)
def test_legends_are_told_from_references_to_them(paragraph, label):
    assert legend_label(paragraph) == label
