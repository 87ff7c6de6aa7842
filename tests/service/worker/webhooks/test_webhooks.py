import json

from standardwebhooks import Webhook

from tests.support.client import Client, play, seat_all
from tests.support.processes import Node
from tests.support.redis_server import wait_until
from tests.support.webhooks import SECRET

FIELDS = {"playerId", "tableId", "version", "game", "status", "seat", "online", "turnDeadline"}


def test_a_game_is_told_signed_in_order_and_again_after_a_failure(redis, receiver, http):
    receiver.answers = [(500, {}), (302, {})]
    with Node(redis.url, **receiver.settings) as node:
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        table_id = seat_all([ana, bo], bots=["RANDOM"], seed="webhooks")
        ana.do("sendEmote", tableId=table_id, emote="HELLO")
        table = play([ana, bo], table_id)
        events = ana.events(table_id)
        wait_until(
            lambda: sum(b"game.ended" in body for _, body in receiver.requests) >= 2,
            "the last hook",
        )

    ids = [headers["webhook-id"] for headers, _ in receiver.requests]
    assert ids[0] == ids[1] == ids[2]
    by_id = {h["webhook-id"]: Webhook(SECRET).verify(body, h) for h, body in receiver.requests}
    hooks = list(by_id.values())
    told = [(hook["type"], hook["data"]["playerId"]) for hook in hooks]
    assert told[:2] == [("game.started", ana.id), ("game.started", bo.id)]
    assert told[-2:] == [("game.ended", ana.id), ("game.ended", bo.id)]

    movers = [event["seat"] for event in events if event["__typename"] == "MovePlayedEvent"]
    turns = [seat for seat, last in zip(movers, [None, *movers], strict=False) if seat != last]
    assert told[2:-2] == [("game.your_turn", (ana, bo)[seat].id) for seat in turns if seat < 2]
    versions = [hook["data"]["version"] for hook in hooks]
    assert (versions, versions[-1]) == (sorted(versions), table["version"])
    for hook in hooks:
        assert hook.keys() == {"type", "timestamp", "data"}
        ending = {"result", "abandonReason"} if hook["type"] == "game.ended" else set()
        assert hook["data"].keys() == FIELDS | ending
    assert SECRET not in node.logs
    assert json.loads(receiver.requests[0][1])["data"]["tableId"] == table_id


def test_a_rejected_webhook_is_tried_again_and_holds_back_no_other(redis, receiver, http):
    def told(player):
        hooks = [json.loads(body) for _, body in receiver.requests]
        return [hook["type"] for hook in hooks if hook["data"]["playerId"] == player.id]

    with Node(redis.url, **receiver.settings) as node:
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        receiver.answer = lambda body: (
            404 if json.loads(body)["data"]["playerId"] == ana.id else 204,
            {},
        )
        table_id = seat_all([ana, bo])
        ana.do("resign", tableId=table_id)
        ana.do("rematch", tableId=table_id)
        wait_until(lambda: {"game.ended", "game.rematch_offered"} <= set(told(bo)), "Bo's hooks")
        wait_until(lambda: told(ana).count("game.started") > 1, "another try at Ana's")
