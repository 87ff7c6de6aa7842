"""Reaches a game's compiled model from Python, and gives tests the decisions of whole games."""

from functools import cache

import numpy as np

from ai.observation import observe
from ai.search.jit import entry_point
from ai.search.loading import planner_for
from ai.search.network import MENU
from tests.support.playthroughs import playthrough

_SET_UP, _DEAL, _PLAY, _LIST, _SHORTLIST, _RANDOM, _DESCRIBE, _SECRETS, _TRAITS = range(9)


@cache
def _caller(game):
    planner = planner_for(game)
    set_up, deal, play, list_moves, random_move, shortlist, describe, traits_of = planner.model[:8]
    describe_secrets = planner.describe_secrets or describe

    @entry_point(f"test_{game}")
    def call(function, world, belief, menu, move):
        menu.count = menu.note_count = menu.next_input = 0
        if function == _SET_UP:
            set_up(world, belief)
        elif function == _DEAL:
            deal(world, belief)
        elif function == _PLAY:
            play(world, move)
        elif function == _LIST:
            list_moves(world, menu)
        elif function == _SHORTLIST:
            shortlist(world, menu)
        elif function == _DESCRIBE:
            describe(world, menu)
        elif function == _SECRETS:
            describe_secrets(world, menu)
        else:
            return random_move(world, menu) if function == _RANDOM else traits_of(world, move)
        return 0

    return call


class SampledWorld:
    """One world that the search might deal for this observation."""

    def __init__(self, observation, seed, infer=True):
        planner = planner_for(observation.game)
        self.encode = planner.encode
        self.record = np.zeros(1, planner.world_type)[0]
        self.belief = np.zeros(1, planner.belief_type)[0]
        self.menu = np.zeros(1, MENU)[0]
        self._call = _caller(observation.game)
        planner.believe(observation, self.record, self.belief, infer)
        self.record["chance"], self.record["luck"], self.menu["chance"] = seed, ~seed, seed << 20
        self._run(_SET_UP)
        self._run(_DEAL)

    def _run(self, function, move=0):
        return self._call(function, self.record, self.belief, self.menu, move)

    def _offered(self, function):
        self._run(function)
        return self.menu["moves"][: self.menu["count"]].tolist()

    def play(self, move):
        self._run(_PLAY, move)

    def legal_moves(self):
        return self._offered(_LIST)

    def shortlist(self):
        return self._offered(_SHORTLIST)

    def random_move(self):
        return self._run(_RANDOM)

    def inputs(self, with_secrets=False):
        self._run(_SECRETS if with_secrets else _DESCRIBE)
        return self.menu["notes"][: self.menu["note_count"]].tolist()

    def traits(self, move):
        return self._run(_TRAITS, move)


def bits(mask):
    mask = int(mask)
    return [bit for bit in range(mask.bit_length()) if mask >> bit & 1]


def decisions(setup, seed):
    """Yields each state of a game of random moves, with what the seat to act knows of it."""
    events = []
    for step in playthrough(setup, str(seed))[:-1]:
        events += step.events
        yield step.state, observe(setup.game, setup.seats, setup.options, step.state, events)


def observation_of(position, events=None, **options):
    """For a position of tests.support.positions."""
    state, game = position.state, position.game
    seats = len(game.scores(state))
    seen = position.step.events if events is None else events
    return observe(game, seats, game.options_type(**options), state, seen)
