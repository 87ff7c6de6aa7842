"""Runs the private server, alone on its folder and never for longer than its parent."""

import asyncio
import fcntl
import logging
import os
import shutil
import signal
import subprocess
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import IO
from urllib.parse import quote

from service.model.startup import StartupError
from service.store.redis.client.dialer import Dialer
from service.store.redis.client.failures import FAILURES
from service.store.redis.client.topology import LoneServer
from service.store.redis.client.url import Address
from service.store.redis.private.program import find_or_install

logger = logging.getLogger(__name__)

LOCK_WAIT_SECONDS = 3
POLL_SECONDS = 0.02
WATCH_SECONDS = 0.5
LONGEST_RESTART_SECONDS = 30
# A socket's whole path must fit in about a hundred bytes.
LONGEST_TEMPORARY_FOLDER = 60
CONFIG = {
    "port": "0",
    "unixsocketperm": "700",
    "appendonly": "yes",
    "appendfsync": "always",
    # A file of plain commands opens in Redis and Valkey alike; their snapshots do not.
    "aof-use-rdb-preamble": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
}
# The shell becomes the server, and leaves a watcher that ends it when the parent's pipe closes.
# The watcher shares the server's process group, so `kill 0` can reach nothing else.
TETHER = """
exec 3<&0
(read -r _ <&3; rm -f "$0/redis.sock"; rmdir "$0"; kill 0) &
exec "$@"
"""


@asynccontextmanager
async def private_server(folder: Path) -> AsyncIterator[str]:
    """Run a server on `folder`, restart it if it dies, and yield its URL once it has loaded."""
    with _lock_file(folder) as lock:
        await _acquire(lock, folder)
        server = _Server(find_or_install(), folder, lock)
        try:
            await server.wait_until_loaded()
            watcher = asyncio.create_task(server.keep_running())
            try:
                yield f"unix://{quote(str(server.socket))}"
            finally:
                watcher.cancel()
        finally:
            server.stop()


@contextmanager
def _lock_file(folder: Path) -> Iterator[IO[str]]:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock = (folder / "lock").open("w")
    except OSError as failure:
        reason = str(failure.strerror).lower()
        raise StartupError(f"Cannot use {folder} as the data folder: {reason}.") from None
    with lock:
        yield lock


async def _acquire(lock: IO[str], folder: Path) -> None:
    # The server of a parent that was just killed needs a moment to end.
    for _ in range(int(LOCK_WAIT_SECONDS / POLL_SECONDS)):
        with suppress(BlockingIOError):
            return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        await asyncio.sleep(POLL_SECONDS)
    raise StartupError(
        f"The data folder {folder} is in use by another sobremesa: "
        "stop that one, or choose another folder with --data-dir."
    )


class _Server:
    def __init__(self, program: Path, folder: Path, lock: IO[str]) -> None:
        self._program = program
        self._folder = folder.resolve()
        self._lock = lock
        self._log = self._folder / "redis.log"
        parent = None if len(tempfile.gettempdir()) <= LONGEST_TEMPORARY_FOLDER else "/tmp"
        self.socket = Path(tempfile.mkdtemp(prefix="sobremesa-", dir=parent)) / "redis.sock"
        self._child_end, self._parent_end = os.pipe()
        self._process = self._spawn()

    async def wait_until_loaded(self) -> None:
        while not await self._answers():
            if self._process.poll() is not None:
                raise StartupError(f"The private Redis server did not start: see {self._log}.")
            await asyncio.sleep(POLL_SECONDS)

    async def keep_running(self) -> None:
        pause = WATCH_SECONDS
        while True:
            await asyncio.sleep(pause)
            if self._process.poll() is None:
                pause = WATCH_SECONDS
                continue
            logger.error("The private Redis server ended; starting it again")
            with suppress(OSError):
                # Its watcher is all that is left of the group.
                os.killpg(self._process.pid, signal.SIGTERM)
            with suppress(OSError):
                self._process = self._spawn()
            pause = min(pause * 2, LONGEST_RESTART_SECONDS)

    def stop(self) -> None:
        os.close(self._parent_end)
        os.close(self._child_end)
        self._process.terminate()
        self._process.wait()
        shutil.rmtree(self.socket.parent, ignore_errors=True)

    def _spawn(self) -> subprocess.Popen[bytes]:
        config = CONFIG | {"dir": str(self._folder), "unixsocket": str(self.socket)}
        options = [word for name, value in config.items() for word in (f"--{name}", value)]
        # A rewrite that was killed leaves a copy of the data, which no erasure would reach.
        for leftover in self._folder.glob("temp-rewriteaof-*.aof"):
            leftover.unlink(missing_ok=True)
        with self._log.open("w") as log:
            return subprocess.Popen(
                ["/bin/sh", "-c", TETHER, self.socket.parent, self._program, *options],
                stdin=self._child_end,
                stdout=log,
                stderr=log,
                pass_fds=[self._lock.fileno()],
                umask=0o077,
                # Ctrl-C must not reach it before the parent has finished its requests.
                start_new_session=True,
            )

    async def _answers(self) -> bool:
        server = LoneServer(Dialer(LOCK_WAIT_SECONDS, LOCK_WAIT_SECONDS), Address(str(self.socket)))
        try:
            return bool(await server.execute(None, ["PING"]) == b"PONG")
        except FAILURES:
            return False
        finally:
            await server.close()
