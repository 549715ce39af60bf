import numpy as np
import pytest

from curator_app.domain.article import Article, Figure
from curator_app.domain.gene import PaperGene, PaperGenes
from curator_app.proposals.evidence_codes.chooser import Claim, CodeExamples, EvidenceCodes, train_codes
from curator_app.proposals.evidence_codes.cues import CODES
from curator_app.text.document import Document

NUCLEUS, PROTEIN_BINDING, KINASE = "GO:0005634", "GO:0005515", "GO:0004672"
MIGRATION, RESPONSE_TO_COLD = "GO:0016477", "GO:0009409"


@pytest.fixture(scope="module")
def likely(go):
    chooser = EvidenceCodes(go)

    def choose(quote, term_id, rest="", figures=()):
        places = {name: quote.find(name) for name in ("abc-1", "xyz-2") if name in quote}
        genes = tuple(PaperGene(name, None, (), ((at, at + 5),), 1) for name, at in places.items())
        claim = Claim(genes[0], term_id, [(0, len(quote))])
        return chooser.likely(Document(Article(quote + rest, figures=figures)), PaperGenes((6239,), genes), [claim])[0]

    return choose


@pytest.mark.parametrize(
    ("quote", "term_id", "code", "cue"),
    [
        ("Cells failed to migrate after abc-1 RNAi.", MIGRATION, "IMP", "RNAi"),
        ("Migration failed in abc-1; xyz-2 double mutants.", MIGRATION, "IGI", "double mutants"),
        ("By immunofluorescence, abc-1 is nuclear.", NUCLEUS, "IDA", "immunofluorescence"),
        ("In a two-hybrid assay, abc-1 bound xyz-2.", PROTEIN_BINDING, "IPI", "two-hybrid"),
        ("The level of abc-1 mRNA was up-regulated fivefold by cold treatment.", RESPONSE_TO_COLD, "IEP", "mRNA"),
        ("Purified abc-1 phosphorylated casein in vitro.", KINASE, "IDA", "Purified"),
    ],
)
def test_the_code_comes_with_its_cue(likely, quote, term_id, code, cue):
    chosen = likely(quote, term_id)
    assert (chosen.code, chosen.cue) == (code, cue)
    assert 1 / len(CODES) < chosen.confidence <= 1


def test_the_cited_figures_legend_gives_the_cue(likely):
    quote, between, legend = (
        "abc-1 is in the nucleus (Fig. 2B).",
        " It is so." * 6 + "\n\n",
        "Figure 2. Confocal images.",
    )
    figure = Figure(len(quote + between), len(quote + between + legend), "Figure 2")
    assert likely(quote, NUCLEUS, between + legend, (figure,)).cue == "Confocal"
    assert likely(quote, NUCLEUS, between + legend).cue == ""


def test_no_code_that_gos_rules_forbid_is_chosen(likely):
    pulled = "abc-1 interacts with and binds xyz-2 in two-hybrid, GST pull-down and immunoprecipitation."
    assert likely(pulled, KINASE).code != "IPI"
    assert likely("abc-1 mRNA expression level was induced and up-regulated by treatment.", NUCLEUS).code != "IEP"
    assert likely("Purified recombinant abc-1 was assayed in vitro.", PROTEIN_BINDING).code == "IPI"


def test_no_claims_give_no_codes(go):
    assert EvidenceCodes(go).likely(Document(Article("")), PaperGenes((), ()), []) == []


@pytest.mark.parametrize("codes", [["IDA", "IGI"], ["IEP", "IDA", "IMP"]])
def test_training_needs_only_some_of_the_codes(codes):
    features = np.eye(len(codes)) * 5
    model = train_codes([CodeExamples(features, codes)] * 3, {})
    assert [CODES[best] for best in (features @ model["weights"] + model["biases"]).argmax(axis=1)] == codes
