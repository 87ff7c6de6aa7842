"""Each forward model against the engine, and against what the network can take."""

from collections import Counter

import pytest

from ai.calabaza.rules import PICK
from ai.kumbha.rules import PLACE
from ai.search import network
from engine.calabaza.options import DeckOptions, Options
from engine.game import EndReason
from engine.registry import GAMES
from tests.ai.calabaza import mirror as calabaza
from tests.ai.harness import SampledWorld, decisions
from tests.ai.kumbha import mirror as kumbha
from tests.ai.lockstep import play_in_lockstep
from tests.support.playthroughs import SETUPS, Setup, setup_named

MIRRORS = {"calabaza": calabaza, "kumbha": kumbha}
ACTIONS = {"calabaza": PICK + 1, "kumbha": PLACE + 1}
LARGEST_DECK = Setup(GAMES["calabaza"], 5, Options(deck=DeckOptions(*[10] * 7)), "largest")
VARIANTS = [*(setup for setup in SETUPS if setup.variant != "usual"), LARGEST_DECK]


# Two thousand games of each, with fewer where a game is long.
@pytest.mark.parametrize(
    ("key", "seats", "games"),
    [
        *(("kumbha", seats, 500) for seats in (2, 3, 4, 5)),
        *(("calabaza", *pair) for pair in ((1, 900), (2, 700), (3, 200), (4, 120), (5, 80))),
    ],
)
def test_model_agrees_with_the_engine_move_for_move(key, seats, games):
    setup = setup_named(f"{key}-{seats}-usual")
    reasons = {play_in_lockstep(setup, seed, MIRRORS[key]).reason for seed in range(games)}
    assert EndReason.GOAL_REACHED in reasons


@pytest.mark.parametrize("setup", VARIANTS, ids=str)
def test_model_agrees_with_the_engine_under_table_options(setup):
    for seed in range(12):
        assert play_in_lockstep(setup, seed, MIRRORS[setup.game.key])


@pytest.mark.parametrize("setup", [*SETUPS, LARGEST_DECK], ids=str)
def test_what_the_network_is_told_fits_it(setup):
    """Compiled code checks no bounds."""
    for _, observation in decisions(setup, 0):
        world = SampledWorld(observation, 1)
        for with_secrets in (False, True):
            assert all(0 <= index < network.INPUTS for index in world.inputs(with_secrets))
            assert world.menu["note_count"] <= network.MAX_NOTES
        assert len(world.shortlist()) <= network.MAX_SHORTLIST
        for move in world.legal_moves():
            # The first trait says what sort of move it is. One trait too many would push it out.
            first, *_ = world.traits(move).to_bytes(network.MAX_TRAITS).lstrip(b"\0")
            assert first - network.FIRST_TRAIT in range(ACTIONS[setup.game.key])


def test_random_kumbha_moves_are_uniform():
    observations = (seen for _, seen in decisions(setup_named("kumbha-3-usual"), 0))
    observation = max(observations, key=lambda seen: len({type(m) for m in seen.legal_moves}))
    world, each = SampledWorld(observation, 1), 400
    drawn = Counter(world.random_move() for _ in range(each * len(observation.legal_moves)))
    assert sorted(drawn) == sorted(world.legal_moves())
    assert 0.75 * each < min(drawn.values()) <= max(drawn.values()) < 1.25 * each
