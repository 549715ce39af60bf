"""The texts that are timed, made from a folder of real articles, and the jobs that are run on them."""

import sys
from typing import NamedTuple

from harness import COMMAND

import curator_app

ABSTRACT_CHARACTERS = 1600  # About the median of PLOS's abstracts.
_ABSTRACTS = 1000
_FULL_ARTICLE = 20_000  # Shorter ones are editorials and corrections.
_PAIR = ("TP53", "GO:0006915")
_THROUGH_API = """
import pathlib, sys, curator_app
for name in sys.argv[1:]:
    print(len(curator_app.{call}text=pathlib.Path(name).read_text("utf-8"))))
"""


class Job(NamedTuple):
    words: tuple
    call: str

    def command(self, files):
        return (*COMMAND, *self.words, "--jobs", 1, *files)

    def script(self, files):
        """One call of the API for each text."""
        return (sys.executable, "-c", _THROUGH_API.format(call=self.call), *files)


JOBS = {
    "NCGOCR": Job(("annotate",), "annotate("),
    "FiGO": Job(("annotate", "--method", "figo"), "annotate(method='figo', "),
    "propose": Job(("propose",), "propose("),
    "evidence": Job(("evidence", "--pair", *_PAIR), f"evidence(pairs=[{_PAIR}], "),
}


def article_paths(folder):
    return sorted(folder.glob("*.xml"))


def write_sets(folder, scratch):
    """The same words as whole articles, joined by tens, and cut to the length of abstracts; no text comes twice."""
    texts = [article.text for article in curator_app.read(article_paths(folder))]
    texts = [text for text in texts if len(text) >= _FULL_ARTICLE]
    texts = texts[: len(texts) // 10 * 10]
    passages = [passage for text in texts for passage in _passages(text)]
    sets = {
        "abstract": passages[:: max(len(passages) // _ABSTRACTS, 1)][:_ABSTRACTS],
        "article": texts,
        "tenfold": ["\n\n".join(texts[first : first + 10]) for first in range(0, len(texts), 10)],
    }
    return {size: write_texts(scratch / size, own) for size, own in sets.items()}


def write_texts(folder, texts):
    folder.mkdir(exist_ok=True)
    paths = []
    for number, text in enumerate(texts):
        paths.append(folder / f"{number:04}.txt")
        paths[-1].write_bytes(text.encode())
    return paths


def typical(paths):
    return sorted(paths, key=lambda path: path.stat().st_size)[len(paths) // 2]


def characters(paths):
    return sum(len(path.read_text("utf-8")) for path in paths)


def _passages(text):
    """Runs of paragraphs of prose."""
    passage = ""
    for paragraph in text.split("\n\n"):
        if len(paragraph) > 300 and "\t" not in paragraph:
            passage += f"{paragraph}\n\n"
        if len(passage) > ABSTRACT_CHARACTERS * 0.75:
            yield passage
            passage = ""
