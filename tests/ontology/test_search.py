import pytest


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("nucleus", "nucleus"),
        ("GO:0005634", "nucleus"),
        ("go 5634", "nucleus"),
        ("GO:0006917", "apoptotic process"),
        ("apoptotic cell death", "apoptotic process"),
        ("reg circ rhy", "regulation of circadian rhythm"),
        ("repair dna", "DNA repair"),
        ("dna reapir", "DNA repair"),
        ("mitocondrion", "mitochondrion"),
        ("β-catenin binding", "beta-catenin binding"),
        ("the lysosome", "lysosome"),
    ],
)
def test_the_meant_term_comes_first(engine, typed, name):
    assert engine.ontology.name(engine.term_search.search(typed)[0].term_id) == name


@pytest.mark.parametrize("typed", ["", "  ", "(*", "qqqqqqqqqq"])
def test_nonsense_finds_nothing(engine, typed):
    assert engine.term_search.search(typed) == []
