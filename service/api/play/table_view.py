"""A table as one viewer sees it. Every position that leaves the service passes here."""

import asyncio
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from engine.game import Move
from engine.legal_moves import LegalMoves
from engine.turns import turn_of
from service.actions.play.reading import Viewer
from service.api.games.game_api import GameMove, Narrator
from service.api.play.public_parts import PublicParts
from service.api.play.wording import TableWording
from service.model.tables.table import Snapshot
from service.tables.play.legal_moves import legal_moves_of


class TableView(TableWording):
    """A table from one seat, or from a spectator's place.

    It keeps the viewer's seat and rights but not who they are, so that equals can share it.
    """

    def __init__(self, viewer: Viewer, snapshot: Snapshot) -> None:
        super().__init__(snapshot.table, viewer.translator)
        self.public = PublicParts.of(snapshot, viewer.translator)
        self.reader = viewer.reader
        self.online_seats = snapshot.online_seats
        self.seat = self.table.seat_of(viewer.player_id)
        self.is_host = self.table.is_host(viewer.player_id)
        self.is_invited = self.table.invites(viewer.player_id)

    @property
    def narrator(self) -> Narrator:
        return self.public.wording.narrator

    @property
    def member_id(self) -> str | None:
        """The viewer's id, if they have a seat here or are the host."""
        if self.seat is not None:
            return self.table.seats[self.seat].present_id
        return self.table.host.id if self.is_host and self.table.host else None

    @property
    def to_act(self) -> int | None:
        """The viewer's seat if it has yet to choose, and otherwise the first that is deciding."""
        return self.seat if self.seat in self.table.unanswered_seats else self.table.to_act

    @property
    def legal_moves(self) -> LegalMoves:
        return legal_moves_of(self.table, self.seat)

    def options(self) -> Any:
        return self.api.options(len(self.table.seats), self.table.options)

    def state(self) -> Any:
        # Only the operator can be a spectator of a sealed table.
        if self.table.state is None or (self.seat is None and self.table.is_sealed):
            return None
        return self._show(self.table.state, reveal=self.table.shows_secrets)

    def legal_move(self, move: Move) -> GameMove:
        """Return a move that the viewer may play now."""
        return self.move_in(self._own_view, move)

    def shown_moves(self, moves: Sequence[Move]) -> list[GameMove]:
        """Return moves that the rules offer the viewer, or raise if one cannot be shown."""
        self.api.require_showable(moves)
        return [*map(self.legal_move, moves)]

    @cached_property
    def _own_view(self) -> Any:
        return self.table.rules.view(self.table.state, self.seat)

    async def state_after(self, move_count: int, *, reveal: bool = False) -> Any:
        """Return what the viewer could see after so many moves.

        `reveal` shows every secret, but only once the table is finished.
        """
        table = self.table
        state = table.state
        if move_count != table.move_count:
            state = (await asyncio.shield(self._past))[move_count]
        is_the_end = not turn_of(table.rules, state).seats
        return self._show(state, reveal=table.shows_secrets and (reveal or is_the_end))

    @cached_property
    def _past(self) -> asyncio.Future[list[Any]]:
        # A page of events asks for many positions at once, and one replay serves them all.
        return asyncio.ensure_future(self.reader.past_states(self.table))

    def _show(self, state: Any, *, reveal: bool) -> Any:
        view = self.table.rules.view(state, self.seat, reveal=reveal)
        return self.api.worded_state(view, self.translator)
