"""Those who have entered a tournament."""

from enum import StrEnum

from msgspec import Struct

from service.model.players.player import Account


class EntrantStatus(StrEnum):
    ACTIVE = "active"
    ABSENT = "absent"
    WITHDRAWN = "withdrawn"
    REMOVED = "removed"


class Entrant(Struct, frozen=True, omit_defaults=True):
    """One player's entry. Rounds name it by its key, so only this has to change at an erasure."""

    # None once the player is erased.
    player_id: str | None
    status: EntrantStatus = EntrantStatus.ACTIVE
    # The round in which they last joined. Missing a game of that round does not make them absent.
    joined_in_round: int = 0
    is_banned: bool = False

    @property
    def may_be_paired_again(self) -> bool:
        return self.status in (EntrantStatus.ACTIVE, EntrantStatus.ABSENT)

    @property
    def is_ranked(self) -> bool:
        return not self.is_banned and self.status is not EntrantStatus.REMOVED


def entrant_key(account: Account, tournament_id: str) -> str:
    """Return the key of a player's entry, which cannot be traced to them once they are erased."""
    return account.derive("entrant", tournament_id)[:6].hex()
