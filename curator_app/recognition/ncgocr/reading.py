"""A document as NCGOCR sees it."""

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.abbreviations import defined_abbreviations
from curator_app.recognition.ncgocr.hashing import Sums, hash_array, hash_text, kept_apart, mix
from curator_app.recognition.ncgocr.roots import CLAUSE, CONJUNCTION, OF, PREPOSITION, Roots, root
from curator_app.recognition.ncgocr.statements import Statements
from curator_app.text.document import Document

SPACE, HYPHEN, GLUED, SLASH, COMMA, OPENING, CLOSING, OTHER, EDGE = range(9)
"""What joins two words, from the closest to the loosest."""

_JOINT_CHARACTERS = {
    SPACE: " \n\r\t\u00a0\u2002\u2003\u2005\u2007\u2008\u2009\u200a\u2028\u202f",
    HYPHEN: "-\u00ad\u2010\u2011\u2012\u2013",
    SLASH: "/",
    COMMA: ",;:",
    OPENING: "([",
    CLOSING: ")]",
}
_JOINTS = np.full(max(map(ord, "".join(_JOINT_CHARACTERS.values()))) + 2, OTHER, np.uint8)
for _joint, _characters in _JOINT_CHARACTERS.items():
    _JOINTS[list(map(ord, _characters))] = _joint

_UNKNOWN_RARITY = 24  # Rarer than any root that GO uses.


class Reading:
    """Content words are counted apart from words: ``roots.content`` gives each one's word.

    By word: ``joints`` (before it, and one more after the last), ``cases``, and running counts and hashes.
    By content word: ``limits`` (the stop of its sentence), ``articles``, and ``rarities`` in GO.
    ``root_places`` has each use of a root of GO, as its ``root_base`` plus the content word, in order.
    Each abbreviation that an article defines has ``short_bags``, kept apart by article, and ``long_firsts:long_stops``
    in content words.
    """

    def __init__(self, document: Document, statements: Statements) -> None:
        self.document, self.statements = document, statements
        self.roots = roots = Roots(document)
        self.key_sums, self.singular_sums = Sums(roots.keys), Sums(roots.singulars.take(roots.content))
        sentence_stops = roots.content.searchsorted(document.sentence_bounds)
        self.limits: Array = np.repeat(sentence_stops[1:], np.diff(sentence_stops))
        self.articles: Array = document.article_ids.take(roots.content)
        self.content_bounds: Array = roots.content.searchsorted(document.article_bounds)
        self.short_bags, self.long_firsts, self.long_stops = self._abbreviations()

        codes, starts, ends = document.codes, document.starts, document.ends
        self.joints = joints = np.full(len(document) + 1, EDGE, np.uint8)
        after, before = (_JOINTS.take(codes.take(places), mode="clip") for places in (ends[:-1], starts[1:] - 1))
        joints[1:-1] = np.where(ends[:-1] == starts[1:], GLUED, np.maximum(after, before))
        joints[document.sentence_bounds] = EDGE
        initials, seconds = codes.take(starts), codes.take(np.minimum(starts + 1, ends - 1))
        self.cases: Array = _is_capital(initials) + 2 * _is_capital(seconds)
        self.text_sums = Sums(roots.singulars)
        self.shape_sums = Sums(mix(roots.roles, joints[:-1]))
        kinds = [joints[:-1] >= COMMA, (joints[:-1] > SPACE) & (joints[:-1] < COMMA)]
        kinds += [roots.roles == role for role in (OF, PREPOSITION, CONJUNCTION, CLAUSE)]
        self.counts = np.zeros((len(kinds), len(document) + 1), np.uint8)
        """Running counts, modulo 256, of punctuation, hyphens and four kinds of stop word."""
        np.cumsum(kinds, axis=1, dtype=np.uint8, out=self.counts[:, 1:])
        self.prepositions = np.append(np.flatnonzero(kinds[2] | kinds[3]), len(document))

        known, rows = statements.vocabulary.find(roots.keys)
        self.root_places = np.sort(self.root_base(rows, self.articles.take(known)) | known)
        self.place_bounds: Array = known.searchsorted(self.content_bounds)
        self.rarities = np.full(len(roots.keys), _UNKNOWN_RARITY, np.uint8)
        self.rarities[known] = statements.rarities.take(rows)

    def root_base(self, rows: Array, articles: Array) -> Array:
        bases: Array = (articles * len(self.statements.roots) + rows) << 32
        return bases

    def root_uses(self, rows: Array, articles: Array) -> Array:
        """How often each root of GO is used in its article."""
        bases = self.root_base(rows, articles)
        uses: Array = self.root_places.searchsorted(bases + (1 << 32)) - self.root_places.searchsorted(bases)
        return uses

    def _abbreviations(self) -> tuple[Array, Array, Array]:
        """Each twice: as it was defined, and with a plural's "s" added or removed."""
        document, defined = self.document, defined_abbreviations(self.document)
        words = np.array([(one.long_first, one.short_first, one.short_stop) for one in defined], np.int64)
        long_firsts, firsts, stops = self.roots.content.searchsorted(words.reshape(-1, 3)).T
        lasts = (document.forms[document.form_ids[one.short_stop - 1]] for one in defined)
        others = hash_array(hash_text(root(last[:-1] if last.endswith("s") else last + "s")) for last in lasts)
        bags, other_bags = self.key_sums.bag(firsts, stops), self.key_sums.bag(firsts, stops - 1) + others
        real = (long_firsts < firsts) & (firsts < stops)
        kept = np.concatenate((real, real & (other_bags != bags)))
        long_firsts, firsts = np.tile(long_firsts, 2)[kept], np.tile(firsts, 2)[kept]
        return kept_apart(np.concatenate((bags, other_bags))[kept], self.articles.take(firsts)), long_firsts, firsts


def _is_capital(codes: Array) -> Array:
    capital: Array = (codes >= ord("A")) & (codes <= ord("Z"))
    return capital.view(np.uint8)
