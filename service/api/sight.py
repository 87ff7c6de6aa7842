"""A table as one viewer sees it. Every position and move that leaves the service passes here."""

import asyncio
from functools import cached_property
from typing import Any

from engine.game import Move
from service.api.game_api import GameMove, Narrator
from service.caller import Caller
from service.games.registry import GAME_APIS
from service.model.player import Person
from service.model.table import Seat, Snapshot, Status


class Sight:
    """It keeps the viewer's seat and rights but not who they are, so that equals can share it."""

    def __init__(self, caller: Caller, viewer_id: str | None, snapshot: Snapshot) -> None:
        self.service = caller.service
        self.translator = caller.translator
        self.table = snapshot.table
        self.online_seats = snapshot.online_seats
        self.seat = self.table.seat_of(viewer_id)
        self.is_host = self.table.is_host(viewer_id)
        self.api = GAME_APIS[self.table.game]

    @cached_property
    def narrator(self) -> Narrator:
        names = tuple(self._name_of(index, seat) for index, seat in enumerate(self.table.seats))
        return Narrator(self.translator, self.table.options, names)

    def _name_of(self, index: int, seat: Seat) -> str:
        if seat.person:
            return seat.person.name
        if seat.erased:
            return self.translator.text("tables.former_player")
        if seat.bot is None:
            return self.translator.text("tables.empty_seat")
        level = self.translator.text(f"tables.levels.{seat.bot}")
        return self.translator.text("tables.bot_name", level=level, number=index + 1)

    def person_at(self, seat: int | None, version: int) -> Person | None:
        """Who had a seat at that version, if they still do. No seat means a host who watches."""
        if seat is None:
            return self.table.host
        return self.table.seats[seat].person if self.table.seats[seat].since <= version else None

    def move(self, move: Move) -> GameMove:
        return self.api.move(move, self.narrator)

    def options(self) -> Any:
        return self.api.options(len(self.table.seats), self.table.options)

    def state(self) -> Any:
        if self.table.state is None:
            return None
        return self._show(self.table.state, reveal=self.table.status is Status.FINISHED)

    async def state_after(self, move_count: int, *, reveal: bool = False) -> Any:
        """What the viewer could see then. `reveal` has effect only once the table is finished."""
        table = self.table
        state = table.state
        if move_count != table.move_count:
            state = (await asyncio.shield(self._past))[move_count]
        is_the_end = table.rules.to_act(state) is None
        return self._show(state, reveal=table.status is Status.FINISHED and (reveal or is_the_end))

    @cached_property
    def _past(self) -> asyncio.Future[list[Any]]:
        # A page of events asks for many positions at once, and one replay serves them all.
        return asyncio.ensure_future(self.service.history.states(self.table))

    def _show(self, state: Any, *, reveal: bool) -> Any:
        return self.api.state(self.table.rules.view(state, self.seat, reveal=reveal))
