"""The live table."""

import logging
from collections.abc import Awaitable
from typing import Annotated, Self

import strawberry

from engine.dealer import hash_seed
from service.actions.play.reading import Viewer
from service.actions.play.resuming import AFTER_EVENT_AT
from service.api.coach.practice import Practice
from service.api.daily.table import DailyTable
from service.api.declare import GRAPHQL_ONLY, NEXT_CURSOR, argument, computed, field, given
from service.api.enums import (
    AbandonReason,
    RematchStanding,
    SeatOrder,
    Status,
)
from service.api.games.game_api import GameMove, TableEvent
from service.api.games.game_types import GameState
from service.api.games.listings import Game
from service.api.play.clocks import GamePause, TimeBank
from service.api.play.events import show_entry
from service.api.play.seat import Seat, seats_of
from service.api.play.table_setup import TableSetup
from service.api.play.table_view import TableView
from service.api.play.turn import DecidingSeat, ReactionWindow
from service.api.players.player import Player, player_or_none
from service.api.results.result import GameResult
from service.model.instants import Instant, instant_or_none
from service.model.paging import Page
from service.model.tables.log import Entry
from service.model.tables.table import Snapshot
from service.pacing import in_pieces
from service.tables.play.aborting import may_abort

logger = logging.getLogger(__name__)

_MOST_STEPPED_MOVES = 50
_READS_STORE = {**GRAPHQL_ONLY, "cost": 50}


