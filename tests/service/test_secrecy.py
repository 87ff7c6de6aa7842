"""Two tables that differ only in what a viewer may not see give that viewer the same answers.

The pairs are real games, so that past positions and records are covered too.
"""

import json
import re
from itertools import count

import pytest
from graphql import build_schema

from engine.dealer import Dealer, seed_from_text
from engine.registry import GAMES
from tests.support.client import play, seat_all
from tests.support.documents import print_schema
from tests.support.every_field import every_field_query, every_field_variables
from tests.support.rest import Rest

# These differ between any two tables, or are about other tables. Hints have their own randomness;
# the bots' tests hold them to the seat's knowledge.
NOT_COMPARED = {"lobby", "myTables", "leaderboard", "playerRecord", "games", "hint", "inviteCode"}
# These need a token and cover only finished games, which a test below holds them to.
NOT_COMPARED |= {"myFinishedGames", "myStatistics"}
# This refuses a running game, and tests/service/coach/ compares it for finished ones.
NOT_COMPARED |= {"gameReview"}
# These are about other tables, whose secrets tests/service/daily/ looks for.
NOT_COMPARED |= {"dailyDeal", "dailyStandings", "myDailyTries"}
# These hold nothing of any game.
NOT_COMPARED |= {"nameChoices", "blockedPlayers", "recentOpponents"}
NOT_COMPARED |= {"myIdentities", "myDevices"}
# This needs a token, so it is asked apart, and its newest table is compared.
NOT_COMPARED |= {"exportMyData"}
EVERYTHING = every_field_query(build_schema(print_schema()), without=NOT_COMPARED)
INCIDENTAL = re.compile(r"t_[a-z2-7]{24}|\b[0-9a-f]{64}\b|\d{4}-\d\d-\d\dT[\d:.]+Z")
ATTEMPTS = ("draw", "cat", "pick:1", "redeal", "new-hand", "place:red-large:1,0", "grab:5,5")


def begin(game, seats, seed):
    return game.start(seats, game.options_type(), Dealer(seed_from_text(seed)))


def seen(game, step, viewer):
    return game.view(step.state, viewer), tuple(event.seen_by(viewer) for event in step.events)


def twin_deals(game, seats, viewer):
    """Two seeds whose deals look alike to the viewer, and moves that keep them so."""
    earlier = {}
    for seed in map("secret seed {}".format, count()):
        start = begin(game, seats, seed)
        other_seed, other = earlier.setdefault(seen(game, start, viewer), (seed, start))
        if other_seed != seed and (moves := common_moves(game, [other, start], viewer)):
            return [(other_seed, moves), (seed, moves)]
    raise AssertionError


def common_moves(game, steps, viewer):
    moves = []
    while len(moves) < 6:
        one, other = (game.legal_moves(step.state) for step in steps)
        for move in filter(other.__contains__, one):
            after = [game.apply(step.state, move, step.dealer) for step in steps]
            if seen(game, after[0], viewer) == seen(game, after[1], viewer):
                steps = after
                moves.append(move.notation)
                break
        else:
            break
    return moves


def twin_picks():
    """One game, in which seat 0's wild cat puts the cards back in either order."""
    game = GAMES["calabaza"]
    for seed in map("secret seed {}".format, count()):
        state = begin(game, 2, seed).state
        cat, taken, second, third = state.deck[:4]
        if (state.turn_seat, cat.kind, taken.kind) == (0, "cat", "pumpkin") and second != third:
            return [(seed, ["draw", "cat", pick]) for pick in ("pick:1,2,3", "pick:1,3,2")]
    raise AssertionError


