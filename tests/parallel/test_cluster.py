"""A real Dask cluster on this machine gives what a local run gives, whatever befalls a worker."""

import os
import random
import shutil
import socket
import sys

import psutil
import pytest
from distributed import Client, LocalCluster
from studies import CARELESS, HARNESS, NOTHING, TIED_OFF, write_study, yes_no

import handrail as hr
from handrail.parallel import cluster as clusters
from handrail.parallel.pools import parallel_map
from handrail.text import scanning

STUDY = """
codebook: falls
design: severity
outcome: {name: fatal, column: fatal}
factors: {height: {quantity: fall height, cuts: [3]}}
validation: {folds: 6}
comparison: {folds: 2}
outputs: {word: false, excel: false, figures: []}
language: zh
"""
ON_LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 60}
SPREAD_STAGES = ["Coding the texts", "Learning the network", "Cross-validating"]


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **ON_LOOPBACK) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client


def reports(count):
    rng = random.Random(0)
    sentences = [rng.sample([HARNESS, NOTHING, CARELESS, TIED_OFF], 2) for _ in range(count)]
    return {
        "narrative": [f"{a} {b} He fell {rng.randint(2, 400)} feet." for a, b in sentences],
        "fatal": yes_no(rng.random() < 0.2 + 0.3 * (HARNESS in two) for two in sentences),
    }


def test_results_are_those_of_a_local_run_though_workers_are_killed(client, tmp_path, monkeypatch):
    monkeypatch.setattr(scanning, "CHUNK_TEXTS", 20)
    here = write_study(tmp_path / "here", reports(400), STUDY)
    there = shutil.copytree(here, tmp_path / "there")
    killed, tasks = [], {}

    def forbid_the_study():
        def watch(event, details):
            if event == "open" and str(tmp_path) in str(details[0]):
                raise AssertionError("A worker has no such disk.")

        sys.addaudithook(watch)

    def tasks_run():
        return client.run_on_scheduler(lambda dask_scheduler: dask_scheduler.n_tasks)

    def kill_a_worker(stage, done, total):
        tasks.setdefault(stage, []).append(tasks_run())
        if stage in SPREAD_STAGES[:2] and stage not in killed and 0.2 < done / total < 0.6:
            killed.append(stage)
            client.wait_for_workers(2)
            worker = psutil.Process(max(client.run(os.getpid).values()))
            worker.kill()

    client.run(forbid_the_study)
    local = hr.run(here)
    remote = hr.run(there, kill_a_worker, cluster=client.scheduler.address)
    assert killed == SPREAD_STAGES[:2]
    assert all(tasks[stage][-1] - tasks[stage][0] >= 6 for stage in SPREAD_STAGES)
    assert remote.validation.auc.value > 0.55
    assert remote.to_json() == local.to_json()
    for name in ("factors.csv", "quotes.csv", "network.xdsl", "report.html"):
        assert (there / "out" / name).read_bytes() == (here / "out" / name).read_bytes()


def test_a_fault_on_a_worker_keeps_its_message(client):
    def refuse(part):
        raise hr.HandrailError(f"Part {part} is wrong.", "Mend it.", file="study.yaml")

    with clusters.on_cluster(client.scheduler.address), pytest.raises(hr.HandrailError) as error:
        list(parallel_map(refuse, [7]))
    assert str(error.value) == "study.yaml: Part 7 is wrong. Mend it."


def test_workers_with_other_libraries_are_refused(client, monkeypatch):
    install = clusters._install() | {"numpy": "1.0"}
    monkeypatch.setattr(clusters, "_install", lambda: install)
    with (
        pytest.raises(hr.HandrailError, match=r"A worker has numpy .*this machine has 1\.0"),
        clusters.on_cluster(client.scheduler.address),
    ):
        pass


def test_a_cluster_without_workers_or_that_goes_away_is_named(monkeypatch):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 1)
    with LocalCluster(n_workers=0, processes=False, protocol="tcp", **ON_LOOPBACK) as cluster:
        address = cluster.scheduler_address
        with pytest.raises(hr.HandrailError, match="has no workers"), clusters.on_cluster(address):
            pass
        cluster.scale(1)
        cluster.wait_for_workers(1)
        with clusters.on_cluster(address):
            results = parallel_map(abs, range(-100, 0))
            assert next(results) == 100
            cluster.close()
            with pytest.raises(hr.HandrailError, match=r"connection to the cluster .* was lost"):
                list(results)


@pytest.mark.parametrize("address", ["tcp://127.0.0.1:{port}", "ftp://127.0.0.1:{port}", " "])
def test_a_wrong_address_is_refused_and_leaves_no_output(tmp_path, monkeypatch, address):
    monkeypatch.setattr(clusters, "CONNECT_SECONDS", 0.2)
    write_study(tmp_path, reports(20))
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        with pytest.raises(hr.HandrailError, match="tcp://HOST:8786"):
            hr.run(tmp_path, cluster=address.format(port=silent.getsockname()[1]))
    assert not (tmp_path / "out").exists()
