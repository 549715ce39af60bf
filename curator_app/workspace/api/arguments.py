"""From what a caller may pass to what the rest of the product takes."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from os import PathLike
from pathlib import Path
from typing import TypeVar

from curator_app.domain.errors import CuratorError
from curator_app.workspace.batch.tasks import WrongCall

Choice = TypeVar("Choice", bound=StrEnum)
PathName = str | PathLike[str]
OnError = Callable[[CuratorError], None]
"""Is given the failure of one input, and the others are still done. Without one, the first failure is raised."""


def optional_path(name: PathName | None) -> Path | None:
    return None if name is None else Path(name)


def paths(names: PathName | Iterable[PathName]) -> list[Path]:
    return [Path(names)] if isinstance(names, str | PathLike) else list(map(Path, names))


def words(given: str | Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given)


def chosen(kinds: type[Choice], name: str) -> Choice:
    try:
        return kinds(name)
    except ValueError:
        raise WrongCall(f"“{name}” is not one of {', '.join(kinds)}.") from None


def raise_error(error: CuratorError) -> None:
    raise error
