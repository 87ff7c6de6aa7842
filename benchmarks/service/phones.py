"""The bytes that a game costs a phone over each transport, and what compressing them costs."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import httpx
from websockets.asyncio.client import connect

from benchmarks.service.crowds import resident_mb
from benchmarks.service.deployment import Deployment, deployed, start_table
from benchmarks.service.games import SEATS, Script, usual_games
from benchmarks.service.load import metered
from benchmarks.service.operations import OPERATIONS
from benchmarks.service.report import show
from benchmarks.service.wire import HOST, require
from tests.support.in_process import signed_in

GAMES_EACH = 5
STREAMS = 200
# Each client would otherwise load the certificates anew.
_UNUSED_TLS = httpx.create_ssl_context()
_MOVE_COUNT = re.compile(r'"moveCount":(\d+)')


class Seat(NamedTuple):
    port: int
    token: str | None
    game: str
    table_id: str

    @property
    def credentials(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    @property
    def subscription(self) -> dict[str, object]:
        variables = {"id": self.table_id, "after": 0}
        return {"query": OPERATIONS[self.game.title()], "variables": variables}

    def mutation(self, move: dict[str, object]) -> dict[str, object]:
        variables = {"input": {"tableId": self.table_id, **move}}
        return {"query": OPERATIONS["Play"], "variables": variables}


class Line(NamedTuple):
    """A client's way to a table: what it is sent, and how it moves."""

    texts: AsyncIterator[str]
    play: Callable[[dict[str, object]], Awaitable[object]]

    async def until_move(self, number: int) -> None:
        while str(number) not in _MOVE_COUNT.findall(text := await anext(self.texts)):
            require('"message"' not in text, text)


Transport = Callable[[Seat], AbstractAsyncContextManager[Line]]


@asynccontextmanager
async def _socket(seat: Seat) -> AsyncIterator[Line]:
    url = f"ws://{HOST}:{seat.port}/graphql"
    async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:

        async def say(**message: object) -> None:
            await socket.send(json.dumps(message))

        await say(type="connection_init", payload=seat.credentials)
        await say(id="follow", type="subscribe", payload=seat.subscription)
        yield Line(
            (text async for text in socket if '"id":"follow"' in text),
            lambda move: say(
                id=str(move["moveNumber"]), type="subscribe", payload=seat.mutation(move)
            ),
        )


def _http(seat: Seat) -> httpx.AsyncClient:
    url = f"http://{HOST}:{seat.port}"
    return httpx.AsyncClient(
        base_url=url, headers=seat.credentials, timeout=60, trust_env=False, verify=_UNUSED_TLS
    )


@asynccontextmanager
async def _graphql_stream(accept: str, seat: Seat) -> AsyncIterator[Line]:
    request = {"json": seat.subscription, "headers": {"Accept": accept}}
    async with _http(seat) as http, http.stream("POST", "/graphql", **request) as stream:
        yield Line(
            stream.aiter_lines(), lambda move: http.post("/graphql", json=seat.mutation(move))
        )


@asynccontextmanager
async def _rest(seat: Seat) -> AsyncIterator[Line]:
    path = f"/v1/tables/{seat.table_id}"
    async with _http(seat) as http, http.stream("GET", f"{path}/stream") as stream:
        yield Line(stream.aiter_lines(), lambda move: http.post(f"{path}/moves", json=move))


TRANSPORTS: dict[str, Transport] = {
    "WebSocket": _socket,
    "SSE": partial(_graphql_stream, "text/event-stream"),
    "multipart": partial(_graphql_stream, 'multipart/mixed;subscriptionSpec="1.0"'),
    "REST": _rest,
}


async def phone_bytes() -> bool:
    """One player's bytes for a whole game, and a node's cost of compressing its streams."""
    async with deployed() as plain, deployed(compress_streams=True) as compressing:
        for game in ("kumbha", "calabaza"):
            scripts = usual_games(game, GAMES_EACH)
            moves = sum(len(script.turns) for script in scripts) / len(scripts)
            for name, transport in TRANSPORTS.items():
                sizes = [await _mean_kb(each, transport, scripts) for each in (plain, compressing)]
                show(
                    f"{game}, {moves:.0f} moves, {name}",
                    "{:.0f} KB; compressed {:.0f}".format(*sizes),
                )
    for name in ("WebSocket", "SSE"):
        for is_compressed in (False, True):
            async with deployed(compress_streams=is_compressed) as ours:
                cost = await _cost_of_streams(ours, TRANSPORTS[name])
            show(f"{name}, {'compressed' if is_compressed else 'plain'}", cost)
    return True


@dataclass
class _Meter:
    """Relays connections to a port, and counts their bytes in both directions."""

    port: int
    count: int = 0

    async def relay(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        far_reader, far_writer = await asyncio.open_connection(HOST, self.port)
        copies = self._copy(reader, far_writer), self._copy(far_reader, writer)
        await asyncio.gather(*copies, return_exceptions=True)

    async def _copy(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        while data := await reader.read(65536):
            self.count += len(data)
            writer.write(data)
        writer.close()


async def _mean_kb(ours: Deployment, transport: Transport, scripts: list[Script]) -> float:
    meter = _Meter(ours.node.port)
    async with await asyncio.start_server(meter.relay, HOST, 0) as relay:
        for script in scripts:
            players = [await signed_in(ours.backstage) for _ in range(SEATS)]
            table = await start_table(script, players)
            port = relay.sockets[0].getsockname()[1]
            async with transport(Seat(port, players[0].token, script.game, table.id)) as line:
                await line.until_move(0)
                for number, (seat, notation) in enumerate(script.turns, 1):
                    if seat == 0:
                        await line.play({"move": notation, "moveNumber": number})
                    else:
                        mover = players[seat]
                        await mover.actions.play.playing.play_move(
                            mover, table.id, notation, number
                        )
                    await line.until_move(number)
    return meter.count / len(scripts) / 1000


async def _cost_of_streams(ours: Deployment, transport: Transport) -> str:
    """Plays a game before spectators, who share each push, so that little else is measured."""
    (script,) = usual_games("kumbha", 1)
    await _mean_kb(ours, transport, [script])
    players = [await signed_in(ours.backstage) for _ in range(SEATS)]
    table = await start_table(script, players)
    spectator, before = (
        Seat(ours.node.port, None, script.game, table.id),
        resident_mb(ours.node.pid),
    )
    async with AsyncExitStack() as stack:
        lines = [await stack.enter_async_context(transport(spectator)) for _ in range(STREAMS)]
        await asyncio.gather(*(line.until_move(0) for line in lines))
        with metered(ours, STREAMS * len(script.turns)) as push:
            for number, (seat, notation) in enumerate(script.turns, 1):
                mover = players[seat]
                await mover.actions.play.playing.play_move(mover, table.id, notation, number)
                await asyncio.gather(*(line.until_move(number) for line in lines))
        grown_kb = 1000 * (resident_mb(ours.node.pid) - before) / STREAMS
    return f"{grown_kb:.0f} KB a stream, {1000 * push.server:.0f} µs a push"
