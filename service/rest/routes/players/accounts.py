"""Signing in with an ID token, and a player's identities, devices and export."""

from typing import Annotated

import msgspec
from fastapi import APIRouter, Body, Path, Response

from service.actions.players.exports import PlayerExport
from service.api.players.accounts import (
    AttachIdentityInput,
    PlayerDevicePage,
    PlayerIdentityPage,
    SignInWithIdTokenInput,
)
from service.api.players.player import Player
from service.rest.exchange import JSON, Client, no_content
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import After, First
from service.rest.routes.players.profiles import PLAYER, SIGN_IN, SignIn
from service.rest.schemas import json_type, reference

router = APIRouter(prefix="/v1", tags=["Players"])

IDENTITY_PAGE = json_type(PlayerIdentityPage)
DEVICE_PAGE = json_type(PlayerDevicePage)


@router.post("/id-tokens", **changing(SIGN_IN, 403, token=False))
async def sign_in_with_id_token(
    client: Client, proof: Annotated[SignInWithIdTokenInput, reads(SignInWithIdTokenInput), Body()]
) -> Response:
    """Signs this device in as the player whose account it is, who is made if need be."""
    token, person = await proof.carry_out(client)
    return client.reply(SIGN_IN, SignIn(token=token, player=Player.of(person)))


@router.post("/me/identities", **changing(PLAYER, 403, 409))
async def attach_identity(
    client: Client, proof: Annotated[AttachIdentityInput, reads(AttachIdentityInput), Body()]
) -> Response:
    """Makes an account sign in as the viewer, who keeps everything and no longer expires.

    If it is another player's, the answer is 403 and nothing changes.
    """
    return client.reply(PLAYER, await proof.carry_out(client))


@router.get("/me/identities", **reading(IDENTITY_PAGE.schema, token=True))
async def my_identities(client: Client, first: First = 20, after: After = None) -> Response:
    """The accounts that sign in as the viewer."""
    return client.reply(IDENTITY_PAGE, await PlayerIdentityPage.find(client, first, after))


@router.delete("/me/identities/{identityId}", **changing(None, 403))
async def detach_identity(
    client: Client,
    identity_id: Annotated[str, Path(alias="identityId", description="From the list.")],
) -> Response:
    """Stops an account from signing in as the viewer.

    The other devices that it signed in are signed out. With none left, the viewer is a guest again.
    """
    await client.actions.players.accounts.detach_identity(client, identity_id)
    return no_content()


@router.get("/me/devices", **reading(DEVICE_PAGE.schema, token=True))
async def my_devices(client: Client, first: First = 20, after: After = None) -> Response:
    """Where the viewer is signed in."""
    return client.reply(DEVICE_PAGE, await PlayerDevicePage.find(client, first, after))


@router.delete("/me/devices/{deviceId}", **changing(None))
async def revoke_device(
    client: Client, device_id: Annotated[str, Path(alias="deviceId", description="From the list.")]
) -> Response:
    """Signs one of the viewer's devices out, ends its streams and cancels its link codes.

    The accounts that it attached are detached, but for the one by which the viewer signed in.
    """
    await client.actions.players.accounts.revoke_device(client, device_id)
    return no_content()


@router.get("/me/export", **reading(reference(PlayerExport.__name__), 404, token=True))
async def export_my_data(client: Client, first: First = 20, after: After = None) -> Response:
    """All that is held about the viewer, with a page of their tables.

    A running game's seed and others' secret choices are left out.
    """
    export = await client.actions.players.exports.export_my_data(client, first, after)
    disposition = f'attachment; filename="sobremesa-{export.player.id}.json"'
    return client.send(msgspec.json.encode(export), JSON, {"Content-Disposition": disposition})
