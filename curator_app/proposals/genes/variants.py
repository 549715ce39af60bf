"""The plainer names that a written name may stand for: hTERT for TERT, RXRβ for RXRB, BMPs for BMP."""

import re
import unicodedata
from dataclasses import dataclass

from curator_app.proposals.genes.organisms import SPECIES_PREFIXES
from curator_app.text.memo import Memo

_SPECIES = re.compile(
    rf"({'|'.join(sorted(SPECIES_PREFIXES, key=len, reverse=True))})(?:-?(?=[A-Z]\w)|-(?=[a-z]{{3}})|(?=p\d\d))"
    r"|(Zm|Os|Gm|At|Ce|Dm)(?=[a-z]\w{3})"
)
# Knock-down, phosphorylated, deleted and plasmid forms; plurals, and yeast's p for the protein.
_TREATMENT = re.compile(r"(?:si|sh|ds|ca|dn|wt|p|Δ)(?=[A-Z]\w\w)")
_ENDING = re.compile(
    r"(?<=\w\w[A-Z\dα-ω])s$|(?<=[a-z]{3}\d)p$|(?<=[a-z]{2}\d\d)p$|(?<=\w{3}in)s$|(?<=ase)s$|(?<=tor)s$"
)
_GREEK = re.compile(r"[αβγδεζθκ]|(?i:alpha|beta|gamma|delta|epsilon|zeta|theta|kappa)")
_INITIALS = dict(zip("αβγδεζθκ", "abgdezqk", strict=True)) | {"theta": "q"}
_GREEK_FIRST = re.compile(r"([α-ε]|alpha|beta|gamma|delta)-?([A-Z]\w\w+)")
_ROMAN = re.compile(r"(?<=[A-Za-z]{2})(?:I{1,3}|IV)(?=[a-cα-γ]?$)")
_NUMBERS = {"I": "1", "II": "2", "III": "3", "IV": "4"}
# An isoform (E2f3a, EcR-B2, RXRβ3) or an allele (siz1-2, brd1-m1, polo1).
_FORM = re.compile(
    r"(.*[A-Za-z]{2}\d\d?)(?:[a-dA-Dα-γLS]|-[a-z]?\d{1,3})|([A-Za-z]{3,}\d?)-[A-Z]\d?|([a-z]{3,})\d{1,4}"
    r"|(\w{3,}-?[α-ω])\d"
)


@dataclass(frozen=True, slots=True)
class Variant:
    """``taxon`` is the organism that a prefix gave, or 0. A ``loose`` variant may well be another gene."""

    name: str
    taxon: int = 0
    loose: bool = False


def _variants(name: str) -> tuple[Variant, ...]:
    name = unicodedata.normalize("NFKC", name)
    bare = [Variant(name)]
    if prefix := _SPECIES.match(name):
        bare.append(Variant(name[prefix.end() :], SPECIES_PREFIXES[prefix[1] or prefix[2]]))
    elif prefix := _TREATMENT.match(name):
        bare.append(Variant(name[prefix.end() :], loose=True))
    found = []
    for variant in bare:
        singular = _ENDING.sub("", variant.name)
        latin = _GREEK.sub(lambda letter: _INITIALS.get(letter[0].lower(), letter[0][0]), singular)
        numbered = _ROMAN.sub(lambda numeral: _NUMBERS[numeral[0]], latin)
        spellings = [variant.name, singular, *([latin, numbered] if len(latin) > 2 else [])]
        if moved := _GREEK_FIRST.fullmatch(singular):
            spellings.append(f"{moved[2]}-{moved[1]}")
        found += [Variant(spelling, variant.taxon, variant.loose) for spelling in spellings]
    for variant in bare:
        if form := _FORM.fullmatch(variant.name):
            found.append(Variant(form[form.lastindex or 0], variant.taxon, loose=True))
    distinct: dict[str, Variant] = {}
    for variant in found:
        distinct.setdefault(variant.name, variant)
    return tuple(distinct.values())


variants = Memo(_variants).__getitem__
"""The name itself, then its variants, the surest first."""
