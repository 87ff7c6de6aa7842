"""The `sobremesa` command, which from SIGUSR1 on reports how long its event loop is held.

It measures the CPU time of the loop's thread between turns, which other load on the machine does
not lengthen, and prints each new record. It does the same for garbage collections alone.
"""

import asyncio
import gc
import os
import re
import signal
import time

from benchmarks.service.hanging_game import CATALOGUE
from service.cli import main

MARK = "held for ms: "
COLLECTION_MARK = "collected for ms: "


def latest_record(logs: str, mark: str = MARK) -> float:
    return float(re.findall(f"{mark}([0-9.]+)", logs)[-1])


class _CollectionTimer:
    began = record = 0.0

    def __call__(self, phase: str, _: object) -> None:
        now = time.thread_time()
        if phase == "start":
            self.began = now
        elif now - self.began > self.record:
            self.record = now - self.began
            # A collection may begin in the middle of a `print`, which is not re-entrant.
            os.write(1, f"{COLLECTION_MARK}{1000 * self.record:.1f}\n".encode())


def _watch(since: float, record: float) -> None:
    now = time.thread_time()
    if now - since > record:
        record = now - since
        print(f"{MARK}{1000 * record:.1f}", flush=True)
    asyncio.get_running_loop().call_later(0.001, _watch, now, record)


def _start(*_: object) -> None:
    gc.callbacks.append(_CollectionTimer())
    asyncio.get_running_loop().call_soon_threadsafe(_watch, time.thread_time(), 0)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _start)
    main(CATALOGUE)
