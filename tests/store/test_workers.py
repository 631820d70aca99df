import os
import signal
import time

import pytest

from hub.errors import Busy, Crashed, TooMuchMemory, TooSlow
from hub.workers.pool import Pool


@pytest.fixture
def pool():
    with Pool(1, megabytes=200) as pool:
        yield pool


def test_a_worker_is_kept_for_the_next_job_even_after_an_error(pool):
    worker = pool.run(10, os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        pool.run(10, int, "x")
    assert pool.run(10, os.getpid) == worker != os.getpid()


@pytest.mark.parametrize(
    ("job", "error", "message"),
    [
        ((0.1, time.sleep, 60), TooSlow, "0.1 s"),
        ((10, bytearray, 300 << 20), TooMuchMemory, "200 MB"),
        ((10, signal.raise_signal, signal.SIGSEGV), Crashed, "nested too deeply"),
    ],
)
def test_a_job_over_a_limit_costs_only_itself(pool, job, error, message):
    with pytest.raises(error, match=message):
        pool.run(*job)
    assert pool.run(10, abs, -1) == 1


def test_a_worker_that_died_while_idle_is_replaced(pool):
    worker = pool.run(10, os.getpid)
    os.kill(worker, signal.SIGKILL)
    os.waitid(os.P_PID, worker, os.WEXITED | os.WNOWAIT)
    assert pool.run(10, os.getpid) != worker


def test_a_full_queue_refuses_and_closing_ends_running_jobs(pool):
    job = pool.submit(60, time.sleep, 60)
    while not pool.busy:
        time.sleep(0.01)
    with pytest.raises(Busy, match="limit of 0"):
        pool.run(10, abs, -1)
    pool.close()
    assert isinstance(job.exception(), Busy)
