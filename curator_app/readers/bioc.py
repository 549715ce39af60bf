"""BioC documents, in XML and in JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from curator_app.domain.article import Article
from curator_app.readers.elements import Element
from curator_app.readers.passages import Passage, joined_sentences, read_passages
from curator_app.readers.source import MAX_DEPTH, Source

_Json = dict[str, Any]


def read_bioc_element(document: Element, source: Source) -> Article:
    def infons(element: Element) -> dict[str, str]:
        return {infon.get("key", ""): infon.text or "" for infon in element.iterfind("{*}infon")}

    def placed(element: Element) -> tuple[int, str]:
        return _offset(element.findtext("{*}offset")), element.findtext("{*}text") or ""

    passages = []
    for passage in document.iterfind("{*}passage"):
        offset, text = placed(passage)
        text = text or joined_sentences(offset, map(placed, passage.iterfind("{*}sentence")))
        passages.append(Passage(offset, text, infons(passage)))
    return read_passages((document.findtext("{*}id") or "").strip(), infons(document), passages, source)


def read_bioc_json(pieces: Iterable[str], source: Source) -> Iterator[Article]:
    """Any object with ``passages`` is a document, whether in a collection, in a list or on a line of its own."""
    found = False
    for document, collection in _documents(pieces, source):
        passages = []
        for passage in _objects(document["passages"]):
            offset, text = _placed(passage)
            text = text or joined_sentences(offset, map(_placed, _objects(passage.get("sentences"))))
            passages.append(Passage(offset, text, _infons(passage)))
        # A collection's ids can only be those of its one document.
        infons = ({} if found else _infons(collection)) | _infons(document)
        found = True
        yield read_passages(str(document.get("id", "")), infons, passages, source)
    if not found:
        raise source.error("is JSON, but holds no BioC document")


def _documents(pieces: Iterable[str], source: Source) -> Iterator[tuple[_Json, _Json]]:
    """Each document, with what has been read of the object around it. Documents are not kept."""
    containers: list[Any] = []
    keys: list[str] = []
    length = 0
    for size, events in _events(pieces, source):
        length += size
        source.check_length(length)
        for event, value in events:
            if event == "map_key":
                keys[-1] = value
                continue
            if event.startswith("start_"):
                if len(containers) >= MAX_DEPTH:
                    raise source.too_deep()
                containers.append({} if event == "start_map" else [])
                keys.append("")
                continue
            if event.startswith("end_"):
                value = containers.pop()
                keys.pop()
            if event == "end_map" and "passages" in value:
                length = 0
                yield value, next((outer for outer in reversed(containers) if isinstance(outer, dict)), {})
            elif containers and isinstance(containers[-1], dict):
                containers[-1][keys[-1]] = value
            elif containers:
                containers[-1].append(value)


def _events(pieces: Iterable[str], source: Source) -> Iterator[tuple[int, list[tuple[str, Any]]]]:
    import ijson

    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    failure = source.error("is damaged: it is not valid JSON")
    try:
        for piece in filter(None, pieces):
            parser.send(piece.encode())
            yield len(piece), events
            events.clear()
        failure = source.cut_short()
        parser.close()
    except (ijson.JSONError, ValueError, ArithmeticError) as error:
        yield 0, events
        raise failure from error


def _objects(value: object) -> list[_Json]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _infons(holder: _Json) -> dict[str, str]:
    infons = holder.get("infons")
    pairs = infons.items() if isinstance(infons, dict) else ()
    own = {key: holder[key] for key in ("pmid", "pmcid") if holder.get(key)}
    return {key: str(value) for key, value in (*own.items(), *pairs) if isinstance(value, str | int)}


def _placed(holder: _Json) -> tuple[int, str]:
    text = holder.get("text")
    return _offset(holder.get("offset")), text if isinstance(text, str) else ""


def _offset(value: object) -> int:
    digits = str(value).strip().removesuffix(".0")
    return int(digits) if digits.isdecimal() and len(digits) < 12 else 0
