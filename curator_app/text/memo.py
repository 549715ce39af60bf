"""Remembering what was worked out for each word, since the next article uses mostly the same ones."""

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")

_MAX_ENTRIES = 60_000  # The distinct words of about 200 articles, in about 8 MB.


class Memo(dict[Key, Value]):
    """A bounded cache of a function. ``map(memo.__getitem__, keys)`` is twice as fast as ``functools.lru_cache``."""

    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _MAX_ENTRIES:
            self.clear()
        value = self[key] = self._function(key)
        return value
