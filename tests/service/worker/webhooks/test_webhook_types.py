"""What each type of webhook says, from a real node with every type turned on."""

import pytest

from ai.levels import Level
from service.model.instants import format_instant
from service.model.settings import Settings
from service.model.webhooks import WebhookType
from service.model.work import WorkKind
from service.process.wiring import open_service
from service.store import keys
from service.tables.play.moves import make_move
from service.worker.webhooks.reminders import Reminders
from tests.support.backstage import rewind, run_out_clock
from tests.support.client import play, seat_all
from tests.support.in_process import open_table, signed_in
from tests.support.invitations import block, done, finished
from tests.support.processes import Node
from tests.support.redis_server import RedisServer, wait_until
from tests.support.webhooks import Receiver

# With two seats, the first one opens the game.
SEED = "first"


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        running.settings["webhook_extra_types"] = ", ".join(WebhookType)
        yield running


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def node(redis, receiver):
    with Node(redis.url, rate_limits="off", **receiver.settings) as running:
        yield running


@pytest.fixture
async def service(redis, receiver):
    async with open_service(Settings(**receiver.settings), redis.url) as opened:
        yield opened


def pass_turn(clients, table_id):
    """Plays until the decision is another's, and gives the table."""
    table = clients[0].table(table_id)
    seat = table["toAct"]
    while table["toAct"] == seat:
        table = clients[seat].move(clients[seat].table(table_id))
    return table


def test_a_turn_comes_with_its_deadline_and_whether_the_player_is_following(guest, receiver):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], turnSeconds=3600, seed=SEED)
    with bo.follow(table_id) as updates:
        updates.until(lambda update: update["table"]["seats"][1]["online"])
        tables = [pass_turn([ana, bo], table_id) for _ in range(2)]
    ana.wait_for(table_id, lambda table: not table["seats"][1]["online"])
    tables.append(pass_turn([ana, bo], table_id))

    told = [
        receiver.wait_for("game.your_turn", tableId=table_id, version=t["version"]) for t in tables
    ]
    assert [(data["seat"], data["online"]) for data in told] == [(1, True), (0, False), (1, False)]
    assert [data["turnDeadline"] for data in told] == [table["turnDeadline"] for table in tables]
    assert receiver.wait_for("game.started", playerId=bo.id)["turnDeadline"] is None


def test_a_player_who_goes_while_a_bot_thinks_is_not_said_to_be_following(guest, receiver):
    ana = guest()
    table_id = seat_all([ana], bots=["RANDOM"], botDelayMs=1000, seed=SEED)
    with ana.follow(table_id) as updates:
        updates.until(lambda update: update["table"]["seats"][0]["online"])
        pass_turn([ana], table_id)
    gone = ana.wait_for(table_id, lambda table: not table["seats"][0]["online"])
    turn = ana.wait_for(table_id, lambda table: table["isMyTurn"])
    data = receiver.wait_for("game.your_turn", tableId=table_id, version=turn["version"])
    assert gone["isMyTurn"] or not data["online"]


def test_the_end_comes_with_the_result_that_the_api_gives(guest, receiver):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], bots=["RANDOM"], seed=SEED)
    play([ana, bo], table_id)
    standings = "standings { seat team rank score verdict payoff forfeited wasAway }"
    expected = ana.table(table_id, f"result {{ winners isDraw reason ending {standings} }}")[
        "result"
    ]
    for each in expected["standings"]:
        each["playerId"] = [ana.id, bo.id, None][each["seat"]]
    for player in (ana, bo):
        assert receiver.wait_for("game.ended", playerId=player.id)["result"] == expected


async def test_an_abandoned_game_has_a_reason_and_no_result(guest, receiver, service):
    ana = guest()
    await rewind(service, seat_all([ana, guest()]), 31 * 86_400)
    data = receiver.wait_for("game.ended", playerId=ana.id)
    assert (data["status"], data["result"], data["abandonReason"]) == ("ABANDONED", None, "IDLE")


