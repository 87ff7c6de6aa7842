"""Players and their ratings."""

import hmac
from dataclasses import dataclass, field

from msgspec import Struct


class Person(Struct, frozen=True, omit_defaults=True):
    """A player as others see them."""

    id: str
    name: str
    # The player has declared that software makes its moves.
    is_program: bool = False


@dataclass(frozen=True, slots=True)
class Account:
    """The signed-in player."""

    person: Person
    secret: bytes = field(repr=False)
    # False for a guest.
    has_identity: bool = False

    @property
    def id(self) -> str:
        return self.person.id

    def derive(self, purpose: str, text: str) -> bytes:
        """Return bytes that are the same on every retry and that no one else can work out."""
        return hmac.digest(self.secret, f"{purpose}:{text}".encode(), "sha256")


class Evidence(Struct, frozen=True, omit_defaults=True):
    """What a provisional rating rests on. Release 1.0 kept none."""

    # Games that were really played.
    played: int = 0
    # Unplayed games that raised it before release 2.0, each of which a played game must outweigh.
    walkovers: int = 0
    # A mark for each opponent in a played game, and how many opponents they count as.
    opponents: dict[str, int] = {}


class Device(Struct, frozen=True):
    """One of a player's tokens."""

    id: str
    # None if release 1.0 gave the token.
    signed_in_at: int | None
    last_used_at: int
    expires_at: int


class Rating(Struct, frozen=True):
    """A player's skill at one game, as OpenSkill estimates it, and their count of games."""

    mu: float = 25.0
    sigma: float = 25 / 3
    games: int = 0
    wins: int = 0
    # Until then it is provisional. It stays established, and needs no more evidence.
    established: bool = False
    evidence: Evidence = Evidence()

    @property
    def exact_points(self) -> float:
        """A cautious estimate of skill, scaled so that a newcomer has 1000."""
        return 1000 + 40 * (self.mu - 3 * self.sigma)

    @property
    def points(self) -> int:
        return round(self.exact_points)


@dataclass(frozen=True, slots=True)
class Board:
    """One of a game's leaderboards."""

    game: str
    established_only: bool = False
    of_programs: bool = False
    # None for the lasting ratings.
    season: int | None = None


class RatingChange(Struct, frozen=True):
    seat: int
    before: int
    after: int
