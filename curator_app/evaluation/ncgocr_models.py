"""Training NCGOCR on CRAFT."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.domain.suggestion import Mention
from curator_app.domain.term import Aspect
from curator_app.evaluation.craft import Corpus, read_craft
from curator_app.files.tables import Tables, write_tables
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.boosting import Example
from curator_app.recognition.ncgocr.model import Setting
from curator_app.recognition.ncgocr.published.pipeline import train_published
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.training import train_default

_ACTIVITY = re.compile(r"\s+activit(?:y|ies)\b", re.IGNORECASE)


def examples_of(corpus: Corpus, ontology: Ontology, functions_from: Path | None = None) -> list[Example]:
    """With ``functions_from``, the functions are those that the release in that folder marks in the same texts."""
    examples = [Example(gold.article, gold.mentions, gold.pieces, corpus.aspects) for gold in corpus.articles]
    if functions_from is None:
        return examples
    others = {example.article.text: example for example in examples_of(read_craft(functions_from, ontology), ontology)}
    return [
        _with_functions(example, others.get(example.article.text), ontology, functions_from) for example in examples
    ]


def _with_functions(example: Example, other: Example | None, ontology: Ontology, folder: Path) -> Example:
    if other is None:
        return example
    if Aspect.FUNCTION not in other.aspects:
        raise CuratorError(f"{folder} does not mark molecular functions; CRAFT 1.0 does.")
    kept = {mention for mention in example.mentions if ontology.aspect(mention.term_id) is not Aspect.FUNCTION}
    functions = {
        _with_activity(mention, example.article.text)
        for mention in other.mentions
        if ontology.aspect(mention.term_id) is Aspect.FUNCTION
    }
    pieces = {**other.pieces, **example.pieces}
    return Example(example.article, frozenset(kept | functions), pieces, example.aspects | {Aspect.FUNCTION})


def _with_activity(mention: Mention, text: str) -> Mention:
    """CRAFT 1.0 marks only "kinase" in "kinase activity", which would teach a model to pass over GO's own names."""
    activity = _ACTIVITY.match(text, mention.end)
    return replace(mention, end=activity.end()) if activity else mention


def train_ncgocr(examples: Sequence[Example], ontology: Ontology, setting: Setting, progress: Progress) -> Tables:
    if setting is Setting.AS_PUBLISHED:
        return train_published(examples, ontology, progress)
    return train_default(examples, Statements(ontology), progress)


def write_bundled_models(craft_1: Path, craft_5: Path, ontology: Ontology, progress: Progress = no_progress) -> None:
    """The default follows CRAFT 5, with CRAFT 1.0's functions. The published one has the paper's corpus."""
    corpora = {
        Setting.DEFAULT: examples_of(read_craft(craft_5, ontology), ontology, functions_from=craft_1),
        Setting.AS_PUBLISHED: examples_of(read_craft(craft_1, ontology), ontology),
    }
    for setting, examples in corpora.items():
        write_tables(setting.bundled_model, train_ncgocr(examples, ontology, setting, progress))
