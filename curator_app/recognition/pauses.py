"""Where punctuation interrupts a phrase."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.text.words import Words

_MARKS = np.zeros(128, bool)
_MARKS[[ord(mark) for mark in "\0,;:()[]."]] = True  # NUL separates ``Wordings``.


def pauses(words: Words) -> Array:
    """Whether such punctuation, or the edge of the text, stands before each word; and last, True for the text's end."""
    mask = np.zeros(len(words) + 1, bool)
    mask[words.starts.searchsorted(np.flatnonzero(_MARKS.take(words.codes, mode="clip")))] = True
    mask[[0, -1]] = True
    return mask
