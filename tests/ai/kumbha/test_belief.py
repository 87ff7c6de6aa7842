"""Sampled worlds keep to all that the seat knows, and lean towards what it suspects."""

from collections import Counter
from dataclasses import replace

import pytest

from ai.kumbha.memory import Memory
from engine.game import MovePlayed
from engine.kumbha import events
from engine.kumbha.legality import moves_for
from engine.kumbha.moves import Place
from engine.kumbha.pieces import Color
from tests.ai.harness import SampledWorld, decisions
from tests.ai.kumbha import mirror
from tests.support.playthroughs import setup_named, setups_of


@pytest.mark.parametrize("setup", setups_of("kumbha"), ids=str)
@pytest.mark.parametrize("infer", [True, False])
def test_every_sampled_world_looks_like_the_real_one(setup, infer):
    for seed in range(4):
        for state, observation in decisions(setup, seed):
            world, seat = SampledWorld(observation, seed, infer), observation.seat
            sampled, real = mirror.of_world(world.record), mirror.of_state(state)
            assert (sampled["board"], sampled["spent"]) == (real["board"], real["spent"])
            assert sampled["hands"][seat] == real["hands"][seat]
            assert sampled["goals"][seat] == real["goals"][seat]
            assert list(map(len, sampled["hands"])) == list(map(len, real["hands"]))
            assert Counter(sum(sampled["hands"], sampled["bag"])) == Counter(
                sum(real["hands"], real["bag"])
            )
            assert sorted(world.legal_moves()) == sorted(map(world.encode, observation.legal_moves))


def fits(hand, slots):
    """Whether each pyramid can have a slot of its own."""
    if not slots:
        return not hand
    narrowest, *rest = sorted(slots, key=len)
    return any(
        fits(hand[:at] + hand[at + 1 :], rest) for at, kind in enumerate(hand) if kind in narrowest
    )


@pytest.mark.parametrize("setup", setups_of("kumbha"), ids=str)
def test_memory_never_rules_out_the_truth(setup):
    for seed in range(12):
        for state, observation in decisions(setup, seed):
            memory = Memory(observation)
            for seat in range(setup.seats):
                assert state.goals[seat] in memory.goals[seat].colors
                assert seat == observation.seat or fits(state.hands[seat], memory.hands[seat])


def after_another_seats(event_type, setup="kumbha-3-usual", seeds=20):
    """Yields decisions that follow such an event, with its seat not having played since."""
    for seed in range(seeds):
        for state, observation in decisions(setup_named(setup), seed):
            moved = {observation.seat}
            for event in reversed(observation.events):
                if isinstance(event, event_type) and event.seat not in moved:
                    yield event, state, observation
                if isinstance(event, MovePlayed):
                    moved.add(event.seat)


def sampled_hands(observation, seat, count=10):
    worlds = (SampledWorld(observation, seed).record for seed in range(count))
    return [mirror.pyramids_in(world["hands"][seat]) for world in worlds]


def test_a_grabbed_pyramid_is_dealt_to_the_seat_that_took_it():
    cases = list(after_another_seats(events.Grabbed, seeds=5))
    assert cases
    for grab, _, observation in cases:
        assert all(grab.pyramid in hand for hand in sampled_hands(observation, grab.seat))


def test_a_seat_that_passed_is_dealt_nothing_that_it_could_have_played():
    _, opening = next(decisions(setup_named("kumbha-2-usual"), 0))
    other = 1 - opening.seat

    def could_play(observation):
        hands = sampled_hands(observation, other)
        return any(any(moves_for(opening.view.board, hand, other, 2)) for hand in hands)

    assert could_play(opening)
    assert not could_play(replace(opening, events=(*opening.events, events.Passed(other))))


def test_a_traded_goal_is_dealt_to_the_seat_that_took_it():
    cases = list(after_another_seats(events.GoalsTraded, "kumbha-2-usual", 8))
    assert cases
    for _, state, observation in cases:
        for seed in range(5):
            assert mirror.goals_in(SampledWorld(observation, seed).record)[:2] == state.goals[:2]


def test_a_seat_that_builds_one_colour_is_dealt_it_more_often():
    _, opening = next(decisions(setup_named("kumbha-2-usual"), 0))
    own, other = opening.view.seats[opening.seat], 1 - opening.seat
    built = next(color for color in Color if color is not own.goal)
    size = opening.view.board[0].size
    history = []
    for x in range(1, 5):
        move = Place(built, size, x, 0)
        history += MovePlayed(other, move), events.Placed(other, move.pyramid, x, 0)
    observation = replace(opening, events=opening.events + tuple(history))

    def times_dealt(infer):
        worlds = (SampledWorld(observation, seed, infer).record for seed in range(200))
        return sum(mirror.goals_in(world)[other] is built for world in worlds)

    assert times_dealt(infer=False) < 75
    assert times_dealt(infer=True) > 120
