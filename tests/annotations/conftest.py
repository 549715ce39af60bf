from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from curator_app.annotations.checker import Checker
from curator_app.annotations.rule_sources import compile_rule_table, sniff_rule_table
from curator_app.annotations.rule_tables import SHIPPED_RULE_TABLES, RuleTables, write_rule_table
from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct


def checker_with(go, sources, folder):
    for path in sources.iterdir():
        if table := sniff_rule_table(path):
            write_rule_table(folder, table, compile_rule_table(path, table))
    return Checker(go, RuleTables(folder, SHIPPED_RULE_TABLES))


@pytest.fixture(scope="session")
def checker(go, tmp_path_factory):
    """With the shipped tables and small made-up ones in place of those that update brings."""
    return checker_with(go, Path(__file__).parent.parent / "fixtures" / "go-tables", tmp_path_factory.mktemp("rules"))


@pytest.fixture(scope="session")
def updated_checker(go, shared, tmp_path_factory):
    return checker_with(go, shared / "go" / "reference", tmp_path_factory.mktemp("rules"))


@pytest.fixture(scope="session")
def line():
    """Makes TACC2's binding to a nuclear receptor, with any fields changed; ``product_…`` changes the product's."""

    def changed(**changes):
        of_product = {name.removeprefix("product_"): changes.pop(name) for name in [*changes] if "product_" in name}
        product = replace(GeneProduct("UniProtKB:O95359", "TACC2", 9606), **of_product)
        base = Annotation(product, "enables", "GO:0016922", ("PMID:15207008",), "IPI", with_from="UniProtKB:P28702")
        return replace(base, **{"date": date.today().isoformat(), "assigned_by": "UniProt", **changes})

    return changed
