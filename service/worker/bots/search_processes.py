"""Processes for bots that are written in plain Python, and so would hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import TypeVar

from ai.processes import exit_with_parent
from ai.strategy import Strategy

T = TypeVar("T")


def _greet(_strategies: Sequence[Strategy]) -> int:
    """Return this process's id. Receiving the strategies has imported their games."""
    return os.getpid()


class _Process:
    """One child process. It can be killed without harm to the searches in the others."""

    def __init__(self, strategies: Sequence[Strategy]) -> None:
        context = multiprocessing.get_context("spawn")
        self.executor = ProcessPoolExecutor(1, context, exit_with_parent)
        self.started = asyncio.wrap_future(self.executor.submit(_greet, strategies))

    def kill(self) -> None:
        self.started.cancel()
        if not self.started.cancelled() and not self.started.exception():
            with suppress(ProcessLookupError):
                os.kill(self.started.result(), signal.SIGKILL)
        self.executor.shutdown(wait=False, cancel_futures=True)


class SearchProcesses:
    """Runs each search in a child process."""

    def __init__(self, count: int, strategies: Sequence[Strategy]) -> None:
        self._strategies = strategies
        self._turns = asyncio.Semaphore(count)
        self._idle: list[_Process] = []

    def start_one(self) -> None:
        """Start a process ahead of the first search, if any hosted game will need one."""
        if self._strategies:
            self._idle.append(_Process(self._strategies))

    async def run(self, think: Callable[[], T], most_seconds: float) -> T:
        """Return what `think` gives, or raise TimeoutError and end its process if it overruns."""
        async with self._turns:
            process = self._idle.pop() if self._idle else _Process(self._strategies)
            try:
                await asyncio.shield(process.started)
                async with asyncio.timeout(most_seconds):
                    found = await asyncio.wrap_future(process.executor.submit(think))
            except BrokenProcessPool:
                # It has ended already, and its id may be another process's by now.
                process.executor.shutdown(wait=False)
                raise
            except (TimeoutError, asyncio.CancelledError):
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
