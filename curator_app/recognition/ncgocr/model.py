"""The model file: named arrays with a format version. Terms are in it by id, so it serves any release of GO."""

from enum import StrEnum
from pathlib import Path

import numpy as np

from curator_app.domain.errors import CuratorError
from curator_app.files.folders import RESOURCES
from curator_app.files.tables import Tables, pack_strings, read_tables, unpack_strings

FORMAT = 1


class Setting(StrEnum):
    DEFAULT = "ncgocr"
    AS_PUBLISHED = "ncgocr-as-published"

    @property
    def bundled_model(self) -> Path:
        return RESOURCES / "models" / f"{self}.npz"


def labelled(setting: Setting, tables: Tables) -> Tables:
    return {"kind": pack_strings([setting]), "format": np.array(FORMAT), **tables}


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
