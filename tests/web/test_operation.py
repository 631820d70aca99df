"""Running the server: its safe defaults, proxies, and stopping."""

import json
import os
import resource
import signal
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
import yaml

from tests.support.hubs import METAHUB, ROOT, environment
from tests.support.programs import program
from tests.support.servers import serving
from tests.web.test_limits import RUNAWAY, busy_workers


def test_by_default_it_is_on_loopback_for_loopback_names_and_no_other_origin(demo):
    assert demo.url.startswith("http://127.0.0.1:")
    for host, status in (
        ("localhost:1", 200),
        ("[::1]", 200),
        ("rebound.example", 403),
        ("127.0.0.1.example", 403),
    ):
        assert demo.client.get("/health", headers={"Host": host}).status_code == status
    response = demo.query("ASK {}", {"Origin": "https://page.example"})
    assert "Access-Control-Allow-Origin" not in response.headers


def test_behind_a_proxy_with_cors(examples):
    options = "--public-url", "https://data.example/hub/", "--cors", "https://page.example/"
    with serving(examples.path, *options) as server:
        for path in ("/hub/sparql", "/sparql"):  # a proxy may or may not take the prefix off
            description = server.client.get(path, headers={"Host": "data.example"}).text
            assert "sd:endpoint <https://data.example/hub/sparql>" in description
        assert server.client.get("/health", headers={"Host": "other.example"}).status_code == 403
        allowed = server.client.options(
            "/sparql", headers={"Origin": "https://page.example"}
        ).headers
        assert allowed["Access-Control-Allow-Origin"] == "https://page.example"
        assert "Content-Type" in allowed["Access-Control-Allow-Headers"]
        other = server.query("ASK {}", {"Origin": "https://other.example"}).headers
        assert "Access-Control-Allow-Origin" not in other


def test_requests_are_logged_and_counted(demo):
    demo.client.get("/sparql", params={"query": "ASK { ?private ?words ?here }"})
    assert "127.0.0.1 GET /sparql 200 " in demo.log
    assert "private" not in demo.log
    assert (
        'metahub_requests_total{route="/sparql",status="200"}' in demo.client.get("/metrics").text
    )


def children(pid):
    table = subprocess.check_output([program("ps"), "-A", "-o", "pid=,ppid="], text=True)
    return [int(row.split()[0]) for row in table.splitlines() if int(row.split()[1]) == pid]


def test_sigterm_answers_what_is_running_and_leaves_no_worker(examples):
    with serving(examples.path) as server, ThreadPoolExecutor(1) as thread:
        running = thread.submit(server.query, RUNAWAY)
        while not busy_workers(server):
            time.sleep(0.02)
        server.query("ASK {}")
        workers = children(server.process.pid)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
        assert running.result().status_code == 503
    assert len(workers) == 2
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(worker, 0)


def test_a_busy_port_gets_one_line(examples):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        (line,) = examples.command("serve", "--port", port, status=1).stderr.splitlines()
    assert f"port {port}: Address already in use" in line


def test_a_disk_that_takes_no_more_gets_one_line_and_loses_nothing(hub):
    hub.ingest({"a.ttl": "<urn:a> <urn:n> 1 ."})
    before = hub.quads()
    hub.write({"b.ttl": "".join(f"<urn:b> <urn:n> {n} .\n" for n in range(20_000))})
    done = subprocess.run(
        [METAHUB, "ingest", hub.files / "b.ttl", "--hub", hub.path],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (1, "Error: File too large\n")
    assert hub.quads() == before


def docker_instruction(name):
    lines = (ROOT / "docker" / "Dockerfile").read_text().splitlines()
    return json.loads(next(line for line in lines if line.startswith(name))[len(name) :])


def test_the_commands_of_the_docker_image(hub):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = str(free.getsockname()[1])

    def here(words):
        return [word.replace("8000", port).replace("0.0.0.0", "127.0.0.1") for word in words]

    check = [sys.executable, *here(docker_instruction("HEALTHCHECK CMD"))[1:]]
    assert subprocess.run(check, capture_output=True).returncode == 1
    (entry,) = docker_instruction("ENTRYPOINT")
    command = [Path(METAHUB).with_name(entry), *here(docker_instruction("CMD"))]
    with subprocess.Popen(
        command, env=environment(METAHUB_DIR=str(hub.path)), stdout=subprocess.PIPE
    ) as server:
        try:
            server.stdout.readline()
            assert subprocess.run(check).returncode == 0
            assert httpx.get(f"http://localhost:{port}/sparql", trust_env=False).status_code == 200
        finally:
            server.terminate()
    service = yaml.safe_load((ROOT / "docker" / "compose.yaml").read_text())["services"]["metahub"]
    assert service["ports"] == ["127.0.0.1:8000:8000"]
