"""Train a model: for NCGOCR from a CRAFT corpus, or for proposals from a BC4GO corpus. Use it with --model."""

import argparse
from pathlib import Path

from curator_app.cli.corpora import add_corpus, chosen_setting, corpus_folder, refuse
from curator_app.cli.options import progress_bar, say
from curator_app.evaluation.bc4go import is_bc4go
from curator_app.evaluation.craft import read_craft
from curator_app.evaluation.ncgocr_models import examples_of, train_ncgocr
from curator_app.files.tables import write_tables
from curator_app.ontology.releases import load_ontology


def configure(parser: argparse.ArgumentParser) -> None:
    add_corpus(parser)
    parser.add_argument("-o", "--output", type=Path, metavar="MODEL", required=True, help="the model file to write")


def run(arguments: argparse.Namespace) -> int:
    folder = corpus_folder(arguments)
    ontology = load_ontology(arguments.ontology)
    with progress_bar() as progress:
        if is_bc4go(folder):
            refuse(arguments, "to training on BC4GO", "--as-published", "--functions-from")
            from curator_app.evaluation.bc4go_scores import train_bc4go  # It imports scikit-learn.

            model, purpose = train_bc4go(folder, ontology, progress), "proposals"
        else:
            examples = examples_of(read_craft(folder, ontology), ontology, arguments.functions_from)
            model = train_ncgocr(examples, ontology, chosen_setting(arguments), progress)
            purpose = (
                f"NCGOCR, from {sum(len(one.mentions) for one in examples):,} mentions in {len(examples)} articles"
            )
    write_tables(arguments.output, model)
    say(f"Wrote {arguments.output}: a model for {purpose}.")
    return 0
