"""A tournament's record, which does not grow with its players or its rounds."""

import hmac
from enum import StrEnum

from msgspec import Struct

from service.model import ids
from service.model.errors import ServiceError, UserErrorCode
from service.model.tables.setup import Setup


class TournamentStatus(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Stage(StrEnum):
    """Where the latest round stands."""

    # It is over, or there has been none.
    BETWEEN_ROUNDS = "between_rounds"
    # It is paired, and some of its tables may not exist yet.
    SEATING = "seating"
    PLAYING = "playing"


class OddPlayers(StrEnum):
    BOTS = "bots"
    BYES = "byes"


class Plan(Struct, frozen=True, kw_only=True):
    """What a host chooses."""

    game: str
    # Of each table.
    setup: Setup
    rounds: int
    max_players: int
    break_seconds: int
    odd_players: OddPlayers
    ends_when_decided: bool
    allows_programs: bool
    is_public: bool


class Tournament(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """Times are milliseconds on Redis's clock."""

    id: str
    plan: Plan
    rules_version: int
    # The engine's options, as MessagePack.
    options: bytes
    # The tables' ids and the order of equal players follow from it.
    secret: bytes
    created_at: int
    name: str | None = None
    # None for the operator's, and once the host is erased.
    host_id: str | None = None
    invite_code: str | None = None
    request_digest: bytes = b""
    # With none, it starts when it is full or when its host says so.
    starts_at: int | None = None
    # The latest round that was paired, from 1, and its number of tables.
    round: int = 0
    table_count: int = 0
    # Its deals follow from this. It is drawn with the round, so a backup holds no later deal.
    round_secret: bytes = b""
    stage: Stage = Stage.BETWEEN_ROUNDS
    # When the break after the latest round ends.
    break_ends_at: int | None = None
    # Set while a round is due and too few players are there for it.
    gives_up_at: int | None = None
    # No further round will be paired.
    is_ending: bool = False
    ended_at: int | None = None
    # The keys of the latest entrants whom the host took out.
    removed: tuple[str, ...] = ()

    def __repr__(self) -> str:
        # The secrets must never reach a log.
        return f"<Tournament {self.id} round {self.round}>"

    @property
    def status(self) -> TournamentStatus:
        if self.ended_at is None:
            return TournamentStatus.PLAYING if self.round else TournamentStatus.WAITING
        return TournamentStatus.FINISHED if self.round else TournamentStatus.CANCELLED

    @property
    def running_round(self) -> int | None:
        return None if self.stage is Stage.BETWEEN_ROUNDS else self.round

    @property
    def next_round_at(self) -> int | None:
        if self.ended_at or self.is_ending or self.stage is not Stage.BETWEEN_ROUNDS:
            return None
        return self.break_ends_at if self.round else self.starts_at

    @property
    def has_rounds_to_pair(self) -> bool:
        return not (self.ended_at or self.is_ending) and self.round < self.plan.rounds

    @property
    def fewest_players(self) -> int:
        """How many players a round needs. In a solo game, one may finish what others began."""
        return 1 if self.round and self.plan.setup.seats == 1 else 2

    def derive(self, *purpose: object) -> bytes:
        """Return bytes that every worker gets alike, and that no player can work out."""
        return hmac.digest(self.secret, ":".join(map(str, purpose)).encode(), "sha256")

    def table_id(self, round_number: int, index: int) -> str:
        return ids.new_table_id(self.derive("table", round_number, index))

    def seed(self, index: int) -> str:
        """Return the seed of a table of the latest round."""
        return self.derive("seed", self.round_secret.hex(), index).hex()


def refusal(
    code: UserErrorCode, key: str, field: str | None = None, **details: object
) -> ServiceError:
    """Return an error with the message `tournaments.<key>`."""
    error = ServiceError(code, f"tournaments.{key}", field=field)
    error.details.update(details)
    return error


def no_such_tournament() -> ServiceError:
    return refusal(UserErrorCode.NOT_FOUND, "not_found", "tournamentId")
