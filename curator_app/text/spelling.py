"""One spelling for the many ways of writing a word."""

import re
import threading
import unicodedata

import Stemmer

INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\ufeff"
"""The soft hyphen and the zero-width characters, which may stand anywhere inside a word."""

_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma tau"
_LETTERS = {ord("α") + place: name for place, name in enumerate(f"{_GREEK} upsilon phi chi psi omega".split())}
_LETTERS |= str.maketrans({"ı": "i", "ø": "o", "æ": "ae", "œ": "oe", "ł": "l"})

# Latin and Greek nouns whose plural no English rule undoes: (plural ending, singular ending, what precedes it).
_CLASSICAL = (
    ("i", "us", "nucle nucleol loc foc stimul glomerul vill alveol bronch fung bacill cocc pil termin cumul tubul "
     "canalicul ventricul acin gyr sulc annul ocell thall menisc uter thromb collicul hippocamp"),
    ("a", "um", "cili flagell podi bacteri reticul epitheli endotheli mesotheli sept ov cerebell primordi ommatidi "
     "sensill cyti myceli conidi sporangi theci labi atri ser medi strat inocul tect diverticul"),
    ("a", "on", "mitochondri gangli spermatozo protozo phenomen criteri"),
    ("ia", "ium", "gon"),
    ("ices", "ix", "matr hel append cerv"),
    ("ices", "ex", "cort vert ind"),
    ("ata", "a", "chiasm stom plasmodesm"),
    ("es", "is", "lys genes synthes kines mitos meios cytos ptos necros morphos stas test"),
    ("ae", "a", "..."),
)  # fmt: skip
# Written backwards, so that it is tried at one place only. Each line above is a group.
_CLASSICAL_PLURAL = re.compile(
    "|".join(f"({plural[::-1]}(?:{'|'.join(roots[::-1].split())}))" for plural, _, roots in _CLASSICAL)
)
_BRITISH = {
    "isation": "ization", "ising": "izing", "haem": "hem", "aemi": "emi", "oestr": "estr", "oesoph": "esoph",
    "sulph": "sulf", "foet": "fet", "fibre": "fiber", "centre": "center", "tumour": "tumor", "haviour": "havior",
    "colour": "color", "odour": "odor", "defence": "defense", "leuco": "leuko", "ageing": "aging", "lysed": "lyzed",
}  # fmt: skip
_BRITISH_PART = re.compile("|".join(_BRITISH) + r"|s(?=e[ds]?$)(?<=\w{3}[lrnmdt]is)")

_stemmers = threading.local()  # A Snowball stemmer must not be shared between threads.


def normalise(word: str) -> str:
    """Lower case, without accents, ligatures or a break inside it, and with Greek letters spelled out.

    >>> [normalise(word) for word in ("Inﬂamed", "β", "angio-\\ngenesis", "İzmir")]
    ['inflamed', 'beta', 'angiogenesis', 'izmir']
    """
    if word.isascii() and word.isalnum():
        return word.lower()
    plain = unicodedata.normalize("NFKD", word).casefold().translate(_LETTERS)
    return "".join(filter(str.isalnum, plain))


def singular(form: str) -> str:
    """A normalised word in American spelling and, if it looks like a plural, in the singular.

    >>> [singular(form) for form in ("nuclei", "mitochondria", "bodies", "processes", "fibres", "mitosis")]
    ['nucleus', 'mitochondrion', 'body', 'process', 'fiber', 'mitosis']
    """
    if len(form) < 3 or form.isdigit():
        return form
    form = _BRITISH_PART.sub(lambda part: _BRITISH.get(part.group(), "z"), form)
    if classical := _CLASSICAL_PLURAL.match(form[::-1]):
        plural, ending, _ = _CLASSICAL[(classical.lastindex or 0) - 1]
        return form.removesuffix(plural) + ending
    if len(form) < 4 or not form.endswith("s") or form.endswith(("ss", "us", "is")):
        return form
    if form.endswith("ies") and len(form) > 4:
        return form[:-3] + "y"
    return form[:-2] if form.endswith(("sses", "xes", "ches", "shes", "iruses")) else form[:-1]


def stem(word: str) -> str:
    """The Snowball stem of a word in the singular."""
    if not hasattr(_stemmers, "english"):
        _stemmers.english = Stemmer.Stemmer("english", 0)
    stemmed: str = _stemmers.english.stemWord(word)
    return stemmed
