"""The rows of the result tables. Their fields are the columns, and offsets count code points, end excluded."""

import io
import re
from functools import lru_cache
from typing import NamedTuple

from curator_app.annotations.cells import write_safe_row

_BREAK = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")  # A tab, or whatever some program takes for a line end.


class MentionRow(NamedTuple):
    """``method`` is ``curator`` for a mention that was accepted in the project."""

    article: str
    start: int
    end: int
    go_id: str
    name: str
    aspect: str
    confidence: float
    method: str
    section: str
    text: str

    def line(self) -> str:
        article, start, end, go_id, name, aspect, confidence, method, section, text = self
        return (
            f"{_cell(article)}\t{start}\t{end}\t{go_id}\t{_term_cell(name)}\t{aspect}\t{confidence:.4f}\t{method}\t"
            f"{section}\t{_unbroken(text)}\n"
        )


class ProposalRow(NamedTuple):
    """While the paper leaves it open which gene is meant, ``gene_id`` is empty and ``gene_choices`` lists the ids."""

    article: str
    gene: str
    gene_id: str
    relation: str
    go_id: str
    name: str
    evidence_code: str
    confidence: float
    start: int
    end: int
    quote: str
    gene_choices: str
    gene_mentions: int

    def line(self) -> str:
        return (
            f"{_cell(self.article)}\t{_cell(self.gene)}\t{_cell(self.gene_id)}\t{self.relation}\t{self.go_id}\t"
            f"{_term_cell(self.name)}\t{self.evidence_code}\t{self.confidence:.4f}\t{self.start}\t{self.end}\t"
            f"{_unbroken(self.quote)}\t{_cell(self.gene_choices)}\t{self.gene_mentions}\n"
        )


class EvidenceRow(NamedTuple):
    article: str
    gene: str
    go_id: str
    confidence: float
    start: int
    end: int
    quote: str
    gene_mentions: int

    def line(self) -> str:
        return (
            f"{_cell(self.article)}\t{_cell(self.gene)}\t{self.go_id}\t{self.confidence:.4f}\t{self.start}\t{self.end}\t"
            f"{_unbroken(self.quote)}\t{self.gene_mentions}\n"
        )


Row = MentionRow | ProposalRow | EvidenceRow


def _unbroken(text: str) -> str:
    """As long as it was, so that offsets within it still hold."""
    return text if text.isprintable() else _BREAK.sub(" ", text)


@lru_cache(maxsize=64)
def _cell(text: str) -> str:
    stream = io.StringIO()
    write_safe_row(stream, [text])
    return stream.getvalue()[:-1]


def _term_cell(name: str) -> str:
    """Names such as "'de novo' protein folding" are harmless as they are."""
    return _unbroken(name) if name[:1].isalnum() or name.startswith("'") else _cell(name)
