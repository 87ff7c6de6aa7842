"""La Caza de la Calabaza, as the search sees it."""

from pathlib import Path

from ai.calabaza import belief, policy, reasons, rules, solo
from ai.calabaza.world import WORLD
from ai.search.model import Model
from ai.search.planner import Planner, Tuning

PLANNER = Planner(
    model=Model(
        set_up=belief.set_up,
        deal=belief.deal,
        play=rules.play,
        list_moves=rules.list_moves,
        random_move=rules.random_move,
        # There are never many moves.
        shortlist=rules.list_moves,
        describe=policy.describe,
        traits_of=policy.traits_of,
        outlook=policy.outlook,
    ),
    world_type=WORLD,
    belief_type=belief.BELIEF,
    believe=belief.believe,
    encode=belief.encode,
    wins_at_once=reasons.wins_at_once,
    networks=Path(__file__).with_name("networks.npz"),
    tuning=Tuning(width=8, prior_weight=0.4, value_weight=0.2, tree_visits=24),
    solve=solo.solve,
)
