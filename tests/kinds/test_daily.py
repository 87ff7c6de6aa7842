import pytest

from tests.kinds.serve import RULES
from tests.support import daily


@pytest.mark.parametrize("game", [key.upper() for key in RULES])
async def test_a_game_of_each_kind_has_a_daily_deal(service, guest, game):
    ana = guest()
    table = daily.play_out(ana, await daily.start_briskly(service, ana, game))
    assert (table["status"], table["mySeat"], table["seed"]) == ("FINISHED", 0, None)
    assert daily.deal(ana, game)["measure"] == ("RESULT" if game == "STRAWS" else "SKILL")
    assert 0 <= daily.ranked(ana, game)["score"]["points"] <= 100


async def test_the_play_of_a_stand_in_scores_nothing(service, guest):
    ana = guest()
    table_id = await daily.start_briskly(service, ana, "STRAWS")
    ana.do("resign", tableId=table_id)
    ana.wait_for(table_id, lambda table: table["status"] == "FINISHED")
    await service.actions.daily.scoring.settle((await service.tables.load(table_id)).table)
    mine = daily.deal(ana, "STRAWS")["myTry"]
    assert (mine["status"], mine["score"]) == ("UNFINISHED", None)
