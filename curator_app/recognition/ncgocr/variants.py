"""The surface names that follow from English and from GO itself, with no corpus."""

import re
from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np

from curator_app.files.tables import Array
from curator_app.recognition.ncgocr import patterns
from curator_app.recognition.ncgocr.hashing import count_in, hash_array
from curator_app.recognition.ncgocr.surfaces import Keys, Source, bag, difference, keys_of, surface_table
from curator_app.text.words import Wordings

_LONGEST_SYNONYM = 4  # Content words of a synonym that may stand for its name inside other names.
_LONGEST_ALIGNED = 3  # Content words by which a synonym and its name may differ.
_WEAKEST_ALIGNED = 4  # The percentage of a fragment's uses in GO in which it stands for the concept.
_MAKING = re.compile(r"(\w+(?: system)?) (?:development|biosynthetic process|generation|assembly)")
_INFLECTION = re.compile("(?:al system|al|us|um|on|in|[aeiy])$")


def listed_surfaces() -> Array:
    spellings = [
        (spelling, concept)
        for concept, others in (patterns.PATTERNS | patterns.ENTITIES).items()
        for spelling in others.split(", ")
    ]
    fillers = surface_table(((filler, ()) for filler in keys_of(patterns.FILLERS)), Source.FILLER)
    return np.concatenate((_text_table(spellings, Source.PATTERN), fillers))


def compound_surfaces(wordings: Wordings, names: list[str]) -> Array:
    """One word where GO has two, and two where it has one."""
    return _text_table({*_joined(wordings), *_split(set(wordings.forms)), *_geneses(names)}, Source.COMPOUND)


def synonym_surfaces(pairs: set[tuple[Keys, Keys]], runs: Array) -> Array:
    """From (synonym, name) pairs and the sorted bags of all runs of words in GO.

    A synonym stands for its name inside longer names; so do the words in which the two often differ.
    """
    whole = surface_table(sorted(pair for pair in pairs if len(pair[0]) <= _LONGEST_SYNONYM), Source.SYNONYM)
    whole = whole[(count_in(runs, whole["concept"]) > 2) & (whole["surface"] != whole["concept"])]
    differences = {
        (surface, concept): count
        for (surface, concept), count in sorted(Counter(difference(*pair) for pair in pairs).items())
        if count > 1 and 0 < len(surface) <= _LONGEST_ALIGNED and 0 < len(concept) <= _LONGEST_ALIGNED
    }
    aligned = surface_table(differences, Source.ALIGNED)
    counts = np.array(list(differences.values()), np.int64)
    uses = count_in(runs, hash_array(bag(surface) for surface, _ in differences))
    aligned["strength"] = 100 * counts // np.maximum(uses, counts)
    return np.concatenate((whole, aligned[aligned["strength"] >= _WEAKEST_ALIGNED]))


def _text_table(pairs: Collection[tuple[str, str]], source: Source) -> Array:
    keys = keys_of([text for pair in sorted(pairs) for text in pair])
    return surface_table((rule for rule in zip(keys[::2], keys[1::2], strict=True) if all(rule)), source)


def _joined(wordings: Wordings) -> Iterator[tuple[str, str]]:
    """Such as "nonmotile" for "non-motile", and "FGFR" for "FGF receptor"."""
    known = set(wordings.forms)
    words = [wordings.forms[form] for form in wordings.form_ids.tolist()]
    close = np.flatnonzero((wordings.starts[1:] - wordings.ends[:-1] == 1) & (np.diff(wordings.wording_ids) == 0))
    for word, start, end in zip(
        close.tolist(), wordings.starts[close].tolist(), wordings.ends[close].tolist(), strict=True
    ):
        left, right = words[word : word + 2]
        if wordings.text[end] == "-" and len(left) > 1 and len(right) > 3 and (left + right).isalpha():
            yield left + right, f"{left} {right}"
        if right == "receptor" and len(left) > 2 and wordings.text[start:end].isupper() and left + "r" not in known:
            yield left + "r", f"{left} {right}"


def _split(known: set[str]) -> Iterator[tuple[str, str]]:
    """Such as "post-synaptic" and "acetylcholine esterase"."""
    for word in known:
        for cut in range(2, len(word) - 4):
            if word[cut:] in known and (word[:cut] in patterns.PREFIXES or (cut > 3 and word[:cut] in known)):
                yield f"{word[:cut]} {word[cut:]}", word


def _geneses(names: list[str]) -> Iterator[tuple[str, str]]:
    """Such as "skeletogenesis" for "skeletal system development"."""
    for name in names:
        if making := _MAKING.fullmatch(name):
            thing = making.group(1)
            for form in (thing, _INFLECTION.sub("", thing), patterns.COMBINING_FORMS.get(thing, thing)):
                yield form + "ogenesis", name
