"""Nothing gives a daily deal away until its day is over."""

import json

import pytest
from typer.testing import CliRunner

from engine.dealer import hash_seed
from service.api.daily.deal import DailyDeal
from service.cli import app
from service.model.daily import closes_at, day_of, format_day, reveals_at
from service.store.redis import codec
from tests.support import daily
from tests.support.client import FaultError
from tests.support.rest import Rest


def hands(state):
    return [seat["hand"] is not None for seat in state["seats"]]


@pytest.fixture
def ana(guest):
    return guest("Ana")


@pytest.fixture(params=["running", "resigned", "played out"])
async def table(request, service, ana):
    """Ana's stored try, after a move at least."""
    table_id = await daily.start_briskly(service, ana)
    if request.param == "played out":
        daily.play_out(ana, table_id)
    else:
        ana.move(ana.wait_for(table_id, lambda t: t["isMyTurn"]))
    if request.param == "resigned":
        ana.do("resign", tableId=table_id)
    return (await service.tables.load(table_id)).table


async def test_its_player_gets_no_seed_secret_hint_review_or_practice(ana, table, node, receiver):
    rest, path = Rest(ana), f"/tables/{table.id}"
    shown = rest.get(path)
    last = rest.get(f"{path}/positions/{shown['moveCount']}")
    assert hands(shown["state"]) == hands(last["state"]) == [True, False]
    assert shown["daily"]["isSealed"]
    assert not shown["hints"]
    with ana.follow(table.id, after=0) as updates:
        pushed = updates.next()
    if not table.is_open:
        assert receiver.wait_for("game.ended", tableId=table.id)["daily"] == shown["daily"]["day"]
    everything = json.dumps(
        [
            shown,
            pushed,
            rest.post("/games/KUMBHA/daily"),
            rest.get("/games/KUMBHA/daily"),
            rest.get(f"{path}/events"),
            rest.get(f"{path}/record"),
            rest.get("/me/export"),
            rest.get("/me/tables"),
            rest.get("/me/finished-games"),
            receiver.hooks(),
            node.logs,
        ]
    )
    assert table.id in everything
    assert table.seed not in everything
    assert table.setup.bot_seed not in everything
    refusals = [
        rest.problem("GET", f"{path}/positions/0", reveal=True),
        rest.problem("GET", f"{path}/hint"),
        rest.problem("POST", f"{path}/practice", {"afterMove": 0}),
        rest.problem("POST", f"{path}/practice", {"afterMove": 0, "seat": 1}),
    ]
    assert {each["code"] for each in refusals} == {"NOT_ALLOWED"}
    for seat in (0, 1):
        code = rest.problem("GET", f"{path}/review", seat=seat)["code"]
        assert code == ("WRONG_STATUS" if table.is_open else "NOT_ALLOWED")
    assert ana.table(table.id)["status"] == table.status.name


async def test_nobody_else_sees_a_try(ana, table, guest, spectator, operator):
    bo, path = guest("Bo"), f"/tables/{table.id}"
    bo.do("startDaily", game="KUMBHA")
    for other in (bo, spectator):
        assert other.table(table.id) is None
        for part in ("", "/events", "/record", "/positions/0"):
            assert Rest(other).problem("GET", path + part)["code"] == "NOT_FOUND"
        with pytest.raises(FaultError), other.follow(table.id) as updates:
            updates.next()
        assert table.id not in json.dumps([daily.standings(other), Rest(other).get("/lobby")])
    assert Rest(bo).problem("GET", f"{path}/review", seat=0)["code"] == "NOT_FOUND"
    assert bo.refusal("practiceFrom", tableId=table.id, afterMove=0, seat=0)["code"] == "NOT_FOUND"
    assert bo.refusal("rematch", tableId=table.id)["code"] == "NOT_FOUND"
    joined = bo.mutate("joinTable", inviteCode=table.invite_code)
    assert (joined["table"], bool(joined["error"])) == (None, True)
    assert ana.refusal("invitePlayers", tableId=table.id, playerIds=[bo.id])
    assert bo.table(table.id) is None

    assert operator.get(path)["state"] is None
    assert operator.problem("GET", f"{path}/events")["code"] == "NOT_ALLOWED"
    assert operator.problem("GET", f"{path}/fault")["code"] == "NOT_ALLOWED"
    exported = operator.get(f"/players/{ana.id}/export")
    for record in (operator.get(f"{path}/record"), exported["tables"][0]["record"]):
        assert (record["seed"], record["moves"]) == (None, [])
    assert table.seed not in json.dumps([operator.get("/archive"), operator.get("/tables")])


