"""What speaks for a move, from the board, the seat's own hand and goal, and its memory."""

from collections.abc import Iterator

from ai.kumbha.memory import Memory
from ai.observation import Observation
from ai.reasons import Reason, because
from engine.game import Move
from engine.kumbha import board as grid
from engine.kumbha.board import Board, Cell, largest_group_size
from engine.kumbha.legality import require_pyramid
from engine.kumbha.moves import Grab, NewHand, Place, Redeal, Relocate, Trade
from engine.kumbha.pieces import Color, Pyramid, Size
from engine.kumbha.state import HAND_SIZE, WINNING_GROUP
from engine.kumbha.view import View

_TRADE = Pyramid(Trade.small, Size.SMALL)
# A smaller group is not worth a word as a threat, or as something to lose.
_NOTABLE_GROUP = 3


def explain(observation: Observation, move: Move) -> Reason | None:
    """Return the weightiest fact in the move's favour, if there is one."""
    return next(reasons_for(observation, move), None)


def wins_at_once(observation: Observation, move: Move) -> bool:
    """Tell whether the move wins on the spot, whatever the secrets are."""
    return any(reason.key == "completes_six" for reason in reasons_for(observation, move))


def reasons_for(observation: Observation, move: Move) -> Iterator[Reason]:
    """Yield every fact in the move's favour, the weightiest first."""
    position = _Position(observation)
    board = position.board
    match move:
        case Place(x=x, y=y):
            yield from position.of_change(board, move.pyramid, (x, y))
        case Grab(x, y):
            lifted = require_pyramid(board, (x, y))
            yield from position.of_change(grid.remove(board, lifted), lifted.pyramid, None)
        case Relocate(from_x, from_y, to_x, to_y):
            lifted = require_pyramid(board, (from_x, from_y))
            yield from position.of_change(grid.remove(board, lifted), lifted.pyramid, (to_x, to_y))
        case Trade(seat):
            yield from position.of_trade(seat)
        case Redeal():
            yield from position.of_redeal()
        case NewHand():
            yield from position.of_new_hand()
    if _TRADE in position.hand and not isinstance(move, Trade | NewHand):
        yield because("keeps_trade")
    if isinstance(move, Place) and move.color is not position.goal and position.can_build:
        yield because("holds_own_back", color=position.goal)


class _Position:
    def __init__(self, observation: Observation) -> None:
        self.view: View = observation.view
        own = self.view.seats[observation.seat]
        assert own.goal is not None
        assert own.hand is not None
        self.board, self.goal, self.hand = self.view.board, own.goal, own.hand
        self.sizes = {color: largest_group_size(self.board, color) for color in Color}
        self.own_size = self.sizes[self.goal]
        self.can_build = any(p.color is own.goal and p.size is not Size.SMALL for p in own.hand)
        # The other seats whose goals this one is sure of.
        self.owners = {
            min(goal.colors): seat
            for seat, goal in enumerate(Memory(observation).goals)
            if len(goal.colors) == 1 and seat != observation.seat
        }
        self.other_colors = sorted(
            (color for color in Color if color is not self.goal), key=lambda c: -self.sizes[c]
        )

    def of_change(self, rest: Board, pyramid: Pyramid, target: Cell | None) -> Iterator[Reason]:
        """Yield the reasons for putting a pyramid among the `rest`, or with no target in hand."""
        after = grid.add(rest, pyramid, target) if target else rest
        color = pyramid.color
        was, size = self.sizes[color], largest_group_size(after, color)
        if color is self.goal:
            if target and size > was:
                yield self._growth(rest, after)
            elif target is None and size == was:
                yield because("takes_back_stray", color=color)
            elif len(after) > len(self.board):
                count = sum(placed.color is color for placed in after)
                yield because("adds_own", color=color, count=count)
        elif size > was > 0 and size < WINNING_GROUP and _TRADE in self.hand:
            yield because("builds_for_trade", color=color, size=size)
        elif size < was and was > 1:
            if color in self.owners:
                yield because("cuts_rival", seat=self.owners[color], color=color, was=was, now=size)
            else:
                yield because("cuts_group", color=color, was=was, now=size)
        if target is None:
            return
        beside = [placed for placed in rest if placed.cell in grid.neighbours(*target)]
        for other in self.other_colors:
            if other is not color and self.sizes[other] >= _NOTABLE_GROUP:
                largest = grid.groups_of(rest, other)[0].pyramids
                if any(placed in largest for placed in beside):
                    yield because("blocks_group", color=other, size=len(largest))
        if color is not self.goal and all(placed.color is not color for placed in beside):
            is_alone = all(placed.color is not color for placed in rest)
            yield because("lone_color" if is_alone else "keeps_apart", color=color)

    def _growth(self, rest: Board, after: Board) -> Reason:
        color = self.goal
        grown = set(grid.groups_of(after, color)[0].pyramids)
        if len(grown) == WINNING_GROUP:
            return because("completes_six", color=color)
        staying = grown.intersection(rest)
        joined = sum(not staying.isdisjoint(g.pyramids) for g in grid.groups_of(self.board, color))
        if joined > 1:
            return because("joins_groups", color=color, count=joined, size=len(grown))
        if not staying:
            return because("starts_group", color=color)
        return because("grows_group", color=color, size=len(grown))

    def of_trade(self, seat: int) -> Iterator[Reason]:
        for color, owner in self.owners.items():
            if owner == seat and (size := self.sizes[color]) > self.own_size:
                yield because("trades_up", seat=seat, color=color, size=size, own=self.own_size)
        if Trade.small in self.view.spent_smalls:
            yield because("last_trade")
        yield from self._trailing()

    def of_redeal(self) -> Iterator[Reason]:
        leader = self.other_colors[0]
        if self.sizes[leader] == WINNING_GROUP:
            yield because("may_deal_six", color=leader)
        yield from self._trailing()
        if self.own_size < _NOTABLE_GROUP:
            yield because("little_to_lose", color=self.goal)

    def _trailing(self) -> Iterator[Reason]:
        leader = self.other_colors[0]
        if (size := self.sizes[leader]) > self.own_size:
            yield because("goal_trails", color=leader, size=size, own=self.own_size)
        elif size == self.own_size > 0:
            yield because("goal_is_level", color=leader, size=size)

    def of_new_hand(self) -> Iterator[Reason]:
        if not self.view.bag_count:
            return
        if not self.can_build:
            yield because("nothing_to_place", color=self.goal)
        if len(self.hand) <= HAND_SIZE:
            yield because("refills_hand")
