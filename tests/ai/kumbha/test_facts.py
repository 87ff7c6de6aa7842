"""What the networks are told: the actor no secret, and the same in playouts as at the root."""

from itertools import pairwise

import pytest

from tests.ai.harness import SampledWorld, decisions
from tests.support.playthroughs import setup_named

every_table = pytest.mark.parametrize("seats", [2, 3, 5])


@every_table
def test_the_actor_is_told_the_same_whatever_the_secrets_are(seats):
    differing = 0
    for seed in range(3):
        for _, observation in decisions(setup_named(f"kumbha-{seats}-usual"), seed):
            one, other = (SampledWorld(observation, deal, infer=False) for deal in (1, 2))
            assert one.inputs() == other.inputs()
            assert one.shortlist() == other.shortlist()
            assert all(one.traits(move) == other.traits(move) for move in one.legal_moves())
            differing += one.inputs(with_secrets=True) != other.inputs(with_secrets=True)
    assert differing > 30


@every_table
def test_the_model_follows_what_has_been_seen_of_the_goals_as_memory_does(seats):
    kinds = set()
    for seed in range(6):
        turns = decisions(setup_named(f"kumbha-{seats}-usual"), seed)
        for (_, before), (_, after) in pairwise(turns):
            move = after.events[len(before.events)].move
            played, recalled = SampledWorld(before, 1), SampledWorld(after, 1)
            played.play(played.encode(move))
            kinds.add(type(move))
            for field in ("witnesses", "built", "harmed", "board_key"):
                assert played.record[field].tolist() == recalled.record[field].tolist()
    assert len(kinds) == 6
