"""One table, kept current."""

import asyncio
import math
import time
from collections.abc import AsyncIterator, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic

from typing_extensions import TypeVar

from sobremesa_client.documents import definitions_in, selection_of
from sobremesa_client.errors import ApiError, ClosedError, unless_refused
from sobremesa_client.generated.types import Table, TableEventFields
from sobremesa_client.signals import Live, Signal
from sobremesa_client.transport import Transport

T = TypeVar("T", default=Table)
E = TypeVar("E", default=TableEventFields)

# How long a change may lag its mutation's reply before it is asked for.
_PUSH_PATIENCE_SECONDS = 0.7
_TABLE_CORE = "id version status moveCount isMyTurn serverTime turnDeadline movedToTableId"
_EVENT_CORE = "__typename version at text"
_VARIABLES = "$id: ID!, $after: Int!, $at: DateTime"
_AFTER = "afterVersion: $after, afterEventAt: $at"
_PLAY_MOVE = """mutation PlayMove($input: PlayMoveInput!) {
  playMove(input: $input) { table { version } error { code message field } }
}"""


@dataclass(eq=False)
class _Move:
    notation: str
    number: int
    delivery: asyncio.Task[None]
    waiters: int = 0
    refusal: Exception | None = None


class LiveTable(Live, Generic[T, E]):
    """One table. Whatever the source, it never goes backwards and no event comes twice."""

    def __init__(self, transport: Transport, id: str, fields: str, event_fields: str) -> None:
        """Use `Client.table`."""
        super().__init__()
        self.id = id
        self.on_loaded: Signal[T] = Signal()
        """It comes again if the player changes or the service's storage has lost events."""
        self.on_event: Signal[E] = Signal()
        """Each event of the log, once and in order after each `on_loaded`."""
        self._transport = transport
        self._table: Any = None
        self._events: list[Any] = []
        self._is_loading = True
        self._loads = 0
        self._clock = (0.0, 0.0)
        self._pending: _Move | None = None
        self._moves: set[_Move] = set()
        table = f"{_TABLE_CORE} {selection_of(fields)}"
        event = f"{_EVENT_CORE} {selection_of(event_fields)}"
        definitions = definitions_in(fields, event_fields)
        self._query = f"""query TableAndLog({_VARIABLES}) {{
          table(id: $id) {{ {table} log: events({_AFTER}, first: 500) {{ {event} }} }}
        }} {definitions}"""
        self._updates = f"""subscription TableUpdates({_VARIABLES}) {{
          tableUpdates(tableId: $id, {_AFTER}) {{ table {{ {table} }} events {{ {event} }} }}
        }} {definitions}"""
        self._start(self._follow())
        self._stop_listening += [
            transport.on_close(lambda _: self.close()),
            transport.identity.on_player(self._change_player),
        ]

    @property
    def table(self) -> T | None:
        """The newest view, or None until it has loaded."""
        table: T | None = self._table
        return table

    @property
    def events(self) -> list[E]:
        """The whole log."""
        return self._events

    @property
    def pending(self) -> str | None:
        """The notation of the move that was played and that the table does not show yet."""
        return self._pending.notation if self._pending else None

    def seconds_left(self, deadline: str | None = None) -> int | None:
        """Returns the whole seconds until the turn's deadline, or another time of the service."""
        deadline = deadline or (self._table and self._table["turnDeadline"])
        if not deadline:
            return None
        service_time, own_time = self._clock
        now = service_time + time.monotonic() - own_time
        return max(0, math.ceil(datetime.fromisoformat(deadline).timestamp() - now))

    async def turns(self) -> AsyncIterator[T]:
        """Yields the table whenever it waits for the player's move, until the game is over."""
        async for _ in self.changes():
            if self._is_loading or self._pending:
                continue
            if self._table["isMyTurn"]:
                yield self._table
            elif self._table["status"] in ("FINISHED", "ABANDONED") and self._has_reached(
                self._table["version"]
            ):
                return

    async def each_event(self) -> AsyncIterator[E]:
        """Yields what `on_event` gives, from the first event, until this is closed."""
        loads = count = 0
        async for _ in self.changes():
            if loads != self._loads:
                loads, count = self._loads, 0
            while loads == self._loads and count < len(self._events):
                count += 1
                yield self._events[count - 1]

    async def play(self, move: str | Mapping[str, Any]) -> None:
        """Plays a legal move or a notation through any outage, and returns once it is shown.

        Until then it is `pending`, and playing it again does nothing more.
        """
        notation = move if isinstance(move, str) else move["notation"]
        if self._is_loading:
            raise self.error or ApiError("WRONG_STATUS", "The table is not loaded.")
        playing = self._pending or self._begin(notation)
        if playing.notation != notation:
            raise ApiError("STALE_MOVE", "Another move is still pending.")
        playing.waiters += 1
        try:
            await asyncio.wait([playing.delivery])
        finally:
            playing.waiters -= 1
            if not playing.waiters:
                self._abandon(playing)
        if playing.delivery.cancelled():
            raise playing.refusal or ClosedError("It was closed.")
        playing.delivery.result()

    def _begin(self, notation: str) -> _Move:
        number = self._table["moveCount"] + 1
        move = _Move(notation, number, self._start(self._deliver(notation, number)))
        self._moves.add(move)
        self._pending = move
        self._announce_change()
        return move

    def _abandon(self, move: _Move) -> None:
        move.delivery.cancel()
        self._moves.discard(move)
        if self._pending is move:
            self._pending = None
            self._announce_change()

    async def _deliver(self, notation: str, number: int) -> None:
        variables = {"input": {"tableId": self.id, "move": notation, "moveNumber": number}}
        reply = await self._transport.ask_on_socket(_PLAY_MOVE, variables)
        if not reply:
            # A restore may have given the move's number to a position that the player never saw.
            await self._catch_up()
            reply = await self._transport.request(
                _PLAY_MOVE, variables, before_retry=self._catch_up
            )
        # A repeat gives no table if the player has left a private one since.
        table = unless_refused(reply)["playMove"]["table"]
        version = table["version"] if table else 0
        with suppress(TimeoutError):
            async with asyncio.timeout(_PUSH_PATIENCE_SECONDS if self.connection == "live" else 0):
                await self.until(lambda: self._has_reached(version) and not self._awaits(number))
            return
        await self._catch_up()

    def _has_reached(self, version: int) -> bool:
        return bool(self._events) and self._events[-1]["version"] >= version

    def _awaits(self, number: int) -> bool:
        """Seats that choose at once share a number, which rises when the last has chosen."""
        return bool(self._table["isMyTurn"] and self._table["moveCount"] + 1 == number)

    def _following(self, events: list[Any]) -> dict[str, Any]:
        last = events[-1] if events else {"version": 0, "at": None}
        return {"id": self.id, "after": last["version"], "at": last["at"]}

    async def _follow(self) -> None:
        try:
            self._table, self._events = await self._read([])
            self._is_loading = False
            self._loads += 1
            self._set_clock()
            self.on_loaded.emit(self._table)
            self._announce(self._events)
            updates = self._transport.subscribe(
                self._updates, lambda: self._following(self._events), self._interrupt
            )
            async with aclosing(updates):
                async for data in updates:
                    # A listener may have closed this, and the task ends only when it next waits.
                    if self._is_loading:
                        return
                    self.connection = "live"
                    self._receive(data["tableUpdates"]["table"], data["tableUpdates"]["events"])
        except Exception as error:
            self._fail(error)

    async def _catch_up(self) -> None:
        """Reads what the subscription has not brought, and so checks that the history stands."""
        try:
            self._receive(*await self._read(self._events))
        except ApiError as error:
            if error.code in ("VERSION_AHEAD", "NOT_FOUND"):
                self._fail(error)
            raise

    async def _read(self, held: list[Any]) -> tuple[Any, list[Any]]:
        """Returns the table, and all of its log after these events."""
        events: list[Any] = []
        while True:
            data = await self._transport.request(self._query, self._following(events or held))
            if not (table := data["table"]):
                raise ApiError("NOT_FOUND", "There is no such table.")
            events += (page := table.pop("log"))
            if not page or page[-1]["version"] >= table["version"]:
                return table, events

    def _receive(self, table: Any, events: list[Any]) -> None:
        if table["version"] >= self._table["version"]:
            self._table = table
            self._set_clock()
        new = [event for event in events if not self._has_reached(event["version"])]
        self._events = self._events + new
        # The next move may be due before the reply to the last has come.
        if self._pending and not self._awaits(self._pending.number):
            self._pending = None
        self._announce(new)
        if any(event["__typename"] == "PlayerChangedEvent" and event["text"] for event in new):
            self._start(self._reword())

    def _announce(self, events: list[Any]) -> None:
        self._announce_change()
        for event in events:
            self.on_event.emit(event)

    async def _reword(self) -> None:
        """Reads the log again, since the texts that are held still have a player's old name."""
        with suppress(ApiError):
            fresh = {(event["version"], event["at"]): event for event in (await self._read([]))[1]}
            self._events = [fresh.get((held["version"], held["at"]), held) for held in self._events]
            self._announce_change()

    def _set_clock(self) -> None:
        service_time = datetime.fromisoformat(self._table["serverTime"]).timestamp()
        self._clock = (service_time, time.monotonic())

    def _change_player(self, token: str | None) -> None:
        """Drops what the last player saw."""
        error = ApiError("UNAUTHENTICATED", "The player is no longer signed in.")
        self._table, self._events = None, []
        if token:
            self._load_again(error)
        else:
            self._end(error)

    def _fail(self, error: Exception) -> None:
        if isinstance(error, ApiError) and error.code == "VERSION_AHEAD":
            self._load_again(error)
        else:
            self._end(error)

    def _load_again(self, reason: ApiError) -> None:
        self._stop_work(reason)
        self._start(self._follow())
        self._interrupt()

    def _stop_work(self, reason: Exception) -> None:
        super()._stop_work(reason)
        for move in self._moves:
            move.refusal = reason
        self._is_loading, self._pending = True, None
