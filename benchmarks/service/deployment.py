"""API nodes and their Redis, as deploy/ runs them."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass, field

from benchmarks.service.games import SEATS, Script
from benchmarks.service.operations import Frontend
from benchmarks.service.sittings import GraphQLSitting
from service.actions.bundle import ApiCaller
from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.model.tables.table import Table
from service.process.wiring import Service, open_service
from service.tables.draft import Draft
from service.tables.play import moves as table_moves
from tests.support.in_process import signed_in
from tests.support.processes import Node, running
from tests.support.redis_server import RedisServer

DURABILITY = ("appendonly yes", "appendfsync always")
_TABLES_SEATED_AT_ONCE = 50


@dataclass(frozen=True)
class Deployment:
    redis: RedisServer
    nodes: Sequence[Node]
    # This process's own way in, to set tables up and to check them without troubling the node.
    backstage: Service
    frontend: Frontend = field(default_factory=Frontend)

    @property
    def node(self) -> Node:
        return self.nodes[0]

    @property
    def pids(self) -> list[int]:
        return [node.pid for node in self.nodes]

    @property
    def redis_pids(self) -> list[int]:
        return [self.redis.pid]

    @asynccontextmanager
    async def seat(
        self, scripts: Sequence[Script], *, moves: range | None = None, spectators: int = 0
    ) -> AsyncIterator[list[GraphQLSitting]]:
        """New players at a new table for each script, to play all its moves or just `moves`."""

        async def seat_one(script: Script) -> GraphQLSitting:
            numbers = moves or range(1, len(script.turns) + 1)
            players = [await signed_in(self.backstage) for _ in range(SEATS)]
            table = await start_table(script, players, numbers.start - 1)
            sitting = GraphQLSitting(script, table, self.frontend, numbers[-1])
            tokens = [player.token for player in players] + [None] * spectators
            await sitting.connect(stack, [node.port for node in self.nodes], tokens)
            return sitting

        sittings: list[GraphQLSitting] = []
        async with AsyncExitStack() as stack:
            for start in range(0, len(scripts), _TABLES_SEATED_AT_ONCE):
                batch = scripts[start : start + _TABLES_SEATED_AT_ONCE]
                sittings += await asyncio.gather(*map(seat_one, batch))
            # Lets the pushes that tell who is online go by.
            await asyncio.sleep(0.1)
            yield sittings
            for sitting in sittings:
                await sitting.check((await self.backstage.tables.load(sitting.table.id)).table)


@asynccontextmanager
async def deployed(nodes: int = 1, **settings: object) -> AsyncIterator[Deployment]:
    """Nodes have the default settings, rate limits among them, but leave bots to workers."""
    unlimited = Settings(rate_limits=False, redis_timeout_seconds=60)
    with RedisServer(*DURABILITY) as redis:
        processes = [Node(redis.url, **{"bots": False} | settings) for _ in range(nodes)]
        with running(*processes):
            async with open_service(unlimited, redis.url) as backstage:
                yield Deployment(redis, processes, backstage)


async def start_table(script: Script, players: Sequence[ApiCaller], moves_played: int = 0) -> Table:
    host, *guests = players
    options = {script.game: script.options}
    opened = await host.actions.seating.opening.create_table(
        host, script.game, Setup(SEATS), options_by_game=options, seed=script.seed
    )
    for guest in guests:
        await host.actions.seating.joining.join_table(guest, opened.table.id, None)

    def catch_up(draft: Draft) -> None:
        for seat, notation in script.turns[:moves_played]:
            table_moves.make_move(
                draft, seat, table_moves.parse_move(draft.table, notation), by_bot=False
            )

    return (await host.actions.play.playing.committer.change(opened.table.id, catch_up)).table
