"""What goes into a closed sack stays out of the record until the table is finished."""

import json

import pytest

from service.tables.play.absence import end_idle_table
from tests.support.client import play, seat_all
from tests.support.rest import Rest

EXPORT = "query($id: ID!) { gameRecord(tableId: $id) { json } }"


def play_until_both_have_hidden(players, **options):
    """Gives the table's id, and the moves by which pumpkins were hidden."""
    table_id = seat_all(
        players, "CALABAZA", seed="sacks", calabaza={"deck": {"sacks": 10}} | options
    )
    hidden = []
    while len({seat for seat, _ in hidden}) < len(players):
        seat = players[0].table(table_id)["toAct"]
        table = players[seat].table(table_id)
        if hides := [m["notation"] for m in table["legalMoves"] if "hide" in m["notation"]]:
            players[seat].move(table, hides[0])
            hidden.append((seat, hides[0]))
        else:
            play(players, table_id, moves=1, seed=table["moveCount"])
    return table_id, [notation for _, notation in hidden]


def hides_in_record(viewer, table_id):
    record = json.loads(viewer.query(EXPORT, id=table_id)["json"])
    assert Rest(viewer).get(f"/tables/{table_id}/record") == record
    return [move["move"] for move in record["moves"] if move["move"].startswith("hide")]


@pytest.mark.parametrize("ending", ["resign", "idle"])
async def test_only_a_finished_games_record_tells_what_was_hidden(
    guest, spectator, service, ending
):
    players = [guest(), guest()]
    table_id, hidden = play_until_both_have_hidden(players)
    masked = ["hide"] * len(hidden)
    for viewer in (*players, spectator):
        assert hides_in_record(viewer, table_id) == masked

    if ending == "resign":
        players[0].do("resign", tableId=table_id)
        assert hides_in_record(spectator, table_id) == hidden
    else:
        await service.committer.change(table_id, end_idle_table)
        assert set(hides_in_record(spectator, table_id)) == {"hide"}


def test_open_sacks_are_open_in_the_record(guest, spectator):
    table_id, hidden = play_until_both_have_hidden([guest(), guest()], openSacks=True)
    assert hides_in_record(spectator, table_id) == hidden


def test_only_a_finished_games_log_names_what_was_hidden(guest, spectator):
    players = [guest(), guest()]
    table_id, hidden = play_until_both_have_hidden(players)
    pumpkins = [notation.removeprefix("hide:") for notation in hidden]

    def named(viewer):
        """For each hiding, whether its label, its text and its revealing text name the pumpkin."""
        events = Rest(viewer).get(f"/tables/{table_id}/events", first=1000)["events"]
        moves = [e["move"] for e in events if "move" in e and "hide" in e["move"]["notation"]]
        hidings = [e for e in events if e["typename"] == "CalabazaPumpkinHiddenEvent"]
        return {
            (pumpkin in move["label"], pumpkin in event["text"], pumpkin in event["revealingText"])
            for pumpkin, move, event in zip(pumpkins, moves, hidings, strict=True)
        }

    for viewer in (*players, spectator):
        assert named(viewer) == {(False, False, True)}
    players[0].do("resign", tableId=table_id)
    assert named(spectator) == {(True, True, True)}
