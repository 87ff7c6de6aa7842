"""Tournaments of partnership, cooperative and simultaneous games."""

import pytest

from tests.support import tournaments as t
from tests.support.backstage import run_out_clock
from tests.support.client import play

PARTNERS = {"game": "PARTNERS", "seats": 4}
LANTERNS = {"game": "LANTERNS", "seats": 2}


@pytest.fixture
def four(guest):
    return [guest(name) for name in ("Ana", "Bo", "Cy", "Di")]


def by_seat(clients, pairing):
    return [next(c for c in clients if c.id == player_id) for player_id in t.ids_at(pairing)]


def test_each_of_four_partners_each_other_once_and_partners_score_alike(four):
    tournament_id = t.begin(four, 3, PARTNERS)
    partnerships = set()
    for number in (1, 2, 3):
        (pairing,) = t.seated(four[0], tournament_id, number)
        partnerships |= {frozenset(t.ids_at(pairing)[first::2]) for first in (0, 1)}
        play(by_seat(four, pairing), pairing["tableId"])
    t.finished(four[0], tournament_id)

    assert len(partnerships) == 6
    for pairing in t.pairings(four[0], tournament_id):
        a, b, c, d = (seat["points"] for seat in pairing["seats"])
        assert (a, b, a + b) == (c, d, 1)


async def test_a_bot_stands_in_for_a_partner_who_never_comes(four, service):
    tournament_id = t.begin(four, 1, PARTNERS)
    (pairing,) = t.seated(four[0], tournament_id, 1)
    clients, table_id = by_seat(four, pairing), pairing["tableId"]
    while (table := clients[0].table(table_id))["toAct"] is not None:
        if table["toAct"] != 3:
            clients[table["toAct"]].move(clients[table["toAct"]].table(table_id))
        elif not table["seats"][3]["bot"]:
            await run_out_clock(service, clients[0], table_id)
    t.finished(four[0], tournament_id)
    results = [seat["result"] for seat in t.pairings(four[0], tournament_id)[0]["seats"]]

    assert results[3] == "NO_SHOW"
    assert results[1] in ("WON", "DRAWN", "LOST")


def test_cooperative_tables_compete_with_each_other_and_mix(four):
    tournament_id = t.begin(four, 2, LANTERNS)
    for number in (1, 2):
        for pairing in t.seated(four[0], tournament_id, number):
            play(by_seat(four, pairing), pairing["tableId"])
    t.finished(four[0], tournament_id)
    pairings = t.pairings(four[0], tournament_id)

    assert len({frozenset(t.ids_at(pairing)) for pairing in pairings}) == 4
    for pairing in pairings:
        result = four[0].table(pairing["tableId"], "result { standings { payoff } }")["result"]
        payoffs = [row["payoff"] for row in result["standings"]]
        assert [seat["points"] for seat in pairing["seats"]] == pytest.approx(payoffs, abs=1e-4)


def test_a_cooperative_match_or_a_rated_one_is_refused(guest):
    match = guest().refusal("createTournament", **t.wanted(3, LANTERNS, maxPlayers=2))
    rated = guest().refusal("createTournament", **t.wanted(3, LANTERNS | {"rated": True}))

    assert "wins or loses together" in match["message"]
    assert rated["field"] == "table.rated"


async def test_those_who_miss_the_same_simultaneous_turns_all_forfeit(four, service):
    tournament_id = t.begin(four[:2], 1, {"game": "BIDS"})
    table_id = t.seated(four[0], tournament_id, 1)[0]["tableId"]
    while four[0].table(table_id)["status"] == "PLAYING":
        await run_out_clock(service, four[0], table_id)

    assert set(t.points_by_id(t.finished(four[0], tournament_id)).values()) == {0}
