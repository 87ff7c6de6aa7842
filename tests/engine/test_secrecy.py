"""Two games that differ only in what a viewer may not see look the same to that viewer."""

from dataclasses import replace
from random import Random

import pytest

from engine.dealer import Dealer, seed_from_text
from engine.registry import GAMES
from tests.support.notations import notations_for, refusal_of
from tests.support.playthroughs import (
    SETUPS,
    move_of,
    playthrough,
    setup_named,
    setups_of,
    twin_steps,
)
from tests.support.twins import known_to, twin_state

every_setup = pytest.mark.parametrize("setup", SETUPS, ids=str)


def seen(step, viewer):
    return [event.seen_by(viewer) for event in step.events]


@every_setup
def test_twins_give_the_same_view(setup):
    game, rng = setup.game, Random(0)
    states = [step.state for step in playthrough(setup, "a")[:-1][:150]]
    for viewer in setup.viewers:
        twins = [twin_state(game, state, viewer, rng) for state in states]
        assert (
            sum(twin != state for twin, state in zip(twins, states, strict=True)) > len(twins) / 2
        )
        for state, twin in zip(states, twins, strict=True):
            assert known_to(game, twin, viewer) == known_to(game, state, viewer)
            assert game.view(twin, viewer) == game.view(state, viewer)
            assert game.to_act(twin) == game.to_act(state)


@every_setup
def test_twins_give_the_seat_to_act_the_same_moves_and_refusals(setup):
    game, rng = setup.game, Random(0)
    for step in playthrough(setup, "b")[:-1][:100]:
        twin = replace(step, state=twin_state(game, step.state, game.to_act(step.state), rng))
        assert game.legal_moves(twin.state) == game.legal_moves(step.state)
        for notation in rng.sample(list(notations_for(game, step.state)), 25):
            ours, theirs = refusal_of(game, step, notation), refusal_of(game, twin, notation)
            assert repr(ours) == repr(theirs)
            assert ours is None or vars(ours) == vars(theirs)


@pytest.mark.parametrize("key", GAMES)
def test_twins_give_the_same_events(key):
    compared = set()
    for setup in setups_of(key):
        viewers = set()
        for seed in "abc":
            for viewer, step, other in twin_steps(setup, seed):
                assert seen(step, viewer) == seen(other, viewer)
                assert setup.game.view(step.state, viewer) == setup.game.view(other.state, viewer)
                if step.state != other.state:
                    viewers.add(viewer)
                    compared.update(event.kind for event in step.events)
        assert viewers == set(setup.viewers)
    assert {event.kind for event in GAMES[key].event_types} - compared <= {"dealt"}


def test_a_pick_order_is_compared_between_twins():
    setup = setup_named("calabaza-4-items")
    assert any(move_of(step) != move_of(other) for _, step, other in twin_steps(setup, "a"))


@pytest.mark.parametrize("seats", [2, 5])
def test_two_kumbha_deals_that_open_alike_look_the_same_to_a_spectator(seats):
    game, first_seen, pairs = GAMES["kumbha"], {}, 0
    for seed in range(100):
        step = game.start(seats, game.options_type(), Dealer(seed_from_text(str(seed))))
        other = first_seen.setdefault(known_to(game, step.state, None), step)
        pairs += other is not step
        assert seen(step, None) == seen(other, None)
    assert pairs > 30
