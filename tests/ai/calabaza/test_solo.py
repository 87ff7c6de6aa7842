"""The solo solution, against the engine itself."""

from dataclasses import replace
from functools import cache

import pytest

from ai.bots import advise
from engine.registry import GAMES
from tests.ai.harness import decisions, observation_of
from tests.support.playthroughs import setup_named
from tests.support.positions import started

pytestmark = pytest.mark.usefixtures("warm")
GAME = GAMES["calabaza"]


class SortingDealer:
    def shuffle(self, items):
        return tuple(sorted(items, key=str)), self


@cache
def best_chance(state):
    """By trying every move and every draw in the engine."""
    if state.result:
        return len(state.result.winners)
    return max(move_chance(state, move) for move in GAME.legal_moves(state))


def move_chance(state, move):
    deck = state.deck
    tops = range(len(deck)) if move.notation == "draw" else [0]
    stacked = (replace(state, deck=(deck[top], *deck[:top], *deck[top + 1 :])) for top in tops)
    outcomes = [GAME.apply(each, move, SortingDealer()).state for each in stacked]
    return sum(map(best_chance, outcomes)) / len(tops)


def test_best_play_wins_the_known_share_of_games():
    (advice,) = advise(observation_of(started("calabaza", 1)), count=3)
    assert advice.win_chance == pytest.approx(0.2464, abs=0.00005)


def test_late_chances_are_those_that_the_engine_gives():
    late = [
        (state, observation)
        for seed in range(150)
        for state, observation in decisions(setup_named("calabaza-1-usual"), seed)
        if state.turns_left <= 2 and state.seats[0].score == 4
    ]
    assert any(state.hunt for state, _ in late)
    assert any(state.has_covered for state, _ in late)
    for state, observation in [*late[:25], *(case for case in late if case[0].hunt)]:
        for advice in advise(observation, count=20):
            assert advice.win_chance == pytest.approx(move_chance(state, advice.move), abs=1e-5)
