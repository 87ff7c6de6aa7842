import pytest

from tests.kinds.serve import RULES
from tests.support import daily


@pytest.mark.parametrize("game", [key.upper() for key in RULES])
async def test_a_game_of_each_kind_has_a_daily_deal(service, guest, game):
    ana = guest()
    table = daily.play_out(ana, await daily.start_briskly(service, ana, game))
    assert (table["status"], table["mySeat"], table["seed"]) == ("FINISHED", 0, None)
    assert daily.deal(ana, game)["measure"] == "SKILL"
    assert 0 <= daily.ranked(ana, game)["score"]["points"] <= 100
