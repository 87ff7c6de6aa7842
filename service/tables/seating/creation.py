"""Checking a new table's setup, and seating its host and bots."""

import secrets
from collections.abc import Collection
from typing import Any

from pydantic.alias_generators import to_camel

from ai.levels import Level
from engine.errors import InvalidSetupError
from engine.sides import teams_of
from service.model import ids
from service.model.catalogue import HostedGame
from service.model.errors import RuleRefusalError, UserErrorCode, invalid
from service.model.players.player import Person
from service.model.tables import log
from service.model.tables.seat import BotReason, Seat
from service.model.tables.setup import Setup
from service.model.tables.table import Table
from service.model.validation import check_range, check_text
from service.tables.coach.strengths import at_strength, check_strength
from service.tables.draft import Draft
from service.tables.seating import seat_filling, seat_order

MAX_FILL_AFTER_SECONDS = 86_400
MAX_BOT_DELAY_MS = 60_000
# It is stored in the table's record, which every move rewrites.
MAX_CLIENT_METADATA_BYTES = 1024
MIN_TURN_SECONDS = 10
MAX_TURN_SECONDS = 14 * 86_400
MAX_INCREMENT_SECONDS = 86_400


def check_setup(game: HostedGame, setup: Setup, options: Any) -> None:
    """Refuse a setup that the game's rules or the service's limits do not allow."""
    try:
        game.rules.check_setup(setup.seats, options)
    except InvalidSetupError as error:
        path = ".".join(map(to_camel, error.field.split(".")))
        field = path if path == "seats" else f"{game.key}.{path}"
        raise RuleRefusalError(UserErrorCode.INVALID_INPUT, game, options, error, field) from None
    if len(setup.bots) > setup.seats:
        raise invalid("bots", "too_many_bots", bots=len(setup.bots), seats=setup.seats)
    if setup.rated and setup.seats - len(setup.bots) < 2:
        raise invalid("rated", "rated_needs_two")
    if setup.rated and len(teams_of(game.rules, setup.seats, options)) < 2:
        raise invalid("rated", "rated_needs_opponents")
    check_range("fillAfterSeconds", setup.fill_after_seconds, 0, MAX_FILL_AFTER_SECONDS)
    check_range("botDelayMs", setup.bot_delay_ms, 0, MAX_BOT_DELAY_MS)
    check_range("turnSeconds", setup.turn_seconds, MIN_TURN_SECONDS, MAX_TURN_SECONDS)
    if bank := setup.bank:
        check_range("timeBank.seconds", bank.seconds, MIN_TURN_SECONDS, MAX_TURN_SECONDS)
        check_range("timeBank.incrementSeconds", bank.increment_seconds, 0, MAX_INCREMENT_SECONDS)
    check_strength(setup.strength, setup.match_me)
    if len((setup.client_metadata or "").encode()) > MAX_CLIENT_METADATA_BYTES:
        raise invalid("clientMetadata", "client_metadata_too_long", most=MAX_CLIENT_METADATA_BYTES)


def check_seeds(setup: Setup, seed: str | None) -> None:
    """Refuse a seed for the deal or for the bots where the table may not have one."""
    check_text("seed", seed)
    check_text("botSeed", setup.bot_seed)
    if seed is not None and setup.rated:
        raise invalid("rated", "seeded_not_rated")
    if seed is None and setup.bot_seed is not None:
        raise invalid("botSeed", "bot_seed_needs_seed")


def empty_table(
    table_id: str,
    game: HostedGame,
    setup: Setup,
    options: Any,
    *,
    seed: str | None,
    invite_code: str,
    now: int,
) -> Table:
    """Return a table with no host, players or events. Its seed is random unless one is given."""
    return Table(
        id=table_id,
        game=game.key,
        rules_version=game.rules.rules_version,
        hosted=game,
        setup=at_strength(setup),
        options=options,
        seed=secrets.token_hex() if seed is None else seed,
        seeded=seed is not None,
        invite_code=invite_code,
        rematch_id=ids.new_table_id(),
        created_at=now,
        updated_at=now,
        seats=(Seat(),) * setup.seats,
    )


def first_draft(
    table: Table, host: Person, old_seats: tuple[Seat, ...] = (), host_seats: Collection[int] = ()
) -> Draft:
    """Seat the host and the bots at an empty table, and start the game if that fills it.

    At a rematch, `old_seats` holds the old table's seats, which are kept for the same players.
    `host_seats` narrows the seats that the host may get.
    """
    draft = Draft(table, table.created_at)
    draft.update(host=host)
    draft.emit(log.TableCreated(None))
    setup = table.setup
    places = seat_order.in_order(table, range(setup.seats), seat_order.BOTS)
    bots: dict[int, tuple[Level, int | None]] = {
        index: (level, setup.strength)
        for index, level in zip(reversed(places), reversed(setup.bots), strict=False)
    }
    for index, seat in enumerate(old_seats):
        if seat.present_id:
            draft.update_seat(index, reserved_for=seat.present_id, awaited=seat.awaited)
            bots.pop(index, None)
        else:
            bots[index] = (seat.bot, seat.strength) if seat.bot else table.bot_for(index)
    if len(bots) < table.setup.seats:
        seat_filling.seat_person(draft, host, host_seats or set(places) - bots.keys())
    for index, (level, strength) in sorted(bots.items()):
        seat_filling.seat_bot(draft, index, level, strength, BotReason.INVITED)
    seat_filling.start_if_full(draft)
    return draft
