"""How a seat plays that shows its goal: the rules of thumb of `heuristic.py`, on the flat record.

The search and the training simulate such seats, which is how people usually play.
"""

from ai.kumbha.rules import GRAB, NEW_HAND, PLACE, REDEAL, TRADE, random_move, smalls, unpack
from ai.kumbha.shapes import knows
from ai.kumbha.shortlist import shortlist
from ai.kumbha.traits import size_after
from ai.kumbha.world import COLORS, PER_COLOR, TAKEN, color_mask, group_size
from ai.search.chance import fraction
from ai.search.jit import Record, compiled, count_ones
from engine.kumbha.state import HAND_SIZE, WINNING_GROUP

_WIN = 100.0
_TIE_BREAK = 0.01


@compiled
def plain_move(world: Record, menu: Record) -> int:
    """Returns the move of the shortlist that the rules of thumb like best."""
    menu.count = 0
    shortlist(world, menu)
    if menu.count == 0:
        return random_move(world, menu)
    best, most = 0, -2 * _WIN
    for at in range(menu.count):
        rating = _rate(world, menu.moves[at]) + _TIE_BREAK * fraction(menu)
        if rating > most:
            best, most = menu.moves[at], rating
    return best


@compiled
def _rate(world: Record, move: int) -> float:
    action, subject, target = unpack(move)
    goal, hand = world.goals[world.to_act], world.hands[world.to_act]
    own_size = group_size(world, goal)
    if action == NEW_HAND:
        extra = min(HAND_SIZE - count_ones(hand) + 1, world.bag_count)
        return 0.3 * extra - 0.5 * count_ones(hand & color_mask(goal) | smalls(hand, TRADE)) - 0.1
    if action in (TRADE, REDEAL):
        others = 0
        for color in range(COLORS):
            others += group_size(world, color) if color != goal else 0
        if action == REDEAL:
            return float(
                (others + own_size) / COLORS - own_size + 0.3 + 1.2 * (world.bag_count > 8)
            )
        is_known = knows(world, world.to_act, subject)
        offered = group_size(world, world.goals[subject]) if is_known else others / (COLORS - 1)
        return offered - own_size - 3
    piece = subject if action == PLACE else world.grid[subject] - TAKEN
    color = piece // PER_COLOR
    size = size_after(world, action, piece, target)
    growth = size - group_size(world, color)
    cost = 0.0 if action == PLACE else 0.7 if action == GRAB else 0.9
    stake = 1.0 if color == goal else -_threat(world, color)
    if growth and size == WINNING_GROUP:
        return stake * _WIN
    if color != goal:
        return stake * growth * (1 if size - min(growth, 0) >= own_size else 0.5) - cost
    return (growth if growth else -0.6 if action == PLACE else int(action == GRAB)) - cost


@compiled
def _threat(world: Record, color: int) -> float:
    """Returns the chance that a colour is a rival's goal, going by trades alone."""
    known = 0
    for seat in range(world.seats):
        if seat != world.to_act and knows(world, world.to_act, seat):
            if world.goals[seat] == color:
                return 1.0
            known += 1
    return float((world.seats - 1 - known) / max(1, COLORS - 1 - known))