async def test_a_deadline_that_draws_near_is_told_once_a_turn(guest, receiver, service, redis):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], turnSeconds=3600, seed=SEED)
    due = keys.work(keys.partition_of(table_id))[0]
    deadline = (await service.tables.load(table_id)).table.turn_deadline
    assert int(redis.command("ZSCORE", due, f"{table_id}:remind")) == deadline - 900_000

    await rewind(service, table_id, 2701)
    data = receiver.wait_for("game.deadline_near", tableId=table_id)
    assert (data["playerId"], data["turnDeadline"]) == (ana.id, ana.table(table_id)["turnDeadline"])
    bo.do("sendEmote", tableId=table_id, emote="HELLO")
    assert redis.command("ZSCORE", due, f"{table_id}:remind") is None

    pass_turn([ana, bo], table_id)
    await rewind(service, table_id, 2701)
    receiver.wait_for("game.deadline_near", playerId=bo.id)
    assert len(receiver.hooks("game.deadline_near", tableId=table_id)) == 2


async def test_a_move_made_after_a_reminder_was_claimed_cancels_it(receiver):
    with RedisServer() as idle:
        async with open_service(Settings(**receiver.settings), idle.url) as service:
            caller = await signed_in(service)
            table = await open_table(caller, bots=(Level.RANDOM,), turn_seconds=3600, seed=SEED)
            await rewind(service, table.id, 2701)
            claims, _ = await service.work.claim(keys.partition_of(table.id), 8, 60_000)
            (claim,) = (each for each in claims if each.kind is WorkKind.REMIND)
            seen = await service.tables.load(table.id)
            move = table.rules.legal_moves(table.state)[0]
            await service.committer.change(
                table.id, lambda draft: make_move(draft, 0, move, by_bot=False)
            )
            await Reminders(service.outbox, service.work, service.pulse, service.clock).remind(
                claim, seen
            )
            waiting = b"".join(idle.command("LRANGE", keys.outbox(table.id), 0, -1))
    assert b"game.started" in waiting
    assert b"deadline_near" not in waiting


async def test_a_seat_is_lost_to_a_bot_and_then_for_good(guest, receiver, service):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], turnSeconds=3600, rated=True)
    while (table := ana.table(table_id))["status"] == "PLAYING":
        if table["toAct"] == 0:
            await run_out_clock(service, ana, table_id)
        else:
            pass_turn([ana, bo], table_id)
    receiver.wait_for("game.ended", playerId=bo.id)
    lost = [hook["data"] for hook in receiver.hooks("game.seat_lost", tableId=table_id)]
    assert [(data["playerId"], data["reason"]) for data in lost] == [
        (ana.id, "TIMED_OUT"),
        (ana.id, "FORFEITED"),
    ]
    assert receiver.hooks("game.deadline_near", tableId=table_id) == []


def test_nobody_is_told_of_a_seat_that_they_gave_up(guest, receiver):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo], bots=["RANDOM"], seed=SEED)
    ana.do("resign", tableId=table_id)
    bo.do("resign", tableId=table_id)
    receiver.wait_for("game.ended", playerId=bo.id)
    assert receiver.hooks("game.seat_lost", tableId=table_id) == []


async def test_an_outage_puts_off_the_deadline_that_is_told_and_its_reminder(receiver):
    with RedisServer() as idle:
        async with open_service(Settings(**receiver.settings), idle.url) as service:
            now = service.clock.now()
            idle.command("HSET", keys.PULSE[0], "last", now)
            outage = f"{now - 3_600_000}:{now + 600_000}"
            idle.command("RPUSH", keys.PULSE[1], outage)
            caller = await signed_in(service)
            table = await open_table(caller, bots=(Level.RANDOM,), turn_seconds=3600, seed=SEED)
            told = idle.command("LINDEX", keys.outbox(table.id), -1)
            await rewind(service, table.id, 2701)
            # Rewinding forgets the outages.
            idle.command("RPUSH", keys.PULSE[1], outage)
            claims, _ = await service.work.claim(keys.partition_of(table.id), 8, 60_000)
            (claim,) = (each for each in claims if each.kind is WorkKind.REMIND)
            assert await service.new_jobs().run(claim) > 2_700_000
    assert format_instant(now + 600_000 + 3_600_000).encode() in told


