"""Draws precision against recall for NCGOCR, in both settings, and FiGO, on both releases of CRAFT.

Usage: python tests/benchmarks/precision_recall.py CRAFT_1 GO_2007 CRAFT_5 GO_2019 TABLES [--plot FILE]

The curves are the output of `go-curator evaluate`, kept in the folder TABLES. Delete a table to have it scored again.
"""

import argparse
import csv
from pathlib import Path

from matplotlib.figure import Figure

from curator_app.cli.commands import run_command

CURVES = {
    "default": ("NCGOCR, default", ["--curve"], "#0072B2", "-"),
    "published": ("NCGOCR, as published", ["--curve", "--as-published"], "#D55E00", "--"),
    "figo": ("FiGO, default", ["--method", "figo"], "#009E73", ":"),
}
PAPERS = {"Yang et al.": (0.715, 0.804), "Funk et al. 2016": (0.632, 0.640)}


def points(table, corpus, obo, options):
    """Recall and precision at each threshold or alpha."""
    if not table.exists() and run_command("evaluate", [corpus, "--ontology", obo, "-o", str(table), *options]):
        raise SystemExit(1)
    with table.open(encoding="utf-8") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t"))
    wanted = "overall" if "alpha" in rows[0] else "at "
    return [(float(row["recall"]), float(row["precision"])) for row in rows if row["measure"].startswith(wanted)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("craft_1", "go_2007", "craft_5", "go_2019", "tables"):
        parser.add_argument(name)
    parser.add_argument("--plot", type=Path, default=Path("docs/images/precision-recall.png"))
    arguments = parser.parse_args()
    figure = Figure(figsize=(9, 4.2), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    releases = (
        ("1", "CRAFT 1.0", arguments.craft_1, arguments.go_2007),
        ("5", "CRAFT 5, process and component", arguments.craft_5, arguments.go_2019),
    )
    for panel, (number, title, corpus, obo) in zip(panels, releases, strict=True):
        for name, (label, options, colour, style) in CURVES.items():
            curve = points(Path(arguments.tables, f"{name}{number}.tsv"), corpus, obo, options)
            panel.plot(*zip(*curve, strict=True), style, color=colour, linewidth=2, label=label)
        panel.set(title=title, xlabel="Recall", xlim=(0.2, 1), ylim=(0.2, 1))
        panel.grid(alpha=0.25)
    for (paper, point), side in zip(PAPERS.items(), ("right", "center"), strict=True):
        panels[0].plot(*point, "o", color="black")
        panels[0].annotate(paper, point, (6, -15), textcoords="offset points", ha=side)
    panels[0].set_ylabel("Precision")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3, frameon=False)
    figure.savefig(arguments.plot, dpi=110)


if __name__ == "__main__":
    main()
