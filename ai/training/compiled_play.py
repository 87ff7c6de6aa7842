"""Turns compiled self-play into lessons, for a game that has a planner.

A critic learns the results, and the actor learns how the critic rates the positions that its moves
lead to. It does not see the secrets that the critic does, so it learns their average. With no
critic, the actor learns as that of any other game does.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ai.networks.layers import Array, blank_layers
from ai.networks.weights import Header, Weights
from ai.observation import observe_opening
from ai.search import network as net
from ai.search.loading import planner_of
from ai.strategy import Strategy
from ai.training.compiled_games import LONGEST_GAME, POSITION, build_self_play
from ai.training.lessons import Lesson, Ragged, Round, by_distance, traced_payoffs
from engine.game import AnyGame

_OPENINGS = 1500
_POSITIONS = 16_000


class CompiledPlay:
    """Plays rounds on a game's forward model."""

    def __init__(self, rules: AnyGame, strategy: Strategy) -> None:
        self._rules, self._planner = rules, planner_of(strategy)
        self._self_play = build_self_play(rules.key, self._planner)
        self._openings: dict[int, tuple[Array, Array]] = {}
        self._positions = np.zeros(_POSITIONS + LONGEST_GAME, POSITION)

    def first_weights(self, header: Header, seat_counts: Sequence[int]) -> Weights:
        roles = ("actor", "critic") if self._planner.describe_secrets else ("actor",)
        names = {net.network_name(role, seats) for role in roles for seats in seat_counts}
        sizes = net.INPUTS, net.TRAITS, self._planner.widths
        return Weights(header, {name: blank_layers(*sizes) for name in names})

    def play(self, weights: Weights, seats: int, seed: int) -> Round:
        worlds, menus = np.zeros(2, self._planner.world_type), np.zeros(2, net.MENU)
        menus["chance"], pair = seed, net.new_pair(weights, seats)
        count, games = self._self_play(*self._starts(seats), worlds, menus, self._positions, pair)
        seen = self._positions[:count]
        estimates, endings = seen["estimates"][:, :seats], seen["ending"][:, :seats]
        lucks = (seen["actual"] - seen["expected"])[:, :seats]
        targets = traced_payoffs(estimates, seen["following"], endings, lucks)
        payoffs, choices = by_distance(targets, seen["seat"]), seen[seen["options"] > 0]
        actor = _lesson_of_choices(net.network_name("actor", seats), choices)
        if not self._planner.describe_secrets:
            gains = by_distance(targets - estimates, seen["seat"])[:, 0]
            chosen, odds = choices["chosen"], choices["odds"]
            lesson = replace(actor, chosen=chosen, odds=odds, gains=gains, payoffs=payoffs[:, :1])
            return Round([lesson], games)
        worths = Ragged.of(choices["worths"], choices["options"]).rows
        name, inputs = net.network_name("critic", seats), _inputs(seen["critic"])
        critic = Lesson(name, inputs, payoffs=payoffs, has_one_pot=True)
        return Round([replace(actor, worths=worths), critic], games)

    def _starts(self, seats: int) -> tuple[Array, Array]:
        """Return what the first seat to act knows in many openings, as worlds and beliefs."""
        if seats not in self._openings:
            planner = self._planner
            worlds = np.zeros(_OPENINGS, planner.world_type)
            beliefs = np.zeros(_OPENINGS, planner.belief_type)
            for at in range(_OPENINGS):
                seen = observe_opening(self._rules, seats, f"train/{at}")
                planner.believe(seen, worlds[at], beliefs[at], False)
            self._openings[seats] = worlds, beliefs
        return self._openings[seats]


def _inputs(notes: Array) -> Ragged:
    return Ragged.of(notes["rows"], notes["count"])


def _lesson_of_choices(network: str, choices: Array) -> Lesson:
    packed = Ragged.of(choices["traits"], choices["options"]).rows
    traits = packed[:, None] >> net.TRAIT_BITS * np.arange(net.MAX_TRAITS) & net.TRAITS - 1
    listed = Ragged.of(traits, np.count_nonzero(traits, axis=1))
    return Lesson(network, _inputs(choices["actor"]), choices["options"], listed)
