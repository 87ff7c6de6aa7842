"""Who takes which seat at one table of a round."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from engine.sides import Teams
from service.tables.tournaments.history import Past
from service.tables.tournaments.matching import cheapest_assignment

# Each outweighs all that come after it.
_SAME_PARTNER = 10**7
_FIRST_AGAIN = 10**4
_SAME_TURN = 10


def seat_players(
    players: Sequence[str | None], opener: int, teams: Teams, pasts: Mapping[str, Past]
) -> tuple[str | None, ...]:
    """Return the players by seat, so that partners change and each moves first in their turn."""
    count = len(players)

    def cost(seat: int, key: str | None) -> int:
        if key is None:
            return 0
        past, turn = pasts[key], (seat - opener) % count
        # Twice the lead, less its middle, is below 0 for those whose turn it is to open.
        first = (2 * past.lead(count) + count - 2) * _FIRST_AGAIN if turn == 0 else 0
        return first + past.turns.count(turn) * _SAME_TURN + (past.turns[-1:] == [turn])

    def total(order: Sequence[str | None]) -> int:
        partners = ((order[a], order[b]) for team in teams for a, b in combinations(team, 2))
        repeats = sum(pasts[a].partnered[b] for a, b in partners if a and b)
        return repeats * _SAME_PARTNER + sum(cost(seat, key) for seat, key in enumerate(order))

    order = cheapest_assignment(range(count), players, cost)
    # A partner's cost depends on two seats, which no assignment can weigh.
    while 1 < len(teams) < count:
        best = min((_swapped(order, *seats) for seats in combinations(range(count), 2)), key=total)
        if total(best) >= total(order):
            break
        order = best
    return tuple(order)


def _swapped(order: list[str | None], a: int, b: int) -> list[str | None]:
    swapped = list(order)
    swapped[a], swapped[b] = order[b], order[a]
    return swapped
