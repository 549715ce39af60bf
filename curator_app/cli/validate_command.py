"""Check GAF and GPAD files against GO's rules. A GPI file among them gives a GPAD's subjects their organisms."""

import argparse
from collections import Counter
from pathlib import Path
from typing import TextIO

from curator_app.annotations.checker import Checker
from curator_app.annotations.findings import Severity
from curator_app.annotations.formats import Format, sniff
from curator_app.annotations.identifiers import one_line
from curator_app.annotations.reading import read_products
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.annotations.validation import Validation
from curator_app.cli.options import add_ontology, add_output, output, print_row, progress_bar, say
from curator_app.domain.errors import CuratorError
from curator_app.domain.gene import GeneProduct
from curator_app.ontology.releases import load_ontology


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="GAF, GPAD or GPI, or a folder of them")
    parser.add_argument("--strict", action="store_true", help="fail also on warnings that would hold a line back")
    add_ontology(parser)
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    checker = Checker(load_ontology(arguments.ontology), load_rule_tables())
    products: dict[str, GeneProduct] = {}
    paths, valid = [], True
    for given in arguments.files:
        try:
            for path in _files(given):
                if arguments.output and arguments.output.resolve() == path.resolve():
                    raise argparse.ArgumentError(None, f"the report would overwrite {path}")
                if sniff(path) is Format.GPI:
                    products |= {one.id: one for one in read_products(path) if isinstance(one, GeneProduct)}
                paths.append(path)
        except CuratorError as error:
            say(error)
            valid = False
    with output(arguments.output) as stream:
        print_row(stream, ("file", "line", "rule", "severity", "message", "fix"))
        for path in paths:
            try:
                valid &= _report(stream, path, checker, products, arguments.strict)
            except CuratorError as error:
                say(error)
                valid = False
    for sentence in checker.not_checked.values():
        say(sentence)
    return 0 if valid else 1


def _files(given: Path) -> list[Path]:
    if not given.is_dir():
        return [given]
    found = [path for path in sorted(given.rglob("*")) if path.is_file() and sniff(path)]
    if not found:
        raise CuratorError(f"{given} holds no GAF, GPAD or GPI file.")
    return found


def _report(stream: TextIO, path: Path, checker: Checker, products: dict[str, GeneProduct], strict: bool) -> bool:
    """Whether the file is valid."""
    counts: Counter[Severity] = Counter()
    name, blocked = one_line(str(path)), False
    with progress_bar() as progress:
        validation = Validation(path, checker, products, progress)
        for number, finding in validation:
            message, fix = one_line(finding.message), one_line(finding.fix_label)
            stream.write(f"{name}\t{number}\t{finding.rule_id}\t{finding.severity}\t{message}\t{fix}\n")
            counts[finding.severity] += 1
            blocked |= finding.blocking
    tally = {"line": validation.lines} | {str(severity): counts[severity] for severity in Severity}
    say(f"{path}: {', '.join(f'{count:,} {noun}' + 's' * (count != 1) for noun, count in tally.items())}.")
    for sentence in validation.not_checked:
        say(sentence)
    return not counts[Severity.ERROR] and not (strict and blocked)
