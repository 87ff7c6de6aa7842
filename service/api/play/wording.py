"""A table's names and moves in one language."""

from functools import cached_property
from typing import Any

from ai.reasons import Reason
from engine.game import Move
from service.api.games.game_api import GameApi, GameMove, Narrator
from service.i18n import Translator
from service.model.players.player import Person
from service.model.tables.seat import Seat
from service.model.tables.table import Table


class TableWording:
    """What it takes to put a table into words. It knows no viewer, and reads nothing."""

    def __init__(self, table: Table, translator: Translator) -> None:
        self.table = table
        self.translator = translator
        self.api: GameApi = table.hosted.api

    @cached_property
    def narrator(self) -> Narrator:
        names = tuple(self._name_of(index, seat) for index, seat in enumerate(self.table.seats))
        return Narrator(self.translator, self.table.options, names, self.table.shows_secrets)

    def person_at(self, seat: int | None, version: int) -> Person | None:
        """Return who had a seat at that version, if they still do. No seat means the host."""
        if seat is None:
            return self.table.host
        return self.table.seats[seat].person if self.table.seats[seat].since <= version else None

    def name(self, person: Person) -> str:
        """Return a player's name for a text, which marks a program even in an older client."""
        if person.is_program:
            return self.translator.text("programs.name", name=person.name)
        return person.name

    def move(self, move: Move) -> GameMove:
        return self.api.move(move, self.narrator)

    def move_in(self, view: Any, move: Move) -> GameMove:
        """Return a move as it is offered to a seat that has this view."""
        return self.api.move_in(view, move, self.narrator)

    def reason(self, reason: Reason | None) -> str | None:
        return self.api.reason_text(reason, self.narrator) if reason else None

    def _name_of(self, index: int, seat: Seat) -> str:
        if seat.person:
            return self.name(seat.person)
        if seat.erased:
            return self.translator.text("tables.former_player")
        if seat.bot is None:
            return self.translator.text("tables.empty_seat")
        level = self.translator.text(f"tables.levels.{seat.bot}")
        return self.translator.text("tables.bot_name", level=level, number=index + 1)
