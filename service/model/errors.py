"""The coded errors that clients see, in GraphQL and REST alike."""

from enum import StrEnum
from typing import Any

from engine.errors import RuleError
from service.model.catalogue import HostedGame


class UserErrorCode(StrEnum):
    """A refusal that a player can cause."""

    INVALID_INPUT = "INVALID_INPUT"
    NOT_FOUND = "NOT_FOUND"
    NOT_ALLOWED = "NOT_ALLOWED"
    TABLE_FULL = "TABLE_FULL"
    WRONG_STATUS = "WRONG_STATUS"
    STALE_MOVE = "STALE_MOVE"
    NOT_YOUR_TURN = "NOT_YOUR_TURN"
    ILLEGAL_MOVE = "ILLEGAL_MOVE"
    LIMIT_REACHED = "LIMIT_REACHED"
    PAUSED = "PAUSED"


class FaultCode(StrEnum):
    """Any other failure."""

    BAD_REQUEST = "BAD_REQUEST"
    UNAUTHENTICATED = "UNAUTHENTICATED"
    RATE_LIMITED = "RATE_LIMITED"
    TOO_COMPLEX = "TOO_COMPLEX"
    TOO_LARGE = "TOO_LARGE"
    TOO_MANY_SUBSCRIPTIONS = "TOO_MANY_SUBSCRIPTIONS"
    VERSION_AHEAD = "VERSION_AHEAD"
    UNAVAILABLE = "UNAVAILABLE"
    INTERNAL = "INTERNAL"


class InputName(str):
    """An input's name in the API, as a detail of an error. The message puts it into words."""


class ServiceError(Exception):
    """An error for a client, with its code.

    `key` names its message in service/locales/, and `details` fill the message's blanks.
    """

    def __init__(
        self,
        code: UserErrorCode | FaultCode,
        key: str,
        /,
        *,
        field: str | None = None,
        retry_after_seconds: int | None = None,
        **details: object,
    ) -> None:
        super().__init__(f"{code}: {key}")
        self.code = code
        self.key = key
        self.field = field
        self.retry_after_seconds = retry_after_seconds
        self.details = details
        # Set when a table refused a change, so that the reply can show that table.
        self.table_id: str | None = None


class RuleRefusalError(ServiceError):
    """The engine's refusal, to be worded by that game's own texts."""

    def __init__(
        self, code: UserErrorCode, game: HostedGame, options: Any, refusal: RuleError, field: str
    ) -> None:
        super().__init__(code, f"{game.key}.refusal.{refusal.reason}", field=field)
        self.game = game
        self.options = options
        self.refusal = refusal


def invalid(field: str | None, key: str, /, **details: Any) -> ServiceError:
    """Return the INVALID_INPUT error that blames `field`, with the message `errors.<key>`."""
    return ServiceError(UserErrorCode.INVALID_INPUT, f"errors.{key}", field=field, **details)


def refused(code: UserErrorCode | FaultCode, key: str, /, **details: Any) -> ServiceError:
    """Return an error with this code and the message `errors.<key>`."""
    return ServiceError(code, f"errors.{key}", **details)


def unavailable(key: str = "unavailable") -> ServiceError:
    """Return the error that tells a client to try again shortly."""
    return refused(FaultCode.UNAVAILABLE, key, retry_after_seconds=1)


def no_such_player() -> ServiceError:
    return refused(UserErrorCode.NOT_FOUND, "no_such_player", field="playerId")
