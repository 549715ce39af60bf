"""The words by which terms and sentences are compared."""

from enum import IntEnum

from curator_app.recognition.ncgocr.roots import root
from curator_app.text.memo import Memo

# Words of different origin that authors and GO use for one thing. The first of each stands for all.
_SAME = (
    "synthesis biosynthesis", "degradation catabolic breakdown", "embryo embryogenesis", "heart cardiac",
    "kidney renal", "liver hepatic", "larva larval", "vulva vulval", "retina retinal", "fungus fungal", "flower floral",
    "development developmental", "calcium ca", "magnesium mg", "zinc zn", "morphogenesis morphology",
    "form formation", "locomotion locomotory locomotor", "stabilization stable", "localization located",
)  # fmt: skip
_FIRST_OF = {root(word): root(family.split()[0]) for family in _SAME for word in family.split()}


def _key(form: str) -> str:
    key = root(form)
    return _FIRST_OF.get(key, key)


keys = Memo(_key)
"""From a normalised word to what it shares with its inflected and derived forms."""


class Role(IntEnum):
    """How much a word of a name says about which term is meant."""

    STOP = 0
    FRAME = 1  # GO's way of putting it, which authors do not share.
    GENERIC = 2
    CONTENT = 3


_WORDS = {
    Role.STOP: "a an the of in on to by via and or for from with as at is are be that which any into its it this these "
    "such other involved within between s",
    Role.FRAME: "regulation positive negative process activity response pathway establishment mediated dependent "
    "containing compound stimulus ion type",
    Role.GENERIC: "development morphogenesis organization assembly metabolic biosynthetic catabolic signaling binding "
    "complex formation protein cell transmembrane behavior maintenance homeostasis differentiation biogenesis",
}
_ROLES = {keys[word]: role for role, words in _WORDS.items() for word in words.split()}


def role_of(key: str) -> Role:
    return _ROLES.get(key, Role.CONTENT)
