"""What the classifier knows of a candidate. Every feature is one byte, and every trait a hash for ``Tallies``."""


import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr import grounding as g
from curator_app.recognition.ncgocr.grounding import Candidates, Reading
from curator_app.recognition.ncgocr.hashing import Sums, mix
from curator_app.recognition.ncgocr.roots import CLAUSE, CONJUNCTION, OF, PREPOSITION
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.recognition.ncgocr.tallies import NEUTRAL

_SPACE, _HYPHEN, _GLUED, _SLASH, _COMMA, _OPEN, _CLOSE, _OTHER, _EDGE = range(9)
_JOINTS = np.full(128, _OTHER, np.uint8)
for _characters, _joint in (
    (" \n\r\t", _SPACE),
    ("-", _HYPHEN),
    ("/", _SLASH),
    (",;:", _COMMA),
    ("([", _OPEN),
    (")]", _CLOSE),
):
    _JOINTS[[ord(character) for character in _characters]] = _joint


def as_bytes(rows: list[Array]) -> Array:
    features = np.empty((len(rows), len(rows[0])), np.uint8)
    for feature, row in zip(features, rows, strict=True):
        feature[:] = row if row.dtype.itemsize == 1 else np.minimum(np.maximum(row, 0), 254)
    return features


def as_traits(pairs: list[tuple[Array, Array]]) -> Array:
    """Hash each pair, together with its place in the list."""
    firsts, seconds = np.empty((2, len(pairs), len(pairs[0][0])), np.uint64)
    for row, (first, second) in enumerate(pairs):
        firsts[row], seconds[row] = first, second
    return mix(firsts + np.arange(len(pairs), dtype=np.uint64)[:, None], seconds)


def _logarithm(counts: Array) -> Array:
    scaled: Array = np.log2(counts.astype(np.float32) + 1) * 3
    return scaled


def _running(values: Array) -> Array:
    return np.concatenate(([0], np.cumsum(values)))


class Setting:
    """What all the candidates of a document share. ``joints[i]`` is the kind of gap before word ``i``."""

    def __init__(self, reading: Reading, statements: Statements) -> None:
        self.reading, self.statements = reading, statements
        document, roots = reading.document, reading.roots
        codes, starts, ends = document.codes, document.starts, document.ends
        self.joints = joints = np.full(len(document) + 1, _EDGE, np.uint8)
        joints[1:-1] = np.maximum(_joint(codes[ends[:-1]]), _joint(codes[starts[1:] - 1]))
        joints[1:-1][ends[:-1] == starts[1:]] = _GLUED
        joints[document.sentence_bounds] = _EDGE
        self.spellings = Sums(roots.singulars)
        self.punctuation = _running(joints >= _COMMA)
        self.hyphens = _running((joints > _SPACE) & (joints < _COMMA))
        self.roles = [_running(roots.roles == role) for role in (OF, PREPOSITION, CONJUNCTION, CLAUSE)]
        capital = lambda code: (code >= ord("A")) & (code <= ord("Z"))
        self.cases = capital(codes[starts]).astype(np.uint8) + 2 * capital(
            codes[np.minimum(starts + 1, ends - 1)]
        ).astype(np.uint8)
        found, rows = statements.vocabulary.find(roots.keys)
        self.uses = np.bincount(rows, minlength=len(statements.roots))
        self.root_rows = np.full(len(roots.keys), -1)
        self.root_rows[found] = rows
        self.rarity, self.jargon = np.full((2, len(roots.keys)), 18, np.float32)
        self.rarity[found] = -np.log2(statements.in_wordings[rows])
        self.jargon[found] = -np.log2(statements.in_definitions[rows] + 2**-17)
        self.rarities = _running(self.rarity)


def _joint(codes: Array) -> Array:
    joints = _JOINTS.take(codes, mode="clip")
    rare = np.flatnonzero(codes > 127)
    joints[rare] = [
        _SPACE if chr(code).isspace() else _HYPHEN if chr(code) in "‐‑‒–\u00ad" else _OTHER
        for code in codes[rare].tolist()
    ]
    return joints


