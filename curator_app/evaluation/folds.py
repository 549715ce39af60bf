"""Fixed folds by article. They depend only on the articles' labels, so both releases of CRAFT get the same ones."""

import hashlib
from collections.abc import Iterator, Sequence
from typing import Protocol, TypeVar

from curator_app.domain.article import Article
from curator_app.domain.errors import CuratorError


class Labelled(Protocol):
    @property
    def article(self) -> Article: ...


Item = TypeVar("Item", bound=Labelled)


def folds(items: Sequence[Item], count: int) -> list[list[Item]]:
    """Deal the articles into folds whose sizes differ by at most one, in an order shuffled by hashing their labels."""
    if not 2 <= count <= len(items):
        raise CuratorError(f"{len(items)} articles cannot be split into {count} folds: it takes 2 to one an article.")
    shuffled = sorted(items, key=lambda item: hashlib.sha256(item.article.label.encode()).digest())
    return [shuffled[fold::count] for fold in range(count)]


def splits(items: Sequence[Item], count: int) -> Iterator[tuple[list[Item], list[Item]]]:
    """For each fold in turn, the articles to train on and the articles to score."""
    dealt = folds(items, count)
    for scored in dealt:
        yield [item for fold in dealt if fold is not scored for item in fold], scored
