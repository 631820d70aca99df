"""Reading on a real Dask cluster gives the same hub as reading at home."""

import gzip
import random
import shutil
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from distributed import Client

from hub.ingesting.cluster import BATCH_BYTES
from ingest.content import Content
from ingest.readers.warc import cut_points
from tests.support.archives import record, response
from tests.support.hubs import BASE, METAHUB, ROOT, environment
from tests.support.virtuoso import free_port

DASK = str(Path(METAHUB).with_name("dask"))


def archive():
    """Three batches' worth of pictures, between pages of which one is visited twice."""
    noise, records = random.Random(1), []
    for number in (1, 2, 3, 4, 5, 1):
        records.append(
            response(f"/{number}.html", f"<title>Visit {len(records)}</title><p>The tide.</p>")
        )
        records.append(
            record(
                "resource",
                "http://site.example/a.png",
                noise.randbytes(BATCH_BYTES // 2),
                "image/png",
            )
        )
    return b"".join(gzip.compress(one, 1) for one in records)


@pytest.fixture
def cluster(tmp_path):
    address = f"tcp://127.0.0.1:{free_port()}"
    with ExitStack() as stack:

        def start(name, *arguments):
            (home := tmp_path / name).mkdir()
            command = [DASK, *arguments, "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
            process = subprocess.Popen(
                command, cwd=home, env=environment(TMPDIR=str(home)), stderr=subprocess.DEVNULL
            )
            stack.callback(process.wait)
            stack.callback(process.kill)
            return process

        start("scheduler", "scheduler", "--host", address)
        options = "--nthreads", "1", "--no-nanny", "--host", "127.0.0.1"
        workers = [
            start(name, "worker", address, "--name", name, *options) for name in ("one", "two")
        ]
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        client.wait_for_workers(2, timeout=120)
        yield client, workers


def test_the_hub_is_the_same_though_a_worker_is_killed(hub, new_hub, cluster):
    client, (victim, _) = cluster
    shutil.copytree(ROOT / "examples", hub.files)
    hub.write({"crawl.warc.gz": archive(), "broken.ttl": "<urn:a> <urn:b> ."})
    assert len(cut_points(Content(BASE, hub.files / "crawl.warc.gz"), BATCH_BYTES)) >= 3

    def victim_is_reading():
        named = client.scheduler_info(n_workers=-1)["workers"]
        return any(
            tasks and named[at]["name"] == "one" for at, tasks in client.processing().items()
        )

    command = [
        METAHUB,
        "ingest",
        hub.files,
        "--base",
        BASE,
        "--scheduler",
        client.scheduler.address,
    ]
    with subprocess.Popen(
        command, env=environment(METAHUB_DIR=str(hub.path)), stderr=subprocess.PIPE, text=True
    ) as run:
        while not victim_is_reading():
            assert run.poll() is None, run.stderr.read()
            time.sleep(0.02)
        victim.kill()
        report = run.stderr.read()

    local = new_hub()
    assert report == local.command("ingest", hub.files, "--base", BASE, status=1).stderr
    assert hub.quads() == local.quads()
    assert hub.column("SELECT ?t { ?doc mh:title ?t FILTER CONTAINS(STR(?doc), '/1.html') }") == [
        "Visit 10"
    ]