class Evidence:
    """The features of some candidates. Each covers the words ``firsts:stops``."""

    def __init__(self, setting: Setting, candidates: Candidates) -> None:
        self.setting, self.candidates = setting, candidates
        statements, roots, grounds = setting.statements, setting.reading.roots, candidates.grounds
        self.firsts, self.stops = roots.content[grounds[g.FIRST]], roots.content[grounds[g.STOP] - 1] + 1
        self.spelling = setting.spellings.sequence(self.firsts, self.stops)
        self.text = self.spelling + grounds[g.CUT].view(np.uint64)
        self.surface = grounds[g.SURFACE].view(np.uint64)
        self.term = statements.term_hashes[candidates.terms]
        self.aspect = statements.ontology.aspects[candidates.terms]
        self.head = statements.heads[candidates.terms]
        self.omission = statements.omissions[candidates.statements]
        self.gapped = grounds[g.SKIPPED] > 0

    def take(self, indexes: Array) -> "Evidence":
        return Evidence(self.setting, self.candidates.take(indexes))

    def wording_traits(self) -> Array:
        statements, grounds = self.setting.statements, self.candidates.grounds
        omitted = statements.roots[statements.omitted[self.candidates.statements]]
        return as_traits(
            [
                (self.term, self.text),
                (self.term + self.gapped, self.surface),
                (self.term, self.gapped),
                (self.text, self.aspect),
                (grounds[g.RULE], self.omission > 0),
                (omitted + self.omission, self.head),
                (self.head, self.setting.reading.roots.singulars[self.stops - 1]),
            ]
        )

    def wording_features(self, lifts: Array, supports: Array) -> Array:
        setting, candidates = self.setting, self.candidates
        statements, grounds, firsts, stops = setting.statements, candidates.grounds, self.firsts, self.stops
        wordings = statements.wordings[candidates.statements]
        order = setting.reading.sums.sequence(grounds[g.FIRST], grounds[g.STOP])
        exact = self.spelling.astype(np.uint32) == statements.spellings[wordings]
        in_order = order.astype(np.uint32) == statements.orders[wordings]
        omitted_uses = np.where(self.omission > 0, setting.uses[statements.omitted[candidates.statements]] + 1, 0)
        return as_bytes(
            [
                *lifts,
                *supports,
                *grounds[[g.COST, g.SKIPPED, g.REWRITES, g.SOURCE, g.STRENGTH, g.CUT]],
                candidates.routes,
                stops - firsts,
                grounds[g.STOP] - grounds[g.FIRST] - grounds[g.SKIPPED],
                candidates.ends - candidates.starts,
                self.aspect,
                self.omission,
                _logarithm(omitted_uses),
                statements.ontology.wording_scopes[wordings],
                statements.sizes[wordings],
                statements.sharers[candidates.statements],
                statements.children[candidates.terms],
                exact.astype(np.uint8) + in_order,
                setting.rarities[grounds[g.STOP]] - setting.rarities[grounds[g.FIRST]],
                2 * np.maximum(setting.jargon[grounds[g.FIRST]], setting.jargon[grounds[g.STOP] - 1]),
                setting.cases[firsts],
                setting.joints[firsts],
                setting.joints[stops],
                setting.punctuation[stops] - setting.punctuation[firsts + 1],
                setting.hyphens[stops] - setting.hyphens[firsts + 1],
                *(counts[stops] - counts[firsts] for counts in setting.roles),
            ]
        )

    def context_traits(self) -> Array:
        setting, grounds = self.setting, self.candidates.grounds
        roots, firsts, stops = setting.reading.roots, self.firsts, self.stops
        left = np.where(setting.joints[firsts] < _COMMA, roots.singulars[firsts - 1], 0) + setting.joints[firsts]
        right = (
            np.where(setting.joints[stops] < _COMMA, roots.singulars.take(stops, mode="clip"), 0)
            + setting.joints[stops]
        )
        sense = self.term + self.surface
        last = roots.forms[stops - 1]
        before, after = (roots.keys.take(places, mode="clip") for places in (grounds[g.FIRST] - 1, grounds[g.STOP]))
        skipped = np.where(self.gapped, roots.content.take(grounds[g.GAP_AT] - 1, mode="clip") + 1, 0)
        shape = mix(Sums(mix(roots.roles, setting.joints[:-1])).sequence(np.minimum(firsts + 1, stops), stops), 0)
        prefix = np.where(grounds[g.CUT] > 0, roots.forms[firsts], 0)
        nearby = [roots.keys.take(grounds[g.FIRST] - step, mode="clip") for step in range(1, 6)]
        nearby += [roots.keys.take(grounds[g.STOP] + step, mode="clip") for step in range(5)]
        near = mix(sense[None, :] + np.uint64(99), np.array(nearby))
        return np.concatenate(
            (
                as_traits(
                    [
                        (sense, left),
                        (sense, right),
                        (sense, before),
                        (sense, after),
                        (self.term, left),
                        (self.term, right),
                        (self.aspect, left),
                        (self.aspect, right),
                        (last, right),
                        (roots.forms[firsts], left),
                        (sense, last + setting.cases[firsts]),
                        (shape, self.gapped),
                        (shape, self.head),
                        (np.where(self.gapped, roots.singulars[skipped], 0), self.gapped),
                        (prefix, self.gapped),
                        (sense, setting.reading.document.sentence_kinds[setting.reading.document.sentence_ids[firsts]]),
                    ]
                ),
                near,
            )
        )

    def context_features(self, lifts: Array, supports: Array) -> Array:
        """Given the tallies of the context traits."""
        near = lifts[-10:].astype(np.int16) - NEUTRAL
        setting, grounds = self.setting, self.candidates.grounds
        reading, firsts, stops = setting.reading, self.firsts, self.stops
        document, roles = reading.document, reading.roots.roles
        sentences = document.sentence_ids[firsts]
        return as_bytes(
            [
                *lifts[:-10],
                *supports[:2],
                NEUTRAL + near.sum(axis=0) // 4,
                NEUTRAL + near.max(axis=0),
                NEUTRAL + near.min(axis=0),
                NEUTRAL + (lifts[:10].astype(np.int16) - NEUTRAL).sum(axis=0) // 4,
                roles[firsts - 1],
                roles.take(stops, mode="clip"),
                setting.cases[firsts - 1],
                setting.cases.take(stops, mode="clip"),
                setting.rarity[grounds[g.FIRST] - 1],
                setting.rarity.take(grounds[g.STOP], mode="clip"),
                np.isin(self.surface, reading.short_bags),
                _logarithm(np.diff(document.sentence_bounds)[sentences]),
                document.sentence_kinds[sentences],
            ]
        )
