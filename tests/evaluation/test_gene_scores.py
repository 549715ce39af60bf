import pytest

from curator_app.domain.errors import CuratorError
from curator_app.evaluation.bc4go import read_bc4go
from curator_app.evaluation.evidence_codes import cross_validate_codes
from curator_app.evaluation.genes import LIKELIEST, SPANS, evaluate_genes

SYMBOLS = ["Pax6", "Sox9", "Wnt4", "Fgf9"]


@pytest.fixture
def craft(tmp_path):
    """Four articles, each of which marks its gene and not its buffer."""
    folder = tmp_path / "craft"
    layers = {name: folder / "concept-annotation" / name / name / "knowtator" for name in ("PR", "GO_BP", "GO_CC")}
    for part in (folder / "articles" / "txt", *layers.values()):
        part.mkdir(parents=True)
    for pmid, symbol in enumerate(SYMBOLS, 1):
        sentence = f"{symbol} expression in mice was measured in PBS with EDTA. "
        (folder / "articles" / "txt" / f"{pmid}.txt").write_text(sentence * 30)
        marks = "".join(
            f'<annotation><mention id="m"/><span start="{start}" end="{start + 4}"/></annotation>'
            for start in range(0, 30 * len(sentence), len(sentence))
        )
        marks += '<classMention id="m"><mentionClass id="PR:1"/></classMention>'
        for name, layer in layers.items():
            (layer / f"{pmid}.txt.knowtator.xml").write_text(f"<annotations>{marks * (name == 'PR')}</annotations>")
    line = "UniProtKB\t{}\tPax6\t\tGO:0005634\tPMID:1\tIDA\t\tC\t\t\tprotein\ttaxon:{}\t20190101\tMGI\t\t\n"
    (folder / "goa-2019.gaf").write_text(
        "!gaf-version: 2.1\n" + line.format("P63015", 10090) + line.format("P26367", 9606)
    )
    return folder


def test_a_gene_counts_only_in_the_right_species(craft):
    scores = dict(evaluate_genes(craft, folds=2))
    assert (scores[SPANS].right, scores[SPANS].missed) == (120, 0)
    assert (scores[LIKELIEST].right, scores[LIKELIEST].missed) == (1, 1)


def test_another_corpus_is_refused(tmp_path):
    with pytest.raises(CuratorError, match="is not CRAFT 5"):
        evaluate_genes(tmp_path)


def test_evidence_codes_beat_the_commonest_code(shared, go):
    scores = cross_validate_codes(read_bc4go(shared / "corpora" / "bc4go" / "dev", go), go, folds=3)
    assert scores.accuracy > scores.baseline + 0.1
