"""Replies that carry either an answer or a refusal."""

from collections.abc import Awaitable
from contextlib import suppress
from typing import TypeVar

import strawberry

from service.actions.bundle import ApiCaller
from service.actions.players.signing_in import SignIn
from service.api.declare import field
from service.api.errors import UserError
from service.api.play.lookups import GamePosition, Hint, LegalMovePage
from service.api.play.table import GameTable
from service.api.players.player import Player
from service.model.errors import ServiceError
from service.model.instants import Instant
from service.model.tables.table import Snapshot

T = TypeVar("T")

Info = strawberry.Info[ApiCaller, None]

_ERROR = "Why the request was refused; null if it succeeded."


async def attempt(caller: ApiCaller, action: Awaitable[T]) -> tuple[T | None, UserError | None]:
    """Return an action's result or its refusal. Any other failure is raised."""
    try:
        return await action, None
    except ServiceError as error:
        return None, UserError.of(error, caller.translator)


@strawberry.type(description="The reply to a change to a table.")
class TablePayload:
    table: GameTable | None = field(
        "The current table, also beside an error, wherever the viewer may see it."
    )
    error: UserError | None = field(_ERROR)


async def table_payload(
    caller: ApiCaller, action: Awaitable[Snapshot], table_id: str | None = None
) -> TablePayload:
    """Return the reply to a change. A refusal comes with the table, if the caller may see it."""
    snapshot, refusal = None, None
    try:
        snapshot = await action
    except ServiceError as error:
        refusal = UserError.of(error, caller.translator)
        if table_id := error.table_id or table_id:
            with suppress(ServiceError):
                snapshot = await caller.actions.play.reader.find_visible(caller, table_id)
    if snapshot and snapshot.table.is_visible_to(await caller.viewer_id()):
        return TablePayload(table=GameTable.of(await caller.viewer(), snapshot), error=refusal)
    return TablePayload(table=None, error=refusal)


@strawberry.type(description="The reply to signing in.")
class SignInPayload:
    token: str | None = field("Keep it safe: it is shown only this once.")
    player: Player | None = field("Who has signed in.")
    error: UserError | None = field(_ERROR)


async def sign_in_payload(caller: ApiCaller, action: Awaitable[SignIn]) -> SignInPayload:
    signed_in, error = await attempt(caller, action)
    if signed_in is None:
        return SignInPayload(token=None, player=None, error=error)
    return SignInPayload(token=signed_in.token, player=Player.of(signed_in.person), error=None)


@strawberry.type(description="The reply to a change to the viewer.")
class PlayerPayload:
    player: Player | None = field("The viewer, as they are now.")
    error: UserError | None = field(_ERROR)


@strawberry.type(description="The reply to asking for a code that links another device.")
class LinkCodePayload:
    code: str | None = field("To be typed on the other device. It works once.")
    expires_at: Instant | None = field("When it stops working.")
    error: UserError | None = field(_ERROR)


@strawberry.type(description="The reply to a mutation that leaves nothing to show.")
class DonePayload:
    done: bool = field("Whether it succeeded.")
    error: UserError | None = field(_ERROR)


async def done_payload(caller: ApiCaller, action: Awaitable[object]) -> DonePayload:
    _, error = await attempt(caller, action)
    return DonePayload(done=error is None, error=error)


@strawberry.type(description="The reply to asking for a hint.")
class HintPayload:
    hint: Hint | None = field("The advice.")
    error: UserError | None = field(_ERROR)


@strawberry.type(description="The reply to asking for a past position.")
class PositionPayload:
    position: GamePosition | None = field("The position.")
    error: UserError | None = field(_ERROR)


@strawberry.type(description="The reply to asking for legal moves.")
class LegalMovesPayload:
    page: LegalMovePage | None = field("The moves; none unless the viewer must decide.")
    error: UserError | None = field(_ERROR)


@strawberry.type(description="The reply to exporting a game.")
class GameRecordPayload:
    json: str | None = field("The text of a file for `sobremesa replay`.")
    error: UserError | None = field(_ERROR)
