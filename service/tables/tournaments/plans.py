"""Checking what a host asks for."""

from msgspec.structs import replace
from pydantic.alias_generators import to_camel

from engine.sides import Teams
from service.model.errors import UserErrorCode
from service.model.tables.setup import Setup
from service.model.tables.table import days_to_ms
from service.model.tournaments.tournament import Plan, refusal
from service.model.validation import check_range

MAX_ROUNDS = 20
MAX_PLAYERS = 2000
MAX_BREAK_SECONDS = 7 * 86_400
MAX_DAYS_AHEAD = 90
DEFAULT_TURN_SECONDS = 60
# A client's clock may be a little behind, and a request that means "now" takes time to come.
_LATE_MS = 300_000
# What a table may be made with and a tournament's may not. The rest is passed on to its tables.
_NOT_FOR_TOURNAMENTS = (
    "bots",
    "fill_after_seconds",
    "match_me",
    "bot_seed",
    "client_metadata",
    "seat_order",
)


def tournament_setup(setup: Setup, **also_given: object) -> Setup:
    """Return the setup of a tournament's tables, which always have a clock and never hints."""
    usual = Setup(setup.seats)
    unusual = [n for n in _NOT_FOR_TOURNAMENTS if getattr(setup, n) != getattr(usual, n)]
    for name in (*unusual, *(name for name, value in also_given.items() if value)):
        field = f"table.{to_camel(name)}"
        raise refusal(UserErrorCode.INVALID_INPUT, "not_for_tournaments", field, name=field)
    if setup.clock_seconds is None:
        setup = replace(setup, turn_seconds=DEFAULT_TURN_SECONDS)
    return replace(setup, hints=False)


def check_plan(plan: Plan, teams: Teams) -> None:
    check_range("rounds", plan.rounds, 1, MAX_ROUNDS)
    check_range("maxPlayers", plan.max_players, 2, MAX_PLAYERS)
    check_range("breakSeconds", plan.break_seconds, 0, MAX_BREAK_SECONDS)
    if len(teams) == 1 and plan.max_players <= plan.setup.seats:
        raise refusal(
            UserErrorCode.INVALID_INPUT, "all_on_one_side", "maxPlayers", seats=plan.setup.seats
        )


def check_start(starts_at: int | None, now: int) -> None:
    if starts_at is not None and not -_LATE_MS <= starts_at - now <= days_to_ms(MAX_DAYS_AHEAD):
        raise refusal(UserErrorCode.INVALID_INPUT, "bad_start", "startsAt", days=MAX_DAYS_AHEAD)
