"""Ports and patience."""

import asyncio
import socket
import time
from concurrent.futures import ThreadPoolExecutor


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, what, timeout=90, interval=0.05):
    """Return the first true value of `condition()`. `what` may be a function, to describe a failure."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what() if callable(what) else what}")
        time.sleep(interval)
    return value


def run_async(coroutine):
    """In a thread of its own: once a browser test has run, Playwright keeps an event loop going in this one."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, coroutine).result()
