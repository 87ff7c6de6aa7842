"""The choices with which a table is opened, whatever its game."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from ai.levels import Level
from service.model.ids import fingerprint


class Visibility(StrEnum):
    PUBLIC = "public"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class SeatOrder(StrEnum):
    ARRIVAL = "arrival"
    CHOICE = "choice"
    RANDOM = "random"


class Bank(Struct, frozen=True, array_like=True):
    """Each player's time for a whole game, and what each of their moves adds to it."""

    seconds: int
    increment_seconds: int = 0


class Setup(Struct, frozen=True, omit_defaults=True):
    """What a table is made with. A stored record leaves out defaults, so they never change."""

    seats: int
    bots: tuple[Level, ...] = ()
    fill_with: Level = Level.HARD
    fill_after_seconds: int | None = None
    bot_delay_ms: int = 600
    visibility: Visibility = Visibility.UNLISTED
    turn_seconds: int | None = None
    rated: bool = False
    # With a strength, `bots` and `fill_with` hold the nearest level.
    strength: int | None = None
    # The strength is chosen from the host's results as the table is opened.
    match_me: bool = False
    bot_seed: str | None = None
    hints: bool = True
    client_metadata: str | None = None
    # The fingerprint of the player who wrote it, so that it is erased with them.
    metadata_author: str | None = None
    # None leaves it to `Table.seat_order`.
    seat_order: SeatOrder | None = None
    bank: Bank | None = None

    @property
    def clock_seconds(self) -> int | None:
        """The time for a move or else for the game, if either is limited."""
        return self.turn_seconds or (self.bank.seconds if self.bank else None)

    @property
    def offers_hints(self) -> bool:
        return self.hints and not self.rated

    def has_metadata_by(self, player_id: str) -> bool:
        return self.metadata_author is not None and self.metadata_author == fingerprint(player_id)

    def without_metadata(self) -> "Setup":
        return replace(self, client_metadata=None, metadata_author=None)

    def copied_for(self, *player_ids: str) -> "Setup":
        """Return it for these players' new table. Metadata goes only where its author does."""
        return self if any(map(self.has_metadata_by, player_ids)) else self.without_metadata()
