"""Show the text that is read from articles. Every offset that the other commands give counts characters in it."""

import argparse
import json
from dataclasses import asdict
from pathlib import Path

from curator_app.cli.options import add_output, output, say
from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.readers.reading import article_files, read_articles


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="an article, an archive or a folder")
    parser.add_argument("--json", action="store_true", help="one object a line, with ids, title, text and sections")
    add_output(parser)


def run(arguments: argparse.Namespace) -> int:
    paths = list(article_files(arguments.files))
    if arguments.output and arguments.output.resolve() in (path.resolve() for path in paths):
        raise CuratorError(f"{arguments.output} is one of the files to read; choose another name for the output.")
    failures: list[CuratorError] = []

    def fail(error: CuratorError) -> None:
        failures.append(error)
        say(error)

    with output(arguments.output) as stream:
        separator = ""
        for path in paths:
            try:
                for article in read_articles(path, on_error=fail):
                    if arguments.json:
                        print(json.dumps(_as_json(article)), file=stream)
                        continue
                    print(separator, article.text, sep="", end="" if article.text.endswith("\n") else "\n", file=stream)
                    separator = "\f\n"
                    _warn(article)
            except CuratorError as error:
                fail(error)
    return 1 if failures else 0


def _as_json(article: Article) -> dict[str, object]:
    fields = ("pmid", "pmcid", "doi", "title", "abstract_only", "retracted", "text")
    sections = [asdict(section) for section in article.sections]
    return {"article": article.label, **{field: getattr(article, field) for field in fields}, "sections": sections}


def _warn(article: Article) -> None:
    if article.retracted:
        say(f"{article.label} is marked as retracted.")
    if article.abstract_only:
        say(f"{article.label} has only an abstract.")
