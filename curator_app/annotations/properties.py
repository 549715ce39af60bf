"""GPAD's last column, and text made fit for GPAD and GPI, which take only ASCII."""

import re
import unicodedata

from anyascii import anyascii

from curator_app.annotations.identifiers import one_line
from curator_app.domain.annotation import Annotation

Properties = tuple[tuple[str, str], ...]

SINGLE_KEYS = ("id", "model-state", "noctua-model-id", "creation-date")
_PEOPLE_KEYS = ("contributor-id", "reviewer-id")
_KEYS = (*SINGLE_KEYS, *_PEOPLE_KEYS, "modification-date", "reviewed-date", "comment")
_OLD_KEYS = {"contributor": "contributor-id", "reviewer": "reviewer-id"}
_ORCID = re.compile(r"(?:(?:https?://)?orcid\.org/|orcid: ?)?((?:\d{4}-){3}\d{3}[\dX])", re.IGNORECASE)
_GREEK = re.compile("[Α-Ωα-ω]")


def plain_ascii(text: str) -> str:
    """On one line, with no pipe, and with Greek letters spelt out.

    >>> plain_ascii("RXRβ3\\tlane 1|2")
    'RXRbeta3 lane 1/2'
    """
    if not text.isascii():
        text = anyascii(_GREEK.sub(_letter_name, one_line(text)))
    return one_line(text).replace("|", "/")


def _letter_name(letter: re.Match[str]) -> str:
    name = unicodedata.name(letter[0], "?").split()[-1].replace("LAMDA", "LAMBDA")
    return name.capitalize() if letter[0].isupper() else name.lower()


def read_properties(listing: str) -> tuple[str, str, Properties]:
    """The first contributor, the first comment, and all the other pairs."""
    pairs = []
    for written in filter(str.strip, listing.split("|")):
        key, sign, value = (part.strip() for part in written.partition("="))
        key, value = (_OLD_KEYS.get(key, key), value) if sign else ("comment", key)
        pairs.append((key, person_id(value) or value if key in _PEOPLE_KEYS else value))
    firsts = []
    for wanted in ("contributor-id", "comment"):
        index = next((index for index, (key, _) in enumerate(pairs) if key == wanted), None)
        firsts.append("" if index is None else pairs.pop(index)[1])
    return firsts[0], firsts[1], tuple(pairs)


def write_properties(annotation: Annotation) -> str:
    """GPAD 2.0 has a closed list of keys, so quotes, the figure and any other key become comments."""
    pairs = [
        ("contributor-id", person_id(annotation.contributor)),
        ("comment", annotation.comment),
        ("comment", annotation.figure),
        *(("comment", f'"{quote.text}"') for quote in annotation.quotes),
    ]
    for key, value in annotation.properties:
        if key in _PEOPLE_KEYS and person_id(value):
            pairs.append((key, person_id(value)))
        elif key in _KEYS and key not in _PEOPLE_KEYS and not (key in SINGLE_KEYS and key in dict(pairs)):
            pairs.append((key, value))
        else:
            pairs.append(("comment", f"{key}: {value}"))
    pairs.sort(key=lambda pair: _KEYS.index(pair[0]))
    return "|".join(dict.fromkeys(f"{key}={text}" for key, value in pairs if (text := plain_ascii(value))))


def person_id(written: str) -> str:
    """An ORCID or GO curator id as GPAD spells it; empty for anything else, such as a name."""
    if orcid := _ORCID.fullmatch(written):
        return f"orcid:{orcid[1].upper()}"
    return f"goc:{written[4:]}" if re.fullmatch(r"(?i:goc):\w+", written, re.ASCII) else ""
