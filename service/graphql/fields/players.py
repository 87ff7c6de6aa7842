"""The root fields for signing in, and for a player's own data."""

from typing import Annotated

import msgspec
import strawberry
from strawberry import UNSET

from service.api.declare import argument, computed, field, given
from service.api.errors import UserError
from service.api.players.accounts import (
    AttachIdentityInput,
    DetachIdentityInput,
    PlayerDevicePage,
    PlayerIdentityPage,
    RevokeDeviceInput,
    SignInWithIdTokenInput,
)
from service.api.players.inputs import CreateLinkCodeInput, RenameInput, SignInWithLinkCodeInput
from service.api.players.player import Player, player_or_none
from service.graphql.arguments import INPUT, READS, After, First
from service.graphql.payloads import (
    DonePayload,
    Info,
    LinkCodePayload,
    PlayerPayload,
    SignInPayload,
    attempt,
    done_payload,
    sign_in_payload,
)
from service.model.instants import Instant

# It reads many whole games, so a query has room for two at most.
_EXPORTS = {"cost": 70_000}


@strawberry.type(description="The reply to exporting a player's data.")
class ExportPayload:
    json: str | None = field("The text of a JSON file, as `GET /v1/me/export` gives it.")
    next_cursor: str | None = field("Pass it as `after` for more tables; null at the end.")
    error: UserError | None = field("Why the request was refused; null if it succeeded.")


@strawberry.type
class PlayerQueries:
    @computed("The signed-in player; null without a token.")
    async def me(self, info: Info) -> Player | None:
        caller = info.context
        return None if caller.token is None else Player.of((await caller.account()).person)

    @computed("The accounts that sign in as the viewer. It needs a token.", metadata=READS)
    async def my_identities(
        self, info: Info, first: First = 20, after: After = UNSET
    ) -> PlayerIdentityPage:
        return await PlayerIdentityPage.find(info.context, first, given(after))

    @computed("Where the viewer is signed in. It needs a token.", metadata=READS)
    async def my_devices(
        self, info: Info, first: First = 20, after: After = UNSET
    ) -> PlayerDevicePage:
        return await PlayerDevicePage.find(info.context, first, given(after))

    @computed(
        "All that is held about the viewer, with a page of their tables. It needs a token.",
        metadata=_EXPORTS,
    )
    async def export_my_data(
        self, info: Info, first: First = 20, after: After = UNSET
    ) -> ExportPayload:
        caller = info.context
        action = caller.actions.players.exports.export_my_data(caller, first, given(after))
        export, error = await attempt(caller, action)
        if export is None:
            return ExportPayload(json=None, next_cursor=None, error=error)
        text = msgspec.json.encode(export).decode()
        return ExportPayload(json=text, next_cursor=export.next_cursor, error=None)


@strawberry.type
class PlayerMutations:
    @computed(
        "Makes a new player. Send the token as `Authorization: Bearer …`, or under `Authorization` "
        "in a socket's connection_init. It lasts a year from its last use."
    )
    async def sign_in_as_guest(
        self,
        info: Info,
        name: Annotated[
            str | None, argument("1 to 40 characters; made up if left out or barred.")
        ] = UNSET,
    ) -> SignInPayload:
        caller = info.context
        return await sign_in_payload(
            caller, caller.actions.players.signing_in.as_guest(caller, given(name))
        )

    @computed("Gives a code, valid for ten minutes, that signs another device in as the viewer.")
    async def create_link_code(
        self, info: Info, input: Annotated[CreateLinkCodeInput | None, INPUT] = UNSET
    ) -> LinkCodePayload:
        caller = info.context
        request_id = given(input.request_id) if input else None
        link, error = await attempt(
            caller, caller.actions.players.signing_in.create_link_code(caller, request_id)
        )
        if link is None:
            return LinkCodePayload(code=None, expires_at=None, error=error)
        return LinkCodePayload(code=link.code, expires_at=Instant(link.expires_at), error=None)

    @computed("Signs this device in, with a token of its own, as the player who made the code.")
    async def sign_in_with_link_code(
        self, info: Info, input: Annotated[SignInWithLinkCodeInput, INPUT]
    ) -> SignInPayload:
        caller = info.context
        action = caller.actions.players.signing_in.with_link_code(
            caller, input.code, given(input.request_id)
        )
        return await sign_in_payload(caller, action)

    @computed("Signs this device in as the player whose account it is, who is made if need be.")
    async def sign_in_with_id_token(
        self, info: Info, input: Annotated[SignInWithIdTokenInput, INPUT]
    ) -> SignInPayload:
        return await sign_in_payload(info.context, input.carry_out(info.context))

    @computed(
        "Makes an account sign in as the viewer, who keeps everything and no longer expires. If "
        "it is another player's, the error is NOT_ALLOWED and nothing changes."
    )
    async def attach_identity(
        self, info: Info, input: Annotated[AttachIdentityInput, INPUT]
    ) -> PlayerPayload:
        person, error = await attempt(info.context, input.carry_out(info.context))
        return PlayerPayload(player=player_or_none(person), error=error)

    @computed(
        "Stops an account from signing in as the viewer, and signs out the other devices that it "
        "signed in. With no identity left, the viewer is a guest again."
    )
    async def detach_identity(
        self, info: Info, input: Annotated[DetachIdentityInput, INPUT]
    ) -> DonePayload:
        caller = info.context
        action = caller.actions.players.accounts.detach_identity(caller, input.identity_id)
        return await done_payload(caller, action)

    @computed(
        "Signs one of the viewer's devices out, ends its subscriptions, cancels its link codes and "
        "detaches the accounts that it attached, but for the one by which the viewer signed in."
    )
    async def revoke_device(
        self, info: Info, input: Annotated[RevokeDeviceInput, INPUT]
    ) -> DonePayload:
        caller = info.context
        action = caller.actions.players.accounts.revoke_device(caller, input.device_id)
        return await done_payload(caller, action)

    @computed("Changes the viewer's name, at their tables too.")
    async def rename(self, info: Info, input: Annotated[RenameInput, INPUT]) -> PlayerPayload:
        caller = info.context
        action = caller.actions.players.profiles.rename(caller, input.name, given(input.request_id))
        person, error = await attempt(caller, action)
        return PlayerPayload(player=player_or_none(person), error=error)

    @computed(
        "Marks the viewer as a program, for good. It then stays out of people's quick matches, and "
        "is ranked among programs."
    )
    async def declare_program(self, info: Info) -> PlayerPayload:
        caller = info.context
        person, error = await attempt(caller, caller.actions.players.programs.declare(caller))
        return PlayerPayload(player=player_or_none(person), error=error)

    @computed("Revokes this token and ends its subscriptions. Other devices stay signed in.")
    async def sign_out(self, info: Info) -> DonePayload:
        caller = info.context
        return await done_payload(caller, caller.actions.players.signing_in.sign_out(caller))

    @computed("Leaves every open table, and erases the viewer's name, tokens and ratings for good.")
    async def delete_my_data(self, info: Info) -> DonePayload:
        caller = info.context
        return await done_payload(caller, caller.actions.players.profiles.delete_my_data(caller))
