"""A populated service with one node, and the means to ask it for things and to time them."""

import asyncio
import json
import shutil
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx

from benchmarks.service.deployment import DURABILITY
from benchmarks.service.load import Cost
from benchmarks.service.wide import serve
from benchmarks.service.wide.population import Size, populate
from benchmarks.service.wide.surface import REST, Request, Surface
from benchmarks.service.wire import require
from service.model.settings import Settings
from service.process.wiring import Service, open_service
from tests.support.oidc import PlainProvider
from tests.support.processes import Node, running
from tests.support.redis_server import RedisServer, wait_until

OPERATOR_KEY = "the-key-of-a-benchmark-on-loopback"
# What is known of a situation, by the names of the API's arguments. `token` is the caller's.
Facts = dict[str, Any]

# Rates are still spent, since that is part of the cost, but never run out.
_ALLOWANCES = {
    name: 10**6 if name.endswith("minute") else 10**11
    for name in Settings.model_fields
    if name.endswith(("_per_minute", "_per_day"))
}
# A process's CPU clock is exact only once it has stopped running.
_SETTLING_SECONDS = 0.005


@dataclass(frozen=True)
class Scene:
    redis: RedisServer
    node: Node
    backstage: Service
    provider: PlainProvider
    surface: Surface
    http: httpx.AsyncClient
    # The situations that reads share.
    kept: dict[object, Facts] = field(default_factory=dict)

    async def call(self, operation: str, facts: Facts, **given: Any) -> Any:
        """Carry out an operation over REST, and return its reply."""
        reply = await self.send(self.surface.request(REST, operation, given, facts), facts)
        return json.loads(reply or "null")

    async def send(self, request: Request, facts: Mapping[str, Any]) -> bytes:
        """Return the reply, or a stream's first message. A refusal stops the benchmark."""
        token = OPERATOR_KEY if request.url.startswith("/v1/operator") else facts.get("token")
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Accept": "text/event-stream"} if request.is_stream else {}
        reply = b""
        async with self.http.stream(*request[:2], json=request.body, headers=headers) as response:
            async for chunk in response.aiter_bytes():
                reply += chunk
                if request.is_stream and b"\n\n" in reply.partition(b"data:")[2]:
                    break
        is_refused = request.url == "/graphql" and (b'"errors":' in reply or b'"error":{' in reply)
        require(response.is_success and not is_refused, f"{request} gave {reply[:500]!r}")
        return reply

    async def time(
        self, asks: Sequence[tuple[Request, Facts]], sequel: Awaitable[None] | None = None
    ) -> Cost:
        """Send the requests one after another, and return their mean cost, with any sequel's."""
        before = await self._read_clocks()
        for request, facts in asks:
            await self.send(request, facts)
        if sequel:
            await sequel
        after = await self._read_clocks()
        spent = (now - then for now, then in zip(after, before, strict=True))
        return Cost(len(asks), *(1000 * each / len(asks) for each in spent))

    async def _read_clocks(self) -> list[float]:
        await asyncio.sleep(_SETTLING_SECONDS)
        # This is Linux's id for the CPU clock of another process. /proc counts only in 10 ms.
        return [time.clock_gettime(~pid << 3 | 2) for pid in (self.node.pid, self.redis.pid)]


@asynccontextmanager
async def staged(
    size: Size, surface: Surface, saved: Path | None, *, bots: bool = False, **settings: str
) -> AsyncIterator[Scene]:
    """Start a service of this size. Its data is taken from `saved`, or built and put there."""
    redis = RedisServer("auto-aof-rewrite-percentage 0")
    journal, is_built = redis.folder / "appendonlydir", bool(saved and saved.exists())  # noqa: ASYNC240
    if is_built:
        shutil.copytree(saved, journal)
    with redis, PlainProvider() as provider:
        unlimited = Settings(rate_limits=False, redis_timeout_seconds=60)
        async with open_service(unlimited, redis.url, serve.CATALOGUE) as backstage:
            if not is_built:
                await populate(backstage, redis.port, size)
            if saved and not is_built:
                _rewrite_journal(redis)
                shutil.copytree(journal, saved)
            for line in DURABILITY:
                redis.command("CONFIG", "SET", *line.split())
            node = Node(
                redis.url,
                program=[sys.executable, "-m", serve.__name__],
                bots=bots,
                operator_key=OPERATOR_KEY,
                oidc_providers=json.dumps([provider.setting]),
                redis_timeout_seconds=60,
                **_ALLOWANCES,
                **settings,
            )
            with running(node):
                client = httpx.AsyncClient(base_url=node.url, trust_env=False, timeout=600)
                async with client as http:
                    yield Scene(redis, node, backstage, provider, surface, http)


def _rewrite_journal(redis: RedisServer) -> None:
    redis.command("BGREWRITEAOF")
    wait_until(lambda: b"aof_rewrite_in_progress:0" in redis.command("INFO"), "Redis's rewrite")
