"""The player's open tables, kept current."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import aclosing
from typing import Any, Generic

from typing_extensions import TypeVar

from sobremesa_client.documents import definitions_in, selection_of
from sobremesa_client.errors import ApiError
from sobremesa_client.generated.types import GameTableFields
from sobremesa_client.signals import Live, Signal
from sobremesa_client.transport import Transport

Listed = TypeVar("Listed", default=GameTableFields)

_REREAD_SECONDS = 10
_CORE = "id status mySeat isHost isInvited myRematch"
_OPEN = ["WAITING", "PLAYING"]


class MyTables(Live, Generic[Listed]):
    """The player's open tables, invitations and offers of a rematch."""

    def __init__(self, transport: Transport, fields: str) -> None:
        """Use `Client.my_tables`."""
        super().__init__()
        self.on_offered: Signal[Listed] = Signal()
        """An invitation or a rematch. Each offer comes once."""
        self.on_left: Signal[str] = Signal()
        """The id of a table that has ended, or that the player is no longer at."""
        self._transport = transport
        self._tables: dict[str, Any] = {}
        self._is_loaded = False
        # What the stream has sent since it last started, which no read may overrule.
        self._streamed: set[str] = set()
        self._reading: asyncio.Task[None] | None = None
        table, definitions = f"{_CORE} {selection_of(fields)}", definitions_in(fields)
        self._updates = f"""subscription MyTableUpdates {{
          myTableUpdates {{ table {{ {table} }} }}
        }} {definitions}"""
        self._page = f"""query MyTables($statuses: [TableStatus!], $after: String) {{
          myTables(filter: {{ statuses: $statuses }}, after: $after) {{
            nextCursor tables {{ {table} }}
          }}
        }} {definitions}"""
        self._start(self._follow())
        self._stop_listening += [
            transport.on_close(lambda _: self.close()),
            transport.identity.on_player(self._change_player),
        ]

    @property
    def tables(self) -> list[Listed] | None:
        """None until they have loaded."""
        return list(self._tables.values()) if self._is_loaded else None

    async def each_update(self) -> AsyncIterator[Listed]:
        """Yields each listed table, and then its newest view whenever that has changed."""
        given: dict[str, Any] = {}
        async for _ in self.changes():
            given = {id_: table for id_, table in given.items() if id_ in self._tables}
            for id_ in list(self._tables):
                if (table := self._tables.get(id_)) and table is not given.get(id_):
                    given[id_] = table
                    yield table

    async def _follow(self) -> None:
        updates = self._transport.subscribe(self._updates, self._on_start, self._interrupt)
        try:
            async with aclosing(updates):
                async for data in updates:
                    table = data["myTableUpdates"]["table"]
                    self._streamed.add(table["id"])
                    self._put(table["id"], table)
                    self._announce_change()
        except Exception as error:
            if isinstance(error, ApiError) and error.code == "VERSION_AHEAD":
                self._start(self._follow())
                self._interrupt()
            else:
                self._end(error)

    def _on_start(self) -> dict[str, Any]:
        self._streamed.clear()
        self._reading = self._start(self._reconcile())
        return {}

    def _interrupt(self) -> None:
        if self._reading:
            self._reading.cancel()
        super()._interrupt()

    async def _reconcile(self) -> None:
        """Reads the list, since a new stream says nothing of what ended or was offered before."""
        while True:
            try:
                found = await self._read(_OPEN) | await self._read(["FINISHED"], is_whole=False)
                break
            except Exception as error:
                if isinstance(error, ApiError) and error.code in ("TOO_COMPLEX", "BAD_REQUEST"):
                    self._end(error)
                    return
            # The stream itself deals with a refused token, and any other fault may pass.
            await asyncio.sleep(_REREAD_SECONDS)
        self._is_loaded, self.connection = True, "live"
        for id_ in self._tables | found:
            if id_ not in self._streamed:
                self._put(id_, found.get(id_))
        self._announce_change()

    async def _read(self, statuses: list[str], is_whole: bool = True) -> dict[str, Any]:
        found: dict[str, Any] = {}
        after = None
        while True:
            data = await self._transport.request(self._page, {"statuses": statuses, "after": after})
            found |= {table["id"]: table for table in data["myTables"]["tables"]}
            if not (is_whole and (after := data["myTables"]["nextCursor"])):
                return found

    def _put(self, id_: str, table: Any) -> None:
        before = self._tables.get(id_)
        if _is_offer(table) or _is_open(table):
            self._tables[id_] = table
        else:
            self._tables.pop(id_, None)
        was_open = before and before["status"] != "FINISHED"
        if was_open and (id_ not in self._tables or table["status"] == "FINISHED"):
            self.on_left.emit(id_)
        if _is_offer(table) and not _is_offer(before):
            self.on_offered.emit(table)

    def _change_player(self, token: str | None) -> None:
        self._tables, self._is_loaded = {}, False
        if token:
            self._interrupt()
        else:
            self._end(ApiError("UNAUTHENTICATED", "The player is no longer signed in."))


def _is_offer(table: Any) -> bool:
    return bool(table and (table["isInvited"] or table["myRematch"] == "INVITED"))


def _is_open(table: Any) -> bool:
    return bool(
        table and table["status"] in _OPEN and (table["mySeat"] is not None or table["isHost"])
    )
