"""Named characters, such as ``&alpha;`` and ``&agr;``, known without reading any DTD."""

import json
from functools import cache

from curator_app.files.folders import RESOURCES


def named_character(name: str) -> str | None:
    return _table().get(name)


@cache
def _table() -> dict[str, str]:
    """HTML has taken over all of ISO 8879's names but its Greek alphabets."""
    from html.entities import html5

    greek: dict[str, str] = json.loads((RESOURCES / "iso-8879-greek.json").read_bytes())
    return {name.removesuffix(";"): text for name, text in html5.items()} | greek
