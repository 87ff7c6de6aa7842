"""Kumbha, as the search sees it."""

from pathlib import Path

from ai.kumbha import belief, facts, plain_play, reasons, rules, shortlist, traits
from ai.kumbha.world import WORLD
from ai.search.model import Model
from ai.search.planner import Planner, Tuning

PLANNER = Planner(
    model=Model(
        set_up=belief.set_up,
        deal=belief.deal,
        play=rules.play,
        list_moves=rules.list_moves,
        random_move=rules.random_move,
        shortlist=shortlist.shortlist,
        describe=facts.describe,
        traits_of=traits.traits_of,
        outlook=facts.outlook,
        plain_move=plain_play.plain_move,
        reshuffle=rules.mix_bag,
        disguise=belief.disguise,
    ),
    world_type=WORLD,
    belief_type=belief.BELIEF,
    believe=belief.believe,
    encode=belief.encode,
    wins_at_once=reasons.wins_at_once,
    networks=Path(__file__).with_name("networks.npz"),
    tuning=Tuning(
        width=64,
        prior_weight=0.1,
        value_weight=0.5,
        tree_visits=8,
        tree_sharpness=0.04,
        trusting_deals=60,
    ),
    describe_secrets=facts.describe_secrets,
    widths=(128, 64),
)
