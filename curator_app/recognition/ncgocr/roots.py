"""What NCGOCR keeps of a word: a root that its inflected and derived forms share."""

import re
import struct

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr.hashing import hash_text
from curator_app.text.memo import Memo
from curator_app.text.spelling import singular, stem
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

# Endings that Snowball leaves apart, under the one that stands for their family.
_FAMILIES = {
    "genesis": "genic genetic genetically genous", "osis": "otic otically ose osed osing", "stasis": "static",
    "lysis": "lytic lyze lyzed lyzing", "thesis": "thetic thesize thesized thesizing", "poiesis": "poietic",
    "taxis": "tactic", "kinesis": "kinetic", "phagy": "phagic", "ulation": "ulatory", "retion": "retory",
    "iration": "iratory", "igration": "igratory", "ibition": "ibitory", "inflammation": "inflammatory",
    "icle": "icular", "ubule": "ubular", "anule": "anular", "cell": "cellular", "nucleus": "nuclear",
    "nucleolus": "nucleolar", "vacuole": "vacuolar", "centriole": "centriolar", "cilium": "ciliary",
    "flagellum": "flagellar", "chondrion": "chondrial", "thelium": "thelial", "podium": "podial", "bril": "brillar",
    "skeleton": "skeletal", "embryo": "embryonic", "synapse": "synaptic", "axoneme": "axonemal", "cortex": "cortical",
    "muscle": "muscular", "glomerulus": "glomerular", "alveolus": "alveolar", "cerebellum": "cerebellar",
    "bacterium": "bacterial", "virus": "viral", "ion": "ionic", "chromatin": "chromatic", "agm": "agmatic",
    "scription": "scribe scribed scribing", "duction": "duce duced ducing", "metabolism": "metabolize metabolized",
    "sorption": "sorb sorbed sorbing", "division": "divide divided dividing", "adhesion": "adhere adhering adherent",
    "response": "respond responded responding", "ification": "ify ified ifying", "binding": "bound",
    "transmission": "transmit transmitted transmitting", "fusion": "fuse fused fusing", "escence": "escent",
    "growth": "grow grew grown growing", "recognition": "recognize recognized recognizing",
    "maintenance": "maintain maintained maintaining", "otene": "onema", "ytene": "ynema", "docytosis": "docytic",
    "xocytosis": "xocytic", "agocytosis": "agocytic", "locomotion": "locomotor locomotory",
}  # fmt: skip
_FAMILY_OF = {ending: family for family, endings in _FAMILIES.items() for ending in endings.split()}
# Written backwards, so that it is tried at one place only; longest first.
_FAMILY_ENDING = re.compile("|".join(sorted((ending[::-1] for ending in _FAMILY_OF), key=len, reverse=True)))
# Endings that Snowball strips although they change what GO means: a transporter is no transport.
_KEPT_ENDINGS = ("activity", "organism", "organismal", "organ", "tor", "sor", "porter", "ducer", "hancer")
_NUMERALS = {"i": "1", "ii": "2", "iii": "3", "iv": "4"}
_PREFIX = re.compile(
    "(?:anti|auto|co|de|down|dys|extra|hyper|hypo|inter|intra|macro|micro|mid|mis|mono|multi|nano|neo|non|over|peri|"
    "poly|post|pre|pro|re|semi|sub|super|supra|trans|under|un|up|a)(?=[a-z]{5})"
)
# Also backwards. The groups hint at a number, adverb, adjective, two participles, plural and abstract noun.
_ENDING = re.compile(r"(\d)|(yl)|(la|ci|ra|yr[ao]|suo|evi|tn[ae])|(de)|(gni)|(s[^sui])|(noi|tnem|sis|yti|ecn[ae]|msi)")
_COLUMNS = 7
_LAYOUT = struct.Struct(f"<{_COLUMNS}Q")


def root(form: str) -> str:
    """
    >>> [root(form) for form in ("apoptotic", "apoptosis", "nuclei", "nuclear", "transporter", "transported")]
    ['apoptosi', 'apoptosi', 'nucleus', 'nucleus', 'transporter', 'transport']
    """
    return _root_of_singular(singular(form))


def _root_of_singular(word: str) -> str:
    if ending := _FAMILY_ENDING.match(word[::-1]):
        return stem(word[: -ending.end()] + _FAMILY_OF[ending.group()[::-1]])
    if word.endswith(_KEPT_ENDINGS):
        return word.removesuffix("al")
    return _NUMERALS.get(word) or stem(word)


def _describe(form: str) -> bytes:
    word = singular(form)
    prefix, ending = _PREFIX.match(form), _ENDING.match(form[::-1])
    return _LAYOUT.pack(
        hash_text(form),
        hash_text(word),
        hash_text(_root_of_singular(word)),
        hash_text(root(form[prefix.end() :])) if prefix else 0,
        prefix.end() if prefix else 0,
        _ROLES.get(form, CONTENT),
        (ending and ending.lastindex) or 0,
    )


_descriptions = Memo(_describe)


class Roots:
    """By word: hashes of its ``forms``, ``singulars`` and ``roots``; its ``roles``; and the class of its ``endings``.

    A word such as "postnatal" also has ``prefix_lengths`` and the root of the rest in ``bases``. ``content`` lists the
    words that are not stop words, and ``keys`` their roots.
    """

    def __init__(self, words: Words) -> None:
        table = np.frombuffer(b"".join(map(_descriptions.__getitem__, words.forms)), "<u8").reshape(-1, _COLUMNS).T
        self.forms, self.singulars, self.roots, self.bases = table[:4].take(words.form_ids, axis=1)
        self.prefix_lengths, self.roles, self.endings = table[4:].astype(np.uint8).take(words.form_ids, axis=1)
        # The letter in "vitamin A" follows a word directly, which the capitalised article seldom does.
        letters = np.flatnonzero(words.codes.take(words.starts[1:]) == ord("A")) + 1
        letters = letters[words.ends[letters] - words.ends[letters - 1] <= 2]
        self.roles[letters] = CONTENT
        self.content = np.flatnonzero(self.roles == CONTENT)
        self.keys: Array = self.roots.take(self.content)
