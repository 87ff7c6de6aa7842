"""What is particular to the Python library: its types, its package and the operator's API."""

import asyncio
import json
import shutil
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
import standardwebhooks

from sobremesa_client import (
    ApiError,
    Client,
    ClosedError,
    Operator,
    Timing,
    TokenFile,
    WebhookChecker,
    WebhookError,
    as_guest,
    pages,
)
from tests.support.client import PATIENCE_SECONDS, seat_all
from tests.support.doc_examples import examples_in
from tests.support.endings import ENDING
from tests.support.flaky_proxy import FlakyProxy
from tests.support.fresh_environment import BRISCA, PYTHON_LIBRARY, FreshEnvironment
from tests.support.node_scripts import run
from tests.support.operators import KEY
from tests.support.processes import SOBREMESA, Node
from tests.support.redis_server import RedisServer, free_port
from tests.support.webhooks import SECRET

FIELDS = """
fragment Mine on GameTable { state { __typename ... on BriscaState { trumps } } ...Who }
fragment Who on GameTable { host { ...PlayerFields } }
query Names { games { title: name } }
"""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return FreshEnvironment(tmp_path_factory.mktemp("python"), PYTHON_LIBRARY, with_server=False)


@pytest.fixture(scope="module")
def operated():
    with RedisServer() as redis, Node(redis.url, bots=False, operator_key=KEY) as running:
        yield running


async def refusal_of(call):
    with pytest.raises(ApiError) as raised:
        await call
    return raised.value.code, raised.value.field


def test_the_generated_files_follow_the_schemas():
    check = f"{SOBREMESA} schema --operator | {sys.executable} generate.py --check"
    run("sh", "-c", check, cwd=PYTHON_LIBRARY)


def test_the_manuals_program_plays_a_whole_game_without_the_server_installed(installed, node):
    source = next(text for kind, text in examples_in("python-library.md") if kind == "python")
    source = source.replace("http://127.0.0.1:8000", node.url)
    printed = installed.run("python -", source.replace("seats=", "botDelayMs=0, seats="))
    assert ENDING.search(printed.splitlines()[-1])


def test_the_installed_types_and_a_plug_ins_accept_right_uses_and_refuse_wrong_ones(
    installed, tmp_path
):
    schema = FreshEnvironment(tmp_path, BRISCA).run("sobremesa schema")
    (tmp_path / "schema.graphql").write_text(schema)
    (tmp_path / "fields.graphql").write_text(FIELDS)
    codegen = ("-m", "sobremesa_client.codegen", "schema.graphql", "fields.graphql")
    (installed.folder / "fields.py").write_text(run(sys.executable, *codegen, cwd=tmp_path))
    shutil.copy(Path(__file__).with_name("uses.py"), installed.folder)
    installed.run("python uses.py && python -m mypy --strict uses.py")


async def test_an_app_chooses_its_own_fields_and_reads_every_event(node, guest):
    ana, bo = guest("Ana"), guest("Bo")
    table_id = seat_all([ana, bo])
    fields = "fragment Mine on GameTable { host { ...PlayerFields } state { __typename } }"
    async with Client(node.url, token=ana.token, language="es") as client:
        live = client.table(table_id, fields=fields, event_fields="seat")
        await live.until(lambda: live.connection == "live")
        assert (live.table["host"]["name"], "seats" in live.table) == ("Ana", False)
        await client.api.resign(tableId=table_id)
        await live.until(lambda: live.events[-1]["__typename"] == "GameEndedEvent")
    events = [event async for event in live.each_event()]
    assert [event["version"] for event in events] == list(range(1, live.table["version"] + 1))
    assert "mesa" in events[0]["text"]


async def test_a_subscription_is_an_iterator_that_ends_with_its_client(node, guest):
    ana = guest()
    async with Client(node.url, token=ana.token) as client:
        table_id = ana.create()["id"]
        updates = client.api.table_updates(tableId=table_id)
        assert (await anext(updates))["table"]["id"] == table_id
    async with asyncio.timeout(PATIENCE_SECONDS):
        assert all([update["table"]["id"] == table_id async for update in updates])
    with pytest.raises(ClosedError):
        await client.api.me()


