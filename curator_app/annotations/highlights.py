"""An article with what was found in it: what the BioC and HTML writers take."""

from collections.abc import Sequence
from dataclasses import dataclass

from curator_app.domain.annotation import Annotation
from curator_app.domain.article import Article
from curator_app.domain.suggestion import Mention


@dataclass(frozen=True, slots=True)
class Highlight:
    """A mention that a ``method`` suggested, that a curator ``accepted``, or both."""

    mention: Mention
    confidence: float | None = None
    method: str = ""
    accepted: bool = False


@dataclass(frozen=True, slots=True)
class MarkedArticle:
    """For annotations that belong to no article, give an ``Article`` with no text."""

    article: Article
    highlights: Sequence[Highlight] = ()
    annotations: Sequence[Annotation] = ()
