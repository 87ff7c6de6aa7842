"""The JSON record of a game, which players export and `sobremesa replay` checks."""

from typing import Any, Final, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import astuple

from engine.dealer import hash_seed
from service.model.daily import format_day
from service.model.instants import format_instant
from service.model.tables.log import PlayedMove
from service.model.tables.outcome import Outcome
from service.model.tables.table import Table

RECORD_FORMAT: Final = "sobremesa-record"
RECORD_VERSION = 1


class RecordedSeat(Struct, rename="camel"):
    """Who had a seat at the time of the export."""

    name: str | None
    bot: str | None
    # Its place among those who gave up their seats, from 1 for the earliest.
    forfeit_order: int | None = None
    # Whether it was lost by staying away.
    was_away: bool = False
    # Written only for a player that is one.
    is_program: bool | UnsetType = UNSET
    # Written only for a seat that was forfeited because a partner gave up.
    lost_by_partner: bool | UnsetType = UNSET


class RecordedMove(Struct, rename="camel"):
    """A move, in its game's notation."""

    seat: int
    move: str
    by_bot: bool = False


class RecordedResult(Struct, rename="camel", omit_defaults=True):
    """How the game ended. Scores, ranks and payoffs are by seat."""

    winners: list[int]
    reason: str
    scores: list[int]
    ranks: list[int]
    # Only a game that ended before release 2.0 has none.
    payoffs: list[float] | None = None
    is_draw: bool = False
    ending: str | None = None


class RecordedPractice(Struct, rename="camel"):
    """The game from which a practice table's seed and first moves were copied."""

    from_table_id: str
    after_move: int


class RecordedFault(Struct, rename="camel"):
    """An exception that a game's rules threw. Only an operator's export of it has this."""

    exception: str
    message: str
    # How many of the moves were stored. The others were sealed, or being tried.
    after_move: int


class GameRecord(Struct, rename="camel", kw_only=True, omit_defaults=True):
    """A game as a file. Unlike in the API, enum values are in lower case."""

    format: Literal["sobremesa-record"]
    version: int
    table_id: str
    game: str
    rules_version: int
    # As the engine names them.
    options: dict[str, Any]
    status: str
    created_at: str
    ended_at: str | None
    seats: list[RecordedSeat]
    # Whether the host chose the seed, and so may have known the deal.
    seeded: bool
    seed_hash: str
    # Null until the table is finished, and at a daily deal until that is revealed.
    seed: str | None
    moves: list[RecordedMove]
    result: RecordedResult | None
    practice: RecordedPractice | None = None
    # The day of the daily deal at which it is a try.
    daily: str | None = None
    fault: RecordedFault | None = None
    # The seats of each team, if anyone has a partner.
    teams: list[list[int]] | None = None


def format_record(record: GameRecord) -> str:
    """Return the text of a record's file."""
    return msgspec.json.format(msgspec.json.encode(record)).decode()


def record_result(outcome: Outcome) -> RecordedResult:
    return RecordedResult(
        list(outcome.winners),
        outcome.reason.value,
        list(outcome.scores),
        list(outcome.ranks),
        None if outcome.payoffs is None else list(outcome.payoffs),
        outcome.is_draw,
        outcome.ending,
    )


def recorded_teams(table: Table) -> list[list[int]] | None:
    return [list(team) for team in table.teams] if table.has_partners else None


def record_of(table: Table, moves: list[PlayedMove], viewer: int | None) -> GameRecord:
    """Return the table's record as the seat `viewer`, or with None a spectator, may have it."""
    if table.is_sealed and viewer is None:
        moves = []
    forfeits = sorted(seat.forfeited_at for seat in table.seats if seat.forfeited_at)

    def shown(played: PlayedMove) -> str:
        if table.shows_secrets:
            return played.notation
        move = table.rules.parse_move(played.notation)
        seen = move if played.seat == viewer else move.concealed()
        return str(table.hosted.api.unfinished_record_notation(seen, table.options))

    return GameRecord(
        format=RECORD_FORMAT,
        version=RECORD_VERSION,
        table_id=table.id,
        game=table.game,
        rules_version=table.rules_version,
        options=msgspec.to_builtins(table.options),
        status=table.status.value,
        created_at=format_instant(table.created_at),
        ended_at=None if table.ended_at is None else format_instant(table.ended_at),
        seats=[
            RecordedSeat(
                seat.person.name if seat.person else None,
                seat.bot.value if seat.bot else None,
                forfeits.index(seat.forfeited_at) + 1 if seat.forfeited_at else None,
                seat.was_away,
                (seat.person and seat.person.is_program) or UNSET,
                seat.lost_by_partner or UNSET,
            )
            for seat in table.seats
        ],
        seeded=table.seeded,
        seed_hash=hash_seed(table.seed),
        seed=table.seed if table.shows_secrets else None,
        moves=[RecordedMove(played.seat, shown(played), played.by_bot) for played in moves],
        result=record_result(table.outcome) if table.outcome else None,
        practice=RecordedPractice(*astuple(table.practice)) if table.practice else None,
        daily=format_day(table.daily.day) if table.daily else None,
        teams=recorded_teams(table),
    )
