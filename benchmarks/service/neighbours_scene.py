"""A fresh node, a heavy client, and another player whose waits are timed."""

import asyncio
import re
import signal
import sys
import time
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from itertools import count
from pathlib import Path

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.service import neighbours_probe
from benchmarks.service.load import cpu_ms
from benchmarks.service.wire import require
from service.process.wiring import Service
from tests.support.in_process import open_table, signed_in
from tests.support.processes import Node, running

_SECONDS_BETWEEN_REQUESTS = 0.05
_QUERY = "query ($id: ID!) { table(id: $id) { version seats { name } } }"


class Client:
    """One socket, which counts its results without parsing them."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._ids = count()
        self.results = self.most_bytes = 0

    async def say(self, **message: object) -> None:
        await self._connection.send(msgspec.json.encode(message), text=True)

    async def send_all(self, queries: Iterable[str], **parameters: object) -> None:
        for query in queries:
            payload = {"query": query, **parameters}
            await self.say(id=str(next(self._ids)), type="subscribe", payload=payload)

    async def until_results(self, total: int, or_refused_as: str = "nothing") -> None:
        while self.results < total:
            message = await self._connection.recv(decode=False)
            if b'"payload":' in message[:50]:
                self.results += 1
                self.most_bytes = max(self.most_bytes, len(message))
                refusal = re.search(rb'"extensions":{"code":"(\w+)"', message[-2000:])
                require(
                    not refusal or re.fullmatch(or_refused_as, refusal[1].decode()), message[-300:]
                )

    def stop_reading(self) -> None:
        self._connection.transport.pause_reading()


class Scene:
    def __init__(self, redis_url: str, backstage: Service) -> None:
        self.backstage = backstage
        self.waits_ms: list[float] = []
        self.held_ms = self.growth_mb = self.seconds = 0.0
        self.notes: dict[str, str] = {}
        # Each is a name, a figure, its limit and its unit.
        self.targets: list[tuple[str, float, float, str]] = []
        self._redis_url = redis_url

    def cpu_seconds(self) -> float:
        return cpu_ms(self._node.pid) / 1000

    def note(self, what: str, figure: str) -> None:
        self.notes[what] = figure

    @asynccontextmanager
    async def watched(
        self, token: str | None = None, *, bots: bool = False, **settings: object
    ) -> AsyncIterator[Client]:
        """Starts the node, and gives the heavy client's socket while all is measured."""
        player = await signed_in(self.backstage)
        table_id = (await open_table(player)).id
        program = [sys.executable, "-m", neighbours_probe.__name__]
        node = self._node = Node(self._redis_url, program=program, bots=bots, **settings)
        with running(node):
            while bots and "search is ready" not in node.logs:  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            async with self.socket(player.token) as neighbour, self.socket(token) as heavy:
                await self._ask(neighbour, table_id)
                self.waits_ms.clear()
                node.signal(signal.SIGUSR1)
                before, began = _memory_mb(node.pid, "VmRSS"), time.perf_counter()
                asking = asyncio.create_task(self._keep_asking(neighbour, table_id))
                try:
                    yield heavy
                    # The request that is still waiting counts too.
                    answered = len(self.waits_ms)
                    while len(self.waits_ms) == answered and not asking.done():  # noqa: ASYNC110
                        await asyncio.sleep(0.01)
                finally:
                    asking.cancel()
                with suppress(asyncio.CancelledError):
                    await asking
                self.seconds = time.perf_counter() - began
                self.growth_mb = _memory_mb(node.pid, "VmHWM") - before
                self.held_ms = neighbours_probe.latest_record(node.logs)

    @asynccontextmanager
    async def socket(self, token: str | None = None) -> AsyncIterator[Client]:
        connection = await connect(
            self._node.socket_url,
            subprotocols=["graphql-transport-ws"],
            max_size=None,
            ping_interval=None,
            proxy=None,
        )
        try:
            client = Client(connection)
            await client.say(type="connection_init", payload={"Authorization": token})
            yield client
        finally:
            connection.transport.abort()

    def http(self, token: str) -> httpx.AsyncClient:
        headers = {"Authorization": f"Bearer {token}"}
        return httpx.AsyncClient(
            base_url=self._node.url, headers=headers, timeout=60, trust_env=False, verify=False
        )

    async def _keep_asking(self, neighbour: Client, table_id: str) -> None:
        while True:
            await self._ask(neighbour, table_id)
            await asyncio.sleep(_SECONDS_BETWEEN_REQUESTS)

    async def _ask(self, neighbour: Client, table_id: str) -> None:
        began = time.perf_counter()
        await neighbour.send_all([_QUERY], variables={"id": table_id})
        await neighbour.until_results(neighbour.results + 1)
        self.waits_ms.append(1000 * (time.perf_counter() - began))


def _memory_mb(pid: int, field: str) -> float:
    """Returns Linux's figure for a process's resident memory: VmRSS now, or VmHWM at its peak."""
    return int(re.findall(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1000
