"""One article under review: what was found in it, and what the curator does about it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from curator_app.domain.annotation import Annotation, Quote
from curator_app.domain.article import Figure
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import GeneChoice, PaperGene, PaperGenes
from curator_app.domain.proposal import Proposal
from curator_app.domain.queue import Status
from curator_app.domain.suggestion import Mention
from curator_app.files.tables import Array
from curator_app.recognition.suggestions import Suggestions
from curator_app.storage.facts import decision_change, entry_change, gene_choice_change, removal
from curator_app.storage.journal import Change
from curator_app.text.document import Document
from curator_app.workspace.highlights import Filters, Highlights, overlapping
from curator_app.workspace.workspace import Workspace

VERDICT_WORDS = {
    Verdict.ACCEPT: "accepted",
    Verdict.WRONG_TERM: "rejected as wrong term",
    Verdict.NOT_EVIDENCE: "rejected as not evidence",
    Verdict.WRONG_GENE: "rejected as wrong gene",
}

_NUMBER = re.compile(r"S?\d+")
_CITED_FIGURE = re.compile(r"\bFig(?:ure)?s?\.?\s*(S?\d+)", re.IGNORECASE)


class Review:
    """Each action is committed before anything here shows it, so one that fails leaves all as it was.

    ``suggestions``, ``genes`` and ``proposals`` are empty until an ``Analyst`` has supplied them.
    """

    def __init__(self, workspace: Workspace, number: int) -> None:
        self.workspace = workspace
        self.number = number
        self.document = Document(workspace.project.article(number, workspace.entry(number)))
        self.text = self.document.text
        self.suggestions: Sequence[Suggestions] = ()
        self.genes = PaperGenes((), ())
        self.proposals: Sequence[Proposal] = ()
        self.reload()

    def reload(self) -> None:
        """Read the curator's work again, after an undo or a write from elsewhere."""
        project = self.workspace.project
        self.decisions = {(one.mention, one.gene): one for one in project.decisions(self.number)}
        self.annotations = project.annotations(self.number)
        self.gene_choices = project.gene_choices(self.number)

    def highlights(self, filters: Filters) -> Highlights:
        gene = next((gene for gene in self.genes.genes if gene.key == filters.gene), None)
        near_gene = self._sentences_naming(gene) if gene else None
        decisions = list(self.decisions.values())
        return Highlights(
            self.workspace.ontology, self.document.article, self.suggestions, decisions, filters, near_gene
        )

    def rerank(self, proposals: Sequence[Proposal], reached: Proposal | None) -> None:
        """Take newly ranked proposals. Those down to the one that the curator has reached keep their places."""
        passed = self.proposals[: self.proposals.index(reached) + 1] if reached and reached in self.proposals else ()
        places = {one.pair: place for place, one in enumerate(passed)}
        self.proposals = sorted(proposals, key=lambda one: places.get(one.pair, len(places)))

    def decide(self, mentions: Sequence[Mention], verdict: Verdict, *, instead_of: Mention | None = None) -> None:
        """``instead_of`` is the mention whose span or term was adjusted; any decision on it is withdrawn."""
        first = mentions[0]
        what = f"“{self.passage(first)[:60]}”" if len(mentions) == 1 else f"{len(mentions)} mentions"
        old = self.decision_on(instead_of) if instead_of and instead_of not in mentions else None
        self._record(
            f"{what}, {self.workspace.ontology.name(first.term_id)}: {VERDICT_WORDS[verdict]}",
            made=[Decision(mention, verdict) for mention in mentions],
            withdrawn=[old] if old else [],
        )

    def withdraw(self, decision: Decision) -> None:
        self._record(f"Clear the decision on “{self.passage(decision.mention)[:60]}”", withdrawn=[decision])

    def decide_proposal(self, proposal: Proposal, verdict: Verdict) -> None:
        old = self.decision_on(proposal)
        summary = f"{proposal.gene.symbol}, {self.workspace.ontology.name(proposal.term_id)}: {VERDICT_WORDS[verdict]}"
        self._record(summary, made=[proposal_decision(proposal, verdict)], withdrawn=[old] if old else [])

    def decision_on(self, subject: Mention | Proposal) -> Decision | None:
        """On a proposal, whichever sentence it was quoting at the time."""
        if isinstance(subject, Mention):
            return self.decisions.get((subject, ""))
        return self._decision_on(*subject.pair)

    def _decision_on(self, gene: str, term_id: str) -> Decision | None:
        return next(
            (one for one in self.decisions.values() if one.gene == gene and one.mention.term_id == term_id), None
        )

    def add_annotation(self, annotation: Annotation, accepting: Decision | None = None) -> None:
        """Together with the decision on the proposal that it came from."""
        workspace = self.workspace
        change = workspace.addition(self.number, annotation)
        earlier = self._decision_on(accepting.gene, accepting.mention.term_id) if accepting else None
        summary = f"Annotate {workspace.title_of(annotation)}"
        self._record(summary, [accepting] if accepting else [], [earlier] if earlier else [], [change])
        self.annotations = workspace.project.annotations(self.number)

    def choose_gene(self, choice: GeneChoice) -> None:
        summary = f"“{choice.name}” is {choice.product.id if choice.product else 'no gene'}"
        self._record(summary, others=[gene_choice_change(self.number, choice)])
        self.gene_choices = self.workspace.project.gene_choices(self.number)

    def passage(self, span: Mention | Quote) -> str:
        return " ".join(self.text[span.start : span.end].split())

    def quote(self, start: int, end: int) -> Quote:
        return Quote(start, end, " ".join(self.text[start:end].split()))

    def sentence(self, start: int, end: int) -> Quote:
        """The whole sentences that hold a range."""
        starts, ends = self.document.sentence_starts, self.document.sentence_ends
        touched = np.flatnonzero((starts < end) & (ends > start))
        return self.quote(int(starts[touched].min(initial=start)), int(ends[touched].max(initial=end)))

    def figure_at(self, offset: int) -> Figure | None:
        """The figure whose legend holds an offset, or else the first that the sentence there cites."""
        figures = self.document.article.figures
        if inside := next((figure for figure in figures if figure.start <= offset < figure.end), None):
            return inside
        cited = _CITED_FIGURE.findall(self.sentence(offset, offset + 1).text)
        by_number = {number[0]: figure for figure in reversed(figures) if (number := _NUMBER.search(figure.label))}
        return next((by_number[number] for number in cited if number in by_number), None)

    def adjusted(self, mention: Mention, start_by: int, end_by: int) -> Mention:
        """With its start or its end moved by a word; as it is, if no word would be left."""
        start = _neighbour(self.document.starts, mention.start, start_by)
        end = _neighbour(self.document.ends, mention.end, end_by)
        return Mention(start, end, mention.term_id) if start < end else mention

    def _sentences_naming(self, gene: PaperGene) -> tuple[Array, Array]:
        starts, ends = self.document.sentence_starts, self.document.sentence_ends
        naming = overlapping(starts, ends, *np.array(gene.spans, int).reshape(-1, 2).T)
        return starts[naming], ends[naming]

    def _record(
        self,
        summary: str,
        made: Sequence[Decision] = (),
        withdrawn: Sequence[Decision] = (),
        others: Iterable[Change] = (),
    ) -> None:
        changes = [removal(decision_change(self.number, one)) for one in withdrawn]
        changes += [*(decision_change(self.number, one) for one in made), *others]
        entry = self.workspace.entry(self.number)
        if entry.status is Status.TO_READ:
            changes.append(entry_change(self.number, replace(entry, status=Status.IN_PROGRESS)))
        self.workspace.journal.record(summary, changes, self.number)
        for one in withdrawn:
            self.decisions.pop((one.mention, one.gene), None)
        self.decisions |= {(one.mention, one.gene): one for one in made}


def proposal_decision(proposal: Proposal, verdict: Verdict) -> Decision:
    quote = proposal.quotes[0]
    return Decision(Mention(quote.start, quote.end, proposal.term_id), verdict, proposal.gene.key)


def _neighbour(edges: Array, offset: int, direction: int) -> int:
    beyond = edges[edges > offset][:1] if direction > 0 else edges[edges < offset][-1:]
    return int(beyond[0]) if direction and len(beyond) else offset
