"""One table, played to its end by clients that act only on what their streams tell them."""

import asyncio
import random
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field

from sobremesa_client import LiveTable
from tests.chaos.clients import EVENT_FIELDS, Clients

CREATE = """
mutation($input: CreateTableInput!) { createTable(input: $input) { table { id } error { code } } }
"""
JOIN = """
mutation($id: ID!, $requestId: String) {
  joinTable(input: {tableId: $id, requestId: $requestId}) { error { code } }
}
"""
TABLE_FIELDS = "mySeat legalMoves { notation }"
ONE_GAME_SECONDS = 120
SHORTEST_TURN_SECONDS = 10

Interruptions = dict[int, Callable[[], Awaitable[object]]]


@dataclass
class Match:
    """A table with two or more people is rated. `interruptions` run before the numbered moves."""

    name: str
    game: str
    players: Sequence[tuple[str, str]]
    bots: Sequence[str]
    bot_delay_ms: int = 0
    turn_seconds: int | None = None
    interruptions: Interruptions = field(default_factory=dict)
    table_id: str = ""
    # By move number: the seat and the notation.
    acknowledged: dict[int, tuple[int, str]] = field(default_factory=dict)
    streams: list[list[dict]] = field(default_factory=list)

    @property
    def is_rated(self) -> bool:
        return len(self.players) > 1

    @property
    def is_simultaneous(self) -> bool:
        return self.game == "BIDS"

    def _next_number(self, table: dict) -> int:
        """The number that the viewer's next move will have. Bids are recorded in seat order."""
        return table["moveCount"] + 1 + table["mySeat"] * self.is_simultaneous

    async def play(self, clients: Clients) -> None:
        host, *guests = (token for token, _ in self.players)
        setup = {
            "game": self.game,
            "seats": len(self.players) + len(self.bots),
            "bots": self.bots,
            "botDelayMs": self.bot_delay_ms,
            "turnSeconds": self.turn_seconds,
            "rated": self.is_rated,
            "requestId": self.name,
        }
        self.table_id = (await clients.mutate(CREATE, host, input=setup))["table"]["id"]
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._watch(clients))
            for token in (host, *guests):
                tasks.create_task(self._attend(clients, token))
            for token in guests:
                await clients.mutate(JOIN, token, id=self.table_id)

    async def _watch(self, clients: Clients) -> None:
        """As a spectator whose stream nothing filters."""
        events: list[dict] = []
        self.streams.append(events)
        async with aclosing(clients.follow(self.table_id, None)) as updates:
            async for update in updates:
                events += update["events"]
                if self._is_over(events):
                    return

    async def _attend(self, clients: Clients, token: str) -> None:
        """As a player at the library's live table."""
        events: list[dict] = []
        self.streams.append(events)
        async with clients.open(token) as client:
            live = client.table(self.table_id, fields=TABLE_FIELDS, event_fields=EVENT_FIELDS)
            live.on_event(lambda event: events.append({k: event[k] for k in EVENT_FIELDS.split()}))
            async for _ in live.changes():
                if self._is_over(events):
                    return
                if live.table and live.table["legalMoves"]:
                    await self._move(live, live.table)

    def _is_over(self, events: list[dict]) -> bool:
        last_event = "RatingsAppliedEvent" if self.is_rated else "GameEndedEvent"
        return bool(events) and events[-1]["__typename"] == last_event

    async def _move(self, live: LiveTable, table: dict) -> None:
        number = self._next_number(table)
        assert number not in self.acknowledged, f"{self.table_id} asked for move {number} again"
        for due in [due for due in self.interruptions if due <= number]:
            await self.interruptions.pop(due)()
        notation = random.Random(f"{self.name}:{number}").choice(table["legalMoves"])["notation"]
        await live.play(notation)
        self.acknowledged[number] = (table["mySeat"], notation)


async def play_one(clients: Clients, interruptions: Interruptions | None = None) -> Match:
    """A rated game of Kumbha among two new players and a bot."""
    players = [await clients.sign_in() for _ in range(2)]
    match = Match("only", "KUMBHA", players, ["MEDIUM"], interruptions=interruptions or {})
    async with asyncio.timeout(ONE_GAME_SECONDS):
        await match.play(clients)
    assert not match.interruptions, "The game ended before it was interrupted"
    return match