@strawberry.type(description="One game among a fixed set of seats, as the viewer may see it.")
class GameTable(TableSetup):
    @classmethod
    def of(cls, viewer: Viewer, snapshot: Snapshot) -> Self:
        return cls(view=TableView(viewer, snapshot))

    @computed("Never changes, and cannot be guessed.")
    def id(self) -> strawberry.ID:
        return strawberry.ID(self.view.table.id)

    @computed("The game that is played here.")
    def game(self) -> Game:
        return Game.of(self.view.table.hosted, self.view.translator)

    @computed("Where the table is in its life.")
    def status(self) -> Status:
        return self.view.table.status

    @computed("The version of the latest event. It is the same for every viewer.")
    def version(self) -> int:
        return self.view.table.version

    @computed("How many moves have been played.")
    def move_count(self) -> int:
        return self.view.table.move_count

    @computed("The SHA-256 of `seed`, in hex. It proves that the deal was fixed from the start.")
    def seed_hash(self) -> str:
        return hash_seed(self.view.table.seed)

    @computed("Null until the table is finished, and while `daily` says that it is sealed.")
    def seed(self) -> str | None:
        return self.view.table.seed if self.view.table.shows_secrets else None

    @computed("Who may start, cancel and seat bots. Null if they deleted their data or left last.")
    def host(self) -> Player | None:
        return player_or_none(self.view.table.host)

    @computed("Whether the viewer is the host.")
    def is_host(self) -> bool:
        return self.view.is_host

    @computed("Whether the host has invited the viewer by name, and still waits for an answer.")
    def is_invited(self) -> bool:
        return self.view.is_invited

    @computed("Shown only to the host and to those seated.")
    def invite_code(self) -> str | None:
        view = self.view
        return view.table.invite_code if view.is_host or view.seat is not None else None

    @computed("When it was opened.")
    def created_at(self) -> Instant:
        return Instant(self.view.table.created_at)

    @computed("The time of the latest event.")
    def updated_at(self) -> Instant:
        return Instant(self.view.table.updated_at)

    @computed("When bots will fill the empty seats.")
    def starts_at(self) -> Instant | None:
        return instant_or_none(self.view.reader.starts_at(self.view.table))

    @computed("When it was finished or abandoned.")
    def ended_at(self) -> Instant | None:
        return instant_or_none(self.view.table.ended_at)

    @computed(
        "When it will be deleted, with its record and reviews. Null while it is open, and if it is "
        "kept for as long as one of its people exists."
    )
    def expires_at(self) -> Instant | None:
        return instant_or_none(self.view.reader.expires_at(self.view.table))

    @computed(
        "When a bot will move for the player at `toAct`, if there is a clock, or when a window "
        "closes. An outage of the service puts it off, which raises no version."
    )
    def turn_deadline(self) -> Instant | None:
        return instant_or_none(self.view.reader.deadline(self.view.table, self.view.to_act))

    @computed("Null unless the table has one.")
    def time_bank(self) -> TimeBank | None:
        return TimeBank.of(self.view)

    @computed("Null unless the game is paused, or someone has asked for that.")
    def pause(self) -> GamePause | None:
        return GamePause.of(self.view.table)

    @computed("The server's time, to measure deadlines against.")
    def server_time(self) -> Instant:
        return Instant(self.view.reader.clock.now())

    @computed("Every seat, in order.")
    def seats(self) -> list[Seat]:
        public = self.view.public
        public.seats = public.seats or seats_of(public.wording, self.view.online_seats)
        return public.seats

    @computed("Who gets which seat.")
    def seat_order(self) -> SeatOrder:
        return self.view.table.seat_order

    @computed("The seats of each team, also before the start. Empty if nobody has a partner.")
    def teams(self) -> list[list[int]]:
        table = self.view.table
        return [list(team) for team in table.teams] if table.has_partners else []

    @computed("The viewer's seat index; null for a spectator.")
    def my_seat(self) -> int | None:
        return self.view.seat

    @computed(
        "The seat that must decide now, which is not always the one whose turn it is. Of several, "
        "it is the viewer's if they have yet to choose, and otherwise the first."
    )
    def to_act(self) -> int | None:
        return self.view.to_act

    @computed("Every seat that must still decide. In a window, all that were asked until it ends.")
    def deciding(self) -> list[DecidingSeat]:
        return DecidingSeat.all_at(self.view)

    @computed("Set while the deciding seats may react, or else let the time pass.")
    def reaction_window(self) -> ReactionWindow | None:
        return ReactionWindow.of(self.view)

    @computed("The viewer's sealed move, while others who choose at the same time are deciding.")
    def my_choice(self) -> GameMove | None:
        table = self.view.table
        choice = table.choice_of(self.view.seat) if table.choices and table.is_open else None
        return self.view.legal_move(table.rules.parse_move(choice.notation)) if choice else None

    @computed("Whether the table is waiting for the viewer to decide.")
    def is_my_turn(self) -> bool:
        return self.view.table.must_decide(self.view.seat)

    @computed("Null until the game starts.", metadata={"cost": 20})
    def state(self) -> GameState | None:
        return self.view.state()

    @computed(
        "Empty unless the viewer must decide. `Query.legalMoves` gives them a part at a time, and "
        f"with `movesInSteps` only the first {_MOST_STEPPED_MOVES} are here.",
        metadata={**GRAPHQL_ONLY, "cost": 500},
    )
    def legal_moves(self) -> list[GameMove]:
        try:
            return self.view.shown_moves(self.view.legal_moves.at_most(_MOST_STEPPED_MOVES))
        except Exception:
            # No commit lists them, and one game's fault must not fail a whole list of tables.
            logger.exception("could not list the legal moves", extra={"table": self.view.table.id})
            return []

    @computed(
        "Whether the viewer's moves are too many to list, and are to be chosen a step at a time "
        "from the `branches` of `Query.legalMoves`.",
        metadata=GRAPHQL_ONLY,
    )
    def moves_in_steps(self) -> bool:
        table, seat = self.view.table, self.view.seat
        if seat is None or not table.must_decide(seat):
            return False
        return table.rules.next_parts(table.state, seat, ()) is not None

    @computed("Null unless the table is finished.")
    def result(self) -> GameResult | None:
        outcome = self.view.table.outcome
        return GameResult.of(self.view, outcome) if outcome else None

    @computed("Null unless the table is abandoned.")
    def abandon_reason(self) -> AbandonReason | None:
        return self.view.table.abandon_reason

    @computed("Where quick match moved the player who waited here. This table is then abandoned.")
    def moved_to_table_id(self) -> strawberry.ID | None:
        moved_to = self.view.table.moved_to
        return strawberry.ID(moved_to) if moved_to else None

    @computed("Whether the viewer may call `abortGame`, unless they are in a cool-down.")
    def can_abort(self) -> bool:
        return may_abort(self.view.table, self.view.seat)

    @computed("The seat whose player aborted the game. Its `abandonReason` is then CANCELLED.")
    def aborted_by(self) -> int | None:
        return self.view.table.aborted_by

    @computed("Set at a practice table, which counts in no statistics.")
    def practice(self) -> Practice | None:
        return Practice.of(self.view.table)

    @computed("Set if it is a try at the daily deal.")
    def daily(self) -> DailyTable | None:
        return DailyTable.of(self.view.table)

    @computed("Whether its player resigned it by taking a move back with `practiceFrom`.")
    def taken_back(self) -> bool:
        return self.view.table.taken_back

    @computed("The tournament whose game it is, if any.")
    def tournament_id(self) -> strawberry.ID | None:
        fixture = self.view.table.fixture
        return strawberry.ID(fixture.tournament_id) if fixture else None

    @computed("The table of the rematch, once someone has asked for one.")
    def rematch_table_id(self) -> strawberry.ID | None:
        rematch_id = self.view.table.rematch_shown_to(self.view.seat)
        return strawberry.ID(rematch_id) if rematch_id else None

    @computed(
        "The viewer's part in that rematch; null if there is none, or it was closed before it "
        "started. A change to it raises no version, but "
        "those invited are sent the table again.",
        graphql_type=RematchStanding | None,
        metadata=_READS_STORE,
    )
    def my_rematch(self) -> Awaitable[RematchStanding | None] | None:
        # Not a coroutine, so that the updates of a running game stay synchronous.
        view = self.view
        if not view.table.rematch_shown_to(view.seat):
            return None
        return view.reader.standing_at_rematch(view.table, view.member_id)

    @computed("The log, oldest first.", metadata=_READS_STORE)
    async def events(
        self,
        after_version: Annotated[int, argument("Start after this version.")] = 0,
        first: Annotated[int, argument("The most events to give.")] = 100,
        after_event_at: Annotated[Instant | None, argument(AFTER_EVENT_AT)] = strawberry.UNSET,
    ) -> list[TableEvent]:
        return await events_after(self.view, after_version, first, given(after_event_at))

    @computed("The end of the log, oldest first.", metadata=_READS_STORE)
    async def recent_events(
        self,
        last: Annotated[int, argument("The most events to give.")] = 50,
        before_version: Annotated[
            int | None, argument("Stop before this version.")
        ] = strawberry.UNSET,
    ) -> list[TableEvent]:
        return await events_before(self.view, given(before_version), last)


