"""Replies that are made in pieces: the same as any other, and bounded."""

import asyncio
import json
from random import Random

import pytest

from service.actions.bundle import ApiCaller
from service.graphql.operations.errors import ErrorFormatter
from service.graphql.operations.requests import GraphQLRequest
from service.graphql.operations.runner import Runner
from service.graphql.operations.workload import Turn, Workload
from service.model.settings import Settings
from service.pacing import Share, charge_to
from tests.support.client import play, seat_all
from tests.support.documents import build_schema
from tests.support.every_field import every_field_query, every_field_variables
from tests.support.executors import SWITCHES, UNSTEADY, Comparison, random_document
from tests.support.toy_graphql import code_of, serve_toy, until


async def answer(runner, query, variables, caller):
    """The reply, and how many turns the loop took meanwhile."""

    async def run():
        charge_to(Share())
        operation = await runner.prepare(GraphQLRequest(query=query, variables=variables), caller)
        return json.loads((await runner.execute(operation)).body)

    task, turns = asyncio.create_task(run()), 0
    while not task.done():
        await asyncio.sleep(0)
        turns += 1
    return task.result(), turns


@pytest.mark.parametrize("game", ["CALABAZA", "KUMBHA"])
async def test_stopping_at_every_chance_changes_no_answer(guest, service, always_due, game):
    players, schema = [guest(), guest("Bo")], build_schema()
    table_id = seat_all(players, game, seed="pieces")
    play(players, table_id, moves=12)
    random, comparison = Random(game), Comparison(schema)
    asked = [
        (
            every_field_query(schema._schema, without=UNSTEADY),
            every_field_variables(table_id, players[0].id),
        )
    ]
    for _ in range(40):
        query = random_document(
            schema, random, depth=5, without=UNSTEADY, ID=[table_id], Int=[3, 9]
        )
        asked.append((query, {name: random.random() < 0.5 for name in SWITCHES}))
    for query, variables in asked:
        caller = ApiCaller(service.actions, players[0].token, "es", "")
        reply, _ = await answer(comparison.runner, query, variables, caller)
        data, errors = json.loads(await comparison.stock(query, variables, caller))
        assert json.dumps(reply["data"]) == json.dumps(data)
        assert ("errors" in reply) == bool(errors)


async def test_work_with_no_waits_gives_way_and_stops_once_it_is_too_large(always_due):
    def runner(**settings):
        formatter = ErrorFormatter(lambda error, _: error.key)
        return Runner(build_schema(), Settings(**settings), lambda *_: None, formatter)

    query = "{ __schema { types { name description } } }"
    whole, turns = await answer(runner(), query, {}, None)
    assert turns >= len(whole["data"]["__schema"]["types"])
    refused, fewer = await answer(runner(max_reply_bytes=500), query, {}, None)
    assert (code_of(refused), "data" in refused) == ("TOO_COMPLEX", False)
    assert fewer < turns / 4


@pytest.mark.parametrize("planned", [True, False])
async def test_a_reply_may_have_its_limit_and_no_more(planned):
    async with serve_toy(max_reply_bytes=100, planned_execution=planned) as toy:
        query = "query ($text: String!) { echo(text: $text) }"
        assert len((await toy.post(query, variables={"text": "x" * 80})).content) == 100
        assert "100 bytes" in (await toy.ask(query, text="x" * 81))["errors"][0]["message"]
        assert code_of(await toy.ask(f"{{ {'a' * 201}: echo }}")) == "TOO_COMPLEX"


async def test_dear_operations_take_turns_and_cheap_ones_pass_them():
    workload, running, release = Workload(), [], asyncio.Event()

    async def run(name, cost):
        async with Turn(workload, cost):
            running.append(name)
            await release.wait()

    tasks = asyncio.gather(run("dear", 200_000), run("also dear", 30_000), run("move", 1000))
    await asyncio.sleep(0)
    assert running == ["dear", "move"]
    release.set()
    await tasks
    assert running[-1] == "also dear"


async def test_a_connection_has_one_large_reply_at_a_time():
    workload = Workload()
    async with Turn(workload, 1) as second:
        async with Turn(workload, 1) as first:
            await first.grow()
            growing = asyncio.create_task(second.grow())
            await asyncio.sleep(0)
            assert not growing.done()
        await growing


async def test_a_socket_that_reads_nothing_is_made_few_replies(monkeypatch):
    made, execute = [], Runner.execute

    async def counted(*arguments):
        made.append(None)
        return await execute(*arguments)

    monkeypatch.setattr(Runner, "execute", counted)
    echoes = " ".join(f"a{n}: echo(text: $text)" for n in range(90))
    query = f"query ($text: String!) {{ {echoes} node {{ page(first: 50) {{ heavy }} }} }}"
    async with serve_toy(send_timeout_seconds=1) as toy, toy.socket(compression=None) as socket:
        socket.connection.transport.pause_reading()
        for id_ in range(40):
            await socket.start(str(id_), query, text="x" * 50_000)
        await until(lambda: made and not toy.endpoint._streams._open)
        socket.connection.transport.abort()
    assert len(made) < 10
