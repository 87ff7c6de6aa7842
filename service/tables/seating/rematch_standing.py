"""Where a finished game's players stand with its rematch."""

from enum import StrEnum

from service.model.tables.table import Status, Table


class RematchStanding(StrEnum):
    INVITED = "invited"
    SEATED = "seated"
    OUTSIDE = "outside"


def came_to_nothing(rematch: Table) -> bool:
    """Tell whether a rematch was closed before it started."""
    return rematch.status is Status.ABANDONED and rematch.state is None


def standing_at(rematch: Table, player_id: str | None) -> RematchStanding | None:
    """Return a player's part in a rematch, or None if it came to nothing or is kept from them."""
    if came_to_nothing(rematch):
        return None
    if rematch.has_member(player_id):
        return RematchStanding.SEATED
    if rematch.seat_kept_for(player_id) is None:
        return RematchStanding.OUTSIDE
    return RematchStanding.INVITED if rematch.awaits(player_id) else None