async def events_after(
    view: TableView, after_version: int, first: int, after_event_at: int | None = None
) -> list[TableEvent]:
    entries = await view.reader.entries_after(view.table, after_version, first, after_event_at)
    return await _shown(view, entries)


async def events_before(view: TableView, before_version: int | None, last: int) -> list[TableEvent]:
    entries = await view.reader.entries_before(view.table, before_version, last)
    return await _shown(view, entries)


async def _shown(view: TableView, entries: list[Entry]) -> list[TableEvent]:
    return [show_entry(view, entry) async for piece in in_pieces(entries) for entry in piece]


@strawberry.type(description="A table as it is now, and events that led to it.")
class TableUpdate:
    table: GameTable = field("The table. During a long backlog it is ahead of the events.")
    events: list[TableEvent] = field("Those that follow the previous update's, oldest first.")
    # Lets the endpoint execute once for all who are sent this same object.
    shared_results: strawberry.Private[dict[object, object]]

    @classmethod
    def of(cls, viewer: Viewer, snapshot: Snapshot, entries: list[Entry]) -> Self:
        view = TableView(viewer, snapshot)
        events = [show_entry(view, entry) for entry in entries]
        return cls(table=GameTable(view=view), events=events, shared_results={})


@strawberry.type(description="A page of tables.")
class TablePage:
    tables: list[GameTable] = field("The tables. A page may be short and still have a next.")
    next_cursor: str | None = field(NEXT_CURSOR)
    shared_results: strawberry.Private[dict[object, object]]

    @classmethod
    def of(cls, viewer: Viewer, page: Page[Snapshot]) -> Self:
        tables = [GameTable.of(viewer, snapshot) for snapshot in page.items]
        return cls(tables=tables, next_cursor=page.next_cursor, shared_results={})
