"""Plays one game of training from its deal to its end, by the game's own rules."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ai.generic.moves import new_dealer, simulated_observation
from ai.generic.playouts import MOST_PLAYOUT_TURNS
from ai.observation import Observation
from engine.game import AnyGame, Event, Move
from engine.turns import play_turn, turn_of

# Is given what a seat sees and, for making lessons only, the true state and all the events so far.
Chooser = Callable[[Observation, Any, Sequence[Event]], Move]


def play_to_end(rules: AnyGame, seats: int, options: Any, choose: Chooser, random: Random) -> Any:
    """Return the last state of a new game. One that goes on for too long is cut short."""
    step = rules.start(seats, options, new_dealer(random))
    events = list(step.events)
    for _ in range(MOST_PLAYOUT_TURNS):
        state = step.state
        if not (movers := turn_of(rules, state).seats):
            break
        views = (simulated_observation(rules, seats, options, state, at, random) for at in movers)
        step = play_turn(rules, state, [choose(seen, state, events) for seen in views], step.dealer)
        events += step.events
    return step.state
