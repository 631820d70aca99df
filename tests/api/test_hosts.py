"""The programs that the API is a guest in: scripts, notebooks, threads and forks."""

import asyncio
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import dedent

import pytest

from tests.harvest.sites import page
from tests.support.hubs import ROOT, environment

PRELUDE = """
import asyncio, os, signal, sys
from pathlib import Path
import metahub

hub = metahub.Hub(sys.argv[1])

def workers():
    return Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()

def echo(number):
    return hub.query(f"SELECT ({number} AS ?n) {{}}")[0]["n"]

# In place of Ctrl-C, which a test run in the background ignores.
signal.signal(signal.SIGALRM, signal.default_int_handler)
"""


@pytest.fixture
def script(tmp_path):
    """Runs a file that has no `__main__` guard, and gives what it printed."""

    def run(code, *arguments):
        (file := tmp_path / "script.py").write_text(PRELUDE + dedent(code))
        done = subprocess.run(
            [sys.executable, file, *arguments],
            env=environment(PYTHONPATH=str(ROOT)),
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return done.stdout.split()

    return run


def test_workers_end_when_closed_collected_or_at_exit(script, hub):
    hub.write({"a.txt": "A Note\n\nSome words.\n", "broken.pdf": "%PDF-1.4 and no more"})
    code = """
        hub.ingest(sys.argv[2])
        with hub:
            assert echo(1) == 1 and workers()
        assert not workers()
        assert metahub.Hub(hub.path).search()["total"] == 1 and not workers()
        echo(2)
        print(*workers())
    """
    (worker,) = script(code, hub.path, hub.files)
    assert not Path("/proc", worker).exists()


def test_an_interrupted_query_does_not_answer_the_next(script, examples):
    code = """
        echo(1)
        signal.setitimer(signal.ITIMER_REAL, 0.2)
        try:
            hub.query("SELECT (COUNT(*) AS ?n) { ?a ?b ?c . ?d ?e ?f . ?g ?h ?i }")
        except KeyboardInterrupt:
            print(echo(2))
    """
    assert script(code, examples.path) == ["2"]


def test_a_fork_has_workers_of_its_own(script, examples):
    code = """
        echo(0)
        before, child = workers(), os.fork()
        numbers = [number * (1 if child else -1) for number in range(50)]
        assert [echo(number) for number in numbers] == numbers
        if child:
            print(os.waitpid(child, 0)[1], workers() == before)
    """
    assert script(code, examples.path) == ["0", "True"]


def test_threads_share_a_hub(library):
    with ThreadPoolExecutor(3) as threads:
        answers = threads.map(lambda n: library.query(f"SELECT ({n} AS ?n) {{}}"), range(30))
        assert list(answers) == [[{"n": n}] for n in range(30)]


def in_a_running_loop(function):
    async def cell():
        return function()

    return asyncio.run(cell())


def in_a_thread(function):
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(function).result()


@pytest.mark.parametrize("host", [in_a_running_loop, in_a_thread])
def test_fetching(host, api, serve):
    site = serve({"/": page("Kite club"), "/alone": page("Tide tables")})
    assert host(lambda: api.harvest(site.url, delay=0, guess=False)).total.pages == 1
    assert host(lambda: api.ingest(f"{site.url}/alone")).counts == {"added": 1}
    assert api.search()["total"] == 2


def test_an_interrupt_stops_a_harvest_in_a_running_loop(script, hub, serve):
    site = serve({"/": page("Kite club", *(f"/{n}" for n in range(500))), "*": page("Kites")})
    code = """
        def interrupt(done, total):
            if done == 2:
                os.kill(os.getpid(), signal.SIGALRM)

        async def cell():
            try:
                hub.harvest(sys.argv[2], delay=0.3, guess=False, on_progress=interrupt)
            except KeyboardInterrupt:
                print(hub.search("club")["total"])

        asyncio.new_event_loop().run_until_complete(cell())
    """
    assert script(code, hub.path, site.url) == ["1"]
    assert len(site.log) < 100