async def test_calabaza_keeps_its_sacks_closed_after_a_resignation(service, ana):
    table_id = await daily.start_briskly(service, ana, "CALABAZA")
    ana.move(ana.wait_for(table_id, lambda t: t["isMyTurn"]))
    ana.wait_for(table_id, lambda t: t["isMyTurn"])
    rest, path = Rest(ana), f"/tables/{table_id}"

    def seen():
        events = [(each["version"], each["text"]) for each in ana.events(table_id)]
        return rest.get(path)["state"], rest.get(f"{path}/record")["moves"], events

    state, moves, events = seen()
    ana.do("resign", tableId=table_id)
    after = seen()
    assert (after[0], after[1], after[2][: len(events)]) == (state, moves, events)


async def test_a_resigned_games_scores_and_record_wait_for_the_reveal(service, ana):
    table_id = await daily.start_briskly(service, ana)
    for _ in range(2):
        ana.move(ana.wait_for(table_id, lambda t: t["isMyTurn"]))
    ana.do("resign", tableId=table_id)

    def record():
        found = Rest(ana).get(f"/tables/{table_id}/record")
        return found, CliRunner().invoke(app, ["replay", "-"], input=json.dumps(found))

    sealed, replayed = record()
    assert sealed["result"]["scores"] == [0, 0]
    assert "still sealed" in replayed.stderr
    await daily.end_the_day(service, ana, table_id)
    revealed, replayed = record()
    table = (await service.tables.load(table_id)).table
    assert tuple(revealed["result"]["scores"]) == table.rules.scores(table.state)
    assert replayed.exit_code == 0, replayed.stderr


async def test_a_rematch_has_nothing_of_the_deal(service, ana):
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    ana.do("resign", tableId=table_id)
    rematch = (await service.tables.load(ana.do("rematch", tableId=table_id)["id"])).table
    tried = (await service.tables.load(table_id)).table
    assert rematch.seed != tried.seed
    assert (rematch.daily, rematch.setup.bot_seed, rematch.is_binding) == (None, None, False)


async def test_after_the_day_a_try_is_a_game_like_any_other(service, ana, guest):
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    ana.do("resign", tableId=table_id)
    table = await daily.end_the_day(service, ana, table_id)
    assert hash_seed(table["seed"]) == table["seedHash"]
    assert ana.events(table_id)[-1]["__typename"] == "DailyRevealedEvent"
    bo = guest("Bo")
    assert hands(Rest(bo).get(f"/tables/{table_id}")["state"]) == [True, True]
    assert Rest(bo).get(f"/tables/{table_id}/record")["seed"] == table["seed"]
    assert Rest(ana).request("GET", f"/tables/{table_id}/review").is_success
    assert bo.do("practiceFrom", tableId=table_id, afterMove=0, seat=0)["status"] == "PLAYING"


async def test_a_try_that_is_open_when_its_day_is_revealed_ends_with_no_score(service, ana):
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    table = await daily.end_the_day(service, ana, table_id)
    assert (table["status"], table["abandonReason"]) == ("ABANDONED", "DAY_OVER")
    mine = daily.deal(ana)["myTry"]
    assert (mine["status"], mine["score"]) == ("UNFINISHED", None)


async def test_the_days_seed_waits_until_no_try_can_count(service, ana, monkeypatch):
    ana.do("startDaily", game="KUMBHA")
    day = day_of(service.clock.now())
    caller = daily.caller_for(service, ana)
    for now, is_given in (
        (closes_at(day), False),
        (reveals_at(day) - 1, False),
        (reveals_at(day), True),
    ):
        monkeypatch.setattr(service.clock, "now", lambda now=now: now)
        found = await DailyDeal.find(caller, "kumbha", format_day(day))
        assert (found.seed is not None) == is_given
    assert hash_seed(found.seed) == found.seed_hash


async def test_a_release_that_knows_no_daily_deal_takes_a_try_for_another_game(service, ana):
    table_id = ana.do("startDaily", game="KUMBHA")["id"]
    stored = (await service.tables.load(table_id)).stored
    assert codec.open_envelope(stored).kind not in service.catalogue
