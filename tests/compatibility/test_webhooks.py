"""A receiver that was written against 1.1 gets the types and the fields that it knows."""

from datetime import datetime

from service.model.webhooks import WebhookType
from tests.compatibility.accepted_breaks import unaccepted
from tests.support.client import Client, seat_all
from tests.support.processes import Node
from tests.support.redis_server import RedisServer
from tests.support.webhooks import Receiver

HEADERS = {"content-type", "webhook-id", "webhook-signature", "webhook-timestamp"}
FIELDS = ["playerId", "tableId", "version", "game", "status"]
GAME_TYPES = "started your_turn ended rematch_offered invited deadline_near seat_lost"
TYPES = {"player.erased", "report.made", *(f"game.{name}" for name in GAME_TYPES.split())}


def test_no_type_is_removed():
    assert unaccepted(f"{name}: was removed" for name in TYPES - set(WebhookType)) == []


def test_1_1s_settings_bring_1_1s_webhooks(http):
    with (
        RedisServer() as redis,
        Receiver() as receiver,
        Node(redis.url, **receiver.settings) as node,
    ):
        ana, bo = Client(node, http).sign_in(), Client(node, http).sign_in()
        table_id = seat_all([ana, bo], turnSeconds=3600)
        started = ana.table(table_id)
        ended = ana.do("resign", tableId=table_id)
        rematch = ana.do("rematch", tableId=table_id)
        receiver.wait_for("game.ended", playerId=bo.id)
        receiver.wait_for("game.rematch_offered", playerId=bo.id)

    expected = [
        ("game.started", ana, started),
        ("game.started", bo, started),
        ("game.your_turn", (ana, bo)[started["toAct"]], started),
        ("game.ended", ana, ended),
        ("game.ended", bo, ended),
        ("game.rematch_offered", bo, rematch),
    ]
    # Only one table's webhooks keep their order.
    hooks = receiver.hooks(tableId=table_id) + receiver.hooks(tableId=rematch["id"])
    assert len(hooks) == len(receiver.hooks())
    for hook, (kind, player, table) in zip(hooks, expected, strict=True):
        assert hook["type"] == kind
        assert datetime.fromisoformat(hook["timestamp"]).tzinfo
        values = [player.id, table["id"], table["version"], "KUMBHA", table["status"]]
        assert [hook["data"][name] for name in FIELDS] == values
        assert {"seat", "online", "turnDeadline"} <= hook["data"].keys()
        if kind == "game.ended":
            result = hook["data"]["result"]
            assert (result["winners"], result["reason"]) == ([1], "RESIGNATION")
            assert {"seat", "playerId", "rank", "score"} <= result["standings"][0].keys()
            assert hook["data"]["abandonReason"] is None
    for headers, _ in receiver.requests:
        assert HEADERS.issubset(map(str.lower, headers))
        assert headers["webhook-signature"].count("v1,") == 1
