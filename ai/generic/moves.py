"""The moves that a search tries for a seat, without ever listing a large space of them."""

from collections.abc import Hashable
from random import Random
from typing import Any

from ai.observation import Observation
from engine.dealer import SEED_BYTES, Dealer
from engine.game import AnyGame, Game, Move
from engine.legal_moves import LegalMoves, ListedMoves, legal_moves_for

# Of moves that the rules offer a step at a time, a simulated seat chooses among so many.
_SAMPLED_MOVES = 24


def new_dealer(random: Random) -> Dealer:
    return Dealer(random.randbytes(SEED_BYTES))


def random_move(rules: AnyGame, state: Any, seat: int, random: Random) -> Move:
    legal = legal_moves_for(rules, state, seat)
    if isinstance(legal, ListedMoves):
        return legal.moves[int(random.random() * len(legal.moves))]
    return legal.random(new_dealer(random))


def moves_to_try(
    rules: AnyGame, state: Any, seat: int, random: Random, most: int = _SAMPLED_MOVES
) -> tuple[tuple[Move, ...], bool]:
    """Return a seat's legal moves, and whether they are only a sample."""
    legal: LegalMoves = legal_moves_for(rules, state, seat)
    if isinstance(legal, ListedMoves) or legal.count() <= most:
        return legal.at_most(most), False
    return tuple(dict.fromkeys(legal.random(new_dealer(random)) for _ in range(most))), True


def simulated_observation(
    rules: AnyGame, seats: int, options: Any, state: Any, seat: int, random: Random
) -> Observation:
    """Return what a network is shown of a seat's decision: no events, and the moves to try."""
    legal, _ = moves_to_try(rules, state, seat, random)
    return Observation(rules.key, seat, seats, options, rules.view(state, seat), (), legal)


def has_turns_at_once(rules: AnyGame) -> bool:
    return type(rules).at_once is not Game.at_once


def key_of(value: Any) -> Any:
    """Return a game's value as a key of a dictionary, even if it holds a list."""
    try:
        hash(value)
    except TypeError:
        return repr(value)
    key: Hashable = value
    return key
