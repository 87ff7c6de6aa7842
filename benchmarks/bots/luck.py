"""Measures the luck of the draws and shuffles in a game of Kumbha, as the critic sees it.

A move's luck is the critic's estimate after it, less the mean of that estimate over all the ways
that the bag and the goals might have fallen. Its expectation is zero whoever plays and however poor
the critic is, so taking it from the result removes noise and adds no bias.
"""

from collections.abc import Sequence

import numpy as np

from ai.kumbha import rules
from ai.kumbha.belief import COLOR_NUMBERS, PIECE_NUMBERS, believe, encode, set_up
from ai.kumbha.planner import PLANNER
from ai.observation import Observation
from ai.search.chance import mix, shuffle
from ai.search.jit import Array, Record, entry_point
from ai.search.model import GAME_OVER, share_of
from ai.search.network import MENU
from ai.search.policy import NO_MOVE, build_policy, network_for
from benchmarks.bots.positions import Turn
from engine.kumbha.state import State

_SHUFFLES = 128
_estimate = build_policy("kumbha", PLANNER.model, PLANNER.describe_secrets).estimate


@entry_point("luck")
def _add_shares(
    start: Array, belief: Record, network: Record, menu: Record, move: int, shuffles: int, to: Array
) -> None:
    """Adds each seat's mean share after the move, with the bag as it is if `shuffles` is 0."""
    if not start[0].rim_count:
        set_up(start[0], belief)
    world = start[1]
    for _ in range(max(1, shuffles)):
        start[1] = start[0]
        world.chance = menu.chance = mix(menu.chance, 1)
        world.luck = mix(menu.chance, 2)
        if shuffles:
            shuffle(world, world.bag, world.bag_count)
        if move != NO_MOVE:
            rules.play(world, move)
        if world.to_act != GAME_OVER:
            _estimate(world, network, menu)
        for seat in range(world.seats):
            share = share_of(world, seat) if world.to_act == GAME_OVER else menu.shares[seat]
            to[seat] += share / max(1, shuffles)


class _TrueWorld:
    def __init__(self, observation: Observation, state: State) -> None:
        self._worlds = np.zeros(2, PLANNER.world_type)
        self._belief, self._menu = np.zeros(1, PLANNER.belief_type)[0], np.zeros(1, MENU)[0]
        self._seats, world = observation.seats, self._worlds[0]
        self._menu["chance"] = np.random.default_rng().integers(1 << 62)
        believe(observation, world, self._belief, False)
        unseen = int(self._belief["unseen"])
        free = {kind: [n for n in ns if unseen >> n & 1] for kind, ns in PIECE_NUMBERS.items()}
        for seat, hand in enumerate(state.hands):
            if seat != observation.seat:
                world["hands"][seat] = sum(1 << free[pyramid].pop() for pyramid in hand)
        world["bag_count"] = len(state.bag)
        world["bag"][: len(state.bag)] = [free[pyramid].pop() for pyramid in reversed(state.bag)]
        world["goals"][:] = [COLOR_NUMBERS[goal] for goal in state.goals]

    def shares(self, move: int = NO_MOVE, shuffles: int = 0) -> Array:
        shares, network = np.zeros(self._seats), network_for(PLANNER, self._seats)
        _add_shares(self._worlds, self._belief, network, self._menu, move, shuffles, shares)
        return shares


def luck_by_move(turns: Sequence[Turn], result: Sequence[float]) -> Array:
    """Returns what chance gave each seat with each move. `result` has each seat's share."""
    worlds = [_TrueWorld(observation, state) for observation, state, _ in turns]
    luck = []
    for world, following, turn in zip(worlds, [*worlds[1:], None], turns, strict=True):
        move = encode(turn[2])  # type: ignore[arg-type]
        # The model cannot repeat the engine's shuffles, but those moves leave the board as it is.
        if move >> 2 * rules.CELL_BITS in (rules.REDEAL, rules.NEW_HAND):
            actual = following.shares() if following else np.array(result)
        else:
            actual = world.shares(move)
        luck.append(actual - world.shares(move, _SHUFFLES))
    return np.array(luck)
