"""Signing in, finding and moderating players."""

from typing import Annotated, Any

import msgspec
from fastapi import APIRouter, Body, Path, Query, Response

from service.actions.operator.directory import PlayerFilter
from service.actions.players.exports import PlayerExport
from service.api.declare import given
from service.api.games.game_types import GameKind
from service.api.operator.players import (
    BanInput,
    OperatorPlayer,
    OperatorPlayerPage,
    OperatorRenameInput,
    OperatorSignInInput,
)
from service.api.players.player import Player
from service.rest.exchange import JSON, no_content
from service.rest.inputs import InputReader
from service.rest.operator.access import Operator, OperatorCaller
from service.rest.operator.describing import changing, json_type, reading
from service.rest.parameters import After, First, PlayerId
from service.rest.routes.players.profiles import SIGN_IN, SignIn
from service.rest.schemas import reference

PLAYER = json_type(OperatorPlayer)
PLAYER_PAGE = json_type(OperatorPlayerPage)


def router_for(inputs: InputReader) -> APIRouter:
    router = APIRouter()

    @router.post("/tokens", **changing(SIGN_IN, 403))
    async def operator_sign_in(
        operator: Operator,
        user: Annotated[OperatorSignInInput, inputs.reads(OperatorSignInInput), Body()],
    ) -> Response:
        """Gives a new token for one of the backend's users, who is always the same player."""
        token, person = await operator.may.backend_users.sign_in(
            operator.key_id, user.external_id, given(user.name), operator.translator
        )
        return operator.reply(SIGN_IN, SignIn(token=token, player=Player.of(person)))

    @router.get("/players", **reading(PLAYER_PAGE.schema))
    async def operator_find_players(
        operator: Operator,
        name: Annotated[
            str | None, Query(description="Any part of the name, whatever its case and accents.")
        ] = None,
        external_id: Annotated[
            str | None, Query(alias="externalId", description="The backend's id for them.")
        ] = None,
        issuer: Annotated[str | None, Query(description="An OpenID issuer, as listed.")] = None,
        subject: Annotated[str | None, Query(description="That issuer's `sub` for them.")] = None,
        banned: Annotated[bool | None, Query(description="Only the banned, or the rest.")] = None,
        first: First = 20,
        after: After = None,
    ) -> Response:
        """Finds players. With no id to go by it walks the store, so follow `nextCursor`."""
        wanted = PlayerFilter(name, external_id, banned, issuer, subject)
        page = await operator.may.directory.find(wanted, first, after)
        return operator.reply(PLAYER_PAGE, OperatorPlayerPage.of(page))

    @router.get("/players/{playerId}", **reading(PLAYER.schema, 404))
    async def operator_player(operator: Operator, player_id: PlayerId) -> Response:
        """A player, with their ratings and any ban."""
        return await _player_reply(operator, player_id)

    @router.patch("/players/{playerId}", **changing(PLAYER, 403, 404))
    async def operator_rename_player(
        operator: Operator,
        player_id: PlayerId,
        change: Annotated[OperatorRenameInput, inputs.reads(OperatorRenameInput), Body()],
    ) -> Response:
        """Changes a player's name, at their tables too."""
        await operator.may.moderation.rename(operator.key_id, player_id, change.name)
        return await _player_reply(operator, player_id)

    @router.delete("/players/{playerId}", **changing(None, 404))
    async def operator_erase_player(
        operator: Operator,
        player_id: PlayerId,
        including_ban: Annotated[
            bool,
            Query(
                alias="includingBan", description="End any ban, even if they are erased already."
            ),
        ] = False,
    ) -> Response:
        """Erases a player's data, for good. A banned player's accounts stay shut out."""
        await operator.may.moderation.erase(operator.key_id, player_id, including_ban=including_ban)
        return no_content()

    @router.get("/players/{playerId}/export", **reading(reference(PlayerExport.__name__), 404))
    async def operator_export_player(
        operator: Operator, player_id: PlayerId, first: First = 20, after: After = None
    ) -> Response:
        """All that is held about a player, with a page of their tables and no game's secrets."""
        export = await operator.may.moderation.export(operator.key_id, player_id, first, after)
        return operator.send(msgspec.json.encode(export), JSON)

    @router.post("/players/{playerId}/ban", **changing(PLAYER, 404))
    async def operator_ban_player(
        operator: Operator,
        player_id: PlayerId,
        ban: Annotated[BanInput | None, inputs.reads(BanInput | None), Body()] = None,
    ) -> Response:
        """Refuses a player's tokens, ends their streams, and hands their seats to bots."""
        reason = given(ban.reason) if ban else None
        await operator.may.moderation.ban(operator.key_id, player_id, reason)
        return await _player_reply(operator, player_id)

    @router.delete("/players/{playerId}/ban", **changing(PLAYER, 404))
    async def operator_unban_player(operator: Operator, player_id: PlayerId) -> Response:
        """Lifts a ban. The player's tokens work again, but their seats stay lost."""
        await operator.may.moderation.unban(operator.key_id, player_id)
        return await _player_reply(operator, player_id)

    @router.delete("/players/{playerId}/ratings/{game}", **changing(PLAYER, 404))
    async def operator_reset_rating(
        operator: Operator,
        player_id: PlayerId,
        game: Annotated[Any, inputs.reads(GameKind), Path(description="The game.")],
    ) -> Response:
        """Takes a player off a game's leaderboard, to start again as a newcomer."""
        await operator.may.moderation.reset_rating(operator.key_id, player_id, game)
        return await _player_reply(operator, player_id)

    return router


async def _player_reply(operator: OperatorCaller, player_id: str) -> Response:
    dossier = await operator.may.directory.dossier(player_id)
    return operator.reply(PLAYER, OperatorPlayer.of(dossier))
