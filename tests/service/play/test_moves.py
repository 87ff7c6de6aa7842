from functools import partial

import pytest

from service.model.tables import log
from service.tables.draft import MAX_REPEATABLE_CHANGES
from tests.support.backstage import all_at_once
from tests.support.client import play, seat_all

LEGAL = """query($id: ID!, $number: Int!, $prefix: String, $first: Int! = 100, $after: String) {
    legalMoves(tableId: $id, moveNumber: $number, prefix: $prefix, first: $first, after: $after) {
        page { totalCount nextCursor moves { notation } branches { prefix count } } error { code }
    } }"""


@pytest.fixture
def game(guest):
    """The player to act, the other player, and the table as the first sees it."""
    players = [guest("Ana"), guest("Bo")]
    table_id = seat_all(players, seed="moves")
    to_act = players[0].table(table_id)["toAct"]
    return players[to_act], players[1 - to_act], players[to_act].table(table_id)


def notations(table):
    return [move["notation"] for move in table["legalMoves"]]


def test_of_two_moves_racing_under_one_number_one_lands(game, other_node):
    mover, _, table = game
    rivals = zip((mover, mover.on(other_node)), notations(table), strict=False)
    replies = all_at_once(
        [
            partial(c.mutate, "playMove", tableId=table["id"], move=m, moveNumber=1)
            for c, m in rivals
        ]
    )
    assert {reply["error"] and reply["error"]["code"] for reply in replies} == {None, "STALE_MOVE"}
    assert [reply["table"]["moveCount"] for reply in replies] == [1, 1]


def test_a_resent_move_lands_once_however_late_or_differently_spelt(game, other_node):
    mover, other, table = game
    tables = all_at_once([partial(c.move, table) for c in (mover, mover.on(other_node)) * 4])
    assert {each["moveCount"] for each in tables} == {1}

    other.do("resign", tableId=table["id"])
    ended = mover.table(table["id"])
    assert mover.move(table, f" {notations(table)[0].upper()} ")["version"] == ended["version"]
    stolen = other.refusal("playMove", tableId=table["id"], move=notations(table)[0], moveNumber=1)
    assert stolen["code"] == "WRONG_STATUS"


def test_refusals_come_in_order_and_change_nothing(game, guest):
    mover, other, table = game
    attempts = [
        (other, "nonsense", 5, "STALE_MOVE"),
        (mover, notations(table)[0], 0, "STALE_MOVE"),
        (other, "nonsense", 1, "NOT_YOUR_TURN"),
        (guest(), notations(table)[0], 1, "NOT_YOUR_TURN"),
        (mover, "nonsense", 1, "INVALID_INPUT"),
        (mover, "", 1, "INVALID_INPUT"),
        (mover, "place:red-large:" + "9" * 5000, 1, "INVALID_INPUT"),
        (mover, "trade:9", 1, "ILLEGAL_MOVE"),
    ]
    for client, move, number, code in attempts:
        reply = client.mutate("playMove", tableId=table["id"], move=move, moveNumber=number)
        assert (reply["error"]["code"], reply["table"]["version"]) == (code, table["version"])


def test_an_illegal_move_is_explained_in_the_viewers_language(game):
    mover, _, table = game
    piece = next(move for move in notations(table) if move.startswith("place")).split(":")[1]
    color, size = piece.split("-")
    attempt = {"tableId": table["id"], "move": f"place:{piece}:9,9", "moveNumber": 1}
    english = mover.refusal("playMove", **attempt)["message"]
    assert f"{size} {color} must touch a {color} or a {size}" in english
    spanish = mover.on(language="es-MX, en;q=0.5").refusal("playMove", **attempt)["message"]
    assert "tiene que tocar" in spanish


def test_an_emote_makes_no_move_stale(game, guest):
    mover, other, table = game
    for _ in range(2):
        after = other.do("sendEmote", tableId=table["id"], emote="GOOD_LUCK", requestId="once")
    assert after["version"] == table["version"] + 1
    assert mover.on(language="es").events(table["id"])[-1]["text"].endswith(": ¡Suerte!")
    assert mover.move(table)["moveCount"] == 1
    assert guest().refusal("sendEmote", tableId=table["id"], emote="WOW")["code"] == "NOT_ALLOWED"


def test_legal_moves_can_be_fetched_by_branch_and_by_page(game):
    mover, other, table = game
    ask = partial(mover.query, LEGAL, id=table["id"], number=1)

    def leaves(prefix):
        for branch in ask(prefix=prefix, first=0)["page"]["branches"]:
            yield from [prefix] if branch["prefix"] == prefix else leaves(branch["prefix"])

    assert list(leaves(None)) == notations(table)
    first = ask(first=2)["page"]
    rest = ask(after=first["nextCursor"])["page"]
    assert [move["notation"] for move in first["moves"] + rest["moves"]] == notations(table)
    assert (first["totalCount"], rest["nextCursor"]) == (len(notations(table)), None)
    assert other.query(LEGAL, id=table["id"], number=1)["page"]["totalCount"] == 0
    assert ask(number=2)["error"]["code"] == "STALE_MOVE"


def test_the_log_is_paged_from_either_end(guest):
    players = [guest(), guest()]
    table = play(players, seat_all(players, seed="long"), moves=6)
    last = table["version"]

    def versions(field):
        (events,) = players[0].table(table["id"], f"{field} {{ version }}").values()
        return [event["version"] for event in events]

    assert versions("events(afterVersion: 2, first: 3)") == [3, 4, 5]
    assert versions(f"events(afterVersion: {last + 5})") == []
    assert versions("recentEvents(last: 2)") == [last - 1, last]
    assert versions("recentEvents(last: 5, beforeVersion: 3)") == [1, 2]
    assert versions("recentEvents(beforeVersion: 0)") == versions("recentEvents(last: 0)") == []


async def test_repeatable_changes_are_bounded_and_never_stop_the_game(game, service):
    mover, _, table = game

    def use_up_all_but_one(draft):
        draft.update(repeatable_changes=MAX_REPEATABLE_CHANGES - 1)
        draft.emit(log.PlayerChanged(None))

    await service.committer.change(table["id"], use_up_all_but_one)
    version = mover.do("sendEmote", tableId=table["id"], emote="WOW")["version"]
    assert mover.refusal("sendEmote", tableId=table["id"], emote="WOW")["code"] == "LIMIT_REACHED"
    assert mover.mutate("rename", "", name="New")["error"] is None
    assert mover.table(table["id"])["version"] == version
    assert mover.move(table)["moveCount"] == 1
