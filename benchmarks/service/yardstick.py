"""boardgame.io, spoken to as its own client would: Socket.IO over a WebSocket."""

import asyncio
import os
import re
import socket
import subprocess
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import msgspec

from benchmarks.service.games import SEATS, Script
from benchmarks.service.wire import HOST, HttpClient, Socket, require
from tests.support.redis_server import free_port, wait_until

_FOLDER = Path(__file__).with_name("boardgame")
_GAME = "standin"
_EVENT = f"42/{_GAME},".encode()
_STATE_ID = re.compile(rb'"_stateID":(\d+)')


class _Player(Socket):
    _is_admitted = False

    async def sit(self, match: str, seat: int, credentials: str) -> None:
        self._match, self._seat, self._credentials = match, str(seat), credentials
        while not self._is_admitted:
            await self._next_message()
        await self._emit("sync", match, self._seat, credentials, SEATS)
        await self.until_move(0)

    async def play(self, number: int, notation: str) -> None:
        move = {"type": "play", "args": [notation]}
        who = {"playerID": self._seat, "credentials": self._credentials}
        action = {"type": "MAKE_MOVE", "payload": move | who}
        await self._emit("update", action, number - 1, self._match, self._seat)

    async def _emit(self, *event: object) -> None:
        await self.send(_EVENT + msgspec.json.encode(event))

    async def _on_message(self, message: bytes) -> None:
        if message.startswith((_EVENT + b'["update"', _EVENT + b'["sync"')):
            self._keep(message, int(_STATE_ID.search(message)[1]))
        elif message.startswith(b"0"):
            await self.send(f"40/{_GAME},".encode())
        elif message.startswith(b"40"):
            self._is_admitted = True
        elif message == b"2":
            await self.send(b"3")


class _Sitting:
    def __init__(self, script: Script, players: list[_Player]) -> None:
        self.move_numbers = range(1, len(script.turns) + 1)
        self._script = script
        self._players = players
        self._played = 0

    async def play(self, number: int) -> None:
        notation = self._script.turns[number - 1].notation
        await self._players[(number - 1) % SEATS].play(number, notation)
        for player in self._players:
            await player.until_move(number)
        self._played = number

    def check(self) -> None:
        for player in self._players:
            require(len(player.pushes) == 1 + self._played, "a push was missed")


@dataclass(frozen=True)
class Yardstick:
    pids: Sequence[int]
    port: int
    redis_pids = ()

    @asynccontextmanager
    async def seat(self, scripts: Sequence[Script]) -> AsyncIterator[list[_Sitting]]:
        async with AsyncExitStack() as stack:
            sittings = [_Sitting(script, await self._open_match(stack)) for script in scripts]
            await asyncio.sleep(0.1)
            yield sittings
            for sitting in sittings:
                sitting.check()

    async def _open_match(self, stack: AsyncExitStack) -> list[_Player]:
        players = []
        async with HttpClient(self.port) as lobby:
            created = await lobby.post(f"/games/{_GAME}/create", {"numPlayers": SEATS})
            match = msgspec.json.decode(created)["matchID"]
            for seat in range(SEATS):
                joined = await lobby.post(f"/games/{_GAME}/{match}/join", {"playerName": "Ana"})
                player = await _Player.open(self.port, "/socket.io/?EIO=4&transport=websocket")
                stack.push_async_callback(player.close)
                await player.sit(match, seat, msgspec.json.decode(joined)["playerCredentials"])
                players.append(player)
        return players


@contextmanager
def boardgame_io() -> Iterator[Yardstick]:
    if not (_FOLDER / "node_modules").exists():
        raise SystemExit(f"boardgame.io is missing: run make bench, or npm install in {_FOLDER}.")
    port = free_port()
    command = ["node", str(_FOLDER / "server.js"), str(port)]
    with subprocess.Popen(command, env=os.environ | {"NODE_ENV": "production"}) as process:
        try:
            wait_until(lambda: _is_listening(port), "boardgame.io to start")
            yield Yardstick([process.pid], port)
        finally:
            process.kill()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
