import asyncio

import pytest

from service.model.errors import ServiceError
from service.model.players.identity import Identity
from service.model.safety.bans import BannedError
from service.process.wiring.operator import operator_actions
from service.store import keys
from tests.support.client import Client, FaultError, seat_all
from tests.support.rest import Rest


def actions_on(operator, player):
    entries = operator.walk("/audit", "entries", first=2, playerId=player.id)
    assert all(entry["completed"] for entry in entries)
    return [entry["action"] for entry in reversed(entries)]


def test_players_are_found_on_every_shard_by_any_part_of_their_name(operator, guest):
    wanted = {guest(f"Señor Zapallo {number}").id for number in range(25)}
    banned = min(wanted)
    operator.post(f"/players/{banned}/ban")

    for first in (3, 100):
        found = operator.walk("/players", "players", first, name=" senor  ZAPALLO")
        assert sorted(player["id"] for player in found) == sorted(wanted)
    assert len(operator.get("/players", name="zapallo", first=10)["players"]) <= 10
    only = operator.walk("/players", "players", name="zapallo", banned=True)
    assert [player["id"] for player in only] == [banned]
    assert operator.walk("/players", "players", name="zap*") == []
    for cursor in ("x", "9-0", "1024", "9" * 20):
        assert operator.problem("GET", "/players", after=cursor)["field"] == "after"


def test_a_new_name_reaches_the_players_tables(operator, guest):
    ana, bo = guest("Rude"), guest()
    table_id = seat_all([ana, bo])
    assert operator.call("PATCH", f"/players/{ana.id}", {"name": " Kind "})["name"] == "Kind"
    assert bo.table(table_id)["seats"][0]["name"] == "Kind"
    assert operator.problem("PATCH", f"/players/{ana.id}", {"name": ""})["field"] == "name"
    assert actions_on(operator, ana) == ["RENAME"]


def test_a_ban_ends_streams_on_every_node_and_hands_seats_to_bots(operator, other_node, http):
    ana, bo = operator.user("Ana", "to be banned"), operator.user("Bo")
    playing, waiting = operator.pair([ana, bo])["id"], operator.pair([ana, bo], seats=3)["id"]
    duel = operator.pair([ana, bo], rated=True)["id"]
    code = Rest(ana).post("/me/link-codes")["code"]

    with ana.on(other_node).follow(playing) as socket, Rest(ana).stream("/lobby/stream") as events:
        socket.next()
        events.next()
        ban = operator.post(f"/players/{ana.id}/ban", {"reason": "Rudeness"})["ban"]
        with pytest.raises(FaultError, match="banned"):
            socket.until(lambda _: False)
        while (last := events.next()).get("event") != "problem":
            pass
        assert last["data"]["code"] == "UNAUTHENTICATED"

    seat = bo.table(playing)["seats"][0]
    assert (seat["bot"], seat["botReason"], seat["forfeited"]) == ("HARD", "LEFT", True)
    assert bo.table(waiting)["seats"][0]["player"] is None
    assert bo.table(duel)["result"]["winners"] == [1]
    assert "banned" in Rest(ana.on(other_node)).problem("GET", "/me")["detail"]
    assert Rest(ana).problem("DELETE", "/me")["status"] == 401
    new_device = Rest(Client(other_node, http))
    assert "banned" in new_device.problem("POST", "/tokens", {"code": code})["detail"]
    assert operator.problem("POST", "/tokens", {"externalId": "to be banned"})["status"] == 403
    assert operator.post(f"/players/{ana.id}/ban")["ban"] == ban
    assert operator.get(f"/players/{ana.id}/export")["data"]["ban"] == ban

    assert operator.call("DELETE", f"/players/{ana.id}/ban")["ban"] is None
    assert Rest(ana).get("/me")["name"] == "Ana"
    assert actions_on(operator, ana)[-4:] == ["BAN", "BAN", "EXPORT", "UNBAN"]


