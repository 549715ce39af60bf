"""What speaks for annotating a gene with each term of an article's shortlist."""

from functools import cached_property

import numpy as np

from curator_app.files.tables import Array
from curator_app.proposals.goa import CODES
from curator_app.proposals.matching import Matches, Text
from curator_app.proposals.scorer import log
from curator_app.proposals.sparse import Rows
from curator_app.proposals.term_index import Source
from curator_app.proposals.term_kinds import Kind
from curator_app.recognition.suggestions import Suggestions

# These constants only shape features, whose weights are learned. They were set by eye, and not searched.
SHORTLIST = 500
MENTION_FLOOR = 0.05
_OWN_ORGANISM = 0.6
_RARE = 3e-6  # The share of annotations that stands for none.
_SALIENT = 0.3  # The evidence, in sentences, at which a word counts as half present.
_LOOSE = 0.7  # What a cue or an inexact synonym counts for, beside a name.
_NO_TERM = 3.0  # In a sentence's vote, the weight of its being about no term at all.
_FAINT = 0.003


class Shortlist:
    """The terms that an article may support, whatever the gene: ``rows`` and ``term_ids``, in order of promise.

    ``mentions`` are NCGOCR's, from ``MENTION_FLOOR`` up.
    """

    def __init__(self, text: Text, taxon: int, allowed: Array, mentions: Suggestions) -> None:
        self.text, self.index, self._taxon, self._mentions = text, text.index, taxon, mentions
        index = self.index
        self._own, self._average = index.shares(index.papers, taxon)
        prior = log(_OWN_ORGANISM * self._own + (1 - _OWN_ORGANISM) * self._average, _RARE)
        cover, likeness = self._resemblance(index.term_phrases, index.phrases, index.definitions, text.chances)
        promise = prior / 2 + 6 * cover**2 + 12 * likeness
        rows = np.flatnonzero(allowed)
        if len(rows) > SHORTLIST:
            rows = rows[np.argpartition(-promise[rows], SHORTLIST)[:SHORTLIST]]
        self.rows = rows = rows[np.lexsort((rows, -promise[rows]))]
        self.term_ids = [index.ontology.ids[row] for row in rows.tolist()]
        self._prior, self._cover, self._likeness = prior[rows], cover[rows], likeness[rows]
        self._places = np.full(len(allowed), -1)
        self._places[rows] = np.arange(len(rows))
        self._matches, self._definitions = Matches(text, rows), index.definitions.take(rows)

    def listed(self, terms: Rows) -> Array:
        """A matrix whose columns are terms, with only the shortlisted ones, in their order."""
        return terms.renumbered(self._places).dense(len(self.rows))

    @cached_property
    def lineages(self) -> Rows:
        """From each term to itself and its ancestors, shortlisted or not, in a numbering of their own."""
        above, count = self.index.ancestors.take(self.rows), len(self.rows)
        _, numbers = np.unique(np.append(above.columns, self.rows), return_inverse=True)
        return Rows.of(np.append(above.owners, np.arange(count)), numbers, count)

    @cached_property
    def generalisations(self) -> Array:
        """From term to term: its parents and grandparents by is_a."""
        parents = self.index.is_a.take(self.rows)
        above: Array = self.listed(parents) + self.listed(parents.through(self.index.is_a))
        return above

    @cached_property
    def regulated(self) -> Array:
        return self.listed(self.index.regulated.take(self.rows))

    def features(self, weights: Array, named: Array) -> dict[str, Array]:
        """By gene and term.

        By gene and sentence, ``weights`` are the chance of evidence, and ``named`` marks where the gene is named.
        """
        features = self._of_terms() | self._of_genes(weights, named) | self._of_sentences(weights, named)
        features |= self._of_relatives(weights)
        features["companions, over prior"] = features["vote as companions"] - self._prior
        for name in ("vote", "match", "gene's likeness"):
            features[f"{name}, to best"] = features[name] - features[name].max(axis=1, keepdims=True)
        kinds = self.index.kinds[self.rows]
        best = np.array([features["vote"].max(axis=1, where=kinds == kind, initial=-np.inf) for kind in Kind]).T
        features["vote, to best of kind"] = features["vote"] - best[:, kinds]
        return features

    def shifts(self, weights: Array, shifts: Array) -> Array:
        """By gene and term, the change in log odds that follows from such changes to the sentences that it rests on."""
        support = (self._grids["match"] + _FAINT).T
        moved: Array = np.log((weights * np.exp(shifts)) @ support / (weights @ support))
        return moved

    def _resemblance(self, owned: Rows, phrases: Rows, definitions: Rows, weights: Array) -> tuple[Array, Array]:
        """Against the weighted sentences together: each term's best cover of a phrase, and its definition's cosine."""
        masses = self.text.uses.dot(weights)
        query = np.sqrt(masses) * self.text.rarities
        # Every live term has a phrase, so only terms that are never offered get a neighbour's cover.
        firsts = owned.bounds[:-1].clip(max=len(phrases) - 1)
        cover = np.maximum.reduceat(phrases.dot(masses / (masses + _SALIENT)), firsts, axis=-1)
        return cover, definitions.dot(query / np.linalg.norm(query, axis=-1, keepdims=True).clip(_FAINT))

    def _of_terms(self) -> dict[str, Array]:
        index, rows = self.index, self.rows
        own_branch, average_branch = index.shares(index.branch_papers[:, rows], self._taxon)
        papers, branch = index.papers[:, rows].sum(axis=0), index.branch_papers[:, rows].sum(axis=0)
        return {
            "prior": self._prior,
            "share in organism": log(self._own[rows], 1e-5),
            "share": log(self._average[rows], _RARE),
            "branch": np.log1p(branch),
            "branch in organism": log(own_branch, 1e-5) - log(average_branch, 1e-5),
            "share of branch": ((papers + 0.5) / (branch + 1)).clip(max=1),
            "descendants": np.log1p(index.descendants[rows]),
            "depth": np.log1p(index.depths[rows]),
            "name length": np.log(index.name_lengths[rows]),
            "brevity": np.array([1 / np.sqrt(len(self.text))]),
            "cover": self._cover,
            "likeness": self._likeness,
            **{code: index.code_shares[CODES.index(code), rows] for code in ("IDA", "IPI", "IMP", "IEP")},
            **{kind.name.lower(): index.kinds[rows] == kind for kind in Kind},
        }

    def _of_genes(self, weights: Array, named: Array) -> dict[str, Array]:
        matches, chances = self._matches, self.text.chances
        cover, likeness = self._resemblance(
            matches.term_phrases, matches.phrases, self._definitions, 4 * _shares(weights)
        )
        promise = self._prior / 2 + 3 * (self._cover**2 + cover**2) + 6 * (self._likeness + likeness)
        return {
            "gene's cover": cover,
            "gene's likeness": likeness,
            "promise": promise,
            "rank": np.log1p(np.argsort(np.argsort(-promise, axis=1), axis=1)),
            "gene's sentences": np.log1p(named.sum(axis=1, keepdims=True)),
            "gene's evidence": log(weights.sum(axis=1, keepdims=True), _FAINT),
            "gene's share": (weights @ chances / (chances @ chances + _FAINT))[:, None],
        }

    @cached_property
    def _grids(self) -> dict[str, Array]:
        """Ways in which a sentence speaks of a term, each by term and sentence."""
        matches, text = self._matches, self.text
        sharp = matches.covers**4
        name, synonym, cue = (matches.best(sharp, source) for source in Source)
        match = np.maximum(name, _LOOSE * np.maximum(synonym, cue))
        surprise = matches.best(sharp * matches.surprises * np.where(matches.sources == Source.NAME, 1, _LOOSE))
        definition = self._definitions.through(text.vectors(text.rarities).transposed(len(text.rarities))).dense(
            len(text)
        )
        kind = text.judged.kind_chances[self.index.kinds[self.rows]]
        # Terms compete for a sentence, so that one which only shares words with a better one gets little from it.
        vote = match**2 * kind * np.exp((surprise / 4 + (self._prior[:, None] + 8) / 2 + 4 * definition).clip(max=40))
        mention = self._mentioned()
        return {
            "mention": mention,
            "mention of kind": np.sqrt(mention) * kind,
            "name": name,
            "synonym": synonym,
            "cue": cue,
            "match": match,
            "ordered": matches.best(sharp * matches.together),
            "vote": vote / (vote.sum(axis=0) + _NO_TERM),
            "surprise": surprise / 10,
            "definition": definition,
            "kind": kind,
            "match of kind": match * kind,
        }

    def _mentioned(self) -> Array:
        sentences, mentions = self.text.sentences, self._mentions
        words = sentences.document.ends.searchsorted(mentions.starts, "right")
        cells = np.array([self._places[mentions.terms], sentences.word_sentences.take(words, mode="clip")])
        kept = cells.min(axis=0) >= 0
        grid = np.zeros((len(self.rows), len(sentences)), np.float32)
        np.maximum.at(grid, tuple(cells[:, kept]), mentions.confidences[kept])
        return grid

    def _of_sentences(self, weights: Array, named: Array) -> dict[str, Array]:
        sentences, grids, index = self.text.sentences, self._grids, self.index
        shares, everyone = _shares(weights), _shares(self.text.chances)
        peaks = (weights / weights.max(axis=1, keepdims=True)) ** 3
        features = {}
        for name, grid in grids.items():
            features[name] = log(shares @ grid.T, _FAINT)
            features[f"{name}, in paper"] = log(grid @ everyone, _FAINT)
            powers = np.square(np.square(grid)).T  # The fourth root of their sum is a maximum, at less cost.
            features[f"{name}, at best"] = (peaks @ powers) ** 0.25
            if name in ("mention", "match", "match of kind", "vote"):
                features[f"{name}, as evidence"] = log((weights**3 @ powers) ** 0.25, 0.02)
        match, vote = grids["match"], grids["vote"]
        features |= {
            "votes": log(weights @ vote.T, 0.001),
            "vote, sharply": log(_shares(weights**2) @ vote.T, 0.001),
            "match, over elsewhere": features["match"] - log(match.mean(axis=1), _FAINT),
            "occurrences with gene": np.log1p(named @ match.T),
            "best match": match.max(axis=1),
        }
        for place in ("title", "abstract", "heading in results", "legend title"):
            features[f"votes in {place}"] = log((sentences.traits[place] * (named + np.float32(0.3))) @ vote.T, 0.02)

        def where_matched(trait: str) -> Array:
            share: Array = (shares * sentences.traits[trait]) @ match.T / np.exp(features["match"])
            return share

        kinds, promotes, hinders = index.kinds[self.rows], where_matched("promotes"), where_matched("hinders")
        signs = (kinds == Kind.POSITIVE_REGULATION).astype(int) - (kinds == Kind.NEGATIVE_REGULATION)
        genetic = index.code_shares[[CODES.index("IMP"), CODES.index("IGI")]][:, self.rows].sum(axis=0)
        return features | {
            "sign agrees": signs * (promotes - hinders),
            "regulation shown": (promotes + hinders) * ((signs != 0) | (kinds == Kind.REGULATION)),
            "loss fits": where_matched("loss") * (genetic - 0.4),
        }

    def _of_relatives(self, weights: Array) -> dict[str, Array]:
        vote = _shares(weights) @ self._grids["vote"].T
        index, size = self.index, len(self.rows)
        features = {}
        for name, kin, least in (
            ("companions", index.companions, _FAINT / 10),
            ("parents", index.parents, _FAINT),
            ("ancestors", index.ancestors, _FAINT),
            ("regulated", index.regulated, _FAINT),
        ):
            links = kin.take(self.rows).renumbered(self._places)
            features[f"vote for {name}"] = log(links.dot(vote), least)
            features[f"vote as {name}"] = log(links.transposed(size).dot(vote), least)
        return features


def _shares(weights: Array) -> Array:
    shares: Array = weights / weights.sum(axis=-1, keepdims=True)
    return shares
