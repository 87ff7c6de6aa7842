from functools import partial

import pytest

from service.model.ids import fingerprint
from service.store import keys
from tests.support.backstage import all_at_once
from tests.support.client import Client, FaultError, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer

ME = "{ me { id name } }"
SIGN_IN = """mutation($name: String) {
    signInAsGuest(name: $name) { token player { name } error { code field message } } }"""
SIGN_OUT = "mutation { signOut { done } }"
DELETE = "mutation { deleteMyData { done } }"


def assert_signed_out(client):
    with pytest.raises(FaultError) as fault:
        client.query(ME)
    assert fault.value.code == "UNAUTHENTICATED"


def link_code(client, **given):
    text = "mutation($input: CreateLinkCodeInput) { createLinkCode(input: $input) { code } }"
    return client.query(text, input=given)["code"]


def redeem(client, code, **given):
    return client.mutate("signInWithLinkCode", "token player { id }", code=code, **given)


def second_device(client):
    return Client(client.node, client.http, redeem(client, link_code(client))["token"])


def everything_in(redis):
    redis.command("CONFIG", "SET", "rdbcompression", "no")
    return b"".join(key + redis.command("DUMP", key) for key in redis.command("KEYS", "*"))


@pytest.mark.parametrize(
    "name",
    [
        "Ñandú",
        "山田 太郎",
        "محمد",
        "क्षिति",
        "نیم\u200cروز",
        "👨\u200d👩\u200d👧",
        "<b>{name}</b>",
        "界" * 40,
    ],
)
def test_a_name_in_any_script_stays_as_it_is(guest, name):
    player = guest(f" {name} ")
    assert player.query(ME)["name"] == name
    assert player.events(player.create()["id"])[1]["text"] == f"{name} took seat 1."


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "empty"),
        ("   ", "empty"),
        ("\u200b\u3164", "empty"),
        ("a" * 41, "at most 40"),
        ("a\nb", "control"),
        ("a\0", "control"),
        ("\x1b[31m", "control"),
        ("a\u202eb", "control"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(spectator, guest, name, cause):
    reply = spectator.query(SIGN_IN, name=name)
    error = reply["error"]
    assert (reply["token"], error["code"], error["field"]) == (None, "INVALID_INPUT", "name")
    assert cause in error["message"]
    assert guest().refusal("rename", name=name) == error


def test_a_guest_with_no_name_is_given_one(spectator):
    assert spectator.query(ME) is None
    assert spectator.on(language="es").query(SIGN_IN)["player"]["name"].startswith("Invitado ")


def test_a_new_name_shows_at_every_table_and_a_late_retry_does_not_undo_a_newer(guest):
    ana, bo = guest("Ana"), guest("Bo")
    running, ended = seat_all([ana, bo]), ana.do("resign", tableId=seat_all([ana, bo]))["id"]
    before = bo.table(running)["version"]
    rename = partial(ana.mutate, "rename", "player { name }")
    rename(name="Anita", requestId="1")
    rename(name="Ann", requestId="2")
    assert rename(name="Anita", requestId="1")["player"]["name"] == "Ann"

    assert bo.table(running)["version"] == before + 2
    assert bo.table(running)["host"]["name"] == "Ann"
    assert bo.table(ended)["result"]["text"] == "Bo wins. Ann resigned."


def test_a_link_code_signs_in_one_more_device(guest, spectator):
    ana = guest()
    code = link_code(ana, requestId="r")
    assert link_code(ana, requestId="r") == code != link_code(ana)
    replies = all_at_once([partial(redeem, spectator, code.lower(), requestId=n) for n in "abcd"])
    (winner,) = [index for index, reply in enumerate(replies) if reply["token"]]
    assert replies[winner]["player"]["id"] == ana.id
    assert replies[winner]["token"] != ana.token

    assert redeem(spectator, code, requestId="abcd"[winner])["player"]["id"] == ana.id
    assert link_code(ana, requestId="r") == code
    assert redeem(spectator, code)["error"]["code"] == "NOT_FOUND"


def test_a_link_code_expires(guest, spectator, shared_redis):
    code = link_code(guest())
    shared_redis.command("HINCRBY", keys.link(fingerprint(code)), "expires_at", -600_000)
    assert redeem(spectator, code)["error"]["code"] == "NOT_FOUND"


def test_signing_out_ends_one_token_and_its_subscriptions_on_any_node(guest, other_node):
    ana = guest()
    phone, table_id = second_device(ana), ana.create()["id"]
    with ana.on(other_node).follow(table_id) as ended, phone.follow(table_id) as kept:
        ended.next()
        kept.next()
        assert ana.query(SIGN_OUT) == ana.query(SIGN_OUT) == {"done": True}
        with pytest.raises(FaultError) as fault:
            ended.next()
        assert fault.value.code == "UNAUTHENTICATED"
        phone.do("cancelTable", tableId=table_id)
        kept.until(lambda update: update["table"]["status"] == "ABANDONED")
    assert_signed_out(ana)


def test_tokens_are_stored_as_hashes_and_deleting_leaves_nothing_of_a_player(http):
    with RedisServer() as redis, Node(redis.url) as node:
        zoe, bo = Client(node, http).sign_in("Zoe Quintanilla"), Client(node, http).sign_in("Bo")
        rated = zoe.do("resign", tableId=seat_all([zoe, bo], rated=True))["id"]
        bo.wait_for(rated, lambda t: t["result"]["standings"][0]["ratingChange"])
        running = seat_all([zoe, bo], botDelayMs=60_000)
        left = seat_all([zoe, bo], botDelayMs=60_000)
        zoe.do("leaveTable", tableId=left)
        zoe.create(visibility="PUBLIC")
        stored = everything_in(redis)
        assert b"Quintanilla" in stored
        assert zoe.token.partition(".")[2].encode() not in stored

        assert zoe.query(DELETE) == zoe.query(DELETE) == {"done": True}
        assert_signed_out(zoe)
        stored = everything_in(redis)
        assert b"Quintanilla" not in stored
        assert zoe.id.encode() not in stored
        seat = bo.table(running)["seats"][0]
        assert (seat["player"], seat["name"], seat["botReason"]) == (
            None,
            "A former player",
            "LEFT",
        )
        assert bo.table(rated)["result"]["winners"] == [1]


def test_a_forged_token_neither_deletes_nor_signs_out_its_player(guest):
    ana = guest()
    forger = Client(ana.node, ana.http, f"{ana.id}.{'A' * 43}")
    forger.query(SIGN_OUT)
    with pytest.raises(FaultError):
        forger.query(DELETE)
    assert ana.query(ME)["id"] == ana.id


def test_a_token_is_renewed_by_use_and_lapses_without(guest, shared_redis):
    ana = guest()
    key, field = keys.player(ana.id), f"token:{fingerprint(ana.token)}"
    shared_redis.command("HINCRBY", key, field, -364 * 86_400_000)
    shared_redis.command("PEXPIRE", key, 86_400_000)
    ana.query(ME)
    assert shared_redis.command("TTL", key) >= 365 * 86_400

    shared_redis.command("HINCRBY", key, field, -366 * 86_400_000)
    assert_signed_out(ana)