def test_a_ban_announces_each_seat_that_it_takes_once(operator, receiver):
    ana, bo, cy = (operator.user() for _ in range(3))
    setups = ({}, {"seats": 3}, {"rated": True})
    taken = [operator.pair([bo, ana], metadata={}, **setup)["id"] for setup in setups]
    given_up = operator.pair([bo, ana, cy], metadata={})["id"]
    ana.do("resign", tableId=given_up)
    for _ in range(2):
        operator.post(f"/players/{ana.id}/ban")

    # A table's webhooks come in order, so its end comes after any lost seat.
    for table_id in (*taken, given_up):
        operator.request("POST", f"/tables/{table_id}/end")
        receiver.wait_for("game.ended", tableId=table_id)
    lost = [hook["data"] for hook in receiver.hooks("game.seat_lost", playerId=ana.id)]
    assert sorted(data["tableId"] for data in lost) == sorted(taken)
    assert {(data["reason"], data["seat"]) for data in lost} == {("BANNED", 1)}


def test_a_ban_frees_a_seat_that_is_kept_for_the_player(operator):
    ana, bo = operator.user(), operator.user()
    table_id = operator.pair([ana, bo])["id"]
    ana.do("resign", tableId=table_id)
    rematch = ana.do("rematch", tableId=table_id)
    assert rematch["seats"][0]["reserved"]
    operator.post(f"/players/{bo.id}/ban")
    assert not ana.table(rematch["id"])["seats"][0]["reserved"]


@pytest.mark.parametrize("overtaken", ["committer.change", "tables.commit"])
async def test_a_join_that_a_ban_overtakes_takes_no_seat(
    operator, service, guest, monkeypatch, overtaken
):
    host, late = guest(), guest()
    table_id = host.create(seats=3)["id"]
    account = await service.players.authenticate(late.token)
    part, name = overtaken.split(".")
    original = getattr(getattr(service, part), name)

    async def after_a_ban(*arguments, **options):
        await asyncio.to_thread(operator.post, f"/players/{late.id}/ban")
        return await original(*arguments, **options)

    monkeypatch.setattr(getattr(service, part), name, after_a_ban)
    with pytest.raises(ServiceError, match="banned"):
        await service.actions.seating.joining.take_seat(account, table_id)
    assert host.table(table_id)["seats"][1]["player"] is None


def test_a_reset_rating_is_gone_and_the_opponents_stays(operator):
    ana, bo = operator.user(), operator.user()
    table_id = operator.pair([ana, bo], rated=True)["id"]
    bo.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["result"]["standings"][0]["ratingChange"])
    assert operator.get(f"/players/{ana.id}")["ratings"][0]["wins"] == 1

    assert operator.call("DELETE", f"/players/{ana.id}/ratings/KUMBHA")["ratings"] == []
    assert operator.get(f"/players/{bo.id}")["ratings"][0]["games"] == 1
    assert operator.get("/audit", first=1)["entries"][0]["game"] == "KUMBHA"


def test_reports_are_listed_and_closed_once(operator, guest):
    rude, reporters = guest("Rude"), [guest() for _ in range(3)]
    for reporter in reporters:
        Rest(reporter).post("/reports", {"playerId": rude.id, "reason": "OFFENSIVE_NAME"})

    def about_them(**query):
        listed = operator.walk("/reports", "reports", first=2, **query)
        return [report for report in listed if report["playerId"] == rude.id]

    newest, *others = about_them()
    assert [r["reporterId"] for r in (newest, *others)] == [r.id for r in reversed(reporters)]
    closed = operator.post(f"/reports/{newest['id']}/close", {"note": "Renamed"})
    assert (closed["note"], closed["playerName"]) == ("Renamed", "Rude")
    assert operator.post(f"/reports/{newest['id']}/close") == closed
    assert (about_them(), about_them(closed=True)) == (others, [closed])
    assert operator.problem("POST", "/reports/r_0/close")["field"] == "reportId"


