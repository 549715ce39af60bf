"""Bringing a newer GO, gene names, known annotations and GO's rule tables, from the web or from files.

Each file is read to its end and checked before it replaces anything, and replaces it in one step. So whatever fails
or is cancelled, each piece of data is either the old or the new.
"""

import re
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from curator_app.annotations.cells import BadLine, read_head
from curator_app.annotations.checker import Checker
from curator_app.annotations.formats import Format, sniff
from curator_app.annotations.known import install_known, known_folder
from curator_app.annotations.products import canonical_id
from curator_app.annotations.reading import read_annotations, read_products
from curator_app.annotations.relations import ROOTS
from curator_app.annotations.rule_sources import compile_rule_table, sniff_rule_table
from curator_app.annotations.rule_tables import installed_rule_tables, load_rule_tables, write_rule_table
from curator_app.domain.errors import CuratorError
from curator_app.domain.progress import Progress, no_progress
from curator_app.files.atomic import replacing
from curator_app.files.decoding import read_text
from curator_app.files.tables import unpack_strings, write_tables
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import installed_go, load_ontology, obo_tables
from curator_app.proposals.genes.table import install_products, load_gene_table
from curator_app.services.download import SPECIES, Download, Part, downloads

Value = TypeVar("Value")

# GO's lists grow, or shrink by a few entries. Plain text has no other sign of having been cut short.
_LEAST_SHARE_OF_OLD = 0.9
_MOST_BAD_SHARE = 0.5
_BAD_LINES_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Outcome:
    """What became of one file, in words for the user. ``part`` is what it changed, if anything."""

    message: str
    part: Part | None = None
    failed: bool = False


def update(
    files: Sequence[Path] = (),
    *,
    parts: Iterable[Part] = tuple(Part),
    species: Sequence[str] = (),
    mirror: str = "",
    progress: Progress = no_progress,
) -> Iterator[Outcome]:
    """Install the files, told by their content, and those in any folders; with none, download these ``parts``.

    The work is done as the result is iterated, and one file's failure does not stop the others. Without ``species``,
    those downloaded before are renewed, or else human. Load what changed again to see it.
    """
    if files:
        yield from _from_files(files, set(parts), progress)
    else:
        yield from _from_web(downloads(parts, species or _installed_species(), mirror), progress)


def _installed_species() -> list[str]:
    return [code for code in SPECIES if any(known_folder().glob(f"{code}-uniprot.*"))] or ["HUMAN"]


def _from_files(files: Sequence[Path], parts: set[Part], progress: Progress) -> Iterator[Outcome]:
    found: list[tuple[Path, Part]] = []
    for given in files:
        try:
            inside = sorted(path for path in given.iterdir() if path.is_file()) if given.is_dir() else [given]
        except OSError as error:
            yield Outcome(f"{given} could not be read: {error.strerror}.", failed=True)
            continue
        usable = False
        for path in inside:
            try:
                held = _parts_in(path)
            except CuratorError as error:
                yield Outcome(str(error), failed=True)
                held, usable = (), True
            found += [(path, part) for part in held if part in parts]
            usable |= not parts.isdisjoint(held)
        if not usable:
            yield Outcome(f"{given} holds no {_wanted(parts)}.", failed=True)
    broken = set()
    for path, part in sorted(found, key=lambda pair: list(Part).index(pair[1])):
        if path not in broken:
            outcome = _attempt(partial(_INSTALLERS[part], path, progress))
            if outcome.failed:
                broken.add(path)
            yield outcome


def _from_web(wanted: list[Download], progress: Progress) -> Iterator[Outcome]:
    from curator_app.services.http import Client  # requests is slow to import.

    def install(download: Download, path: Path) -> Outcome:
        with replacing(path) as stream:
            stream.write(client.get(download.url, progress=progress, stage=f"Downloading {download.name}"))
        try:
            if download.part not in _parts_in(path):
                raise CuratorError(f"What came as {download.name} holds no {_wanted({download.part})}.")
            if download.part is Part.GO:
                return _install_go(path, progress, only_newer=True)
            return _INSTALLERS[download.part](path, progress)
        except CuratorError as error:
            raise CuratorError(str(error).replace(str(path), f"The downloaded {download.name}")) from error

    with Client() as client, tempfile.TemporaryDirectory(prefix="go-curator-") as folder:
        for download in wanted:
            yield _attempt(partial(install, download, Path(folder, download.name)))


def _attempt(install: Callable[[], Outcome]) -> Outcome:
    try:
        return install()
    except CuratorError as error:
        return Outcome(f"{error} The data from before is still in use.", failed=True)


