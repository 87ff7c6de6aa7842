"""What a seat can be sure of, from the events that it saw."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from ai.kumbha.heuristic import largest_group
from ai.observation import Observation
from engine.game import Event, MovePlayed
from engine.kumbha import events
from engine.kumbha.board import Cell, PlacedPyramid, neighbours
from engine.kumbha.legality import moves_for
from engine.kumbha.moves import Grab, KumbhaMove, Place, Redeal, Relocate, Trade
from engine.kumbha.pieces import FULL_BAG, Color, Pyramid, Size
from engine.kumbha.state import HAND_SIZE, WINNING_GROUP

KINDS = frozenset(FULL_BAG)
# A Grab or Move that changes a largest group says as much about a goal as so many placings.
LIFT_SIGNS = 2


@dataclass(eq=False, slots=True)
class Goal:
    """One goal small, followed through trades until the next re-deal, and what it may be."""

    colors: set[Color] = field(default_factory=lambda: set(Color))
    # What everyone has seen of it: the seats that traded it, and how often its holders have placed
    # or lifted pyramids so as to build or to harm each colour.
    witnesses: set[int] = field(default_factory=set)
    built: Counter[Color] = field(default_factory=Counter)
    harmed: Counter[Color] = field(default_factory=Counter)


class Play(NamedTuple):
    """Another seat's move, with the goal that it held and the table that it saw."""

    seat: int
    goal: Goal
    move: KumbhaMove
    board: dict[Cell, Pyramid]
    bag_count: int
    redeals_left: int
    trades_left: int


def effect_of_lift(board: dict[Cell, Pyramid], move: Grab | Relocate) -> tuple[Color, int]:
    """Returns the colour that is lifted, and by how much its largest group changes."""
    if isinstance(move, Grab):
        source, targets = (move.x, move.y), set()
    else:
        source, targets = (move.from_x, move.from_y), {(move.to_x, move.to_y)}
    color = board[source].color
    kin = frozenset(cell for cell, pyramid in board.items() if pyramid.color is color)
    return color, largest_group(kin - {source} | targets) - largest_group(kin)


