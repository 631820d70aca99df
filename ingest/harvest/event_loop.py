"""Running a coroutine for a caller that waits, whether or not it has an event loop of its own."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")


def run_to_end(coroutine: Coroutine[Any, Any, Result]) -> Result:
    """Like `asyncio.run`, which refuses a thread whose loop is running, as a notebook's is."""
    if not _has_running_loop():
        return asyncio.run(coroutine)
    stop: Future[None] = Future()
    with ThreadPoolExecutor(1) as thread:
        try:
            return thread.submit(asyncio.run, _until(stop, coroutine)).result()
        finally:
            stop.set_result(None)  # an interrupt reaches only the thread that waits


def _has_running_loop() -> bool:
    try:
        return asyncio.get_running_loop().is_running()
    except RuntimeError:
        return False


async def _until(stop: Future[None], coroutine: Coroutine[Any, Any, Result]) -> Result:
    task = asyncio.create_task(coroutine)
    asyncio.wrap_future(stop).add_done_callback(lambda _: task.cancel())
    return await task
