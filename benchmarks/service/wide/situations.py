"""The situations in which operations are timed. Each is set up afresh unless it is `shared`.

One whose facts name no game is the same for every game, and is timed only once.
"""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from functools import partial, wraps

from ai.levels import Level
from benchmarks.service.wide.population import VETERAN, play_out
from benchmarks.service.wide.scene import Facts, Scene
from service.model.tables.seat import BotReason
from service.tables.draft import Draft
from service.tables.seating.seat_filling import seat_bot
from tests.support.in_process import working

Situation = Callable[[Scene, str], Awaitable[Facts]]

_PAGE = 20
_MOVES_PLAYED = 10


def shared(situation: Situation) -> Situation:
    """Set a situation up only once for each game, for the operations that leave it as it is."""

    @wraps(situation)
    async def once(scene: Scene, game: str) -> Facts:
        if (situation, game) not in scene.kept:
            scene.kept[situation, game] = await situation(scene, game)
        return scene.kept[situation, game]

    return once


def after(situation: Situation, operation: str, **given: object) -> Situation:
    """Return the situation that an operation leaves."""

    async def then(scene: Scene, game: str) -> Facts:
        facts = await situation(scene, game)
        await scene.call(operation, facts, **given)
        return facts

    return then


def as_other(situation: Situation) -> Situation:
    """Return the situation as its second player sees it."""

    async def swapped(scene: Scene, game: str) -> Facts:
        return _swapped(await situation(scene, game))

    return swapped


def at_a_game(situation: Situation) -> Situation:
    async def with_game(scene: Scene, game: str) -> Facts:
        return await situation(scene, game) | {"game": game}

    return with_game


async def nobody(scene: Scene, game: str) -> Facts:
    return {"externalId": secrets.token_hex(8)}


async def guest(scene: Scene, game: str) -> Facts:
    signed_in = await scene.call("signInAsGuest", {})
    return {"token": signed_in["token"], "playerId": signed_in["player"]["id"]}


async def veteran(scene: Scene, game: str) -> Facts:
    if VETERAN not in scene.kept:
        signed_in = await scene.call("operatorSignIn", {"externalId": VETERAN})
        player_id = signed_in["player"]["id"]
        scene.kept[VETERAN] = {"token": signed_in["token"], "playerId": player_id}
    return scene.kept[VETERAN]


async def two_guests(scene: Scene, game: str) -> Facts:
    """The caller, and another whom `playerId` names."""
    first, second = await guest(scene, game), await guest(scene, game)
    other = second["playerId"]
    return first | {
        "other": second["token"],
        "playerId": other,
        "playerIds": [other],
        "players": [first["playerId"], other],
    }


@shared
async def sociable(scene: Scene, game: str) -> Facts:
    """A player with a page of blocks, of reports and of open tables."""
    facts = await guest(scene, game)
    for _ in range(_PAGE):
        about_other = facts | {"playerId": (await guest(scene, game))["playerId"]}
        await scene.call("blockPlayer", about_other)
        await scene.call("reportPlayer", about_other, reason="OTHER")
        await scene.call("createTable", facts, game=game, seats=2, bots=["EASY"])
    return facts


async def with_id_token(scene: Scene, game: str) -> Facts:
    token = scene.provider.made_by_hand(sub=secrets.token_hex(8))
    return await guest(scene, game) | {"idToken": token}


async def with_identity(scene: Scene, game: str) -> Facts:
    facts = await after(with_id_token, "attachIdentity")(scene, game)
    return facts | (await scene.call("myIdentities", facts))["identities"][0]


async def with_link_code(scene: Scene, game: str) -> Facts:
    facts = await guest(scene, game)
    return facts | await scene.call("createLinkCode", facts)


async def with_second_device(scene: Scene, game: str) -> Facts:
    facts = await after(with_link_code, "signInWithLinkCode")(scene, game)
    devices = (await scene.call("myDevices", facts))["devices"]
    return facts | next(device for device in devices if not device["isCurrent"])


async def reported(scene: Scene, game: str) -> Facts:
    facts = await after(two_guests, "reportPlayer", reason="OTHER")(scene, game)
    (report,) = await scene.backstage.reports.involving(facts["playerId"])
    return {"reportId": report.id}


