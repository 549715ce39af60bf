"""Rebuild this checkout's resources/ from ordinary OBO, GAF and gene files, and the corpora.

Each step uses what the steps before it wrote. The indexes depend on all the rest, so every run ends with them.
"""

import argparse
import os
import shutil
import sys
import tempfile
import time
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

import curator_app
from curator_app.annotations.checker import Checker
from curator_app.annotations.reading import read_annotations
from curator_app.annotations.rule_sources import build_shipped_tables
from curator_app.annotations.rule_tables import SHIPPED_RULE_TABLES, load_rule_tables
from curator_app.domain.annotation import Annotation
from curator_app.domain.errors import CuratorError
from curator_app.evaluation.bc4go import read_bc4go
from curator_app.evaluation.bc4go_scores import train_bc4go
from curator_app.evaluation.evidence_codes import train_code_model
from curator_app.evaluation.genes import GeneCorpora
from curator_app.evaluation.ncgocr_models import write_bundled_models
from curator_app.files.decoding import read_text
from curator_app.files.folders import HOME_VARIABLE, RESOURCES, cache_folder
from curator_app.files.tables import SHIPPED_INDEXES, write_tables
from curator_app.ontology.releases import SHIPPED_GO, load_ontology, obo_tables
from curator_app.ontology.search import TermSearch
from curator_app.proposals.evidence_codes.chooser import SHIPPED_CODES
from curator_app.proposals.genes.background import SHIPPED_BACKGROUND
from curator_app.proposals.genes.model import SHIPPED_MODEL as SHIPPED_NAME_MODEL
from curator_app.proposals.genes.sources import write_gene_table
from curator_app.proposals.genes.table import load_gene_table
from curator_app.proposals.genes.training import learn_background
from curator_app.proposals.goa import SHIPPED_GOA, build_goa
from curator_app.proposals.model import SHIPPED_MODEL as SHIPPED_PROPOSAL_MODEL
from curator_app.readers.reading import article_files, read_articles
from curator_app.text.words import write_vocabulary

PACKAGING = Path(__file__).resolve().parent
ICON_PIXELS = 512
MOUSE, RAT = 10090, 10116
CRAFT_1, CRAFT_5, BC4GO, LEFT_OUT = "craft-1.0", "craft-5", "bc4go", "evaluation-pmids.txt"


def build_icon(sources: Namespace) -> None:
    from PySide6.QtCore import QSize
    from PySide6.QtGui import QImageReader

    drawing = QImageReader(str(PACKAGING / "icon.svg"))
    drawing.setScaledSize(QSize(ICON_PIXELS, ICON_PIXELS))
    if not drawing.read().save(str(RESOURCES / "icon.png")):
        raise CuratorError(f"The icon could not be drawn and saved ({drawing.errorString()}).")


def build_go(sources: Namespace) -> None:
    write_tables(SHIPPED_GO, obo_tables(sources.obo))


def build_vocabulary(sources: Namespace) -> None:
    go = load_ontology()
    write_vocabulary(go.wordings.all() + go.definitions.all())


def build_rules(sources: Namespace) -> None:
    build_shipped_tables(sources.rule_files, SHIPPED_RULE_TABLES)


def build_genes(sources: Namespace) -> None:
    checker = Checker(load_ontology(), load_rule_tables())
    lines = (line for gaf in sorted(sources.gaf) for line in read_annotations(gaf, checker))
    annotations = (line for line in lines if isinstance(line, Annotation))
    write_gene_table(annotations, sources.hgnc, {MOUSE: sources.mgi, RAT: sources.rgd}, _left_out(sources))


def build_goa_digest(sources: Namespace) -> None:
    write_tables(SHIPPED_GOA, build_goa(sorted(sources.gaf), _left_out(sources), load_ontology()))


def build_ncgocr(sources: Namespace) -> None:
    write_bundled_models(sources.corpora / CRAFT_1, sources.corpora / CRAFT_5, load_ontology())


def build_gene_names(sources: Namespace) -> None:
    articles = [paper.article for paper in read_bc4go(sources.corpora / BC4GO, load_ontology())]
    articles += [article for path in article_files(sources.articles) for article in read_articles(path)]
    write_tables(SHIPPED_BACKGROUND, learn_background(articles, load_gene_table()))
    write_tables(SHIPPED_NAME_MODEL, GeneCorpora(sources.corpora / CRAFT_5).model().tables)


