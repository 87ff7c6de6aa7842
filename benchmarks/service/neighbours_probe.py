"""The `sobremesa` command, which from SIGUSR1 on reports how long its event loop is held.

It measures the CPU time of the loop's thread between turns, which other load on the machine does
not lengthen, and prints each new record.
"""

import asyncio
import signal
import time

from benchmarks.service.hanging_game import CATALOGUE
from service.cli import main

MARK = "held for ms: "


def _watch(since: float, record: float) -> None:
    now = time.thread_time()
    if now - since > record:
        record = now - since
        print(f"{MARK}{1000 * record:.1f}", flush=True)
    asyncio.get_running_loop().call_later(0.001, _watch, now, record)


def _start(*_: object) -> None:
    asyncio.get_running_loop().call_soon_threadsafe(_watch, time.thread_time(), 0)


if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, _start)
    main(CATALOGUE)
