"""A player's identities and devices, and the inputs that change them."""

from typing import Self

import strawberry

from service.actions.bundle import ApiCaller
from service.actions.players.signing_in import SignIn
from service.api.declare import NEXT_CURSOR, field, given, optional
from service.model.ids import device_id_of
from service.model.instants import Instant, instant_or_none
from service.model.players.player import Person

_ID_TOKEN = "An OpenID Connect ID token, from an issuer that the operator has listed."
_NONCE = "If given, the token's `nonce` must be exactly this."


@strawberry.input(description="Proof of who the user is.")
class SignInWithIdTokenInput:
    id_token: str = field(_ID_TOKEN)
    nonce: str | None = optional(_NONCE)
    name: str | None = optional(
        "For a new player only. One that is left out or not allowed is made up."
    )

    async def carry_out(self, caller: ApiCaller) -> SignIn:
        return await caller.actions.players.accounts.sign_in_with_id_token(
            caller, self.id_token, given(self.nonce), given(self.name)
        )


@strawberry.input(description="The account that is to sign in as the viewer.")
class AttachIdentityInput:
    id_token: str = field(_ID_TOKEN)
    nonce: str | None = optional(_NONCE)

    async def carry_out(self, caller: ApiCaller) -> Person:
        accounts = caller.actions.players.accounts
        return await accounts.attach_identity(caller, self.id_token, given(self.nonce))


@strawberry.input(description="The account that is no longer to sign in as the viewer.")
class DetachIdentityInput:
    identity_id: strawberry.ID = field("As `myIdentities` gives it.")


@strawberry.input(description="The device to sign out.")
class RevokeDeviceInput:
    device_id: strawberry.ID = field("As `myDevices` gives it.")


@strawberry.type(description="An account elsewhere that signs in as the viewer.")
class PlayerIdentity:
    identity_id: strawberry.ID = field("Names it to `detachIdentity`.")
    issuer: str = field("The OpenID issuer's URL, or `backend` for the app's own backend.")
    attached_at: Instant = field("When it first signed in, or was attached.")


@strawberry.type(description="A page of the viewer's identities, the oldest first.")
class PlayerIdentityPage:
    identities: list[PlayerIdentity] = field("Those on this page. A guest has none.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, caller: ApiCaller, first: int, after: str | None) -> Self:
        page = await caller.actions.players.accounts.my_identities(caller, first, after)
        identities = [
            PlayerIdentity(
                identity_id=strawberry.ID(each.id),
                issuer=each.issuer,
                attached_at=Instant(each.attached_at),
            )
            for each in page.items
        ]
        return cls(identities=identities, next_cursor=page.next_cursor)


@strawberry.type(description="One sign-in of the viewer's, with a token of its own.")
class PlayerDevice:
    device_id: strawberry.ID = field("Names it to `revokeDevice`.")
    is_current: bool = field("Whether this request was made with its token.")
    signed_in_at: Instant | None = field("Null if release 1.0 signed it in.")
    last_used_at: Instant = field("It may lag by a thousandth of a token's life: 9 hours a year.")
    expires_at: Instant = field("When its token lapses, unless it is used before then.")


@strawberry.type(description="A page of the viewer's devices, the latest signed in first.")
class PlayerDevicePage:
    devices: list[PlayerDevice] = field("Those on this page.")
    next_cursor: str | None = field(NEXT_CURSOR)

    @classmethod
    async def find(cls, caller: ApiCaller, first: int, after: str | None) -> Self:
        page = await caller.actions.players.accounts.my_devices(caller, first, after)
        devices = [
            PlayerDevice(
                device_id=strawberry.ID(device.id),
                is_current=device.id == device_id_of(caller.token or ""),
                signed_in_at=instant_or_none(device.signed_in_at),
                last_used_at=Instant(device.last_used_at),
                expires_at=Instant(device.expires_at),
            )
            for device in page.items
        ]
        return cls(devices=devices, next_cursor=page.next_cursor)