async def test_cancelling_a_searchs_task_gives_up_its_seat(operated):
    async with Client(operated.url) as client:
        await client.sign_in(as_guest())
        waiting = asyncio.Event()
        search = asyncio.create_task(
            client.search(game="KUMBHA", on_waiting=lambda _: waiting.set())
        )
        await waiting.wait()
        search.cancel()
        await asyncio.wait([search])
        assert search.cancelled()
        assert not (await client.api.my_tables(filter={"statuses": ["WAITING"]}))["tables"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_token_file_may_be_saved_by_any_editor(node, guest, tmp_path, encoding):
    ana, path = guest(), tmp_path / "token"
    path.write_text(f" {ana.token}\r\n", encoding)
    async with Client(node.url, storage=TokenFile(path)) as client:
        assert (await client.sign_in(as_guest()))["id"] == ana.id
        await client.delete_my_data()
    assert not path.exists()


async def test_a_wrong_address_does_not_cost_a_pasted_token(guest, operated, tmp_path):
    token, path = guest().token, tmp_path / "token"
    path.write_text(token)
    async with Client(operated.url, storage=TokenFile(path)) as client:
        with pytest.raises(ApiError, match=operated.url):
            await client.sign_in(as_guest())
    assert path.read_text() == token


async def test_mistakes_in_an_app_are_named(node):
    with pytest.raises(ValueError, match="url must"):
        Client("ftp://127.0.0.1")
    async with Client(f"{node.url}/nowhere") as client:
        with pytest.raises(ApiError, match="404"):
            await client.api.games()
    async with Client(node.url.removeprefix("http://") + "/graphql/") as client:
        assert await client.api.games()
        with pytest.raises(TypeError, match="no page_size"):
            await client.api.lobby(page_size=3)
        with pytest.raises(TypeError, match="requestId"):
            await client.request("mutation { quickMatch(input: {game: KUMBHA}) { table { id } } }")
    async with Operator(node.url, KEY) as operator:
        with pytest.raises(ApiError, match="no operator's API"):
            await operator.reports()


async def test_a_backend_hosts_a_tournament_that_a_player_follows(operated):
    async with Operator(operated.url, KEY) as backend, Client(operated.url) as client:
        made = await backend.create_tournament(table={"game": "KUMBHA", "seats": 2}, rounds=3)
        await client.sign_in(as_guest())
        await client.api.join_tournament(tournamentId=made["id"])
        async for report in client.api.tournament_updates(tournamentId=made["id"]):
            assert report["tournament"]["myStatus"] == "ACTIVE"
            if (await backend.end_tournament(tournamentId=made["id"]))["endedAt"] == report[
                "tournament"
            ]["endedAt"]:
                break
        assert report["tournament"]["status"] == "CANCELLED"


async def test_a_backend_pairs_once_through_lost_replies_and_moderates(operated):
    async with (
        FlakyProxy(operated.port) as proxy,
        Operator(f"127.0.0.1:{proxy.port}", f"{KEY},old", timing=Timing(backoff=0.05)) as operator,
    ):
        ids = [(await operator.sign_in(externalId=name))["player"]["id"] for name in "abc"]
        proxy.replies_to_drop = 2
        table = await operator.pair_players(game="KUMBHA", seats=2, players=ids[:2])
        found = await operator.tables(playerId=ids[0], status=["WAITING", "PLAYING"], after=None)
        assert ([each["id"] for each in found["tables"]], proxy.replies_dropped) == (
            [table["id"]],
            2,
        )
        assert (await operator.ban_player(playerId=ids[2], reason="Rude"))["ban"]
        assert await operator.erase_player(playerId=ids[2], includingBan=True) is None
        log = [page["entries"] async for page in pages(operator.audit_log, first=2)]
        assert len(log) > 2
        assert [entry for page in log for entry in page] == (await operator.audit_log())["entries"]

        assert await refusal_of(operator.player(playerId=ids[2])) == ("NOT_FOUND", "playerId")
        erasure = operator.erase_player(playerId=f"{ids[0]}/ban")
        assert await refusal_of(erasure) == ("INVALID_INPUT", "playerId")


async def test_a_backend_is_told_of_a_wrong_key_and_of_a_lasting_outage(operated):
    async with Operator(operated.url, "wrong") as operator:
        assert await refusal_of(operator.reports()) == ("UNAUTHENTICATED", None)
    async with Operator(f"127.0.0.1:{free_port()}", KEY, timing=Timing(patience=1)) as operator:
        assert await refusal_of(operator.reports()) == ("UNAVAILABLE", None)


def test_a_webhook_is_accepted_only_as_it_was_signed_and_only_while_fresh():
    message = {"type": "game.started", "timestamp": "2026-03-01T18:04:05.120Z", "data": {"seat": 1}}
    body, checker = json.dumps(message).encode(), WebhookChecker(SECRET + "\n")

    def headers(at):
        signature = standardwebhooks.Webhook(SECRET).sign("one", at, body.decode())
        seconds = str(int(at.timestamp()))
        return {"Webhook-Id": "one", "Webhook-Timestamp": seconds, "Webhook-Signature": signature}

    fresh, stale = headers(datetime.now(UTC)), headers(datetime(2020, 1, 1, tzinfo=UTC))
    webhook = checker.check(body, fresh)
    assert (webhook.id, webhook.type, webhook.data) == ("one", "game.started", {"seat": 1})
    garbled = fresh | {"Webhook-Signature": "é"}
    for request in ((body + b" ", fresh), (body, stale), (body, {}), (body, garbled)):
        with pytest.raises(WebhookError):
            checker.check(*request)
    with pytest.raises(ValueError, match="whsec_"):
        WebhookChecker("")