def test_after_erasure_no_key_holds_the_name_and_the_log_still_tells_what_was_done(
    operator, guest, shards
):
    ana, bo = operator.user("Zuleima", "zuleima-at-home"), guest()
    operator.pair([ana, bo])
    Rest(bo).post("/reports", {"playerId": ana.id, "reason": "OFFENSIVE_NAME"})
    report = operator.get("/reports", first=1)["reports"][0]
    operator.post(f"/reports/{report['id']}/close", {"note": "Zuleima was warned"})
    operator.call("PATCH", f"/players/{ana.id}", {"name": "Zuleima II"})
    operator.post(f"/players/{ana.id}/ban", {"reason": "Zuleima again"})
    assert operator.problem("POST", "/players/Zuleima/ban")["status"] == 404

    def keys_with_the_name():
        for shard in shards.servers:
            shard.command("CONFIG", "SET", "rdbcompression", "no")
            for key in shard.command("KEYS", "*"):
                if b"uleima" in key + (shard.command("DUMP", key) or b""):
                    yield key

    assert list(keys_with_the_name())
    for _ in range(2):
        operator.call("DELETE", f"/players/{ana.id}")
    assert list(keys_with_the_name()) == []
    assert actions_on(operator, ana) == [
        "SIGN_IN",
        "PAIR",
        "CLOSE_REPORT",
        "RENAME",
        "BAN",
        "ERASE",
    ]
    assert operator.problem("GET", f"/players/{ana.id}")["status"] == 404


async def test_a_ban_outlasts_erasure_until_it_lapses_or_is_ended(operator, service, guest):
    ana, bo, banned_guest = (
        operator.user("Ana", "back"),
        operator.user("Bo", "in good faith"),
        guest(),
    )
    at_provider, identities = (
        Identity("https://id.example", "ana"),
        service.actions.players.identities,
    )
    await identities.attach(ana.id, at_provider)
    for player in (ana, banned_guest):
        operator.post(f"/players/{player.id}/ban")
    for player in (ana, ana, bo, banned_guest):
        operator.call("DELETE", f"/players/{player.id}")

    assert operator.problem("POST", "/tokens", {"externalId": "back"})["status"] == 403
    with pytest.raises(BannedError):
        await identities.sign_in(at_provider, "Ana")
    with pytest.raises(ServiceError, match="user_is_banned"):
        await identities.attach(guest().id, at_provider)
    for key in (keys.erased_ban(ana.id), keys.identity(at_provider.digest)):
        assert 364 * 86_400 < await service.connection.call("TTL", key) <= 365 * 86_400
    assert not await service.bans.left_after_erasure(banned_guest.id)
    assert operator.user("Bo", "in good faith").id != bo.id

    for _ in range(2):
        operator.call("DELETE", f"/players/{ana.id}", includingBan=True)
    assert actions_on(operator, ana)[-3:] == ["BAN", "ERASE", "UNBAN"]
    assert (await identities.sign_in(at_provider, "Ana")).person.id != ana.id
    assert await service.connection.call("TTL", keys.identity(at_provider.digest)) == -1


def test_an_unknown_player_is_not_found_and_not_logged(operator):
    logged = operator.get("/audit")
    for player_id in ("p_" + "a" * 24, "someone"):
        for method, path, body in [
            ("GET", "", None),
            ("PATCH", "", {"name": "Ana"}),
            ("GET", "/export", None),
            ("POST", "/ban", None),
            ("DELETE", "/ban", None),
            ("DELETE", "/ratings/KUMBHA", None),
        ]:
            problem = operator.problem(method, f"/players/{player_id}{path}", body)
            assert (problem["status"], problem["field"]) == (404, "playerId")
    assert operator.problem("DELETE", "/players/someone")["status"] == 404
    assert operator.get("/audit") == logged


async def test_a_change_that_fails_midway_is_logged_as_incomplete(operator, service, monkeypatch):
    ana = operator.user()

    async def outage(*_):
        raise ConnectionError

    monkeypatch.setattr(service.memberships, "newest_first", outage)
    with pytest.raises(ConnectionError):
        await operator_actions(service).moderation.ban("12345678", ana.id, None)
    entry = operator.get("/audit", playerId=ana.id)["entries"][0]
    assert (entry["action"], entry["completed"]) == ("BAN", False)
