"""A ban, which keeps a player out until an operator lifts it."""

from msgspec import Struct

from service.model.errors import FaultCode, ServiceError


class Ban(Struct, frozen=True):
    at: int
    reason: str | None = None


class BannedError(ServiceError):
    """Refuses a banned player. Its code is one that every operation and stream can already give."""

    def __init__(self) -> None:
        super().__init__(FaultCode.UNAUTHENTICATED, "operator.you_are_banned")
