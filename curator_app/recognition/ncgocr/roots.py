"""What NCGOCR keeps of a word: a root that its inflected and derived forms share."""

import re
import struct

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import hash_text
from curator_app.text.memo import Memo
from curator_app.text.spelling import singular, stem_all
from curator_app.text.words import Words

CONTENT, ARTICLE, OF, PREPOSITION, CONJUNCTION, CLAUSE = range(6)
_ROLES = {
    word: role
    for role, words in (
        (ARTICLE, "a an the its their this these those both each other such"),
        (OF, "of"),
        (PREPOSITION, "in to by for from with on at into onto via within during through between along as upon"),
        (CONJUNCTION, "and or"),
        (CLAUSE, "is are was were be been that which but not has have had can may also we"),
    )
    for word in words.split()
}

# Endings that Snowball leaves apart, each with the one that stands for its family.
_FAMILIES = {
    "genic|genetic|genetically|genous": "genesis", "otic|otically|ose|osed|osing": "osis", "lytic|lyze|lyzed|lyzing": "lysis",
    "thetic|thesize|thesized|thesizing": "thesis", "static": "stasis", "poietic": "poiesis", "tactic": "taxis",
    "kinetic": "kinesis", "phagic": "phagy", "ulatory": "ulation", "retory": "retion", "iratory": "iration",
    "igratory": "igration", "ibitory": "ibition", "inflammatory": "inflammation", "icular": "icle", "ubular": "ubule",
    "anular": "anule", "cellular": "cell", "nuclear": "nucleus", "nucleolar": "nucleolus", "vacuolar": "vacuole",
    "centriolar": "centriole", "ciliary": "cilium", "flagellar": "flagellum", "chondrial": "chondrion",
    "thelial": "thelium", "podial": "podium", "skeletal": "skeleton", "embryonic": "embryo", "synaptic": "synapse",
    "axonemal": "axoneme", "cortical": "cortex", "muscular": "muscle", "glomerular": "glomerulus",
    "alveolar": "alveolus", "cerebellar": "cerebellum", "bacterial": "bacterium", "viral": "virus", "ionic": "ion",
    "scribe|scribed|scribing": "scription", "duce|duced|ducing": "duction", "metabolize|metabolized": "metabolism",
    "sorb|sorbed|sorbing": "sorption", "divide|divided|dividing": "division", "adhere|adhering|adherent": "adhesion",
    "respond|responded|responding": "response", "ify|ified|ifying": "ification", "bound": "binding",
    "transmit|transmitted|transmitting": "transmission", "fuse|fused|fusing": "fusion", "grow|grew|grown|growing": "growth",
    "chromatic": "chromatin", "recognize|recognized|recognizing": "recognition", "maintain|maintained|maintaining": "maintenance",
}  # fmt: skip
_FAMILY_OF = {ending: family for endings, family in _FAMILIES.items() for ending in endings.split("|")}
_FAMILY_ENDING = re.compile(f"(?:{'|'.join(_FAMILY_OF)})$")
# Endings that Snowball strips although they change what GO means: a transporter is no transport.
_KEPT_ENDING = re.compile(r"(?:activity|organism|organismal|organ|\w{4}[ts]or|porter|ducer|hancer)$")
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_PREFIX = re.compile(
    "(?:anti|auto|co|de|down|dys|extra|hyper|hypo|inter|intra|macro|micro|mid|mis|mono|multi|nano|neo|non|over|peri|"
    r"poly|post|pre|pro|re|semi|sub|super|supra|trans|under|un|up|a)(?=[a-z]{5})"
)
_LAYOUT = struct.Struct("<6Q")


def root(form: str) -> str:
    """
    >>> [root(form) for form in ("apoptotic", "apoptosis", "nuclei", "nuclear", "transporter", "transported")]
    ['apoptosi', 'apoptosi', 'nucleus', 'nucleus', 'transporter', 'transport']
    """
    word = singular(form)
    if _KEPT_ENDING.search(word):
        return word.removesuffix("al")
    if ending := _FAMILY_ENDING.search(word):
        word = word[: ending.start()] + _FAMILY_OF[ending.group()]
    return _NUMERALS.get(word) or stem_all([word])[0]


def _describe(form: str) -> bytes:
    prefix = _PREFIX.match(form)
    cut = prefix.end() if prefix else 0
    base = hash_text(root(form[cut:])) if cut else 0
    return _LAYOUT.pack(
        hash_text(singular(form)), hash_text(root(form)), base, cut, _ROLES.get(form, CONTENT), hash_text(form)
    )


_descriptions = Memo(_describe)


class Roots:
    """By word: hashes of its ``forms``, ``singulars`` and ``roots``, and its ``roles``.

    A word such as "postnatal" also has ``prefix_lengths`` and the root of the rest in ``bases``. ``content`` lists the
    words that are not stop words, and ``keys`` their roots.
    """

    def __init__(self, words: Words) -> None:
        table = np.frombuffer(b"".join(map(_descriptions.__getitem__, words.forms)), "<u8").reshape(-1, 6)
        self.singulars, self.roots, self.bases, prefix_lengths, roles, self.forms = table.T.take(words.form_ids, axis=1)
        self.prefix_lengths: Array = prefix_lengths.view(np.int64)
        self.roles: Array = roles.astype(np.uint8)
        # The letter in "vitamin A" follows a word directly, which the capitalised article seldom does.
        letters = np.flatnonzero((words.codes[words.starts[1:]] == ord("A")) & (words.ends[1:] - words.starts[1:] == 1))
        self.roles[letters[words.starts[letters + 1] - words.ends[letters] < 2] + 1] = CONTENT
        self.content = np.flatnonzero(self.roles == CONTENT)
        self.keys: Array = self.roots[self.content]
