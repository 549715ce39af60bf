"""The folders that the product reads and writes."""

import os
from pathlib import Path

import platformdirs

HOME_VARIABLE = "GO_CURATOR_HOME"
_APP = "go-curator"
_PACKAGE = Path(__file__).resolve().parent.parent


def _shipped(name: str) -> Path:
    """A wheel holds these folders inside the package, a checkout beside it."""
    inside = _PACKAGE / name
    return inside if inside.is_dir() else _PACKAGE.parent / name


RESOURCES = _shipped("resources")
DOCS = _shipped("docs")


def data_folder() -> Path:
    """For what must last: the unnamed project, settings, logs and what ``update`` brought. It may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) if home else platformdirs.user_data_path(_APP, appauthor=False)


def cache_folder() -> Path:
    """For what can be computed again. It may not exist yet."""
    home = os.environ.get(HOME_VARIABLE)
    return Path(home) / "cache" if home else platformdirs.user_cache_path(_APP, appauthor=False)
