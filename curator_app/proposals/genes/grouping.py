"""Gathering a paper's mentions into names, and its names into genes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from curator_app.files.tables import Array
from curator_app.proposals.genes.indexing import NameKind
from curator_app.proposals.genes.meanings import Meaning, Meanings
from curator_app.proposals.genes.organisms import FLY, organisms_of
from curator_app.proposals.genes.survey import Survey
from curator_app.text.spelling import normalise

_SURE = 0.7  # The confidence that a name is a gene's at all, below which it is only offered.
_FEW_MENTIONS, _TELLING_LENGTH = 3, 6  # A shorter synonym that is used less often may be a coincidence.
_STEM = 5  # Letters that two descriptions of one gene share.


@dataclass(slots=True, eq=False)
class Name:
    """All the spellings that have one key. ``text`` is the commonest, whose id among the candidates is ``name_id``."""

    text: str
    key: int
    name_id: int
    mentions: list[int]
    meaning: Meaning
    reagent: bool
    derived: bool = False  # It is a plural, allele or prefixed form of another name of its gene.


@dataclass(slots=True, eq=False)
class Group:
    """The names of one gene."""

    names: list[Name]
    meaning: Meaning

    @property
    def lead(self) -> Name:
        return max(self.names, key=lambda name: (not name.derived, len(name.mentions), -len(name.text)))


def gather_names(survey: Survey, mentions: Sequence[int], confidences: Array) -> list[Name]:
    found, lookup = survey.found, survey.lookup
    ids, keys = found.name_ids.tolist(), lookup.keys.tolist()
    fly_genes = _fly_symbols(survey)
    alike = defaultdict(list)
    for mention in mentions:
        alike[keys[ids[mention]], fly_genes.get(ids[mention])].append(mention)
    leads = [Counter(ids[mention] for mention in same).most_common(1)[0][0] for same in alike.values()]
    meanings = Meanings(survey, lookup, leads)
    named_taxa = organisms_of(survey.runs.word_keys[found.firsts - 1]).tolist()
    reagents = survey.reagents.tolist()
    names = []
    for lead, same in zip(leads, alike.values(), strict=True):
        meaning = meanings.of(lead, Counter(filter(None, (named_taxa[mention] for mention in same))))
        reagent = 2 * sum(reagents[mention] for mention in same) > len(same)
        slight = not meaning.official and len(same) < _FEW_MENTIONS and len(found.names[lead]) < _TELLING_LENGTH
        if reagent or slight or confidences[same].max() < _SURE:
            meaning = replace(meaning, sure_name=False)
        names.append(Name(found.names[lead], keys[lead], lead, same, meaning, reagent))
    return names


def _fly_symbols(survey: Survey) -> dict[int, int]:
    """The gene of each spelling that is a fly's symbol, where another spelling of that key is another gene's."""
    lookup = survey.lookup
    if survey.taxa[:1] != (FLY,):
        return {}
    official = lookup.direct & lookup.same_case & (lookup.taxa == FLY) & (lookup.kinds == NameKind.SYMBOL)
    rows = dict(zip(lookup.names[official].tolist(), lookup.rows[official].tolist(), strict=True))
    genes = defaultdict(set)
    for name_id, row in rows.items():
        genes[lookup.keys[name_id]].add(row)
    return {name_id: row for name_id, row in rows.items() if len(genes[lookup.keys[name_id]]) > 1}


def group_names(survey: Survey, names: Sequence[Name]) -> list[Group]:
    groups = {name: Group([name], name.meaning) for name in names}

    def join(first: Name, second: Name, meaning: Meaning) -> None:
        if groups[first] is not groups[second]:
            joined = Group(groups[first].names + groups[second].names, meaning)
            groups.update(dict.fromkeys(joined.names, joined))

    for name, plainer in _variant_pairs(survey, names):
        ours, theirs = groups[name].meaning, groups[plainer].meaning
        if not ours.rows or ours.best == theirs.best:
            join(name, plainer, theirs)
            name.derived = True
    for short, long, long_text in _defined_pairs(survey, names):
        meaning = groups[short].meaning
        if long is None:
            groups[short].meaning = _as_defined(survey, meaning, long_text)
        elif shared := _in_common(meaning, groups[long].meaning):
            join(short, long, shared)
        elif long_text and not groups[long].meaning.rows:
            join(short, long, _as_defined(survey, meaning, long_text))
        elif long_text and not meaning.settled:
            join(short, long, groups[long].meaning)
    settled: dict[int, Name] = {}
    for name in sorted(names, key=lambda name: not groups[name].meaning.settled):
        meaning = groups[name].meaning
        if meaning.fitting == 1 and not name.reagent:
            first = settled.setdefault(meaning.rows[0], name)
            # That AtSIZ1 is Arabidopsis's does not settle SIZ1 in a paper on maize.
            at_home = survey.table.taxa[meaning.rows[0]] in survey.taxa[:1]
            if at_home or meaning.clear_taxon == groups[first].meaning.clear_taxon:
                join(first, name, groups[first].meaning)
    return list(dict.fromkeys(groups.values()))


def _variant_pairs(survey: Survey, names: Sequence[Name]) -> Iterator[tuple[Name, Name]]:
    """Such as BMPs with BMP, and in a human paper hTERT with TERT."""
    lookup = survey.lookup
    by_key = {name.key: name for name in names}
    for name in names:
        for step in range(lookup.bounds[name.name_id] + 1, lookup.bounds[name.name_id + 1]):
            plainer = by_key.get(int(lookup.variant_keys[step]))
            variant = lookup.variants[step]
            if plainer is None or plainer is name or variant.taxon not in (0, *survey.taxa[:1]):
                continue
            if variant.taxon and set(survey.table.taxa[list(plainer.meaning.best)]) - {variant.taxon}:
                continue
            # GluR-A is no form of GluR, which is no gene's symbol; an allele in lower case always is one of its stem.
            if not variant.loose or plainer.meaning.official or name.text.islower():
                yield name, plainer
                break


def _defined_pairs(survey: Survey, names: Sequence[Name]) -> Iterator[tuple[Name, Name | None, str]]:
    """A name in brackets, the name right before them if there is one, and the words that it abbreviates, if any."""
    found, text = survey.found, survey.document.text
    starts, ends = found.starts.tolist(), found.ends.tolist()
    ending = {ends[mention]: (starts[mention], name) for name in names for mention in name.mentions}
    for pair in found.brackets:
        start, short = ending.get(pair.end, (None, None))
        if short is None or start != pair.start:
            continue
        long_start, long = ending.get(pair.before, (None, None))
        long_text = "" if pair.long_start is None else text[pair.long_start : pair.before]
        is_part = long and long_text and long_start != pair.long_start
        if is_part and long and not _in_common(short.meaning, long.meaning):
            long = None
        if long or long_text:
            yield short, long, long_text


def _in_common(first: Meaning, second: Meaning) -> Meaning | None:
    """What two names for one gene both fit. Two names that agree are no coincidence."""
    best = tuple(row for row in first.best if row in second.rows)
    others = tuple(row for row in first.rows[first.fitting :] if row in second.rows)
    return Meaning(best + others, len(best), first.clear_taxon, True, first.official) if best else None


def _as_defined(survey: Survey, meaning: Meaning, long_text: str) -> Meaning:
    """An abbreviation that the paper spells out in words foreign to its gene may be something else."""
    stems = {normalise(word)[:_STEM] for word in long_text.replace("-", " ").split() if len(word) >= _STEM}
    for row in meaning.best:
        product = survey.table.product(row)
        described = normalise(" ".join((product.name, *product.synonyms)))
        if not product.name or any(stem in described for stem in stems - {"prote", "facto"}):
            return meaning
    return replace(meaning, sure_name=False)
