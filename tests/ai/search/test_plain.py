import pytest

from ai.budget import Budget
from ai.search.loading import planner_for
from ai.search.plain import search_plainly
from tests.ai.harness import observation_of
from tests.ai.test_tactics import WINS_IN_ONE


@pytest.mark.parametrize("name", ["place", "move"])
def test_the_yardstick_is_a_working_search(name):
    position = WINS_IN_ONE[name]
    seen = observation_of(position)
    findings = search_plainly(seen, Budget(0, playouts=3000), 1, planner_for(seen.game))
    assert findings.playouts == 3000
    assert position.play(findings.ranking[0].move.notation).result.winners == (0,)
