"""The tables at which a game's bots can be measured."""

from collections.abc import Sequence

from ai.arena.entrants import ArenaError
from engine.errors import InvalidSetupError
from engine.game import AnyGame


def seat_counts(rules: AnyGame, wanted: Sequence[int] = ()) -> list[int]:
    """Return the numbers of seats that the usual options allow: the fewest first, but solo last.

    If some are `wanted`, it returns those, and raises ArenaError for one that is not allowed.
    """
    allowed = []
    for seats in set(wanted) or range(rules.min_seats, rules.max_seats + 1):
        try:
            rules.check_setup(seats, rules.options_type())
            allowed.append(seats)
        except InvalidSetupError as error:
            if wanted:
                raise ArenaError(f"{error}.") from None
    if not allowed:
        raise ArenaError(f"{rules.name} refuses every number of seats under its usual options.")
    return sorted(allowed, key=lambda seats: (seats == 1, seats))
