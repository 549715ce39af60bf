"""The ranker's model file. It names words and features, and no term, so it serves any release of GO."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Tables, pack_strings, read_tables, unpack_strings
from curator_app.proposals.scorer import Scorer
from curator_app.proposals.sentence_model import SentenceModel

SHIPPED_MODEL = RESOURCES / "models" / "proposals.npz"
KIND = "proposals"
FORMAT = 1


@dataclass(frozen=True, slots=True)
class RankerModel:
    """``genes`` scores a sentence for a gene, ``terms`` a term for a gene, and ``quotes`` a sentence for both.

    ``subjects`` scores whether a gene that the paper names has any annotation.
    """

    sentences: SentenceModel
    genes: Scorer
    terms: Scorer
    quotes: Scorer
    subjects: Scorer
    threshold: float

    @classmethod
    def load(cls, tables: Tables) -> Self:
        genes, terms, quotes, subjects = (
            Scorer.load(tables, name) for name in ("genes", "terms", "quotes", "subjects")
        )
        return cls(SentenceModel.load(tables), genes, terms, quotes, subjects, float(tables["threshold"]))

    def tables(self) -> Tables:
        return {
            "kind": pack_strings([KIND]),
            "format": np.array(FORMAT),
            **self.sentences.tables(),
            **self.genes.tables("genes"),
            **self.terms.tables("terms"),
            **self.quotes.tables("quotes"),
            **self.subjects.tables("subjects"),
            "threshold": np.array(self.threshold),
        }


def read_ranker(path: Path = SHIPPED_MODEL) -> RankerModel:
    tables = read_tables(path)
    try:
        if unpack_strings(tables["kind"]) != [KIND]:
            raise CuratorError(f"{path} is not a model for proposals; `go-curator train` makes one from BC4GO.")
        if (version := int(tables["format"])) > FORMAT:
            raise CuratorError(f"{path} is in model format {version}, and needs a newer GO Curator than this.")
        return RankerModel.load(tables)
    except (KeyError, IndexError, ValueError, TypeError) as error:
        raise CuratorError(f"{path} is damaged, or is not a model for proposals.") from error