class Memory:
    """Replays a seat's events to work out what the other goals and hands can be."""

    def __init__(self, observation: Observation) -> None:
        self._seat, self._seats = observation.seat, observation.seats
        self._board: dict[Cell, Pyramid] = {}
        self._color_counts: Counter[Color] = Counter()
        self.goals = [Goal() for _ in range(self._seats)]
        # The pyramids in the bag and in the other seats' hands.
        self._unseen = Counter(FULL_BAG)
        self._unspent = Counter(FULL_BAG)
        # For each pyramid in each other seat's hand, the kinds that it may be.
        self.hands: list[list[frozenset[Pyramid]]] = [[] for _ in range(self._seats)]
        # Each seat's plays since it last took a whole hand.
        self.hand_ages = [0] * self._seats
        self.plays: list[Play] = []
        for event in observation.events:
            self._recall(event)
        self._rule_out_sixes()
        # A position that was set up by hand has no history to account for it.
        for seat in observation.view.seats:
            if seat.goal:
                self.goals[seat.index].colors = {seat.goal}
            else:
                self._draw(seat.index, None, seat.hand_count - len(self.hands[seat.index]))

    def _recall(self, event: Event) -> None:
        match event:
            case MovePlayed(seat, move) if isinstance(move, KumbhaMove):
                self._rule_out_sixes()
                self._read_signs(self.goals[seat], move)
                if seat != self._seat:
                    self._recall_play(seat, move)
                self._unspent[move.pyramid] -= 1
            case events.Drew(seat, pyramid):
                self._draw(seat, (pyramid,) if pyramid else None, 1)
            case events.Placed(seat, pyramid, x, y):
                self._board[x, y] = pyramid
                self._color_counts[pyramid.color] += 1
                self._unseen[pyramid] -= seat is None
            case events.Grabbed(seat, pyramid, x, y):
                del self._board[x, y]
                self._color_counts[pyramid.color] -= 1
                if seat != self._seat:
                    self.hands[seat].append(frozenset({pyramid}))
                    self._unseen[pyramid] += 1
            case events.Relocated(_, _, from_x, from_y, to_x, to_y):
                self._board[to_x, to_y] = self._board.pop((from_x, from_y))
            case events.Dealt(seat, goal, hand):
                self._draw(seat, hand, HAND_SIZE)
                self.goals[seat] = Goal({goal}) if goal else Goal()
            case events.GoalRedealt(seat, goal):
                self.goals[seat] = Goal({goal}) if goal else Goal()
            case events.GoalsTraded(seat, other, given, received):
                self.goals[seat], self.goals[other] = self.goals[other], self.goals[seat]
                for trader in (seat, other):
                    self.goals[trader].witnesses |= {seat, other}
                if given and received:
                    self.goals[seat].colors, self.goals[other].colors = {received}, {given}
            case events.HandReplaced():
                self._replace_hand(event)
            case events.Passed(seat):
                self._narrow(seat, self._unplayable())

    def _read_signs(self, goal: Goal, move: KumbhaMove) -> None:
        match move:
            case Place(color=color, x=x, y=y) if self._color_counts[color]:
                beside = (self._board.get(cell) for cell in neighbours(x, y))
                joins = any(pyramid and pyramid.color is color for pyramid in beside)
                (goal.built if joins else goal.harmed)[color] += 1
            case Grab() | Relocate():
                color, change = effect_of_lift(self._board, move)
                if change:
                    (goal.built if change > 0 else goal.harmed)[color] += LIFT_SIGNS

    def _recall_play(self, seat: int, move: KumbhaMove) -> None:
        bag_count = self._unseen.total() - sum(map(len, self.hands))
        left = (self._unspent[Pyramid(kind.small, Size.SMALL)] for kind in (Redeal, Trade))
        self.plays.append(Play(seat, self.goals[seat], move, dict(self._board), bag_count, *left))
        self.hand_ages[seat] += 1
        pyramid = move.pyramid
        self._unseen[pyramid] -= 1
        # Forgetting the narrowest match can never rule out the true hand.
        hand = self.hands[seat]
        hand.remove(min((kinds for kinds in hand if pyramid in kinds), key=len))

    def _draw(self, seat: int, seen: tuple[Pyramid, ...] | None, count: int) -> None:
        if seen is None:
            self.hands[seat] += [KINDS] * count
        else:
            self._unseen.subtract(seen)

    def _replace_hand(self, event: events.HandReplaced) -> None:
        if event.returned:
            # What goes back to the bag now cannot be what the others already hold.
            for seat in range(self._seats):
                self._narrow(seat, frozenset(+self._unseen))
            self._unseen.update(event.returned)
        self.hands[event.seat].clear()
        self.hand_ages[event.seat] = 0
        self._draw(event.seat, event.drawn, event.drawn_count)

    def _narrow(self, seat: int, possible: frozenset[Pyramid]) -> None:
        """Records that the seat's hand holds only pyramids of the `possible` kinds."""
        self.hands[seat] = [kinds & possible for kinds in self.hands[seat]]

    def _unplayable(self) -> frozenset[Pyramid]:
        board = tuple(PlacedPyramid(*cell, *pyramid) for cell, pyramid in self._board.items())
        return frozenset(
            kind for kind in KINDS if not any(moves_for(board, (kind,), self._seat, self._seats))
        )

    def _rule_out_sixes(self) -> None:
        """Rules out, as anyone's goal, a colour with a group of six, since play went on."""
        for color, count in self._color_counts.items():
            if count == WINNING_GROUP:
                cells = frozenset(cell for cell, on in self._board.items() if on.color is color)
                if largest_group(cells) == WINNING_GROUP:
                    for goal in self.goals:
                        goal.colors.discard(color)
