"""Rules of thumb: shelter what is at risk, never waste a turn, and leave rivals the bad cards."""

from ai.calabaza.memory import recall_sacks
from ai.observation import Observation
from engine.calabaza import moves
from engine.calabaza.cards import Card, CardKind, Pumpkin
from engine.calabaza.events import CardRevealed, SackInspected
from engine.calabaza.view import View
from engine.game import Move

# Ratings are in types of pumpkin gained.
_WIN = 10.0
_SPARE = 0.25
_ITEM_WORTH = {CardKind.CAT: 0.5, CardKind.JACK: 0.35, CardKind.SPRAYER: 0.35, CardKind.SACK: 0.3}
_MONSTERS_PER_TYPE = 2
_BEGINNER_LIKES: dict[type[Move], float] = {
    moves.PlayCat: 2,
    moves.Draw: 1,
    moves.Hide: 1,
    moves.Keep: 1,
    moves.UseJack: 1,
    moves.Spray: 1,
    moves.Cover: 1,
}
_CHILD_LIKES = moves.Draw, moves.Keep, moves.Surrender


def rate_moves(observation: Observation) -> list[float]:
    position = _Position(observation)
    return [position.rate(move) for move in observation.legal_moves]


def rate_as_beginner(observation: Observation) -> list[float]:
    """Rates the legal moves as a beginner would.

    A beginner uses every item at once, hides any pumpkin, and takes any pumpkin that a cat shows.
    """
    view: View = observation.view
    return [
        view.peek[move.order[0] - 1].kind is CardKind.PUMPKIN
        if isinstance(move, moves.Pick) and move.order and view.peek
        else _BEGINNER_LIKES.get(type(move), 0)
        for move in observation.legal_moves
    ]


def rate_as_child(observation: Observation) -> list[float]:
    """Rates the legal moves as a small child would.

    A child loves to turn up cards. It collects items but forgets to use them, and never plans.
    """
    return [type(move) in _CHILD_LIKES for move in observation.legal_moves]


def sporting_moves(observation: Observation) -> tuple[Move, ...]:
    """Returns the legal moves, except a second look into the sack before a card is drawn.

    Two bots that both fear the next card would otherwise look for ever.
    """
    for event in reversed(observation.events):
        if isinstance(event, CardRevealed):
            break
        if isinstance(event, SackInspected) and event.seat == observation.seat:
            return tuple(move for move in observation.legal_moves if move != moves.Look())
    return observation.legal_moves


class _Position:
    def __init__(self, observation: Observation) -> None:
        self.view: View = observation.view
        self.seat = observation.seat
        self.own = self.view.seats[self.seat]
        self.hidden = recall_sacks(observation)
        self.held = [seat.pumpkins + self.hidden[seat.index] for seat in self.view.seats]

    def rate(self, move: Move) -> float:
        match move:
            case moves.Hide(pumpkin):
                return 0.1 + self._risk(pumpkin)
            case moves.Cover(pumpkins):
                return self._shelter(pumpkins) - self._shelter(self.hidden[self.seat]) - 0.01
            case moves.Pick(tuple() as order):
                return self._rate_pick(order)
            case moves.PlayCat():
                return 0.05
            case moves.UseJack() | moves.Spray():
                return self._rate_defence(move)
            case moves.Look() | moves.DiscardSack():
                return -1
        return 0

    def _shelter(self, pumpkins: tuple[Pumpkin, ...]) -> float:
        return sum(0.1 + self._risk(pumpkin) for pumpkin in pumpkins)

    def _risk(self, pumpkin: Pumpkin) -> float:
        """How much a sack would do for this pumpkin."""
        if pumpkin is self.own.adventurer:
            hunters = 1.5 if len(self.held) == 1 else 1.0
        else:
            gone = sum(
                c.kind is CardKind.MONSTER and c.pumpkin is pumpkin for c in self.view.discards
            )
            hunters = _MONSTERS_PER_TYPE - gone
        return hunters * (1 if self.held[self.seat].count(pumpkin) == 1 else _SPARE)

    def _rate_defence(self, move: Move) -> float:
        assert self.view.pending is not None
        assert self.view.pending.pumpkin is not None
        wanted = self.view.pending.pumpkin
        rating = self._loss(self.seat, wanted) - 0.2
        if isinstance(move, moves.Spray):
            rivals = (seat for seat in range(len(self.held)) if seat != self.seat)
            return rating + (0.3 if any(self._is_prey(seat, wanted) for seat in rivals) else -0.01)
        return rating

    def _rate_pick(self, order: tuple[int, ...]) -> float:
        """Rates a pick, supposing that the cards go to this seat and then to the next ones."""
        assert self.view.peek is not None
        rating = 0.0
        for turn, position in enumerate(order):
            card = self.view.peek[position - 1]
            rating += 0.7**turn * self._worth(card, (self.seat + turn) % len(self.held))
            if card.kind is CardKind.DOCTOR:
                break
        return rating

    def _worth(self, card: Card, drawer: int) -> float:
        """Returns what it is worth to this seat if `drawer` turns the card up."""
        adventurer = self.view.seats[drawer].adventurer
        match card:
            case Card(CardKind.PUMPKIN, Pumpkin() as pumpkin):
                types = set(self.held[drawer])
                gain = _SPARE if pumpkin in types else _WIN if len(types) == 4 else 1
                return self._stake(drawer) * gain
            case Card(CardKind.MONSTER, Pumpkin() as pumpkin, arrow) if arrow:
                for distance in range(len(self.held)):
                    seat = (drawer + distance * arrow.step) % len(self.held)
                    if self._is_prey(seat, pumpkin):
                        return -self._stake(seat) * self._loss(seat, pumpkin)
            case Card(CardKind.ALARM) if adventurer in self.view.seats[drawer].pumpkins:
                return -self._stake(drawer) * self._loss(drawer, adventurer)
        return self._stake(drawer) * _ITEM_WORTH.get(card.kind, 0)

    def _stake(self, seat: int) -> float:
        """Returns what a gain for `seat` counts for this seat: 1 if its own, else negative."""
        return 1 if seat == self.seat else -1 / (len(self.held) - 1)

    def _is_prey(self, seat: int, pumpkin: Pumpkin) -> bool:
        held = self.view.seats[seat]
        return pumpkin in held.pumpkins and pumpkin is not held.adventurer

    def _loss(self, seat: int, pumpkin: Pumpkin) -> float:
        return 1 if self.held[seat].count(pumpkin) == 1 else _SPARE
