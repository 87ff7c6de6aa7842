"""Applies the networks of a game that gives only its rules. They see only an observation."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from ai.networks.layers import Array, Layers, mixed_traits, second_layer
from ai.networks.reading import Position, Reader
from ai.networks.weights import Weights, load_weights
from ai.observation import Observation

# The network that chooses moves and expects payoffs, and the one that tells likely deals.
ACTOR, DEALS = "actor", "deals"
# That of the sparring partner, which only training has.
PLAIN = "plain"


class Trained:
    """One game's networks, with what has been read for them so far."""

    def __init__(self, weights: Weights) -> None:
        self.weights = weights
        self.reader = Reader(weights.header.layout)

    def read(self, observation: Observation) -> tuple[Position, Array]:
        """Return a position, and the traits of its legal moves."""
        position = self.reader.position(observation)
        return position, self.reader.moves(position, observation.legal_moves)

    def judge(
        self, observation: Observation, inputs: Array, traits: Array, is_sparring: bool = False
    ) -> tuple[Array, Array]:
        """Return each move's score, which is a log of odds, and each seat's expected payoff.

        Payoffs against training's plain player have outputs of their own, after the usual ones.
        """
        layers, seat, seats = self.weights.networks[ACTOR], observation.seat, observation.seats
        levels, outputs = _levels(layers, inputs), layers.outputs[seats * is_sparring :][:seats]
        by_distance = (0.5 + 0.5 * np.tanh(outputs @ levels / 2)).tolist()
        return _scores(layers, levels, traits), by_distance[-seat:] + by_distance[:-seat]

    def scores(self, network: str, inputs: Array, traits: Array) -> Array:
        """Return each move's score by one of the networks."""
        layers = self.weights.networks[network]
        return _scores(layers, _levels(layers, inputs), traits)

    def opinion(self, observation: Observation) -> tuple[Array, Array]:
        """Read a position, and judge it."""
        position, traits = self.read(observation)
        return self.judge(observation, position.inputs, traits)


class DealJudge:
    """Tells how well each deal explains what one seat has seen the others do."""

    def __init__(self, trained: Trained, observation: Observation) -> None:
        self._layers, self._view = trained.weights.networks[DEALS], observation.view
        self._reader = trained.reader
        position = self._reader.position(observation)
        self._position = self._reader.with_last_moves(position, observation)
        self._levels = _levels(self._layers, position.inputs)

    def score(self, views: Sequence[Any]) -> float:
        """Return the log of the odds of the deal in which the seats have these views."""
        traits = self._reader.deals(self._position, self._view, [views])
        return float(_scores(self._layers, self._levels, traits)[0])


def load_trained(path: Path) -> Trained:
    return _trained(load_weights(path))


_trained = lru_cache(8)(Trained)


def _levels(layers: Layers, inputs: Array) -> Array:
    return second_layer(layers.middle, layers.inputs.take(inputs, axis=0).sum(axis=0))


def _scores(layers: Layers, levels: Array, traits: Array) -> Array:
    return mixed_traits(layers.outputs.take(traits.T, axis=0).sum(axis=0)) @ levels
