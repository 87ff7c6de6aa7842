"""A seat at a table: who has it, for whom it is kept, and how a bot came to play it."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ai.levels import Level
from service.model.players.player import Person

# Beyond a few moves, a rating would be the stand-in's and not the player's.
RATED_STAND_IN_MOVES = 4
# Once bots have made so many moves for a no-show, the others have chosen to play on.
STAND_IN_MOVES_TO_ABORT = 4


class BotReason(StrEnum):
    INVITED = "invited"
    FILLED = "filled"
    TIMED_OUT = "timed_out"
    RESIGNED = "resigned"
    LEFT = "left"


class Awaited(Struct, frozen=True, omit_defaults=True):
    """More about the player for whom a seat is kept."""

    name: str
    # The host invited them by name. Otherwise they played the game of which this is the rematch.
    is_invited: bool = False
    # They have blocked whoever asked, so they are not told. To all others the seat looks the same.
    is_silent: bool = False
    is_program: bool = False
    # It was not the host who invited them, but a partner who asked for a quick match.
    is_partner: bool = False


class Invitee(NamedTuple):
    """A player for whom a seat is about to be kept."""

    person: Person
    is_silent: bool


class Seat(Struct, frozen=True, omit_defaults=True):
    """A place at a table, and what has become of whoever sat there."""

    person: Person | None = None
    bot: Level | None = None
    bot_reason: BotReason | None = None
    # The version at which the occupant sat down. Events name nobody, so that names can be erased.
    since: int = 0
    # The player for whom the seat is kept. Release 1.0 stores only their id.
    reserved_for: str | None = None
    awaited: Awaited | None = None
    # Above 0 from the start until the player's first move. Each move by a stand-in takes one off.
    abort_window: int = 0
    missed_turns: int = 0
    # When a bot last took it or gave it back while it was deciding, which restarted its clock.
    changed_hands_at: int = 0
    # All the moves that bots have made for the player while the seat was theirs.
    stand_in_moves: int = 0
    # The player's own moves. They are counted only at a table that is rated or has a clock.
    own_moves: int | None = None
    # The version at which a stand-in took a rated seat, until it is reclaimed. Once the game is
    # finished, it is set for whoever was away, at any table.
    away_since: int | None = None
    # The version at which the player resigned or left.
    forfeited_at: int | None = None
    # It is forfeited only because a partner gave up.
    lost_by_partner: bool = False
    has_left: bool = False
    # The player has deleted their data.
    erased: bool = False
    # If it is set, the bot plays at this strength, and `bot` is only the nearest level.
    strength: int | None = None
    # The host added this bot with its strength matched to their own results.
    is_matched: bool = False
    # What its player has taken from their time bank, less their increments.
    bank_spent_ms: int = 0
    # It is forfeited because that bank ran out.
    is_out_of_time: bool = False

    @property
    def is_empty(self) -> bool:
        return self.bot is None and not self.is_human

    @property
    def is_human(self) -> bool:
        """Whether a person sat down here, even if a bot has since taken over."""
        return self.person is not None or self.erased

    @property
    def gave_up(self) -> bool:
        """Whether its own player resigned, left a game that they were still in, or stayed away."""
        return self.forfeited_at is not None and not self.lost_by_partner

    @property
    def was_away(self) -> bool:
        """Whether its player lost it by letting a stand-in play."""
        return self.gave_up and self.away_since is not None

    @property
    def never_came(self) -> bool:
        """Whether its player has let their clock run out, and has made no move."""
        return self.own_moves == 0 and (self.missed_turns > 0 or self.is_out_of_time)

    @property
    def is_on_the_clock(self) -> bool:
        """Whether the turn clock runs for this seat.

        At a rated table it also runs for a stand-in, which leaves the player time to come back.
        """
        return self.bot is None or (self.away_since is not None and self.forfeited_at is None)

    @property
    def awaited_person(self) -> Person | None:
        if self.reserved_for is None or self.awaited is None:
            return None
        return Person(self.reserved_for, self.awaited.name, self.awaited.is_program)

    @property
    def awaits_partner(self) -> bool:
        return self.awaited is not None and self.awaited.is_partner

    @property
    def told_id(self) -> str | None:
        """The id of the player for whom the seat is kept, unless they are not to be told."""
        return None if self.awaited and self.awaited.is_silent else self.reserved_for

    @property
    def present_id(self) -> str | None:
        """The id of the player who sits here, unless they have left."""
        return self.person.id if self.person and not self.has_left else None
