import os
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import settings

from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.files.folders import HOME_VARIABLE
from curator_app.files.tables import read_tables
from curator_app.ontology.obo import compile_obo
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import SHIPPED_GO
from curator_app.services.fetch_services import EUROPE_PMC_VARIABLE, NCBI_VARIABLE
from curator_app.workspace.engine import Engine
from curator_app.workspace.workspace import Workspace

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("quick")

TESTS = Path(__file__).parent


@pytest.fixture(scope="session", autouse=True)
def session_home(tmp_path_factory):
    """Keeps fixtures of a wider scope, too, out of the user's own folders."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(HOME_VARIABLE, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv(HOME_VARIABLE, str(folder))
    return folder


@pytest.fixture(scope="session")
def shared():
    folder = TESTS.parent.parent / "shared"
    if not (folder / "corpora").is_dir():
        pytest.skip("needs the corpora and samples in ../shared")
    return folder


@pytest.fixture(scope="session")
def small_obo():
    return TESTS / "fixtures" / "small.obo"


@pytest.fixture(scope="session")
def small_go(small_obo):
    return Ontology(compile_obo(small_obo, "small"))


@pytest.fixture(scope="session")
def go():
    return Ontology(read_tables(SHIPPED_GO))


@pytest.fixture(scope="session")
def engine(session_home):
    """The shipped GO and models, loaded once."""
    return Engine()


@pytest.fixture
def workspace(tmp_path, engine):
    with Workspace(tmp_path / "test.gocur", engine, create=True) as opened:
        yield opened


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        path = tmp_path / name
        path.write_bytes(text.encode())
        return path

    return write


@pytest.fixture
def tacc2():
    """A valid annotation: TACC2 binds a nuclear receptor."""
    product = GeneProduct("UniProtKB:O95359", "TACC2", 9606, "Transforming acidic coiled-coil-containing protein 2")
    return Annotation(
        product,
        "enables",
        "GO:0016922",
        ("PMID:15207008",),
        "IPI",
        with_from="UniProtKB:P28702",
        date="2026-01-15",
        assigned_by="UniProt",
    )


class Replay(BaseHTTPRequestHandler):
    """Replies are keyed by the last part of the path, and NCBI's by database too. A list is used up in turn."""

    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        key = address.path.rpartition("/")[2].replace(".fcgi", f" {query.get('db')}")
        self.server.requests.append((key, query))
        reply = self.server.replies.get(key, (404, ""))
        if isinstance(reply, list):
            reply = reply.pop(0) if len(reply) > 1 else reply[0]
        status, body, *length = reply if isinstance(reply, tuple) else (200, reply)
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        self.send_header("Content-Length", str(length[0] if length else len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """Stands in, on the loopback address, for Europe PMC and NCBI."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Replay) as server:
        server.requests, server.replies = [], {}
        server.url = f"http://127.0.0.1:{server.server_port}"
        for variable in (EUROPE_PMC_VARIABLE, NCBI_VARIABLE):
            monkeypatch.setenv(variable, server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("NCBI_API_KEY", raising=False)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
