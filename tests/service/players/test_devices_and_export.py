"""A player's devices, and the export of their data."""

import json

import pytest

from service.store import keys
from service.store.players.player_store import MAX_DEVICES
from tests.support.client import Client, FaultError, play, seat_all
from tests.support.rest import Rest


def another_device(player):
    code = Rest(player).post("/me/link-codes")["code"]
    token = Rest(Client(player.node, player.http)).post("/tokens", {"code": code})["token"]
    return Client(player.node, player.http, token)


def devices(player, **page):
    return Rest(player).get("/me/devices", **page)["devices"]


def own_id(player):
    (device_id,) = [device["deviceId"] for device in devices(player) if device["isCurrent"]]
    return device_id


def test_revoking_a_device_ends_its_token_and_streams_alone(guest, other_node):
    ana, stranger = guest(), guest()
    lost, table = another_device(ana), ana.create()
    lost_id = own_id(lost)
    assert [device["deviceId"] for device in devices(ana)] == [lost_id, own_id(ana)]
    for device_id in (lost_id, lost_id[:1], "é"):
        Rest(stranger).call("DELETE", f"/me/devices/{device_id}")
    Rest(ana).call("DELETE", f"/me/devices/{lost_id[:1]}")

    with lost.on(other_node).follow(table["id"]) as updates:
        updates.next()
        for _ in range(2):
            assert ana.mutate("revokeDevice", "done", deviceId=lost_id)["done"]
        with pytest.raises(FaultError, match="UNAUTHENTICATED"):
            updates.until(lambda _: False)
    assert Rest(lost).problem("GET", "/me")["status"] == 401
    assert ana.query("{ myDevices { devices { isCurrent } } }")["devices"] == [{"isCurrent": True}]


def test_a_device_can_revoke_itself_and_retry(guest):
    ana = guest()
    path = f"/me/devices/{own_id(ana)}"
    assert [Rest(ana).request("DELETE", path).status_code for _ in range(2)] == [204, 204]
    assert Rest(ana).problem("GET", "/me")["status"] == 401


def test_devices_are_paged_bounded_and_include_those_of_1_0(guest, shared_redis):
    ana = guest()
    key = keys.player(ana.id)
    shared_redis.command(
        "HDEL", key, *(n for n in shared_redis.command("HKEYS", key) if n.startswith(b"since:"))
    )
    (old,) = devices(ana)
    assert old["signedInAt"] is None
    assert old["lastUsedAt"] <= ana.create()["serverTime"] < old["expiresAt"]
    for _ in range(MAX_DEVICES + 1):
        ana = another_device(ana)
    first = Rest(ana).get("/me/devices", first=15)
    rest = Rest(ana).get("/me/devices", after=first["nextCursor"])
    assert first["devices"] + rest["devices"] == devices(ana)
    assert (len(devices(ana)), rest["nextCursor"]) == (MAX_DEVICES, None)
    assert len([n for n in shared_redis.command("HKEYS", key) if b":" in n]) == 2 * MAX_DEVICES


def test_the_export_holds_everything_in_pages_and_no_token(guest, spectator):
    ana, bo = guest("Zoë"), guest("Bo")
    finished = play([ana, bo], seat_all([ana, bo], rated=True))["id"]
    ana.wait_for(finished, lambda table: table["result"]["standings"][0]["ratingChange"])
    left = seat_all([bo, ana, guest()], visibility="PRIVATE")
    ana.do("leaveTable", tableId=left)
    waiting = ana.create()["id"]
    Rest(ana).call("PUT", f"/me/blocks/{bo.id}")

    first = Rest(ana).get("/me/export", first=2)
    rest = Rest(ana).get("/me/export", after=first["nextCursor"])
    tables = first["tables"] + rest["tables"]
    assert first["player"] == {"id": ana.id, "name": "Zoë", "isProgram": False}
    assert [(table["id"], table["seat"], table["hasLeft"]) for table in tables] == [
        (waiting, 0, False),
        (left, 1, True),
        (finished, 0, False),
    ]
    assert tables[1]["record"] is None
    assert tables[2]["record"] == Rest(ana).get(f"/tables/{finished}/record")
    assert (rest["data"], rest["nextCursor"]) == ({}, None)
    assert first["data"]["ratings"][0]["games"] == 1
    assert [device["deviceId"] for device in first["data"]["devices"]] == [own_id(ana)]
    assert bo.id in json.dumps(first["data"]["blocks"])
    assert ana.token.partition(".")[2] not in json.dumps(first)

    twin = ana.query("{ exportMyData(first: 2) { json nextCursor } }")
    assert json.loads(twin["json"])["tables"] == first["tables"]
    assert twin["nextCursor"] == first["nextCursor"]
    assert Rest(spectator).problem("GET", "/me/export")["status"] == 401
    assert Rest(ana).problem("GET", "/me/export", first=0)["field"] == "first"


def test_without_providers_id_tokens_are_refused(spectator):
    problem = Rest(spectator).problem("POST", "/id-tokens", {"idToken": "a.b.c"})
    assert problem["code"] == "NOT_ALLOWED"
