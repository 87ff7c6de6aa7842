"""A 1.0 REST client keeps working at tables where the other players use any feature.

A feature that can show at a table, in the lobby or on a player adds a test here. Let a `guest`,
who speaks today's GraphQL, use the feature beside an `old_app`. Then call `read_everything`, or
`play_out` before it: both fail on any reply that 1.0's document rules out.
"""

import pytest

from service.model.settings import Settings
from service.model.tables.setup import Setup
from service.model.tables.table import Search
from service.process.wiring import open_service
from service.process.wiring.operator import operator_actions
from service.tables.matchmaking import relocation
from tests.support.backstage import HOUR, run_out_clock
from tests.support.operators import KEY

pytestmark = pytest.mark.parametrize("game", ["CALABAZA", "KUMBHA"])


@pytest.fixture
def olga(old_app):
    return old_app("Olga")


@pytest.fixture
def nuria(guest):
    return guest("Nuria")


@pytest.fixture
def sit_down(olga, nuria, game):
    """Has Nuria open a table with these inputs and Olga join it, and gives its id."""

    def open_and_join(seats=2, **given):
        return olga.accept_invitation(nuria.create(game, seats, **given)["inviteCode"]).id

    return open_and_join


def kinds(events):
    return {type(event).__name__ for event in events}


def test_a_whole_rated_game_and_its_rematch(olga, nuria, sit_down):
    table_id = sit_down(rated=True, turnSeconds=HOUR)
    assert olga.play_out(table_id, nuria).result
    nuria.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])
    rematch_id = nuria.do("rematch", tableId=table_id)["id"]
    assert {"RatingsAppliedEvent", "RematchOfferedEvent"} <= kinds(olga.read_everything(table_id))
    assert olga.rematch(table_id).id == rematch_id
    assert "GameStartedEvent" in kinds(olga.read_everything(rematch_id))


def test_an_emote_and_a_resignation(olga, nuria, sit_down):
    table_id = sit_down()
    nuria.do("sendEmote", tableId=table_id, emote="GOOD_LUCK")
    nuria.do("resign", tableId=table_id)
    assert {"EmoteSentEvent", "PlayerResignedEvent"} <= kinds(olga.read_everything(table_id))


def test_a_host_who_seats_a_bot_and_leaves(olga, nuria, sit_down):
    table_id = sit_down(4, visibility="PUBLIC")
    nuria.do("addBot", tableId=table_id)
    assert nuria.mutate("leaveTable", "", tableId=table_id)["error"] is None
    assert {"BotSeatedEvent", "HostChangedEvent"} <= kinds(olga.read_everything(table_id))
    olga.cancel_table(table_id)


async def test_a_clock_that_runs_out(olga, nuria, sit_down, service):
    table_id = sit_down(turnSeconds=HOUR)
    await run_out_clock(service, nuria, table_id)
    assert "TurnTimedOutEvent" in kinds(olga.read_everything(table_id))


def test_a_player_who_deletes_their_data(olga, nuria, sit_down):
    table_id = sit_down(3, bots=["RANDOM"], fillWith="RANDOM")
    assert nuria.query("mutation { deleteMyData { error { code } } }")["error"] is None
    assert olga.play_out(table_id).seats[0].player is None
    assert "PlayerChangedEvent" in kinds(olga.read_everything(table_id))


async def test_a_table_whose_player_quick_match_moved(olga, nuria, game, service):
    table_id, destination = (nuria.create(game, rated=True)["id"] for _ in range(2))

    def move(draft):
        draft.update(search=Search())
        relocation.set_out(draft, destination)
        relocation.arrive(draft, destination)

    await service.committer.change(table_id, move)
    assert {"PlayerChangedEvent", "TableAbandonedEvent"} <= kinds(olga.read_everything(table_id))


def test_an_invitation_and_an_abort(olga, nuria, guest, game):
    table_id, other = nuria.create(game, 3, visibility="PRIVATE")["id"], guest()
    olga_id = olga.accept_invitation(nuria.table(table_id)["inviteCode"]).seats[1].player.id
    nuria.do("removePlayer", tableId=table_id, playerId=olga_id)
    nuria.do("invitePlayers", tableId=table_id, playerIds=[olga_id, other.id])
    other.mutate("declineInvitation", "", tableId=table_id)
    olga.join_table(table_id)
    assert {"PlayerLeftEvent", "PlayerChangedEvent"} <= kinds(olga.read_everything(table_id))
    nuria.do("startTable", tableId=table_id)
    nuria.do("abortGame", tableId=table_id)
    assert "TableAbandonedEvent" in kinds(olga.read_everything(table_id))


def test_an_emote_that_a_block_hides(olga, nuria, sit_down):
    table_id = sit_down()
    nuria.mutate("blockPlayer", "", playerId=nuria.table(table_id)["seats"][1]["player"]["id"])
    nuria.do("sendEmote", tableId=table_id, emote="WOW")
    seen = kinds(olga.read_everything(table_id))
    assert seen & {"EmoteSentEvent", "PlayerChangedEvent"} == {"PlayerChangedEvent"}


async def test_a_table_that_an_operator_pairs_bans_at_and_ends(olga, nuria, game, shared_redis):
    async with open_service(Settings(operator_key=KEY), shared_redis.url) as service:
        operator = operator_actions(service)
        paired = await operator.pairing.pair(
            "key",
            game.lower(),
            Setup(seats=2, bot_delay_ms=60_000),
            [olga.me().id, nuria.id],
            options_by_game={},
            metadata={"round": 1},
        )
        await operator.moderation.ban("key", nuria.id, None)
        await operator.support.end_table("key", paired.table.id)
    assert {"BotSeatedEvent", "TableAbandonedEvent"} <= kinds(olga.read_everything(paired.table.id))


def test_a_table_with_strengths_a_bot_seed_and_no_hints(olga, nuria, game):
    given = {"bots": ["HARD"], "matchMe": True, "seed": "a", "botSeed": "b", "hints": False}
    table_id = nuria.create(game, 4, **given)["id"]
    nuria.do("addBot", tableId=table_id, strength=8)
    olga.join_table(table_id)
    assert "BotSeatedEvent" in kinds(olga.read_everything(table_id))


def test_a_take_back_and_its_practice_table_from_another_device(olga, nuria, game):
    source = nuria.create(game, bots=["RANDOM"])["id"]
    nuria.do("practiceFrom", tableId=source, afterMove=0)
    assert {"PlayerResignedEvent", "GameEndedEvent"} <= kinds(olga.read_everything(source))
    nuria.token = olga.token
    table_id = nuria.do("practiceFrom", tableId=source, afterMove=0, seat=1, strength=1)["id"]
    assert olga.play_out(table_id).result
    assert "GameEndedEvent" in kinds(olga.read_everything(table_id))


def test_an_opponent_that_declares_itself_a_program(olga, nuria, sit_down):
    table_id = sit_down()
    assert nuria.query("mutation { declareProgram { player { isProgram } } }")["player"]
    assert olga.play_out(table_id, nuria).seats[0].name == "Nuria (program)"
    assert "PlayerChangedEvent" in kinds(olga.read_everything(table_id))


def test_unusual_options_and_a_player_who_leaves_only_if_waiting(olga, nuria, sit_down, game):
    options = {"CALABAZA": {"openSacks": True}, "KUMBHA": {"palette": "XENO"}}[game]
    table_id = sit_down(3, **{game.lower(): options})
    nuria.do("leaveTable", tableId=table_id, onlyIfWaiting=True)
    assert "PlayerLeftEvent" in kinds(olga.read_everything(table_id))
