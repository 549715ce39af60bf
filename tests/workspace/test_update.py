import gzip
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from curator_app.annotations.known import known_folder, known_of_product, known_of_reference
from curator_app.annotations.rule_tables import load_rule_tables
from curator_app.cli.commands import run_command
from curator_app.domain.errors import Cancelled
from curator_app.domain.gene import GeneProduct
from curator_app.ontology.releases import installed_go, load_ontology
from curator_app.proposals.genes.table import load_gene_table
from curator_app.services.download import MIRROR_VARIABLE, Part, downloads
from curator_app.workspace.update import update

TABLES = Path(__file__).parent.parent / "fixtures" / "go-tables"
GPI = b"!gpi-version: 2.0\nUniProtKB:Q99999\tNEWGENE1\tA new gene\t\tPR:000000001\tNCBITaxon:9606\n"
LINE = (
    "UniProtKB\tO95359\tTACC2\tlocated_in\t{}\tPMID:15207008\tIDA\t\tC\t\t\tprotein\ttaxon:9606"
    "\t20260115\tUniProt\t\t{}\n"
)
GAF = ("!gaf-version: 2.2\n" + LINE.format("GO:0005634", "") + LINE.format("GO:0005730", "UniProtKB:O95359-1")).encode()
TACC2 = GeneProduct("UniProtKB:O95359", "TACC2", 9606)


@pytest.fixture
def newer_obo(small_obo, small_go):
    return small_obo.read_bytes().replace(small_go.release.encode(), b"2099-01-01")


@pytest.fixture
def site(monkeypatch, newer_obo):
    """The files on a loopback mirror, by name. A pair is a body and the length that is claimed for it."""
    served = {path.name: path.read_bytes() for path in TABLES.iterdir()} | {
        "go-basic.obo": newer_obo,
        "HUMAN-uniprot.gpi.gz": gzip.compress(GPI),
        "HUMAN-uniprot.gaf.gz": gzip.compress(GAF),
        "gaf-eco-mapping-derived.txt": b"".join(b"ECO:%07d\tIDA\t\n" % number for number in range(2000)),
        "db-xrefs.yaml": b"".join(
            b"- database: D%d\n  entity_types:\n  - id_syntax: '[0-9]+'\n" % n for n in range(300)
        ),
        "gorefs.yaml": b"".join(b"- id: GO_REF:%07d\n  is_obsolete: true\n" % number for number in range(200)),
    }

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = served.get(self.path[1:], b"")
            body, length = body if isinstance(body, tuple) else (body, len(body))
            self.send_response(200 if body else 404)
            self.send_header("Content-Length", str(length))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv(MIRROR_VARIABLE, f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def contents(home):
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file() and "cache" not in path.parts}


def test_everything_is_downloaded_and_then_used(site, capsys):
    assert run_command("update", []) == 0

    tables = load_rule_tables()
    assert len(capsys.readouterr().out.splitlines()) == len(site)
    assert load_ontology().release == "2099-01-01"
    assert (tables.retracted("99999991"), tables.retracted("15207008"), tables.has_taxa) == (True, False, True)
    assert (tables.fits_pattern("D1", "12"), tables.fits_pattern("D1", "x")) == (True, False)
    assert tables.go_refs["GO_REF:0000002"].obsolete
    assert load_gene_table().get("UniProtKB:Q99999").symbol == "NEWGENE1"
    assert [line.term_id for line in known_of_product(TACC2)] == ["GO:0005634", "GO:0005730"]
    assert known_of_product(GeneProduct("HGNC:11523", "Tacc2", 9606)) == known_of_reference("PMID:15207008") != []
    assert known_of_product(GeneProduct("MGI:MGI:1928899", "Tacc2", 10090)) == []


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("go-basic.obo", Part.GO),
        ("db-xrefs.yaml", Part.RULES),
        ("go-computed-taxon-constraints.obo", Part.RULES),
        ("HUMAN-uniprot.gaf.gz", Part.KNOWN),
    ],
)
@pytest.mark.parametrize(
    "spoil",
    [
        lambda body: (body[: len(body) // 2], len(body)),
        lambda body: body[: len(body) // 2],
        lambda body: b"<html>Please sign in</html>",
        lambda body: b"",
    ],
    ids=["interrupted", "truncated", "a web page", "missing"],
)
def test_a_spoilt_download_changes_nothing(site, home, name, part, spoil):
    assert not any(outcome.failed for outcome in update(parts=[part]))
    before = contents(home)
    site[name] = spoil(site[name])

    [failure] = [outcome for outcome in update(parts=[part]) if outcome.failed]

    assert name in failure.message
    assert contents(home) == before


def test_cancelling_changes_nothing(site, home):
    def cancel(stage, done, total):
        if stage == "Installing GO":
            raise Cancelled

    with pytest.raises(Cancelled):
        list(update(progress=cancel))

    assert contents(home) == {}


def test_an_older_go_is_taken_from_a_file_but_not_from_the_web(site, tmp_path):
    site["go-basic.obo"] = site["go-basic.obo"].replace(b"2099-01-01", b"2019-01-27")
    (tmp_path / "old").write_bytes(site["go-basic.obo"])

    assert [outcome.part for outcome in update(parts=[Part.GO])] == [None]
    assert "older" in next(update([tmp_path / "old"])).message
    assert load_ontology().release == "2019-01-27"


def test_damaged_data_can_be_replaced(site):
    list(update(parts=[Part.GO, Part.KNOWN]))
    for path in (installed_go(), *known_folder().iterdir()):
        path.write_bytes(b"damaged")
    assert known_of_product(TACC2) == []

    list(update(parts=[Part.GO, Part.KNOWN]))

    assert load_ontology().release == "2099-01-01"
    assert len(known_of_product(TACC2)) == 2


def test_the_species_downloaded_before_are_renewed(site):
    site["MOUSE-uniprot.gaf.gz"] = site.pop("HUMAN-uniprot.gaf.gz")
    list(update(parts=[Part.KNOWN], species=["mouse"]))

    assert [(outcome.failed, "MOUSE" in outcome.message) for outcome in update(parts=[Part.KNOWN])] == [(False, True)]


def test_files_are_told_by_content_and_one_failure_stops_nothing(tmp_path, capsys):
    for name, body in {"a": GAF + b"a bad line\n", "b": b"Some notes.", "c": GAF[:-40]}.items():
        (tmp_path / name).write_bytes(body)
    bundled = load_gene_table().get(TACC2.id)

    status = run_command("update", [str(TABLES), *(str(tmp_path / name) for name in "abcd")])

    out, err = capsys.readouterr()
    assert (status, len(err.splitlines())) == (1, 3)
    assert "passed over line 4" in out
    assert "cut short" in err
    assert load_rule_tables().groups == {"UniProt", "GO_Central"}
    assert len(known_of_product(TACC2)) == 2
    assert load_gene_table().get(TACC2.id) == bundled


def test_a_list_nested_without_end_is_refused(tmp_path):
    (tmp_path / "deep").write_text("- database: A\n  synonyms: " + "[" * 100_000)

    assert "nested" in next(update([tmp_path / "deep"])).message


def test_without_a_mirror_the_addresses_are_gos_own(monkeypatch):
    monkeypatch.delenv(MIRROR_VARIABLE, raising=False)

    assert [one.url for one in downloads([Part.KNOWN], ["fly", "DROME"])] == [
        "https://current.geneontology.org/annotations/gaf/DROME-uniprot.gaf.gz"
    ]
