"""A table's log: the game's own events, and these, which every table has."""

from dataclasses import dataclass, field
from enum import StrEnum

from msgspec import UNSET, Struct, UnsetType

from ai.levels import Level
from engine.game import Event
from service.model.tables.seat import BotReason
from service.model.tables.table import AbandonReason


class Emote(StrEnum):
    HELLO = "hello"
    GOOD_LUCK = "good_luck"
    WELL_PLAYED = "well_played"
    THANKS = "thanks"
    OOPS = "oops"
    WOW = "wow"
    THINKING = "thinking"
    LAUGH = "laugh"
    BE_RIGHT_BACK = "be_right_back"
    GOOD_GAME = "good_game"


class InvitationStep(StrEnum):
    SENT = "sent"
    SENT_BY_PARTNER = "sent_by_partner"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"


@dataclass(frozen=True, slots=True)
class TableCreated(Event):
    kind = "table.created"


@dataclass(frozen=True, slots=True)
class PlayerJoined(Event):
    kind = "table.player_joined"


@dataclass(frozen=True, slots=True)
class SeatChosen(Event):
    kind = "table.seat_chosen"
    from_seat: int


@dataclass(frozen=True, slots=True)
class PlayerLeft(Event):
    kind = "table.player_left"
    is_removed: bool = False


@dataclass(frozen=True, slots=True)
class PlayerChanged(Event):
    """A player took a new name or deleted their data."""

    kind = "table.player_changed"
    # Set if, instead, quick match began to move the player to another table, or gave that up.
    is_moving: bool | None = None
    # Set if, instead, this seat was kept for a player or is no longer kept.
    invitation: InvitationStep | None = None
    # Set if, instead, the player declared itself a program.
    became_program: bool | None = None


@dataclass(frozen=True, slots=True)
class HostChanged(Event):
    kind = "table.host_changed"


@dataclass(frozen=True, slots=True)
class BotSeated(Event):
    kind = "table.bot_seated"
    level: Level
    bot_reason: BotReason
    # Unlike None, UNSET is not stored.
    strength: int | UnsetType = UNSET

    @property
    def given_strength(self) -> int | None:
        return None if self.strength is UNSET else self.strength


@dataclass(frozen=True, slots=True)
class BotRemoved(Event):
    kind = "table.bot_removed"


@dataclass(frozen=True, slots=True)
class GameStarted(Event):
    kind = "table.game_started"


@dataclass(frozen=True, slots=True)
class ChoiceSealed(Event):
    kind = "table.choice_sealed"


@dataclass(frozen=True, slots=True)
class TurnTimedOut(Event):
    kind = "table.turn_timed_out"


@dataclass(frozen=True, slots=True)
class SeatReclaimed(Event):
    kind = "table.seat_reclaimed"


@dataclass(frozen=True, slots=True)
class PlayerResigned(Event):
    kind = "table.player_resigned"


@dataclass(frozen=True, slots=True)
class SeatForfeited(Event):
    kind = "table.seat_forfeited"


@dataclass(frozen=True, slots=True)
class BankRanOut(Event):
    kind = "table.bank_ran_out"


@dataclass(frozen=True, slots=True)
class PauseAsked(Event):
    kind = "table.pause_asked"


@dataclass(frozen=True, slots=True)
class PauseDeclined(Event):
    kind = "table.pause_declined"


@dataclass(frozen=True, slots=True)
class GamePaused(Event):
    kind = "table.game_paused"


@dataclass(frozen=True, slots=True)
class GameResumed(Event):
    kind = "table.game_resumed"


@dataclass(frozen=True, slots=True)
class EmoteSent(Event):
    kind = "table.emote_sent"
    emote: Emote
    # The seats with a block between them and the sender.
    hidden_from: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class GameEnded(Event):
    kind = "table.game_ended"


@dataclass(frozen=True, slots=True)
class RatingsApplied(Event):
    kind = "table.ratings_applied"


@dataclass(frozen=True, slots=True)
class TableAbandoned(Event):
    kind = "table.abandoned"
    abandon_reason: AbandonReason


@dataclass(frozen=True, slots=True)
class RematchOffered(Event):
    kind = "table.rematch_offered"
    # The seats whose players have blocked whoever asked.
    hidden_from: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class RematchDeclined(Event):
    kind = "table.rematch_declined"


@dataclass(frozen=True, slots=True)
class TableUnrated(Event):
    kind = "table.unrated"


@dataclass(frozen=True, slots=True)
class DailyRevealed(Event):
    kind = "table.daily_revealed"


TABLE_EVENT_TYPES = (
    TableCreated,
    PlayerJoined,
    SeatChosen,
    PlayerLeft,
    PlayerChanged,
    HostChanged,
    BotSeated,
    BotRemoved,
    GameStarted,
    ChoiceSealed,
    TurnTimedOut,
    SeatReclaimed,
    PlayerResigned,
    SeatForfeited,
    BankRanOut,
    PauseAsked,
    PauseDeclined,
    GamePaused,
    GameResumed,
    EmoteSent,
    GameEnded,
    RatingsApplied,
    TableAbandoned,
    RematchOffered,
    RematchDeclined,
    TableUnrated,
    DailyRevealed,
)


@dataclass(frozen=True, slots=True)
class UnknownEvent(Event):
    """Takes the place of a stored event that only a later release can read. It is never stored."""

    kind = "table.unknown"


@dataclass(frozen=True, slots=True)
class Entry:
    """An event in its place in the log, with all its secrets."""

    version: int
    at: int
    event: Event
    move_number: int | None = None
    by_bot: bool = False
    # The event before it, if the same move caused both. It is not stored, but read with it.
    previous: Event | None = field(default=None, compare=False, repr=False)
    # The id of the commit that it opens, if it opens one and was read from the log.
    commit: bytes = field(default=b"", compare=False, repr=False)

    @property
    def is_of_the_game(self) -> bool:
        """Whether the rules caused it, and not the service around them."""
        return not self.event.kind.startswith("table.")


class PlayedMove(Struct, frozen=True, array_like=True):
    """A move as it is stored, from which past positions and the record are made."""

    seat: int
    notation: str
    by_bot: bool
    # How many of the moves before it were made at once with it.
    place: int = 0
