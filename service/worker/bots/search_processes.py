"""Processes for bots that are written in plain Python, and so would hold up the event loop."""

import asyncio
import multiprocessing
import os
import resource
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from ai.processes import exit_with_parent
from ai.strategy import Strategy

T = TypeVar("T")


def _prepare() -> None:
    exit_with_parent()
    # NumPy would otherwise set a thread and a buffer aside for every core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def _settle_in(strategy: Strategy, memory_mb: int) -> int:
    """Limit this process's growth and return its id. Receiving the strategy imported its game."""
    if strategy.weights:
        from ai.networks.trained import load_trained

        load_trained(strategy.weights)
    # Only Linux tells a process's size so, and a stricter limit that is already set stands.
    with suppress(OSError, ValueError):
        data_pages = int(Path("/proc/self/statm").read_text().split()[5])
        limit = data_pages * resource.getpagesize() + memory_mb * 2**20
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
    return os.getpid()


class _Process:
    """One child process. It can be killed without harm to the searches in the others."""

    def __init__(self, strategy: Strategy, memory_mb: int) -> None:
        context = multiprocessing.get_context("spawn")
        self.executor = ProcessPoolExecutor(1, context, _prepare)
        self.started = asyncio.wrap_future(self.executor.submit(_settle_in, strategy, memory_mb))

    def kill(self) -> None:
        self.started.cancel()
        if not self.started.cancelled() and not self.started.exception():
            with suppress(ProcessLookupError):
                os.kill(self.started.result(), signal.SIGKILL)
        self.executor.shutdown(wait=False, cancel_futures=True)


class SearchProcesses:
    """Runs each search of one game in a child process."""

    def __init__(self, strategy: Strategy, memory_mb: int) -> None:
        self._new_process = partial(_Process, strategy, memory_mb)
        self._idle: list[_Process] = []

    def keep_ready(self, count: int) -> None:
        """Start processes ahead of the searches that will need them."""
        while len(self._idle) < count:
            self._idle.insert(0, self._new_process())

    async def run(self, think: Callable[[], T], most_seconds: float) -> T:
        """Return what `think` gives. If it runs out of time or memory, end its process."""
        process = self._idle.pop() if self._idle else self._new_process()
        try:
            await asyncio.shield(process.started)
            async with asyncio.timeout(most_seconds):
                found = await asyncio.wrap_future(process.executor.submit(think))
        except BrokenProcessPool:
            # It has ended already, and its id may be another process's by now.
            process.executor.shutdown(wait=False)
            raise
        except (TimeoutError, MemoryError, asyncio.CancelledError):
            process.kill()
            raise
        except Exception:
            self._idle.append(process)
            raise
        self._idle.append(process)
        return found

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()
