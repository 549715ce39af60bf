"""GO decomposed for matching."""

from curator_app.files.tables import Tables, cached_tables
from curator_app.ontology.ontology import Ontology
from curator_app.recognition.ncgocr.hashing import Filter, Lookup
from curator_app.recognition.ncgocr.patterns import OMISSIONS

_INDEX_VERSION = 3

ANY_WORD = len(OMISSIONS) + 1
"""The omission of a word that is not among the usual ones, which count from 1."""

PARENTS = TELLING_ROOTS = 3


class Statements:
    """A statement is a bag of roots that names a term: those of one wording, perhaps with an omission.

    ``lookup`` finds a bag's statements. By statement: its ``wordings``, ``omissions``, ``omitted`` root and ``sizes``,
    and short hashes of its roots in their ``orders`` and of the ``spellings`` of its words.
    ``parts`` admits the bag of any run of a statement's words, so a match is only ever extended towards a statement.

    By wording: a short hash of all its words, in ``texts``.
    By term: ``term_hashes`` of the id; the name's bag, last root (``heads``) and ``telling_roots``; and ``parents``.
    ``vocabulary`` finds a root among GO's ``roots``, which have ``rarities``.
    """

    def __init__(self, ontology: Ontology) -> None:
        def build() -> Tables:
            from curator_app.recognition.ncgocr.decomposition import decompose  # Not needed with a shipped index.

            return decompose(ontology)

        tables = cached_tables(f"ncgocr-{_INDEX_VERSION}-{ontology.fingerprint}", build)
        self.ontology = ontology
        self.lookup = Lookup(tables["bags"])
        self.wordings, self.omissions, self.omitted = tables["wordings"], tables["omissions"], tables["omitted"]
        self.sizes, self.orders, self.spellings = tables["sizes"], tables["orders"], tables["spellings"]
        self.texts = tables["texts"]
        self.parts = Filter(tables["parts"])
        self.surfaces = tables["surfaces"]
        self.term_hashes, self.name_bags, self.heads = tables["term_hashes"], tables["name_bags"], tables["heads"]
        self.telling_roots, self.parents = tables["telling_roots"], tables["parents"]
        self.roots, self.rarities = tables["roots"], tables["rarities"]
        self.vocabulary = Lookup(self.roots)
