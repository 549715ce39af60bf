from collections import Counter

import pytest

import curator_app
from curator_app import EXAMPLE
from curator_app.__main__ import main
from curator_app.domain.gene import GeneChoice, GeneProduct
from curator_app.storage.facts import gene_choice_change
from curator_app.storage.project import Project

FUNGUS = "GO:0050832"


@pytest.fixture(scope="module")
def article():
    return next(curator_app.read(EXAMPLE))


@pytest.fixture
def table(capsys):
    def table(*words):
        assert main(list(map(str, words))) == 0
        header, *lines = (line.split("\t") for line in capsys.readouterr().out.split("\n")[:-1])
        return [dict(zip(header, cells, strict=True)) for cells in lines]

    return table


@pytest.fixture
def project(tmp_path):
    curator_app.import_files(tmp_path / "p.gocur", EXAMPLE)
    return tmp_path / "p.gocur"


def decide(project, row, verdict):
    cells = (row["article"], row["start"], row["end"], row["go_id"], verdict, row["gene"])
    project.with_suffix(".tsv").write_text("article\tstart\tend\tgo_id\tverdict\tgene\n" + "\t".join(cells))
    curator_app.import_files(project, project.with_suffix(".tsv"))


def test_proposals_come_best_first_with_their_quotes(table, article):
    rows = table("propose", EXAMPLE)

    assert " ".join(rows[0]).startswith("article gene gene_id relation go_id name evidence_code confidence start end q")
    assert [row["confidence"] for row in rows] == sorted((row["confidence"] for row in rows), reverse=True)
    assert all(article.text[int(row["start"]) : int(row["end"])].split() == row["quote"].split() for row in rows)
    assert "nlp-29" in {row["gene"] for row in rows}


def test_top_counts_for_each_gene_which_is_named_as_given(table):
    rows = table("propose", EXAMPLE, "--gene", "NLP-29", "--gene", "zzz-99", "--gene", "NLP-29", "--top", 12)

    assert Counter(row["gene"] for row in rows) == {"NLP-29": 12, "zzz-99": 12}
    assert {row["gene"] for row in rows if row["gene_id"]} == {"NLP-29"}


def test_the_taxon_chooses_among_namesakes(table, write):
    paper = write("a.txt", "Loss of Brca1 impairs DNA repair.")
    ids = {
        table("propose", paper, "--gene", "Brca1", "--taxon", taxon)[0]["gene_id"] for taxon in (10090, "taxon:10116")
    }

    assert len(ids - {""}) == 2


def test_as_published_takes_terms_by_aspect(table):
    options = ("propose", EXAMPLE, "--gene", "nlp-29", "--as-published", "--alpha", 0.5)

    assert 0 < len(table(*options)) <= 3 < len(table(*options, "--per-aspect", 3)) <= 9


def test_evidence_is_given_pair_by_pair(table):
    rows = table("evidence", EXAMPLE, "--pair", "nlp-29", "go:0050832", "--pair", "pmk-1", "GO:0045087", "--top", 2)

    assert " ".join(rows[0]) == "article gene go_id confidence start end quote gene_mentions"
    assert [(row["gene"], row["go_id"]) for row in rows] == [("nlp-29", FUNGUS)] * 2 + [("pmk-1", "GO:0045087")] * 2
    assert rows[0]["confidence"] >= rows[1]["confidence"]
    assert len(table("evidence", EXAMPLE, "--pair", "nlp-29", FUNGUS, "--as-published")) == 1


def test_a_quote_is_no_formula_and_keeps_its_offsets(table, write):
    text = "=-BRCA1 is needed\tfor DNA repair."
    for row in table("evidence", write("a.txt", text), "--pair", "=BRCA1", "GO:0006281"):
        assert row["quote"] == text[int(row["start"]) : int(row["end"])].replace("\t", " ")
        assert row["quote"][0].isalpha()
    assert row["gene"] == "'=BRCA1"


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["evidence", "--pair", "nlp-29", "GO:9999999"], "GO:9999999 is not a term"),
        (["evidence", "--pair", FUNGUS, "nlp-29"], "the gene comes first"),
        (["propose", "--alpha", "0.5"], "only together with as-published"),
        (["propose", "--top", "0"], "1 or more"),
        (["propose", "--gene", "?"], "not a gene's symbol"),
        (["propose", "--taxon", "worm"], "not an NCBI taxon id"),
    ],
)
def test_a_wrong_call_gets_a_sentence(capsys, words, said):
    with pytest.raises(SystemExit, match="2"):
        main([*words, str(EXAMPLE)])

    printed = capsys.readouterr()
    assert said in printed.err
    assert printed.out == ""


@pytest.mark.parametrize("gene", ["nlp-29", "UniProtKB:O44664"])
def test_a_rejected_proposal_gives_way_to_the_next(table, project, gene):
    first = table("propose", EXAMPLE, "--gene", "nlp-29")[0]
    decide(project, first, "wrong-term")

    rows = table("propose", EXAMPLE, "--gene", gene, "--top", 3, "--project", project)

    assert len(rows) == 3
    assert first["go_id"] not in {row["go_id"] for row in rows}


def test_a_sentence_that_is_no_evidence_gives_way_to_the_next(table, project):
    words = ("evidence", EXAMPLE, "--pair", "nlp-29", FUNGUS)
    first, *others = table(*words, "--top", 4)
    decide(project, first, "not-evidence")

    assert [row["start"] for row in table(*words, "--project", project)] == [row["start"] for row in others]


@pytest.mark.parametrize("options", [[], ["--gene", "nlp-29"]])
def test_the_curators_choice_of_gene_holds(table, project, options):
    choice = GeneChoice("nlp-29", GeneProduct("WB:WBGene00003767", "nlp-29", 6239))
    with Project(project) as opened:
        [number] = opened.queue()
        opened.journal.record("Choose", [gene_choice_change(number, choice)], number)

    rows = table("propose", EXAMPLE, "--project", project, *options)

    assert {row["gene_id"] for row in rows if row["gene"] == "nlp-29"} == {"WB:WBGene00003767"}
