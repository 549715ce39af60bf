"""How each kind of fact is keyed and spelt in the journal."""

from curator_app.domain.annotation import Annotation
from curator_app.domain.decision import Decision, Verdict
from curator_app.domain.gene import GeneChoice
from curator_app.domain.queue import QueueEntry
from curator_app.domain.suggestion import Mention
from curator_app.storage.journal import Change, Kind
from curator_app.storage.records import encode

_FORGOTTEN = " forgotten"


def entry_change(article: int, entry: QueueEntry) -> Change:
    return Change(Kind.ENTRY, article, "", encode(entry))


def annotation_change(article: int, key: str, annotation: Annotation | None) -> Change:
    return Change(Kind.ANNOTATION, article, key, encode(annotation) if annotation else None)


def gene_choice_change(article: int, choice: GeneChoice) -> Change:
    return Change(Kind.GENE_CHOICE, article, choice.name, encode(choice))


def decision_change(article: int, decision: Decision) -> Change:
    mention = decision.mention
    key = f"{mention.start} {mention.end} {mention.term_id} {decision.gene}"
    return Change(Kind.DECISION, article, key, decision.verdict + ("" if decision.teaches else _FORGOTTEN))


def removal(change: Change) -> Change:
    return change._replace(value=None)


def decode_decision(key: str, value: str) -> Decision:
    start, end, term_id, gene = key.split(" ", 3)
    verdict = Verdict(value.removesuffix(_FORGOTTEN))
    return Decision(Mention(int(start), int(end), term_id), verdict, gene, teaches=not value.endswith(_FORGOTTEN))