def build_evidence_codes(sources: Namespace) -> None:
    go = load_ontology()
    write_tables(SHIPPED_CODES, train_code_model(read_bc4go(sources.corpora / BC4GO, go), go))


def build_proposals(sources: Namespace) -> None:
    write_tables(SHIPPED_PROPOSAL_MODEL, train_bc4go(sources.corpora / BC4GO, load_ontology()))


def build_indexes(sources: Namespace) -> None:
    """Ship whatever the default settings put in an empty cache."""
    shutil.rmtree(cache_folder(), ignore_errors=True)
    for method in ("ncgocr", "figo"):
        list(curator_app.annotate(curator_app.EXAMPLE, method=method))
    list(curator_app.propose(curator_app.EXAMPLE))
    TermSearch(load_ontology())
    shutil.copytree(cache_folder(), SHIPPED_INDEXES, copy_function=shutil.copyfile)


def _left_out(sources: Namespace) -> set[str]:
    """The papers that accuracy is measured on, whose annotations no table may count."""
    return set(read_text(sources.corpora / LEFT_OUT).split())


# In order, each with the options that it needs.
STEPS: dict[str, tuple[Callable[[Namespace], None], tuple[str, ...]]] = {
    "icon": (build_icon, ()),
    "go": (build_go, ("obo",)),
    "vocabulary": (build_vocabulary, ()),
    "rules": (build_rules, ("rule-files",)),
    "genes": (build_genes, ("gaf", "hgnc", "mgi", "rgd", "corpora")),
    "goa": (build_goa_digest, ("gaf", "corpora")),
    "ncgocr": (build_ncgocr, ("corpora",)),
    "gene-names": (build_gene_names, ("corpora", "articles")),
    "evidence-codes": (build_evidence_codes, ("corpora",)),
    "proposals": (build_proposals, ("corpora",)),
    "indexes": (build_indexes, ()),
}


def parse_arguments() -> Namespace:
    """Every input is checked before anything is overwritten."""
    listed = "\n".join(f"  {step:16}" + " ".join(f"--{name}" for name in needs) for step, (_, needs) in STEPS.items())
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog=f"steps, and the options that they need:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("steps", nargs="*", metavar="STEP", help="before the options; with none, all are run")
    parser.add_argument("--obo", type=Path, help="go-basic.obo")
    parser.add_argument("--rule-files", type=Path, nargs="+", help="ECO's derived mapping, db-xrefs.yaml, gorefs.yaml")
    parser.add_argument("--gaf", type=Path, nargs="+", help="GOA's file for each organism")
    parser.add_argument("--hgnc", type=Path, help="HGNC's custom download")
    parser.add_argument("--mgi", type=Path, help="mouse genes, as a table with the columns symbol and synonyms")
    parser.add_argument("--rgd", type=Path, help="rat genes, likewise")
    parser.add_argument("--corpora", type=Path, help=f"the folder of {CRAFT_1}, {CRAFT_5}, {BC4GO} and {LEFT_OUT}")
    parser.add_argument("--articles", type=Path, nargs="+", help="a hundred or so unannotated articles, not CRAFT's")
    arguments = parser.parse_args()
    if unknown := set(arguments.steps) - STEPS.keys():
        parser.error(f"There is no step {min(unknown)}. The steps are {', '.join(STEPS)}.")
    arguments.steps = [step for step in STEPS if step in (arguments.steps or STEPS) or step == "indexes"]
    for step in arguments.steps:
        for option in STEPS[step][1]:
            given = getattr(arguments, option.replace("-", "_"))
            if given is None:
                parser.error(f"The step {step} needs --{option}.")
            for path in given if isinstance(given, list) else [given]:
                if not path.exists():
                    parser.error(f"{path} does not exist.")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    if RESOURCES.parent != PACKAGING.parent:
        sys.exit(f"This Python runs the GO Curator in {RESOURCES.parent}. Install this checkout: pip install -e .")
    shutil.rmtree(SHIPPED_INDEXES, ignore_errors=True)
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME_VARIABLE] = home  # Keeps out the maintainer's own caches, and what `update` has brought.
        for step in arguments.steps:
            print(f"{step:16}", end="", flush=True)
            start = time.perf_counter()
            try:
                STEPS[step][0](arguments)
            except CuratorError as error:
                sys.exit(f"\n{error} The indexes are gone until a run succeeds.")
            print(f"{time.perf_counter() - start:4.0f} s")


if __name__ == "__main__":
    main()