async def waiting(scene: Scene, game: str, seats: int = 4) -> Facts:
    """A table at which only the caller sits."""
    facts = await two_guests(scene, game) | {"game": game}
    given = {"seats": seats, "seed": "wide", "seatOrder": "CHOICE"}
    table = await scene.call("createTable", facts, **given)
    return facts | {"tableId": table["id"], "inviteCode": table["inviteCode"]}


joined = as_other(after(as_other(waiting), "joinTable"))
just_started = as_other(after(as_other(partial(waiting, seats=2)), "joinTable"))


async def playing(scene: Scene, game: str, moves: int = _MOVES_PLAYED) -> Facts:
    """A game for two after some moves, in which it is the caller's turn."""
    facts = await just_started(scene, game)
    edit = partial(play_out, moves=moves)
    table = (await scene.backstage.committer.change(facts["tableId"], edit)).table
    facts["afterMove"] = _MOVES_PLAYED
    if not table.is_open:
        return facts
    facts |= {"moveNumber": moves + 1, "move": table.rules.legal_moves(table.state)[0].notation}
    return facts if table.to_act == table.seat_of(facts["players"][0]) else _swapped(facts)


finished = partial(playing, moves=10_000)
shared_game, shared_finished = shared(playing), shared(finished)


@shared
async def archived(scene: Scene, game: str) -> Facts:
    """A finished game that has been compacted."""
    facts, tables = await finished(scene, game), scene.backstage.tables
    await tables.compact(await tables.load(facts["tableId"]))
    return facts


async def stood_in_for(scene: Scene, game: str) -> Facts:
    """A game in which a bot has taken the caller's seat, since their clock ran out."""
    facts = await just_started(scene, game)

    def stand_in(draft: Draft) -> None:
        seat = draft.table.seat_of(facts["players"][0])
        seat_bot(draft, seat, Level.EASY, None, BotReason.TIMED_OUT)

    await scene.backstage.committer.change(facts["tableId"], stand_in)
    return facts


@shared
async def hinted(scene: Scene, game: str) -> Facts:
    facts = await playing(scene, game)
    table = (await scene.backstage.tables.load(facts["tableId"])).table
    async with working(scene.backstage):
        while await scene.backstage.hints.ask(table, table.to_act, facts["playerId"]) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return facts


@shared
async def reviewed(scene: Scene, game: str) -> Facts:
    facts = await finished(scene, game)
    async with working(scene.backstage):
        while await scene.call("gameReview", facts) is None:  # noqa: ASYNC110
            await asyncio.sleep(0.5)
    return facts


@shared
async def faulty(scene: Scene, game: str) -> Facts:
    facts = await playing(scene, game)
    table = (await scene.backstage.tables.load(facts["tableId"])).table
    await scene.backstage.committer.note_fault(table, ValueError("a staged fault"))
    return facts


async def tournament_plan(scene: Scene, game: str) -> Facts:
    table = {"game": game, "seats": 2, "turnSeconds": 3600}
    return await two_guests(scene, game) | {"game": game, "table": table, "rounds": 3}


async def tournament(scene: Scene, game: str, operation: str = "createTournament") -> Facts:
    """A private tournament in which only its host, the caller, is entered."""
    facts = await tournament_plan(scene, game)
    made = await scene.call(operation, facts)
    return facts | {"tournamentId": made["id"], "inviteCode": made["inviteCode"]}


public_tournament = partial(tournament, operation="operatorCreateTournament")
entered = as_other(after(as_other(tournament), "joinTournamentByCode"))
publicly_entered = after(as_other(after(public_tournament, "joinTournament")), "joinTournament")


@shared
async def paired(scene: Scene, game: str) -> Facts:
    """A tournament in its first round, with a page of pairings, among a page of tournaments."""
    facts = await public_tournament(scene, game)
    for _ in range(2 * _PAGE):
        await scene.call("joinTournament", facts | await guest(scene, game))
    for _ in range(_PAGE):
        await scene.call("operatorCreateTournament", facts)
    await scene.call("operatorStartTournament", facts)
    await scene.backstage.actions.tournaments.hosting.director.advance(facts["tournamentId"])
    return facts


def _swapped(facts: Facts) -> Facts:
    return facts | {"token": facts["other"], "other": facts["token"]}
