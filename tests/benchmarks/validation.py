"""Compare `go-curator validate` with ontobio, GO's own parser, on GAF 2.2 or GPAD 2.0 files: findings and CPU time.

    python tests/benchmarks/validation.py ONTOBIO_PYTHON VALIDATE_GAF_PY FILE...

Run `go-curator update` first, so that both have GO's tables. A GAF 2.1 is first given its default relations.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from curator_app.annotations.checker import Checker
from curator_app.annotations.formats import Format
from curator_app.annotations.parsing import AnnotationFile
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.annotations.writing import write_gaf
from curator_app.ontology.releases import load_ontology


def findings(command, pattern):
    """The (line, rule) pairs that a command reports, and the CPU seconds that it takes."""
    before = os.times()
    report = subprocess.run(command, capture_output=True, encoding="utf-8", check=False).stdout
    after = os.times()
    seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return {(int(line), int(rule)) for line, rule in re.findall(pattern, report)}, seconds


def as_current(path, folder):
    source = AnnotationFile(path)
    if source.layout.current or source.layout.format is not Format.GAF:
        return path
    checker = Checker(load_ontology(), load_rule_tables())
    converted = Path(folder, "converted.gaf")
    with converted.open("w", encoding="utf-8") as stream:
        write_gaf(stream, [line.value for line in source.annotations(checker, {}) if line.value], checker.ontology)
    return converted


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ontobio_python")
    parser.add_argument("validate_gaf")
    parser.add_argument("files", nargs="+", type=Path)
    arguments = parser.parse_args()
    for given in arguments.files:
        with tempfile.TemporaryDirectory() as folder:
            path = as_current(given, folder)
            ours, our_time = findings([sys.executable, "-m", "curator_app", "validate", path], r"\t(\d+)\tGORULE:(\d+)")
            peer = [arguments.ontobio_python, arguments.validate_gaf, path]
            theirs, their_time = findings(peer, r":(\d+): \w+ GORULE:(\d+)")
        print(f"{given.name}: {our_time:.1f} s against {their_time:.1f} s, {their_time / our_time:.1f} times as fast")
        print(f"  of ontobio's {len(theirs):,} findings, {len(theirs & ours):,} are ours under the same rule")
        print("  the others, by rule:", dict(sorted(Counter(rule for _, rule in theirs - ours).items())))


if __name__ == "__main__":
    main()
