"""Building the tables of a ``TermIndex``."""

import csv
import re
from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, eye_array

from curator_app.annotations.relations import ROOTS
from curator_app.files.decoding import read_text
from curator_app.files.tables import Array, Tables, pack_strings
from curator_app.ontology.ontology import IS_A_OR_PART_OF, Ontology, Scope
from curator_app.proposals.goa import CODES, Goa
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_index import CUES, REGULATES, Source
from curator_app.proposals.term_kinds import BINDING, term_kinds
from curator_app.proposals.vocabulary import Role, keys, role_of
from curator_app.text.words import Wordings, number

# A paper shows regulation without the word, so a regulation term is matched by what it regulates.
_REGULATION = re.compile(
    r"(?:(?:positive|negative|up|down)[- ]?)?regulation of |(?:activation|inhibition|stimulation) of "
)
_ROLE_WEIGHTS = np.array([0, 0.05, 0.4, 1], np.float32)
_LEAST_CUE_WEIGHT = 3.0  # Every word of a cue is needed, however common: this is the weight of one in 5% of terms.
_COMPANIONS = 40
_FOREIGN_EXPECTED = 20  # A branch is foreign to an organism that should have this many annotations in it, and has none.
_MAMMALS = (9606, 10090, 10116)
_BLOCK_DIGITS = 3  # GO's editors take ids in order, from ranges of their own that are whole thousands.
_NEW_TERM_PAPERS = 3  # What a term in use typically has.


def term_tables(ontology: Ontology, goa: Goa) -> Tables:
    closure = _closure(_links(ontology, IS_A_OR_PART_OF))
    empty = np.isin(ontology.ids, [*ROOTS, BINDING])
    return {
        **_word_tables(ontology),
        **_usage_tables(ontology, goa, closure),
        **_rows(closure - eye_array(len(ontology))).tables("ancestors"),
        "descendants": (closure.sum(axis=0) - 1).astype(np.int32),
        "kinds": term_kinds(ontology),
        "offered": ~ontology.obsolete & ~ontology.do_not_annotate & ~empty,
        "name_lengths": np.array([len(name.split()) for name in ontology.names], np.int16),
    }


def _phrases(ontology: Ontology) -> Iterator[tuple[int, Source, str]]:
    columns = ontology.wording_rows.tolist(), ontology.wording_scopes.tolist(), ontology.wordings.all()
    for row, scope, wording in zip(*columns, strict=True):
        if not ontology.obsolete[row]:
            start = _REGULATION.match(ontology.names[row]) and _REGULATION.match(wording)
            yield row, Source.NAME if scope <= Scope.EXACT else Source.SYNONYM, wording[start.end() if start else 0 :]
    regulators, regulated = ontology.links(REGULATES)
    for line in csv.DictReader(read_text(CUES).splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE):
        if term_id := ontology.current(line["go_id"]):
            for row in (ontology.rows[term_id], *regulators[regulated == ontology.rows[term_id]].tolist()):
                yield from ((row, Source.CUE, cue) for cue in line["cues"].split("|"))


def _word_tables(ontology: Ontology) -> dict[str, Array]:
    phrases = sorted(_phrases(ontology), key=lambda phrase: phrase[:2])
    terms, sources = (np.array([phrase[column] for phrase in phrases]) for column in (0, 1))
    described = zip(ontology.names, ontology.definitions.all(), ontology.obsolete.tolist(), strict=True)
    texts = [text for _, _, text in phrases] + ["" if gone else f"{name} {text}" for name, text, gone in described]
    words = Wordings(texts)
    names, key_of_form = number([keys[form] for form in words.forms])
    roles = np.array([role_of(name) for name in names], np.int8)
    counted = roles[key_of_form[words.form_ids]] != Role.STOP
    owners, word_keys = words.wording_ids[counted], key_of_form[words.form_ids][counted]
    uses = _matrix(np.append(terms, np.arange(len(ontology)))[owners], word_keys, (len(ontology), len(names)))
    contents = np.log((len(ontology) + 2) / (np.bincount(uses.indices, minlength=len(names)) + 1))

    defining = owners >= len(phrases)
    definitions = _rows(_matrix(owners[defining] - len(phrases), word_keys[defining], uses.shape))
    weights = (1 + np.log(definitions.values)) * contents[definitions.columns]
    definitions = definitions.with_values(weights / np.sqrt(definitions.sums(weights**2))[definitions.owners])

    firsts = np.sort(np.unique(owners.astype(np.int64) * len(names) + word_keys, return_index=True)[1])
    firsts = firsts[~defining[firsts]]
    worded = Rows.of(owners[firsts], word_keys[firsts], len(phrases))
    kept = _distinct(worded, terms, sources)
    worded, terms, sources = worded.take(kept), terms[kept], sources[kept]
    weights = (contents * _ROLE_WEIGHTS[roles])[worded.columns]
    weights = np.where(sources[worded.owners] == Source.CUE, weights.clip(_LEAST_CUE_WEIGHT), weights)
    return {
        "keys": pack_strings(names),
        "roles": roles,
        "sources": sources.astype(np.int8),
        "phrase_bounds": terms.searchsorted(np.arange(len(ontology) + 1)).astype(np.int32),
        **worded.with_values(weights / worded.sums(weights)[worded.owners]).tables("phrases"),
        **definitions.tables("definitions"),
    }