def _parts_in(path: Path) -> tuple[Part, ...]:
    if format := sniff(path):
        return {Format.GAF: (Part.GENES, Part.KNOWN), Format.GPAD: (Part.KNOWN,), Format.GPI: (Part.GENES,)}[format]
    if sniff_rule_table(path):
        return (Part.RULES,)
    return (Part.GO,) if re.search(r"^\[Term\]\s+id: GO:", read_head(path), re.MULTILINE) else ()


def _wanted(parts: set[Part]) -> str:
    names = {
        Part.GO: "release of GO (OBO)",
        Part.RULES: "rule table of GO's",
        Part.GENES: "gene table (GPI or GAF)",
        Part.KNOWN: "annotations (GAF or GPAD)",
    }
    return " or ".join(name for part, name in names.items() if part in parts)


def _install_go(path: Path, progress: Progress, *, only_newer: bool = False) -> Outcome:
    progress(f"Compiling {path.name}", 0, 0)
    tables = obo_tables(path)
    new = Ontology(tables)
    if not all(root in new for root in ROOTS):
        raise CuratorError(f"{path} lacks one of GO's three root terms, so it is not a whole release.")
    try:
        old = load_ontology()
    except CuratorError:
        old = None  # The installed copy is damaged, which is a reason to update.
    if old and (new.fingerprint == old.fingerprint or (only_newer and new.release < old.release)):
        return Outcome(f"The GO of {old.release} is installed, and {path.name} is no newer.")
    progress("Installing GO", 0, 0)
    write_tables(installed_go(), tables)
    age = f", which is older than that of {old.release}" if old and "" < new.release < old.release else ""
    return Outcome(f"Installed the GO of {new.release or 'an unknown date'} ({len(new):,} terms){age}.", Part.GO)


def _install_rule_table(path: Path, progress: Progress) -> Outcome:
    progress(f"Compiling {path.name}", 0, 0)
    table = sniff_rule_table(path)
    assert table is not None
    rows, before = compile_rule_table(path, table), load_rule_tables().size(table)
    if len(rows) < before * _LEAST_SHARE_OF_OLD:
        raise CuratorError(f"{path} looks cut short: it has {len(rows):,} entries, and GO's {table} had {before:,}.")
    write_rule_table(installed_rule_tables(), table, rows)
    return Outcome(f"Installed GO's {table} ({len(rows):,} entries).", Part.RULES)


def _install_genes(path: Path, progress: Progress) -> Outcome:
    bad: list[BadLine] = []
    products = [one for one in _sound(path, read_products(path, progress), bad) if one.id == canonical_id(one)]
    if sniff(path) is Format.GAF:
        # A GAF often says little about its products, and must not displace what a gene table said.
        listed = set(unpack_strings(load_gene_table().tables["ids"]))
        products = [product for product in products if product.id not in listed]
    progress("Installing gene names", 0, 0)
    install_products(products)
    return Outcome(f"Installed {len(products):,} gene products from {path.name}.{_passed_over(bad)}", Part.GENES)


def _install_known(path: Path, progress: Progress) -> Outcome:
    bad: list[BadLine] = []
    lines = _sound(path, read_annotations(path, Checker(load_ontology(), load_rule_tables()), progress=progress), bad)
    count = install_known(path.name, lines)
    return Outcome(f"Installed {count:,} known annotations from {path.name}.{_passed_over(bad)}", Part.KNOWN)


def _sound(path: Path, lines: Iterable[Value | BadLine], bad: list[BadLine]) -> Iterator[Value]:
    """The good lines, with the others put in ``bad``. Fails at the end if the file as a whole is not to be trusted."""
    good, line = 0, None
    for line in lines:
        if isinstance(line, BadLine):
            bad.append(line)
        else:
            good += 1
            yield line
    if isinstance(line, BadLine) and good and not read_text(path).endswith("\n"):
        raise CuratorError(f"{path} looks cut short: it ends in the middle of line {line.number}.")
    if not good or len(bad) > (good + len(bad)) * _MOST_BAD_SHARE:
        first = f" (line {bad[0].number}: {bad[0].message.removesuffix('.')})" if bad else ""
        raise CuratorError(f"{path} has too few lines that can be read{first}.")


def _passed_over(bad: list[BadLine]) -> str:
    more = [f"and {len(bad) - _BAD_LINES_SHOWN:,} more lines"] * (len(bad) > _BAD_LINES_SHOWN)
    return "".join(f"\n  passed over {line}" for line in (*bad[:_BAD_LINES_SHOWN], *more))


_INSTALLERS: dict[Part, Callable[[Path, Progress], Outcome]] = {
    Part.GO: _install_go,
    Part.RULES: _install_rule_table,
    Part.GENES: _install_genes,
    Part.KNOWN: _install_known,
}
