"""All that a game hands to the search."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import Any

import numpy as np

from ai.networks.layers import WIDTHS
from ai.observation import Observation
from ai.search.jit import Record
from ai.search.model import Model


@dataclass(frozen=True, slots=True)
class Tuning:
    # How many moves the root compares.
    width: int
    # What a point of the network's score for a move is worth at the root, in won playouts.
    prior_weight: float
    # The part of a playout's result that is taken from each estimate on the way.
    value_weight: float
    # The visits to a decision before the tree, and not the network alone, makes it.
    tree_visits: int
    # What the network's scores are multiplied by, to give the log of a move's odds in the tree.
    tree_sharpness: float = 1
    # Past so many deals `value_weight` falls with their root, as the playouts' noise does: the
    # estimates' errors would not average out.
    trusting_deals: float = inf


@dataclass(frozen=True, slots=True)
class Planner:
    model: Model
    world_type: np.dtype[np.void]
    belief_type: np.dtype[np.void]
    # (observation, world, belief, infer): writes down what the seat knows. With `infer` it also
    # guesses at secrets from how the others have played.
    believe: Callable[[Observation, Record, Record, bool], None]
    # The model's number for one of the engine's moves.
    encode: Callable[[Any], int]
    # Whether a move is sure to win on the spot, which no number of sampled deals could prove.
    wins_at_once: Callable[[Observation, Any], bool]
    networks: Path
    tuning: Tuning
    # Each legal move's exact chance of winning, where the game is small enough to know it.
    solve: Callable[[Observation], Sequence[float] | None] | None = None
    # (world, menu): notes a critic's inputs, secrets included.
    describe_secrets: Callable[[Record, Record], None] | None = None
    # The units in each layer of networks that are trained from nothing.
    widths: tuple[int, int] = WIDTHS

    def __post_init__(self) -> None:
        if self.describe_secrets and not self.model.reshuffle:
            raise ValueError("a critic cannot be trained unless the model has `reshuffle`")
