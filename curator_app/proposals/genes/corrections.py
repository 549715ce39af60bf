"""A paper's genes as its curator has settled, dismissed and taught them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from curator_app.domain.gene import GeneChoice, GeneProduct, PaperGene
from curator_app.proposals.genes.grouping import Group, Name
from curator_app.proposals.genes.keys import name_keys
from curator_app.proposals.genes.meanings import Meaning
from curator_app.proposals.genes.reading import Reading, apart


def corrected_genes(reading: Reading, choices: Sequence[GeneChoice]) -> list[PaperGene]:
    """Of two choices for one name, the later holds."""
    chosen: dict[Name, GeneProduct | None] = {}
    taught: dict[int, GeneChoice] = {}
    for choice, key in zip(choices, name_keys([choice.name for choice in choices]).tolist(), strict=True):
        alike = [name for name in reading.names if name.key == key]
        chosen |= dict.fromkeys([name for name in alike if name.text == choice.name] or alike, choice.product)
        if key and not alike:
            taught[key] = choice
    genes = [gene for group in reading.groups for gene in _as_chosen(reading, group, chosen)]
    for choice in taught.values():
        if choice.product:
            genes = _teach(reading, genes, " ".join(choice.name.split()), choice.product)
    return genes


def _as_chosen(reading: Reading, group: Group, chosen: Mapping[Name, GeneProduct | None]) -> Iterator[PaperGene]:
    """A product chosen for the leading name holds for the whole gene; any other choice, for its name alone."""
    rest = [name for name in group.names if name not in chosen or chosen[name]]
    if not rest:
        return
    product = chosen.get(Group(rest, group.meaning).lead)
    expected = product or (reading.survey.table.product(group.meaning.rows[0]) if group.meaning.settled else None)
    parted = [name for name in rest if chosen.get(name) not in (None, expected)]
    for name in parted:
        yield replace(reading.gene(Group([name], name.meaning)), product=chosen[name])
    gene = reading.gene(Group([name for name in rest if name not in parted], group.meaning))
    yield replace(gene, product=product) if product else gene


def _teach(reading: Reading, genes: list[PaperGene], name: str, product: GeneProduct) -> list[PaperGene]:
    """The name joins the gene that has this product, or makes a new one; another gene loses the ranges within it."""
    spans = reading.written(name)
    covered = {offset for span in spans for offset in range(*span)}
    known = next((gene for gene in genes if gene.product and gene.product.id == product.id), None)
    others = []
    for gene in genes:
        left = tuple(span for span in gene.spans if not covered.issuperset(range(*span)))
        if gene is not known and (left or not gene.spans):
            others.append(replace(gene, spans=left))
    new = replace(reading.described(name, Meaning(), (), len(apart(spans))), product=product, choices=(product,))
    gene = known or new
    return [*others, replace(gene, spans=apart([*gene.spans, *spans]))]
