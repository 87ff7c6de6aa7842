"""Games that differ only in what a seat may not know look the same to it, and to its bots."""

import json
import re
from functools import cache
from itertools import count

import pytest
from graphql import build_client_schema, get_introspection_query

from ai import bots
from service.checking.runs import Run, play_at_random
from sobremesa import Dealer, Knowledge, Level, observe, seed_from_text
from tests.kinds.serve import ALL_RULES, CATALOGUE
from tests.kinds.test_windows import answer, open_window
from tests.service.test_secrecy import INCIDENTAL, NOT_COMPARED
from tests.support.backstage import HOUR, rewind
from tests.support.client import Client, seat_all
from tests.support.every_field import every_field_query, every_field_variables


@cache
def everything(node, http):
    """A query for every field that can hold something of a table."""
    schema = build_client_schema({"__schema": Client(node, http).query(get_introspection_query())})
    return every_field_query(schema, without=NOT_COMPARED)


def all_answers(viewer, table_id):
    count = viewer.table(table_id, "moveCount")["moveCount"]
    given = {"moveNumber": count + 1, "afterMove": count, "game": "BIDS"}
    variables = every_field_variables(table_id, "nobody") | given
    body = {"query": everything(viewer.node, viewer.http), "variables": variables}
    answers = [viewer.http.post(viewer.node.graphql_url, json=body, headers=viewer.headers).json()]
    assert "errors" not in answers[0]
    for path in ("", "/events"):
        url = f"{viewer.node.url}/v1/tables/{table_id}{path}"
        answers.append(viewer.http.get(url, headers=viewer.headers).json())
    if viewer.token:
        export = json.loads(viewer.query("{ exportMyData(first: 1) { json } }")["json"])
        answers.append(export["tables"])
    return INCIDENTAL.sub("", re.sub(r'"inviteCode": "\w+"', "", json.dumps(answers)))


def seeds_alike_to(viewer, game, seats):
    earlier = {}
    for seed in map("secret seed {}".format, count()):
        step = game.start(seats, game.options_type(), Dealer(seed_from_text(seed)))
        seen = game.view(step.state, viewer), tuple(e.seen_by(viewer) for e in step.events)
        if (other := earlier.setdefault(seen, seed)) != seed:
            return other, seed
    raise AssertionError


@pytest.mark.parametrize("key", ALL_RULES)
def test_deals_that_look_alike_cannot_be_told_apart(key, guest, spectator):
    players = [guest(name) for name in ("Ana", "Bo", "Cy", "Di")][: ALL_RULES[key].max_seats]
    for seat, viewer in ((1, players[1]), (None, spectator)):
        one, other = (
            all_answers(viewer, seat_all(players, key.upper(), seed=seed))
            for seed in seeds_alike_to(seat, ALL_RULES[key], len(players))
        )
        assert one == other


@pytest.mark.parametrize(
    ("game", "turns"),
    [
        ("BIDS", [("bid:1",), ("bid:10",)]),
        ("CHINOS", [("hide:0",), ("hide:3",)]),
        ("CHINOS", [("hide:0", "hide:1", "hide:2"), ("hide:3", "hide:1", "hide:2")]),
    ],
)
def test_a_choice_is_its_seats_alone(game, turns, players, spectator):
    answers = []
    for moves in turns:
        table_id = seat_all(players, game, seed="secret seed")
        for player, move in zip(players, moves, strict=False):
            player.do("playMove", tableId=table_id, move=move, moveNumber=1)
        answers.append([all_answers(each, table_id) for each in (*players[:2], spectator)])
    assert answers[0][0] != answers[1][0]
    assert answers[0][1:] == answers[1][1:]


async def test_a_window_shows_neither_who_could_act_nor_who_answered(players, spectator, service):
    answers = []
    for shields, answered in (((0, 0, 0), False), ((0, 0, 2), True)):
        table_id = open_window(players, shields)
        if answered:
            answer(players[2], table_id, "pass")
        viewers = (*players[:2], spectator)
        during = [all_answers(each, table_id) for each in viewers]
        await rewind(service, table_id, HOUR)
        players[0].wait_for(table_id, lambda table: table["moveCount"] == 3)
        answers.append((during, [all_answers(each, table_id) for each in viewers]))
    assert answers[0] == answers[1]


@pytest.mark.parametrize("key", [key for key in ALL_RULES if key != "straws"])
def test_bots_and_hints_are_the_same_whatever_the_secrets(key):
    game, strategy = ALL_RULES[key], CATALOGUE[key].strategy
    play_at_random(run := Run(game, min(4, game.max_seats), game.options_type(), "fair"))
    compared = 0
    for step in run.positions(6, running=True):
        events = [event for earlier in run.steps[: run.at + 1] for event in earlier.events]
        seat = run.turn_at(step).seats[-1]
        seen = observe(game, run.seats, run.options, step.state, events, seat)
        known = Knowledge(seat, run.seats, run.options, seen.view, seen.events)
        twin = game.resample(known, Dealer(seed_from_text(f"twin {run.at}")))
        compared += twin != step.state
        one, other = (
            (
                bots.choose_move(each, Level.HARD, iterations=8, seed=7, strategy=strategy),
                bots.advise(each, count=2, iterations=8, seed=7, strategy=strategy),
            )
            for each in (seen, observe(game, run.seats, run.options, twin, seen.events, seat))
        )
        assert one == other
    # The seat that decides in Harvest sees all that there is.
    assert compared or key == "harvest"
