"""The model file: named arrays with a format version. Terms are in it by id, so it serves any release of GO."""

from collections.abc import Callable
from dataclasses import fields
from enum import StrEnum
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Tables, pack_strings, read_tables, unpack_strings

Part = TypeVar("Part")

FORMAT = 1
TOO_LITTLE = "The corpus has too few mentions of this ontology's terms to learn from."


class Setting(StrEnum):
    DEFAULT = "ncgocr"
    AS_PUBLISHED = "ncgocr-as-published"

    @property
    def bundled_model(self) -> Path:
        return RESOURCES / "models" / f"{self}.npz"


def labelled(setting: Setting, tables: Tables) -> Tables:
    return {"kind": pack_strings([setting]), "format": np.array(FORMAT), **tables}


def stored(name: str, part: Any) -> Tables:
    """The tables of a dataclass whose fields are arrays."""
    return {f"{name}.{field.name}": getattr(part, field.name) for field in fields(part)}


def restored(kind: Callable[..., Part], name: str, model: Tables) -> Part:
    prefix = f"{name}."
    return kind(**{key.removeprefix(prefix): table for key, table in model.items() if key.startswith(prefix)})


def setting_of(model: Tables) -> Setting:
    return Setting(unpack_strings(model["kind"])[0])


def read_model(path: Path) -> Tables:
    model = read_tables(path)
    try:
        setting_of(model)
        version = int(model["format"])
    except (KeyError, IndexError, ValueError, TypeError) as error:
        raise CuratorError(f"{path} is not an NCGOCR model; `go-curator train` makes one.") from error
    if version > FORMAT:
        raise CuratorError(
            f"{path} is in model format {version}, and needs a newer GO Curator than this (format {FORMAT})."
        )
    return model
