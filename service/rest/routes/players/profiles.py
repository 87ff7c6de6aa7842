"""Signing in and out, and a player's own data."""

from typing import Annotated

import strawberry
from fastapi import APIRouter, Body, Path, Response

from service.api.declare import field, given, optional
from service.api.players.inputs import RenameInput, SignInWithLinkCodeInput
from service.api.players.player import Player, PlayerRecord
from service.model.errors import no_such_player
from service.model.instants import Instant
from service.rest.exchange import Client, no_content
from service.rest.inputs import reads
from service.rest.operations import changing, reading
from service.rest.parameters import RequestId
from service.rest.schemas import json_type

router = APIRouter(prefix="/v1", tags=["Players"])


@strawberry.input(description="A new player.")
class SignInAsGuestInput:
    name: str | None = optional("1 to 40 characters; made up if left out or barred.")


@strawberry.type(description="A player, and the token with which one device acts as them.")
class SignIn:
    token: str = field("Keep it safe: it is shown only this once.")
    player: Player = field("Who has signed in.")


@strawberry.type(description="A code that signs another device in.")
class LinkCode:
    code: str = field("To be typed on the other device. It works once.")
    expires_at: Instant = field("When it stops working.")


SIGN_IN = json_type(SignIn)
LINK_CODE = json_type(LinkCode)
PLAYER = json_type(Player)
RECORD = json_type(PlayerRecord)


@router.post("/players", **changing(SIGN_IN, token=False, status=201))
async def sign_in_as_guest(
    client: Client,
    guest: Annotated[SignInAsGuestInput | None, reads(SignInAsGuestInput | None), Body()] = None,
) -> Response:
    """Makes a new player on each call. The token lasts a year from its last use."""
    token, person = await client.actions.players.signing_in.as_guest(
        client, given(guest.name) if guest else None
    )
    signed_in = SignIn(token=token, player=Player.of(person))
    return client.reply(SIGN_IN, signed_in, f"/v1/players/{person.id}")


@router.get("/players/{playerId}", **reading(RECORD.schema, 404))
async def player_record(
    client: Client, player_id: Annotated[str, Path(alias="playerId", description="Their id.")]
) -> Response:
    """A player's ratings."""
    record = await PlayerRecord.find(client.actions.results.rankings, player_id)
    if record is None:
        raise no_such_player()
    return client.reply(RECORD, record)


@router.post("/tokens", **changing(SIGN_IN, 404, token=False))
async def sign_in_with_link_code(
    client: Client,
    link: Annotated[SignInWithLinkCodeInput, reads(SignInWithLinkCodeInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """Signs this device in as the player who made the code.

    With a random Idempotency-Key, a retry may use the same code again.
    """
    token, person = await client.actions.players.signing_in.with_link_code(
        client, link.code, request_id
    )
    return client.reply(SIGN_IN, SignIn(token=token, player=Player.of(person)))


@router.get("/me", **reading(PLAYER.schema, token=True))
async def me(client: Client) -> Response:
    """The signed-in player."""
    return client.reply(PLAYER, (await client.account()).person)


@router.patch("/me", **changing(PLAYER))
async def rename(
    client: Client,
    change: Annotated[RenameInput, reads(RenameInput), Body()],
    request_id: RequestId = None,
) -> Response:
    """Changes the viewer's name, at their tables too."""
    return client.reply(
        PLAYER, await client.actions.players.profiles.rename(client, change.name, request_id)
    )


@router.put("/me/program", **changing(PLAYER))
async def declare_program(client: Client) -> Response:
    """Marks the viewer as a program, for good.

    It then stays out of people's quick matches, and is ranked among programs.
    """
    return client.reply(PLAYER, await client.actions.players.programs.declare(client))


@router.delete("/me", **changing(None))
async def delete_my_data(client: Client) -> Response:
    """Leaves every open table, and erases the viewer's name, tokens and ratings for good."""
    await client.actions.players.profiles.delete_my_data(client)
    return no_content()


@router.delete("/me/token", **changing(None))
async def sign_out(client: Client) -> Response:
    """Revokes this token and ends its streams. Other devices stay signed in."""
    await client.actions.players.signing_in.sign_out(client)
    return no_content()


@router.post("/me/link-codes", **changing(LINK_CODE))
async def create_link_code(client: Client, request_id: RequestId = None) -> Response:
    """Gives a code, valid for ten minutes, that signs another device in as the viewer."""
    return client.reply(
        LINK_CODE, await client.actions.players.signing_in.create_link_code(client, request_id)
    )