def _distinct(phrases: Rows, terms: Array, sources: Array) -> Array:
    """The first of each term's phrases that have the same words; none that has no word."""
    words, bounds = phrases.columns.tolist(), phrases.bounds.tolist()
    firsts: dict[tuple[int, bool, frozenset[int]], int] = {}
    for phrase, (term, cue) in enumerate(zip(terms.tolist(), (sources == Source.CUE).tolist(), strict=True)):
        if bag := frozenset(words[bounds[phrase] : bounds[phrase + 1]]):
            firsts.setdefault((term, cue, bag), phrase)
    return np.array(list(firsts.values()))


def _usage_tables(ontology: Ontology, goa: Goa, closure: csr_array) -> dict[str, Array]:
    size, term_rows = len(ontology), goa.rows_in(ontology)
    live = term_rows[goa.line_terms] >= 0
    rows, taxa = term_rows[goa.line_terms][live], goa.line_taxa[live]
    pmids, articles = np.unique(goa.line_pmids[live], return_inverse=True)
    _, once = np.unique((articles * len(goa.taxa) + taxa) * size + rows, return_index=True)
    papers = _matrix(taxa[once], rows[once], (len(goa.taxa), size)).toarray()
    codes = _matrix(goa.line_codes[live], rows, (len(CODES), size)).toarray() + 1 / len(CODES)
    branch_papers = papers @ closure

    # GOA could not have used a term that is younger than it, so such a term is taken to be as popular as most.
    parents = papers @ _links(ontology, IS_A_OR_PART_OF).T + papers.mean(axis=1, keepdims=True)
    new = _newer_than(goa, ontology) & ~papers.any(axis=0)
    papers[:, new] = (_NEW_TERM_PAPERS * parents / parents.sum(axis=0).clip(1))[:, new]

    moved = np.flatnonzero(term_rows >= 0)
    to_rows = _matrix(moved, term_rows[moved], (len(term_rows), size))
    usage = goa.usage @ to_rows
    mammals = np.isin(goa.taxa, _MAMMALS)
    alike = np.eye(len(goa.taxa), dtype=bool) | (mammals & mammals[:, None])
    return {
        "papers": papers.astype(np.float32),
        "branch_papers": branch_papers.astype(np.float32),
        "frequencies": (goa.totals @ to_rows @ closure).astype(np.int32),
        "code_shares": (codes / codes.sum(axis=0)).astype(np.float16),
        "foreign": _foreign(alike @ usage, ~alike @ usage, _closure(_links(ontology, IS_A_OR_PART_OF + REGULATES))),
        **_companions(_matrix(articles, rows, (len(pmids), size))).tables("companions"),
    }


def _newer_than(goa: Goa, ontology: Ontology) -> Array:
    """A mask of the terms whose id comes after every id of its block that GOA uses."""
    latest = {term_id[:-_BLOCK_DIGITS]: term_id for term_id in goa.term_ids}
    return np.array([term_id > latest.get(term_id[:-_BLOCK_DIGITS], "") for term_id in ontology.ids])


def _foreign(own: Array, others: Array, closure: csr_array) -> Array:
    """From the annotations, by organism and term, of such organisms and of all the others."""
    scale = (own.sum(axis=1) / others.sum(axis=1).clip(1)).clip(max=1)
    unused = (own @ closure == 0) & (others @ closure * scale[:, None] >= _FOREIGN_EXPECTED)
    foreign: Array = unused.astype(np.float32) @ closure.T > 0
    return foreign


def _companions(papers: csr_array) -> Rows:
    """For each term, the chance of each of the others that most often come from the same paper."""
    papers = papers.sign()
    together = papers.T @ (papers / np.sqrt(papers.sum(axis=1))[:, None])  # A paper with many terms says less of each.
    counts = together.diagonal()
    pairs = _rows(together)
    order = np.lexsort((-pairs.values, pairs.owners))
    kept = order[np.arange(len(order)) - pairs.bounds[pairs.owners] <= _COMPANIONS]
    kept = kept[pairs.owners[kept] != pairs.columns[kept]]
    terms = pairs.owners[kept]
    return Rows.of(terms, pairs.columns[kept], len(pairs), pairs.values[kept] / (counts[terms] + 2))


def _matrix(rows: Array, columns: Array, shape: tuple[int, int]) -> csr_array:
    """How often each cell is named."""
    return csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape=shape)


def _links(ontology: Ontology, relations: tuple[str, ...]) -> csr_array:
    return _matrix(*ontology.links(relations), (len(ontology), len(ontology)))


def _closure(links: csr_array) -> csr_array:
    """From each term to itself and all that its links lead to."""
    reach = eye_array(links.shape[0], format="csr", dtype=np.float32)
    while (further := (reach + reach @ links).sign()).nnz > reach.nnz:
        reach = further
    return reach


def _rows(matrix: csr_array) -> Rows:
    matrix = csr_array(matrix)
    matrix.eliminate_zeros()
    return Rows(matrix.indptr, matrix.indices, matrix.data)
