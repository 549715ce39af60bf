"""Loading NCGOCR, in either setting."""

from pathlib import Path
from typing import Protocol

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError
from curator_app.files.tables import Tables
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.default import DefaultNcgocr
from curator_app.recognition.ncgocr.model import Setting, read_model, setting_of
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.suggestions import Recogniser
from curator_app.text.document import Document

_TRIAL = "DNA repair in the nucleus."


class Ncgocr(Recogniser, Protocol):
    """``suggest`` drops no nested or rival candidate; it only gives the losers a low confidence."""

    ontology: Ontology


def ncgocr_of(ontology: Ontology, model: Tables) -> Ncgocr:
    if setting_of(model) is Setting.AS_PUBLISHED:
        from curator_app.recognition.ncgocr.published.pipeline import PublishedNcgocr  # Spares the default its import.

        return PublishedNcgocr(ontology, model)
    return DefaultNcgocr(Statements(ontology), model)


def load_ncgocr(ontology: Ontology, model: Path | None = None, *, as_published: bool = False) -> Ncgocr:
    """With the given model, in the setting that it was trained for; or else with the bundled one."""
    path = model or (Setting.AS_PUBLISHED if as_published else Setting.DEFAULT).bundled_model
    tables = read_model(path)
    if as_published and setting_of(tables) is not Setting.AS_PUBLISHED:
        raise CuratorError(f"{path} was not trained with --as-published, so it cannot be used with that option.")
    try:
        ncgocr = ncgocr_of(ontology, tables)
        if model:  # Arrays that do not fit together fail here, and not in the middle of a batch.
            ncgocr.suggest(Document(Article(_TRIAL)), 0)
    except (KeyError, IndexError, ValueError, TypeError) as error:
        raise CuratorError(f"{path} is a damaged or incomplete NCGOCR model.") from error
    return ncgocr
