"""How a table's bots play beyond their level: their strength, and their seed."""

import hashlib

from msgspec.structs import replace

from ai.levels import STRENGTHS, nearest_level
from service.model.errors import invalid
from service.model.tables.setup import Setup
from service.model.tables.table import Table
from service.model.validation import check_range


def check_strength(strength: int | None, match_me: bool) -> None:
    """Refuse a strength that is off the scale, or that is both named and left to be matched."""
    check_range("strength", strength, STRENGTHS[0], STRENGTHS[-1])
    if match_me and strength is not None:
        raise invalid("matchMe", "strength_and_match_me")


def at_strength(setup: Setup) -> Setup:
    """Return the setup with its levels replaced by the one nearest to its strength, if any."""
    if setup.strength is None:
        return setup
    level = nearest_level(setup.strength)
    return replace(setup, bots=(level,) * len(setup.bots), fill_with=level)


def setup_to_match_again(table: Table) -> Setup:
    """Return the table's setup, which asks to be matched also if only an added bot was."""
    for seat in table.seats:
        if seat.is_matched:
            return replace(table.setup, match_me=True, strength=seat.strength)
    return table.setup


def seed_for_move(table: Table, seat: int) -> int | None:
    """Return the randomness of a seat's bot in this turn, if the table has a bot seed.

    It owes nothing to the seed of the deal.
    """
    if table.setup.bot_seed is None:
        return None
    moves_before = table.move_count + table.turn.seats.index(seat)
    digest = hashlib.sha256(f"{moves_before}:{table.setup.bot_seed}".encode()).digest()
    return int.from_bytes(digest[:8])