def test_an_invitation_is_told_once_and_not_to_someone_who_blocked_the_host(guest, receiver):
    ana, bo, cy = guest(), guest(), guest()
    assert cy.mutate("blockPlayer", "", playerId=ana.id)["error"] is None
    table_id = ana.create(seats=4)["id"]
    for _ in range(2):
        ana.do("invitePlayers", tableId=table_id, playerIds=[bo.id, cy.id])
    ana.do("startTable", tableId=table_id)
    receiver.wait_for("game.started", tableId=table_id)
    (hook,) = receiver.hooks("game.invited", tableId=table_id)
    assert (hook["data"]["playerId"], hook["data"]["hostId"]) == (bo.id, ana.id)
    assert hook["data"]["inviterId"] == ana.id
    assert receiver.hooks(playerId=cy.id) == receiver.hooks("game.rematch_offered") == []


def test_a_rematch_is_not_announced_to_someone_who_blocked_whoever_asked(guest, receiver):
    ana, bo = guest(), guest()
    old = finished(ana, bo)
    block(bo, ana)
    table_id = ana.do("rematch", tableId=old)["id"]
    ana.do("startTable", tableId=table_id)
    receiver.wait_for("game.started", tableId=table_id)
    assert receiver.hooks(tableId=table_id, playerId=bo.id) == []


def test_a_player_whom_the_host_takes_out_is_told(guest, receiver):
    ana, bo = guest(), guest()
    table = ana.create(seats=3)
    bo.do("joinTable", inviteCode=table["inviteCode"])
    ana.do("removePlayer", tableId=table["id"], playerId=bo.id)
    data = receiver.wait_for("game.seat_lost", tableId=table["id"])
    assert (data["playerId"], data["reason"]) == (bo.id, "REMOVED")


def test_a_report_is_told_under_one_id_however_often_it_is_sent(guest, receiver):
    ana, bo = guest(), guest()
    table_id = seat_all([ana, bo])
    for _ in range(2):
        given = {"playerId": bo.id, "reason": "CHEATING", "atTableId": table_id}
        assert ana.mutate("reportPlayer", "", **given)["error"] is None
        data = receiver.wait_for("report.made", reporterId=ana.id)
    assert (data["playerId"], data["reason"], data["tableId"]) == (bo.id, "CHEATING", table_id)
    assert len(receiver.hooks("report.made", reportId=data["reportId"])) == 1
    assert len(receiver.hooks("report.made", reporterId=ana.id)) == 1


async def test_a_closed_report_that_is_made_again_is_told_again(guest, receiver, service):
    ana, given = guest(), {"playerId": guest().id, "reason": "CHEATING"}
    done(ana, "reportPlayer", **given)
    report = await service.reports.close(
        receiver.wait_for("report.made", reporterId=ana.id)["reportId"]
    )
    a_day_ago = report.made_at - 86_400_001
    await service.connection.call("HSET", keys.reports(f"report:{report.id}"), "made_at", a_day_ago)
    done(ana, "reportPlayer", **given)
    wait_until(lambda: len(receiver.hooks("report.made", reporterId=ana.id)) == 2, "a second one")


def test_an_erasure_is_told(guest, receiver):
    ana = guest()
    assert ana.query("mutation { deleteMyData { error { code } } }")["error"] is None
    assert receiver.wait_for("player.erased", playerId=ana.id) == {"playerId": ana.id}


def test_a_backend_can_tell_a_practice_game_from_one_that_counts(guest, receiver):
    ana = guest()
    source = seat_all([ana], "CALABAZA")
    table_id = ana.do("practiceFrom", tableId=source, afterMove=0)["id"]
    ana.do("resign", tableId=table_id)
    assert "practice" not in receiver.wait_for("game.ended", tableId=source)
    assert receiver.wait_for("game.ended", tableId=table_id)["practice"] is True
