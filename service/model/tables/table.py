"""A table: its setup, its seats and the game on it. It never grows with the game's length."""

import hashlib
from dataclasses import dataclass
from dataclasses import field as dataclass_field
from enum import StrEnum
from functools import cached_property
from typing import Any, Generic

from msgspec import Struct, field
from typing_extensions import TypeVar

from ai.levels import Level
from ai.reasons import Reason
from engine.game import AnyGame, Turn
from engine.sides import Teams, teams_of
from engine.turns import turn_of
from service.model.catalogue import HostedGame
from service.model.daily import Daily
from service.model.players.player import Account, Person
from service.model.tables.outcome import Outcome
from service.model.tables.purposes import Fixture, Practice, Search
from service.model.tables.seat import Seat
from service.model.tables.setup import SeatOrder, Setup, Visibility
from service.model.tables.turn import Choice, Timer

OptionsT = TypeVar("OptionsT", default=Any)
StateT = TypeVar("StateT", default=Any)

_NO_TURN = Turn(())


def days_to_ms(days: float) -> int:
    return round(days * 86_400_000)


class Status(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class AbandonReason(StrEnum):
    CANCELLED = "cancelled"
    EVERYONE_LEFT = "everyone_left"
    IDLE = "idle"
    DAY_OVER = "day_over"


class Table(
    Struct, Generic[OptionsT, StateT], frozen=True, omit_defaults=True, kw_only=True, dict=True
):
    """One game among a fixed set of seats. Times are milliseconds on Redis's clock."""

    id: str
    game: str
    rules_version: int
    # What `game` and `rules_version` name in the catalogue. It is the one field that is not stored.
    hosted: HostedGame = None  # type: ignore[assignment]
    setup: Setup
    options: OptionsT
    seed: str
    seeded: bool
    invite_code: str
    # Chosen in advance, so that all who ask for a rematch open the same table.
    rematch_id: str
    created_at: int
    updated_at: int
    seats: tuple[Seat, ...]
    host: Person | None = None
    status: Status = Status.WAITING
    version: int = 0
    move_count: int = 0
    state: StateT | None = None
    dealer_counter: int = 0
    turn_started_at: int = 0
    # The moves so far of a turn that several seats take at once.
    choices: tuple[Choice, ...] = ()
    ended_at: int | None = None
    outcome: Outcome | None = None
    abandon_reason: AbandonReason | None = None
    aborted_by: int | None = None
    rematch_offers: int = 0
    # The seats whose players have blocked whoever made the latest offer.
    rematch_hidden_from: tuple[int, ...] = ()
    # The finished table of which this is the rematch.
    rematch_of: str | None = None
    # Marks of the latest players whom the host took out, who may not come back uninvited.
    removals: tuple[bytes, ...] = ()
    # How many of its changes were of the kinds that players could repeat for ever.
    repeatable_changes: int = field(default=0, name="chatter")
    # Marks of the latest players to leave, by which a repeated leave is recognised.
    departures: tuple[bytes, ...] = ()
    # JSON from the operator who made the table. Players are never shown it.
    metadata: str | None = None
    ended_by_operator: bool = False
    # The operator who paired its players lets none of them call it off.
    is_binding: bool = False
    fixture: Fixture | None = None
    search: Search | None = None
    practice: Practice | None = None
    daily: Daily | None = None
    # How many moves it was opened with, and until the game starts, their notations.
    preset_move_count: int = 0
    moves_to_preset: tuple[str, ...] = ()
    # Its only person gave it up by taking a move back.
    taken_back: bool = False
    # What the game's API noted of the last move, for the ending's story. Release 1.0 notes nothing.
    ending_cause: Reason | None = None
    # Quick match has seated a person here, so no program may sit.
    is_peoples_match: bool = False
    pause_asked_by: tuple[int, ...] = ()
    paused_at: int | None = None

    def __repr__(self) -> str:
        # The seed and the state must never reach a log.
        return f"<Table {self.id} v{self.version}>"

    @property
    def rules(self) -> AnyGame:
        return self.hosted.rules

    @property
    def is_open(self) -> bool:
        """Whether it is still waiting or playing."""
        return self.ended_at is None

    @property
    def is_sealed(self) -> bool:
        """Whether it is a try at a daily deal that others may still be playing."""
        return self.daily is not None and not self.daily.is_revealed

    @property
    def shows_secrets(self) -> bool:
        """Whether its seed, and all that its game hid, may be shown."""
        return self.status is Status.FINISHED and not self.is_sealed

    @cached_property
    def turn(self) -> Turn:
        """The turn in progress. It has no seats unless the game is running."""
        return turn_of(self.rules, self.state) if self.status is Status.PLAYING else _NO_TURN

    @property
    def unanswered_seats(self) -> tuple[int, ...]:
        """The seats of the turn that have yet to choose. In a window, this is a secret."""
        if not self.choices:
            return self.turn.seats
        return tuple(seat for seat in self.turn.seats if not self.choice_of(seat))

    @property
    def deciding_seats(self) -> tuple[int, ...]:
        """The seats that the table waits for, as anyone may know them."""
        return self.turn.seats if self.turn.window else self.unanswered_seats

    @property
    def to_act(self) -> int | None:
        """The first of the deciding seats."""
        return next(iter(self.deciding_seats), None)

    @property
    def progress(self) -> tuple[int, int]:
        """What every commit raises. An answer in a window adds no event, and so no version."""
        return self.version, len(self.choices)

    @property
    def starts_at(self) -> int | None:
        """When bots will fill the empty seats, if they will."""
        wait = self.setup.fill_after_seconds
        if self.status is not Status.WAITING or wait is None:
            return None
        return self.created_at + wait * 1000

    @property
    def turn_deadline(self) -> int | None:
        """When the last of the running clocks runs out, if there is one."""
        timers = filter(None, map(self.timer_of, self.deciding_seats))
        return max((timer.runs_out_at for timer in timers), default=None)

    @property
    def is_attended(self) -> bool:
        """Whether a person is playing here, and not only bots and stand-ins."""
        return any(seat.present_id and seat.is_on_the_clock for seat in self.seats)

    @property
    def awaits_ratings(self) -> bool:
        return self.setup.rated and self.outcome is not None and self.outcome.rating_changes is None

    @property
    def rates_people(self) -> bool:
        """Whether its result changes ratings, which takes people on two teams at a rated table."""
        with_people = (any(self.seats[each].is_human for each in team) for team in self.teams)
        return self.setup.rated and sum(with_people) >= 2

    @property
    def teams(self) -> Teams:
        """The seats of each team. Where the rules name none, each seat is a team of its own."""
        return teams_of(self.rules, len(self.seats), self.options)

    @property
    def has_partners(self) -> bool:
        return len(self.teams) < len(self.seats)

    @property
    def seat_order(self) -> SeatOrder:
        usual = SeatOrder.CHOICE if self.has_partners else SeatOrder.ARRIVAL
        return self.setup.seat_order or usual

    def team_of(self, seat: int) -> tuple[int, ...]:
        return next(team for team in self.teams if seat in team)

    def team_index(self, seat: int) -> int | None:
        """Return the place of the seat's team among `teams`, or None if nobody has a partner."""
        return self.teams.index(self.team_of(seat)) if self.has_partners else None

    def opponents_of(self, seat: int) -> list[Seat]:
        team = self.team_of(seat)
        return [other for index, other in enumerate(self.seats) if index not in team]

    @property
    def seats_out(self) -> tuple[int, ...]:
        """The seats of a running game that its rules will never ask for a move again."""
        return self.rules.seats_out(self.state) if self.status is Status.PLAYING else ()

    @property
    def players(self) -> list[Person]:
        """The host, those who are seated, and those for whom a seat is kept."""
        named = (self.host, *(seat.person or seat.awaited_person for seat in self.seats))
        return [person for person in named if person]

    @property
    def may_be_relocated(self) -> bool:
        """Whether its host waits here alone, and has agreed to be moved to another table."""
        return self.search is not None and self.status is Status.WAITING

    @property
    def heading_for(self) -> str | None:
        return self.search.heading_for if self.search else None

    @property
    def moved_to(self) -> str | None:
        return self.search.moved_to if self.search else None

    @property
    def free_seats(self) -> list[int]:
        """The indexes of the seats that anyone may take."""
        if self.heading_for:
            return []
        return [i for i, seat in enumerate(self.seats) if seat.is_empty and not seat.reserved_for]

    def bot_for(self, seat: int) -> tuple[Level, int | None]:
        """Return the level and strength of the bot that has the seat, or that would fill it."""
        if level := self.seats[seat].bot:
            return level, self.seats[seat].strength
        return self.setup.fill_with, self.setup.strength

    def seat_of(self, player_id: str | None) -> int | None:
        if player_id is not None:
            for index, seat in enumerate(self.seats):
                if seat.present_id == player_id:
                    return index
        return None

    def is_host(self, player_id: str | None) -> bool:
        return self.host is not None and self.host.id == player_id

    def has_member(self, player_id: str | None) -> bool:
        """Whether the player is the host, or has a seat and has not left."""
        return self.is_host(player_id) or self.seat_of(player_id) is not None

    def insider_ids(self) -> set[str]:
        """Return the players who do not see it as a spectator does."""
        ids = {each for seat in self.seats for each in (seat.present_id, seat.reserved_for)}
        return {each for each in (*ids, self.host and self.host.id) if each}

    def seat_kept_for(self, player_id: str | None) -> int | None:
        kept = (i for i, seat in enumerate(self.seats) if seat.reserved_for == player_id)
        return None if player_id is None else next(kept, None)

    def seat_showing(self, player_id: str | None) -> int | None:
        """Return the seat that shows this player, who may have left the game since."""
        shown = (i for i, s in enumerate(self.seats) if s.person and s.person.id == player_id)
        return next(shown, None)

    def awaits(self, player_id: str | None) -> bool:
        """Whether it is waiting, and has told the player that it keeps a seat for them."""
        if player_id is None or self.status is not Status.WAITING:
            return False
        return any(seat.told_id == player_id for seat in self.seats)

    def invites(self, player_id: str | None) -> bool:
        """Whether it awaits the player because the host invited them by name."""
        return self.awaits(player_id) and any(
            seat.reserved_for == player_id and seat.awaited and seat.awaited.is_invited
            for seat in self.seats
        )

    def rematch_shown_to(self, seat: int | None) -> str | None:
        """Return the id of its rematch, if one has been offered and this seat may know of it."""
        is_shown = self.rematch_offers and seat not in self.rematch_hidden_from
        return self.rematch_id if is_shown else None

    def removal_mark(self, player_id: str) -> bytes:
        """Return a mark by which the table knows a removed player, without keeping their id."""
        return hashlib.sha256(f"{self.id}:{player_id}".encode()).digest()[:8]

    def keeps_out(self, player_id: str) -> bool:
        """Whether the host took the player out and has not invited them since."""
        is_removed = bool(self.removals) and self.removal_mark(player_id) in self.removals
        return is_removed and self.seat_kept_for(player_id) is None

    def has_seated(self, player_id: str) -> bool:
        """Whether a seat shows this player, who may have left the game since."""
        return self.seat_showing(player_id) is not None

    def shows_player(self, player_id: str) -> bool:
        """Whether the record holds this player's name, as host or in a seat."""
        return self.is_host(player_id) or self.has_seated(player_id)

    def departure_mark(self, account: Account) -> bytes:
        """Return a mark by which the table knows a player who left, without keeping their id."""
        return account.derive("departure", self.id)[:8]

    def remembers(self, account: Account) -> bool:
        """Whether the player is, or lately was, at this table."""
        return self.shows_player(account.id) or self.departure_mark(account) in self.departures

    def is_visible_to(self, player_id: str | None) -> bool:
        if self.setup.visibility is not Visibility.PRIVATE or self.has_member(player_id):
            return True
        return self.seat_kept_for(player_id) is not None

    def must_decide(self, seat: int | None) -> bool:
        """Whether the table waits for the person in this seat."""
        if seat is None or self.paused_at:
            return False
        return seat in self.unanswered_seats and self.seats[seat].bot is None

    def choice_of(self, seat: int | None) -> Choice | None:
        """Return the move that the seat has sealed in this turn."""
        return next((choice for choice in self.choices if choice.seat == seat), None)

    def asked_at(self, seat: int) -> int:
        """Return since when the table has been waiting for whoever now plays a deciding seat."""
        return max(self.turn_started_at, self.seats[seat].changed_hands_at)

    def timer_of(self, seat: int | None) -> Timer | None:
        """Return the seat's running clock, or the window that it is in. Anyone may know it."""
        if (window := self.turn.window) and seat in self.turn.seats and not self.paused_at:
            closes_at = self.turn_started_at + round(window.seconds * 1000)
            return Timer(closes_at, self.turn_started_at)
        if seat is None or not self.setup.clock_seconds:
            return None
        for_move = self._timer(seat, self.setup.turn_seconds)
        return min(filter(None, (for_move, self.bank_timer_of(seat))), default=None)

    def bank_timer_of(self, seat: int) -> Timer | None:
        """Return the seat's time bank as a clock, while it runs."""
        bank = self.setup.bank
        return self._timer(seat, bank.seconds, self.seats[seat].bank_spent_ms) if bank else None

    def _timer(self, seat: int, seconds: int | None, spent_ms: int = 0) -> Timer | None:
        is_waited_for = seat in self.unanswered_seats and self.seats[seat].is_on_the_clock
        if seconds is None or not is_waited_for or self.turn.window or self.paused_at:
            return None
        since = self.asked_at(seat)
        return Timer(since + seconds * 1000 - spent_ms, since)


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as it was read or committed."""

    table: Table
    # The id of its latest commit.
    head: bytes
    online_seats: frozenset[int]
    # The record as Redis holds it, which may have fields that only a later release knows.
    stored: bytes = dataclass_field(default=b"", repr=False)
    # What its viewers have in common, by language, so that it is made only once.
    public_parts: dict[str, Any] = dataclass_field(
        default_factory=dict, init=False, repr=False, compare=False
    )
