"""The planned executor against the stock one, on the service's schema and real games."""

import json
from random import Random

import pytest

from service.actions.bundle import ApiCaller
from tests.support.client import play, seat_all
from tests.support.documents import build_schema
from tests.support.every_field import every_field_query, every_field_variables
from tests.support.executors import SWITCHES, UNSTEADY, Comparison, random_document

games = pytest.mark.parametrize("game", ["CALABAZA", "KUMBHA"])


def two_tables(players, game):
    """A finished game and a running one. No bot is seated, so both stand still."""
    ids = [seat_all(players, game, seed=seed) for seed in ("finished", "running")]
    play(players, ids[0])
    play(players, ids[1], moves=3)
    return ids


async def compare(comparison, query, variables, service, token):
    # If fields waited for the token's check, a race would decide whose refusal came first.
    one, other = (ApiCaller(service.actions, token, "es", "") for _ in range(2))
    for caller in (one, other):
        await caller.account()
    planned = await comparison.planned(query, variables, one)
    assert planned == await comparison.stock(query, variables, other)
    return json.loads(planned)


@games
async def test_every_field_is_the_same(guest, service, game):
    players, comparison = [guest(), guest("Bo")], Comparison(build_schema())
    query = every_field_query(build_schema()._schema, without=UNSTEADY)
    for table_id in two_tables(players, game):
        variables = every_field_variables(table_id, players[0].id)
        for player in players:
            data, errors = await compare(comparison, query, variables, service, player.token)
            assert (data["table"]["id"], errors) == (table_id, [])


@games
@pytest.mark.usefixtures("writers_at_once")
async def test_random_documents_give_the_same(guest, service, game):
    players, comparison = [guest(), guest("Bo")], Comparison(build_schema())
    ids, random, tables_seen = two_tables(players, game), Random(game), 0
    for _ in range(150):
        query = random_document(
            build_schema(), random, depth=5, without=UNSTEADY, ID=ids, Int=[1, 3, 9], String=[""]
        )
        variables = {name: random.random() < 0.5 for name in SWITCHES}
        data, _ = await compare(comparison, query, variables, service, random.choice(players).token)
        tables_seen += any(table_id in str(data) for table_id in ids)
    assert tables_seen


@games
def test_a_query_for_every_field_is_within_the_default_limits(guest, http, node, game):
    player = guest()
    table = player.create(game, 2, bots=["RANDOM"])
    body = {
        "query": every_field_query(build_schema()._schema),
        "variables": every_field_variables(table["id"], player.id),
    }
    reply = http.post(node.graphql_url, json=body, headers=player.headers).json()
    assert "errors" not in reply
    assert reply["data"]["table"]["state"]["__typename"] == f"{game.title()}State"