def all_answers(viewer, table_id, moves_played):
    variables = every_field_variables(table_id, "nobody") | {"moveNumber": moves_played + 1}
    answers = []
    for language in ("en", "es"):
        client = viewer.on(language=language)
        for after_move in range(moves_played + 1):
            body = {"query": EVERYTHING, "variables": variables | {"afterMove": after_move}}
            reply = client.http.post(client.node.graphql_url, json=body, headers=client.headers)
            assert "errors" not in reply.json()
            answers.append(reply.json())
    with viewer.follow(table_id, after=0, table="version legalMoves { notation }") as updates:
        answers.append(updates.next())
    if viewer.token:
        export = json.loads(viewer.query("{ exportMyData(first: 1) { json } }")["json"])
        assert [table["id"] for table in export["tables"]] == [table_id]
        answers.append(export["tables"])
        legal = {move["notation"] for move in viewer.table(table_id)["legalMoves"]}
        for move in sorted(set(ATTEMPTS) - legal):
            answers.append(
                viewer.refusal("playMove", tableId=table_id, move=move, moveNumber=moves_played + 1)
            )
    for answer in answers:
        # Presence depends on how soon the subscription above was seen to close.
        text = re.sub('"online": (true|false)', "", json.dumps(answer))
        assert "secret seed" not in text
        yield INCIDENTAL.sub("", text)


def answers_at(players, viewer, game, twins):
    answers = []
    for seed, moves in twins:
        table_id = seat_all(players, game.upper(), seed=seed, visibility="PUBLIC")
        for notation in moves:
            table = players[0].table(table_id)
            players[table["toAct"]].move(table, notation)
        answers.append(list(all_answers(viewer, table_id, len(moves))))
    return answers


@pytest.mark.parametrize("viewer", [0, 1, 2, None])
@pytest.mark.parametrize("game", GAMES)
def test_other_deals_that_look_alike_cannot_be_told_apart(guest, spectator, game, viewer):
    players = [guest("Ana"), guest("Bo"), guest("Cy")]
    watcher = spectator if viewer is None else players[viewer]
    one, other = answers_at(players, watcher, game, twin_deals(GAMES[game], 3, viewer))
    assert one == other


def test_the_order_of_a_pick_is_its_players_alone(guest, spectator):
    players = [guest("Ana"), guest("Bo")]
    for viewer in (players[1], spectator):
        one, other = answers_at(players, viewer, "calabaza", twin_picks())
        assert one == other
    one, other = answers_at(players, players[0], "calabaza", twin_picks())
    assert ("pick:1,2,3" in one[0], "pick:1,3,2" in other[0]) == (True, True)


@pytest.mark.parametrize("game", GAMES)
def test_a_practice_table_keeps_the_secrets_of_the_moves_that_it_copies(guest, game):
    ana, bo, answers = guest("Ana"), guest("Bo"), []
    for seed, moves in twin_deals(GAMES[game], 2, 1):
        source = seat_all([ana, bo], game.upper(), seed=seed, botDelayMs=60_000)
        for notation in moves:
            table = ana.table(source)
            [ana, bo][table["toAct"]].move(table, notation)
        ana.do("resign", tableId=source)
        table_id = bo.do("practiceFrom", tableId=source, afterMove=len(moves))["id"]
        answers.append(list(all_answers(bo, table_id, len(moves))))
    assert answers[0] == answers[1]


def test_a_history_holds_no_running_game_and_no_private_table_that_was_left(guest):
    ana, bo, cy = guest(), guest(), guest()
    private = {"seed": "secret seed", "visibility": "PRIVATE"}
    table_id = seat_all([bo, cy, ana], fillWith="RANDOM", **private)
    ana.mutate("leaveTable", "", tableId=table_id)
    history = "{ myFinishedGames { games { tableId won table { seed } } } }"
    assert ana.query(history)["games"] == bo.query(history)["games"] == []
    play([bo, cy], table_id)
    assert ana.query(history)["games"] == [{"tableId": table_id, "won": False, "table": None}]
    told = Rest(ana).get("/me/finished-games")
    assert "secret seed" not in str(told)
    assert told["games"][0]["seatNames"] == [seat["name"] for seat in bo.table(table_id)["seats"]]
    assert [each["forfeited"] for each in told["games"][0]["standings"]] == [False, False, True]
    assert bo.query(history)["games"][0]["table"] == {"seed": "secret seed"}


def test_the_logs_hold_no_token_seed_or_code(guest, node):
    players = [guest(), guest()]
    table = players[0].table(seat_all(players, seed="secret seed for the logs"))
    players[0].mutate("playMove", tableId=table["id"], move="nonsense", moveNumber=1)
    for secret in ("secret seed", players[0].token.partition(".")[2], table["inviteCode"]):
        assert secret not in node.logs
