"""A real Redis server for a test to start, stop and break."""

import atexit
import random
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, Self

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from service.store.redis.private.program import find_or_install

server_program = cache(find_or_install)
# Below the ports that systems give to outgoing connections, which could take one before its server.
_PORTS = range(20_000, 32_768)
# The service refuses a server that saves nothing. This one saves, but never waits for the disk.
_DEFAULTS = ['save ""', "appendonly yes", "appendfsync no", "repl-diskless-sync-delay 0"]
_port_claims = ExitStack()
atexit.register(_port_claims.close)


def free_port() -> int:
    """A TCP port that no other test gets while this process lives, even in another process.

    The claim on it is a socket that holds the UDP port of the same number.
    """
    for port in random.SystemRandom().sample(_PORTS, 200):
        with suppress(OSError), socket.socket() as probe, ExitStack() as claim:
            claim.enter_context(socket.socket(type=socket.SOCK_DGRAM)).bind(("127.0.0.1", port))
            probe.bind(("127.0.0.1", port))
            _port_claims.push(claim.pop_all())
            return port
    raise OSError("Found no free port")


def wait_until(condition: Callable[[], object], what: str, seconds: float = 60) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {what}")
        time.sleep(0.02)


class RedisServer:
    """`config` holds lines of redis.conf. The port and the data last until `stop`."""

    def __init__(self, *config: str, password: str | None = None, sentinel: bool = False) -> None:
        self.port = free_port()
        self.password = password
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{self.port}"
        self.folder = Path(tempfile.mkdtemp(prefix="redis-"))
        self._flags = ["--sentinel"] if sentinel else []
        self._process: subprocess.Popen[bytes] | None = None
        lines = [f"port {self.port}", "bind 127.0.0.1", f"dir {self.folder}"]
        lines += [] if sentinel else _DEFAULTS
        lines += [f"requirepass {password}"] if password else []
        (self.folder / "redis.conf").write_text("\n".join([*lines, *config, ""]))

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self, *flags: str) -> Self:
        with (self.folder / "log").open("ab") as log:
            command = [server_program(), self.folder / "redis.conf", *self._flags, *flags]
            self._process = subprocess.Popen(command, stdout=log, stderr=log)
        wait_until(self._answers, "Redis to start")
        return self

    def kill(self) -> None:
        if self._process:
            self._process.kill()
            self._process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def stop(self) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def freeze(self) -> None:
        self._process.send_signal(signal.SIGSTOP)

    def thaw(self) -> None:
        self._process.send_signal(signal.SIGCONT)

    @property
    def pid(self) -> int:
        return self._process.pid

    def command(self, *args: Any) -> Any:
        """One blocking command, with its raw reply."""
        link = redis.Connection(
            host="127.0.0.1",
            port=self.port,
            password=self.password,
            protocol=2,
            retry=Retry(NoBackoff(), 0),
        )
        try:
            link.send_command(*args)
            return link.read_response()
        finally:
            link.disconnect()

    def _answers(self) -> bool:
        if self._process.poll() is not None:
            raise RuntimeError(f"Redis exited:\n{(self.folder / 'log').read_text()}")
        try:
            return self.command("PING") == b"PONG"
        except redis.RedisError:
            return False
