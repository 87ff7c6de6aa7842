"""Which seat goes to whom: by arrival, at random, beside partners, or rotated for a rematch."""

import hashlib
from collections.abc import Iterable

from service.model.tables.seat import Seat
from service.model.tables.setup import SeatOrder
from service.model.tables.table import Table

# Takes the place of a player's id in the draw.
BOTS = "bots"


def in_order(table: Table, seats: Iterable[int], player_id: str) -> list[int]:
    """Return the seats in the order in which they are offered to a player.

    A random order is drawn as each player arrives, so nobody's seat changes at the start. It is
    fixed for each table and player, so leaving and coming back is no second draw.
    """
    if table.seat_order is not SeatOrder.RANDOM:
        return sorted(seats)
    return sorted(
        seats, key=lambda seat: hashlib.sha256(f"{table.id}:{player_id}:{seat}".encode()).digest()
    )


def free_beside(table: Table, seat: int) -> list[int]:
    """Return the free seats of a seat's team."""
    return [each for each in table.free_seats if each in table.team_of(seat)]


def free_for_party(table: Table, size: int) -> list[int]:
    """Return the free seats whose team has room for so many players."""
    return [seat for seat in table.free_seats if len(free_beside(table, seat)) >= size]


def has_together(table: Table, player_ids: set[str]) -> bool:
    """Tell whether these players are all seated or awaited in one team."""
    named = [seat.present_id or seat.reserved_for for seat in table.seats]
    return any(player_ids <= {named[seat] for seat in team} for team in table.teams)


def rotated(table: Table) -> tuple[Seat, ...]:
    """Return the seats moved down by one, or by as few more as keeps partners together."""
    count, teams = len(table.seats), set(map(frozenset, table.teams))
    keeping_teams = (
        step
        for step in range(1, count)
        if teams == {frozenset((seat - step) % count for seat in team) for team in teams}
    )
    # Where no step does, the teams differ in size, and players take turns in their roles.
    step = next(keeping_teams, 1)
    return table.seats[step:] + table.seats[:step]
