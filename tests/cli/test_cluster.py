"""On a real Dask cluster of two worker processes, which listens on the loopback address only."""

import os
import signal
import socket

import pytest

import curator_app
from curator_app.__main__ import main
from curator_app.domain.article import Article
from curator_app.workspace import engine
from curator_app.workspace.batch import parcels, pools, provenance

distributed = pytest.importorskip("distributed")


@pytest.fixture(scope="module")
def client():
    addresses = {"host": "127.0.0.1", "dashboard_address": None}
    options = {"n_workers": 2, "threads_per_worker": 2, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(**addresses, **options) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture
def annotate(small_obo):
    return lambda sources, **options: curator_app.annotate(sources, method="figo", ontology=small_obo, **options)


def engines_loaded():
    return engine._engine.cache_info().misses


def test_a_worker_killed_midway_loses_nothing(client, annotate, monkeypatch):
    monkeypatch.setattr(parcels, "PARCEL_WEIGHT", 4000)
    articles = [Article(f"{'So, ' * number}DNA repair is in the nucleus.", name=str(number)) for number in range(300)]
    pids = set(client.run(os.getpid).values())

    def killing():
        for number, article in enumerate(articles):
            if number == 150:
                os.kill(min(pids), getattr(signal, "SIGKILL", signal.SIGTERM))
            yield article

    rows = annotate(killing(), scheduler=client.scheduler.address)

    assert rows == annotate(articles, jobs=1)
    assert len(rows) == 600
    client.wait_for_workers(2)
    assert min(pids) not in client.run(os.getpid).values()
    assert max(client.run(engines_loaded).values()) == 1


def test_the_command_sends_the_files_themselves(client, write, small_obo, capsys, monkeypatch):
    monkeypatch.chdir(write("a.txt", "DNA repair is slow.").parent)
    words = ["annotate", "a.txt", "absent.txt", "--method", "figo", "--ontology", str(small_obo)]
    assert main(words) == 1
    alone = capsys.readouterr()

    assert main([*words, "--scheduler", client.scheduler.address]) == 1
    assert capsys.readouterr() == alone


def test_a_worker_that_would_give_other_results_is_refused(client, annotate, monkeypatch):
    monkeypatch.setattr(provenance, "_version", lambda: "0.0")

    with pytest.raises(curator_app.CuratorError, match="another version"):
        annotate(Article("DNA repair"), scheduler=client.scheduler.address)


def test_an_address_without_a_port_is_a_wrong_call(annotate):
    with pytest.raises(ValueError, match="looks like tcp"):
        annotate(Article("DNA repair"), scheduler="127.0.0.1")


def test_a_scheduler_that_does_not_answer_is_named(annotate, monkeypatch):
    monkeypatch.setattr(pools, "_CONNECTING_SECONDS", 0.3)
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        with pytest.raises(curator_app.CuratorError, match=f"answers at {address}"):
            annotate(Article("DNA repair"), scheduler=address)
