"""What an operator can do when a table's rules are missing, or throw."""

import json
import subprocess
import sys
import time
import tomllib
from pathlib import Path

import pytest

from service.games.plug_ins import catalogue_of
from service.i18n import translator_for
from service.model.settings import Settings
from service.model.tables.table import Status
from service.model.work import WorkKind
from service.process.wiring import open_service
from service.process.wiring.operator import operator_actions
from service.replay.rerunning import rerun
from sobremesa import Catalogue, default_catalogue
from tests.kinds.bids import Bids
from tests.kinds.serve import HOSTED
from tests.plug_ins.throwing_rules import DEAL_THROWS, SWAP_THROWS
from tests.support.client import Client, FaultError, play
from tests.support.in_process import open_table, signed_in, work_done
from tests.support.operators import KEY
from tests.support.processes import Node, running
from tests.support.redis_server import RedisServer
from tests.support.rest import Rest
from tests.third_game.serve import SWAP

THROWING = [sys.executable, "-m", "tests.plug_ins.throwing_rules"]


@pytest.fixture(scope="module")
def redis():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="module")
def node(redis):
    node = Node(
        redis.url, program=THROWING, operator_key=KEY, rate_limits="off", compact_after_seconds=1
    )
    with running(node):
        yield node


@pytest.fixture
async def earlier(redis):
    """The service as it was, with the first rules and with games that have been removed since."""
    catalogue = Catalogue([*default_catalogue(), SWAP])
    async with open_service(Settings(rate_limits=False), redis.url, catalogue) as service:
        yield service


@pytest.fixture
def operator(node, http):
    headers = {"Authorization": f"Bearer {KEY}"}
    return lambda method, path: http.request(
        method, f"{node.url}/v1/operator{path}", headers=headers
    )


def logged(node, is_wanted):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        lines = [json.loads(line) for line in node.logs.splitlines() if line.endswith("}")]
        if found := list(filter(is_wanted, lines)):
            return found
        time.sleep(0.05)
    raise AssertionError(node.logs)


def threw(line, name):
    return any(each["type"] == name for each in line.get("exceptions", ()))


def replay(text):
    return subprocess.run([*THROWING, "replay", "-"], input=text, text=True, capture_output=True)


def assert_replays(reply, exception):
    fault, replayed = reply.json()["fault"], replay(reply.text)
    assert (fault["exception"], replayed.returncode) == (exception, 1)
    assert f"{exception}: {fault['message']}\n" in replayed.stderr
    assert "throwing_rules.py" in replayed.stderr
    assert replayed.stderr.endswith("as they did on the server.\n")


@pytest.mark.parametrize("game", ["swap", "kumbha"])
async def test_a_table_whose_rules_are_missing_is_reported_and_can_be_ended(
    earlier, node, http, operator, game
):
    host = await signed_in(earlier)
    table = await open_table(host, game)
    guest = await signed_in(earlier)
    await guest.actions.seating.joining.join_table(guest, table.id, None)

    for _ in range(2):
        refusal = operator("GET", f"/tables/{table.id}")
    assert refusal.status_code == 503
    assert f"version 1 of the rules of “{game}”" in refusal.json()["detail"]
    (line,) = logged(node, lambda line: line.get("table") == table.id and "game" in line)
    assert (line["game"], line["rules_version"]) == (game, 1)
    assert "sobremesa_missing_rules_total 0.0" not in (
        metrics := http.get(f"{node.url}/metrics").text
    )
    assert "sobremesa_missing_rules_total" in metrics

    assert operator("POST", f"/tables/{table.id}/end").status_code == 204
    await work_done(earlier, table.id, WorkKind.CONCLUDE)
    (exported,) = Rest(Client(node, http, host.token)).get("/me/export")["tables"]
    assert (exported["id"], exported["record"], exported["lacksRules"]) == (table.id, None, True)
    assert Client(node, http, host.token).query("mutation { deleteMyData { done } }")["done"]
    await work_done(earlier, table.id, WorkKind.COMPACT)
    kept = (await earlier.tables.load(table.id)).table
    assert (kept.status, kept.state is None) == (Status.ABANDONED, False)
    (entry,) = operator("GET", f"/audit?tableId={table.id}").json()["entries"]
    assert (entry["action"], entry["completed"]) == ("END_TABLE", True)


async def test_a_finished_game_outlasts_missing_rules_and_erasure_reaches_it(
    earlier, node, http, operator
):
    host, guest = await signed_in(earlier), await signed_in(earlier)
    table = await open_table(host)
    await guest.actions.seating.joining.join_table(guest, table.id, None)
    before = (await guest.actions.play.playing.resign(guest, table.id)).table

    assert operator("POST", f"/tables/{table.id}/end").status_code == 409
    assert Client(node, http, guest.token).query("mutation { deleteMyData { done } }")["done"]

    after = (await earlier.tables.load(table.id)).table
    assert (after.state, after.options) == (before.state, before.options)
    assert sum(seat.person is not None for seat in after.seats) == 1


