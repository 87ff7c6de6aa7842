"""The stages of a game, in each of which a large group means something else.

Every small must be played. So once the Re-deals have been, the number of Trades that are left
settles whether two seats end with their own goals or with each other's.
"""

from ai.search.jit import Record, compiled

# After EARLY, goals may yet go anywhere, or each seat will end with its own, or with the other's.
STAGES = EARLY, UNSETTLED, KEEPING, SWAPPING = range(4)
LATE_BAG = 6


@compiled
def stage_of(seats: int, bag_count: int, redeals_left: int, trades_left: int) -> int:
    if bag_count > LATE_BAG:
        return EARLY
    if redeals_left or (trades_left and seats > 2):
        return UNSETTLED
    return SWAPPING if trades_left % 2 else KEEPING


@compiled
def is_endgame(world: Record) -> bool:
    """Tells whether two seats have so little left to draw that tactics decide the game."""
    return bool(world.seats == 2 and world.bag_count <= LATE_BAG)
