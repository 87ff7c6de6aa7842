"""What the library raises."""

from collections.abc import Mapping, Sequence
from typing import Any


class ApiError(Exception):
    """A refusal or a fault. A message from the service is in the viewer's language."""

    def __init__(
        self,
        code: str,
        message: str,
        field: str | None = None,
        retry_after_seconds: float | None = None,
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.field = field
        self.retry_after_seconds = retry_after_seconds

    def __str__(self) -> str:
        return self.message


class ClosedError(RuntimeError):
    """The app has closed the client, or the live table or list."""


def error_of(message: str, details: Mapping[str, Any]) -> ApiError:
    """Makes an error of a payload's `error`, a GraphQL error's extensions or a REST problem."""
    code = details.get("code", "INTERNAL")
    return ApiError(code, message, details.get("field"), details.get("retryAfterSeconds"))


def fault_of(errors: Sequence[Mapping[str, Any]]) -> ApiError:
    """Makes an error of a GraphQL reply's `errors`."""
    return error_of(errors[0]["message"], errors[0].get("extensions", {}))


def unless_refused(data: Mapping[str, Any]) -> Any:
    """Returns a reply's data, or raises the refusal in one of its payloads."""
    for payload in data.values():
        if isinstance(payload, dict) and (refusal := payload.get("error")):
            raise error_of(refusal.get("message", "It was refused."), refusal)
    return data
