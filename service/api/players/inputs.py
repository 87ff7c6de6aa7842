"""The inputs for renaming a player and linking a device."""

import strawberry

from service.api.declare import field, optional
from service.api.seating.setup import REQUEST_ID


@strawberry.input(description="The viewer's new name.")
class RenameInput:
    name: str = field("1 to 40 characters in any script, with no control characters.")
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="A request for a code that links another device.")
class CreateLinkCodeInput:
    request_id: str | None = optional(REQUEST_ID)


@strawberry.input(description="A code from a device that is signed in.")
class SignInWithLinkCodeInput:
    code: str = field("In any letter case.")
    request_id: str | None = optional("Random text. With it, a retry may use the same code again.")