def test_a_bots_move_that_throws_is_exported_and_replayed(node, http, operator):
    table = (
        Client(node, http)
        .sign_in()
        .create("SWAP", bots=["MEDIUM", "MEDIUM"], swap={"lowest": SWAP_THROWS})
    )
    (line, *_) = logged(node, lambda line: threw(line, "ZeroDivisionError"))
    assert (line["table"], line["game"], line["rules_version"]) == (table["id"], "swap", 3)
    assert "secret" not in node.logs

    exported = operator("GET", f"/tables/{table['id']}/fault")
    assert (exported.json()["fault"]["afterMove"], len(exported.json()["moves"])) == (1, 2)
    assert_replays(exported, "ZeroDivisionError")
    (entry,) = operator("GET", f"/audit?tableId={table['id']}").json()["entries"]
    assert entry["action"] == "EXPORT_FAULT"
    assert operator("POST", f"/tables/{table['id']}/end").json()["status"] == "ABANDONED"

    mended = exported.json()
    mended["moves"][-1]["move"] = "stand"
    assert "do not throw here" in replay(json.dumps(mended)).stdout


def test_only_a_table_that_threw_gives_up_its_secrets(node, http, operator):
    ana = Client(node, http).sign_in()
    table_id = ana.create("SWAP", bots=["MEDIUM"])["id"]
    table = ana.wait_for(table_id, lambda table: table["toAct"] == table["mySeat"])
    assert ana.table(table_id, "rulesVersion") == {"rulesVersion": 3}
    assert operator("GET", f"/tables/{table_id}/fault").status_code == 409

    with pytest.raises(FaultError):
        ana.do("playMove", tableId=table_id, move="boom", moveNumber=table["moveCount"] + 1)
    assert logged(node, lambda line: threw(line, "IndexError"))[0]["table"] == table_id
    assert play([ana], table_id)["status"] == "FINISHED"
    exported = operator("GET", f"/tables/{table_id}/fault")
    assert [seat["name"] for seat in exported.json()["seats"]] == [None, None]
    assert_replays(exported, "IndexError")


def test_a_deal_that_throws_is_exported_though_its_table_was_never_stored(node, http, operator):
    with pytest.raises(FaultError):
        Client(node, http).sign_in().create("SWAP", bots=["MEDIUM"], swap={"lowest": DEAL_THROWS})
    (line,) = logged(node, lambda line: threw(line, "KeyError"))
    assert_replays(operator("GET", f"/tables/{line['table']}/fault"), "KeyError")


@pytest.mark.parametrize("method", ["apply_at_once", "legal_moves_at_once"])
async def test_a_turn_taken_at_once_is_replayed_with_its_sealed_choices(redis, monkeypatch, method):
    settings, catalogue = Settings(operator_key=KEY), Catalogue([HOSTED[Bids.key]])
    async with open_service(settings, redis.url, catalogue_of(catalogue)) as service:
        ana, bo = await signed_in(service), await signed_in(service)
        table = await open_table(ana, Bids.key)
        await bo.actions.seating.joining.join_table(bo, table.id, None)
        bid = table.rules.legal_moves_at_once((await service.tables.load(table.id)).table.state, 0)
        await bo.actions.play.playing.play_move(bo, table.id, bid[0].notation, 1)
        monkeypatch.setattr(Bids, method, lambda *_: 1 / 0)
        if method == "apply_at_once":
            with pytest.raises(ZeroDivisionError):
                await ana.actions.play.playing.play_move(ana, table.id, bid[1].notation, 1)
        record = await operator_actions(service).support.export_fault("key", table.id)
        has_thrown, lines = rerun(record, service.catalogue, translator_for("es"))

    assert record.moves[0].move == bid[0].notation
    assert has_thrown
    assert lines[-1] == "Las reglas lanzaron ZeroDivisionError, igual que en el servidor."


@pytest.mark.parametrize("module", ["engine.py", "ai.py", "service.py", "ai/__init__.py"])
def test_a_module_with_one_of_our_names_is_named_as_the_cause(tmp_path, module):
    (tmp_path / module).parent.mkdir(exist_ok=True)
    (tmp_path / module).write_text("raise SystemExit('it was run')")
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    for imported in {"sobremesa", project["scripts"]["sobremesa"].partition(":")[0]}:
        command = [sys.executable, "-c", f"import {imported}"]
        failure = subprocess.run(command, cwd=tmp_path, text=True, capture_output=True).stderr
        assert f"finds {tmp_path / module} first. Rename" in failure
