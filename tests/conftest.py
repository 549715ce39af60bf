import os
from pathlib import Path

import pytest
from hypothesis import settings

from curator_app.domain.annotation import Annotation
from curator_app.domain.gene import GeneProduct
from curator_app.files.folders import HOME_VARIABLE
from curator_app.files.tables import read_tables
from curator_app.ontology.obo import compile_obo
from curator_app.ontology.ontology import Ontology
from curator_app.ontology.releases import SHIPPED_GO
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
