"""From an article to valid Gene Ontology annotations.

>>> import curator_app
>>> [(row.text, row.go_id) for row in curator_app.annotate(text="BRCA1 is needed for DNA repair.")]
[('DNA repair', 'GO:0006281')]
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from curator_app.domain.article import Article
    from curator_app.domain.errors import CuratorError
    from curator_app.readers.reading import EXAMPLE
    from curator_app.workspace.api.articles import annotate, evidence, propose, read
    from curator_app.workspace.api.downloads import fetch, update
    from curator_app.workspace.api.projects import export, import_files, validate
    from curator_app.workspace.batch.rows import EvidenceRow, MentionRow, ProposalRow

__all__ = [
    "EXAMPLE",
    "Article",
    "CuratorError",
    "EvidenceRow",
    "MentionRow",
    "ProposalRow",
    "annotate",
    "evidence",
    "export",
    "fetch",
    "import_files",
    "propose",
    "read",
    "update",
    "validate",
]

# Every command imports this package, so a name is imported only when it is first used.
_HOMES = {
    "domain.article": ("Article",),
    "domain.errors": ("CuratorError",),
    "readers.reading": ("EXAMPLE",),
    "workspace.api.articles": ("annotate", "evidence", "propose", "read"),
    "workspace.api.downloads": ("fetch", "update"),
    "workspace.api.projects": ("export", "import_files", "validate"),
    "workspace.batch.rows": ("EvidenceRow", "MentionRow", "ProposalRow"),
}

if not TYPE_CHECKING:  # A type checker would take this to allow any name.

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
