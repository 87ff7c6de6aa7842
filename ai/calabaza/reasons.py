"""What speaks for a move, from the table, the count of the deck and the seat's memory.

No reason names what lies in a closed sack, which players are meant to remember unaided.
"""

from collections.abc import Iterator

from ai.calabaza import memory
from ai.observation import Observation
from ai.reasons import Reason, because
from engine.calabaza import moves
from engine.calabaza.cards import Card, CardKind, Pumpkin, pumpkin_card
from engine.calabaza.state import CAT_SEES, MAX_IDENTICAL, Phase
from engine.calabaza.view import SeatView, View
from engine.game import Move


def explain(observation: Observation, move: Move) -> Reason | None:
    """Return the weightiest fact in the move's favour, if there is one."""
    return next(reasons_for(observation, move), None)


def wins_at_once(observation: Observation, move: Move) -> bool:
    """Tell whether the move wins on the spot, whatever the secrets are."""
    return any(reason.key == "completes_set" for reason in reasons_for(observation, move))


def reasons_for(observation: Observation, move: Move) -> Iterator[Reason]:
    """Yield every fact in the move's favour, the weightiest first."""
    position = _Position(observation)
    view = position.view
    match move:
        case moves.Draw():
            yield from position.of_draw()
        case moves.Hide(pumpkin):
            yield from position.of_sheltering((pumpkin,))
        case moves.Cover(pumpkins):
            yield from position.of_sheltering(pumpkins)
        case moves.PlayCat() if view.deck_count > 1:
            yield because("cat_chooses", count=min(CAT_SEES, view.deck_count))
        case moves.Pick(tuple() as order) if view.peek:
            taken, *returned = (view.peek[place - 1] for place in order)
            yield from position.of_taking(taken)
            # The doctor shuffles the deck, and in solo the next card is the seat's own.
            if taken.kind is not CardKind.DOCTOR and observation.seats > 1:
                yield from _of_returning(returned)
        case moves.Look():
            yield from position.of_looking()
        case moves.Keep() if view.phase is Phase.NEW_CAT:
            yield because("saves_cat")
        case moves.Keep() if view.phase is Phase.NEW_SACK:
            yield because("saves_empty_sack")
        case moves.Keep():
            yield because("stays_sheltered")
        case moves.DiscardSack() if position.count(CardKind.SWAPPER):
            yield because("escapes_swapper")
        case moves.UseJack() | moves.Spray() | moves.Surrender():
            yield from position.of_answer(move)


def _is_prey(seat: SeatView, pumpkin: Pumpkin) -> bool:
    return pumpkin in seat.pumpkins and pumpkin is not seat.adventurer


def _of_returning(cards: list[Card]) -> Iterator[Reason]:
    """Yield the reasons for putting these cards back on the deck, top first."""
    match cards:
        case [top, Card(CardKind.PUMPKIN, Pumpkin() as pumpkin) as second] if top != second:
            yield because("buries_pumpkin", pumpkin=pumpkin)
    match cards:
        case [Card(CardKind.MONSTER, Pumpkin() as pumpkin), *_]:
            yield because("leaves_monster", pumpkin=pumpkin)


class _Position:
    def __init__(self, observation: Observation) -> None:
        self.view: View = observation.view
        self.own = self.view.seats[observation.seat]
        sacks = memory.recall_sacks(observation)
        self.hidden = sacks[observation.seat]
        self.lacking = [p for p in Pumpkin if p not in self.own.pumpkins + self.hidden]
        self.deck = memory.count_deck(observation, sacks)
        top = memory.recall_deck_top(observation)
        self.top_card = top.cards[0] if top.cards and top.in_order else None

    def count(self, kind: CardKind, pumpkin: Pumpkin | None = None) -> int:
        """Return how many such cards the deck holds."""
        return sum(n for card, n in self.deck.items() if card[:2] == (kind, pumpkin))

    def of_draw(self) -> Iterator[Reason]:
        top = self.top_card
        if top and top.kind is CardKind.PUMPKIN and top.pumpkin in self.lacking:
            yield because("top_is_needed", pumpkin=top.pumpkin)
        if CardKind.SACK in self.own.items:
            yield from self._unhunted(self.own.pumpkins)
        needed = sum(self.deck[pumpkin_card(pumpkin)] for pumpkin in self.lacking)
        if needed and top is None:
            key = "draw_may_win" if len(self.lacking) == 1 else "draw_may_gain"
            yield because(key, count=needed, total=self.view.deck_count)
        if self.own.pumpkins and not any(map(self._hunters, self.own.pumpkins)):
            yield because("nothing_hunted")

    def of_sheltering(self, covered: tuple[Pumpkin, ...]) -> Iterator[Reason]:
        fresh = [pumpkin for pumpkin in covered if pumpkin in self.own.pumpkins]
        for pumpkin in sorted(filter(self._hunters, fresh), key=self._hunters, reverse=True):
            hunter = "alarms" if pumpkin is self.own.adventurer else "monsters"
            yield because(f"shelters_from_{hunter}", pumpkin=pumpkin, count=self._hunters(pumpkin))
        seen = (sack.pumpkin for sack in self.own.filled_sacks if sack.pumpkin)
        yield from self._unhunted(tuple(pumpkin for pumpkin in seen if pumpkin not in covered))
        if len(covered) > len(self.hidden):
            yield because("sack_outlasts_doctor")

    def of_taking(self, card: Card) -> Iterator[Reason]:
        match card:
            case Card(CardKind.PUMPKIN, Pumpkin() as pumpkin) if pumpkin in self.lacking:
                key = "completes_set" if len(self.lacking) == 1 else "takes_new_type"
                yield because(key, pumpkin=pumpkin)
            case Card(CardKind.PUMPKIN, Pumpkin() as pumpkin):
                yield because("denies_pumpkin", pumpkin=pumpkin)
            case Card(CardKind.MONSTER, Pumpkin() as pumpkin, arrow) if arrow:
                if not _is_prey(self.own, pumpkin):
                    yield from self._sending(pumpkin, arrow.step)
                    yield because("harmless_monster", pumpkin=pumpkin)
            case Card(CardKind.ALARM) if self.own.adventurer not in self.own.pumpkins:
                yield because("harmless_alarm")
            case Card(CardKind.JACK | CardKind.SPRAYER | CardKind.CAT | CardKind.SACK):
                filled = len(self.hidden) if card.kind is CardKind.SACK else 0
                if self.own.items.count(card.kind) + filled < MAX_IDENTICAL:
                    yield because("takes_item", item=card.kind)

    def of_looking(self) -> Iterator[Reason]:
        match self.top_card:
            case Card(CardKind.MONSTER, Pumpkin() as pumpkin) if _is_prey(self.own, pumpkin):
                yield because("top_is_monster", pumpkin=pumpkin)
            case Card(CardKind.ALARM) if self.own.adventurer in self.own.pumpkins:
                yield because("top_is_alarm")
        yield because("draws_nothing")

    def of_answer(self, move: Move) -> Iterator[Reason]:
        monster = self.view.pending
        assert monster is not None
        assert monster.pumpkin is not None
        assert monster.direction is not None
        pumpkin = monster.pumpkin
        if isinstance(move, moves.Surrender):
            if self.own.pumpkins.count(pumpkin) > 1:
                yield because("has_spare", pumpkin=pumpkin)
            item = CardKind.JACK if CardKind.JACK in self.own.items else CardKind.SPRAYER
            yield because("saves_item", item=item)
            return
        is_sprayed = isinstance(move, moves.Spray)
        sent = list(self._sending(pumpkin, monster.direction.opposite.step)) if is_sprayed else []
        # Whoever it is sent to may spray it back, so the pumpkin is not yet safe.
        yield from sent or [because("saves_pumpkin", pumpkin=pumpkin)]

    def _sending(self, pumpkin: Pumpkin, step: int) -> Iterator[Reason]:
        """Yield the reason that names the first seat at which a monster would stop, if any."""
        seats = self.view.seats
        for distance in range(1, len(seats)):
            seat = seats[(self.own.index + distance * step) % len(seats)]
            if _is_prey(seat, pumpkin):
                yield because("sends_monster", seat=seat.index, pumpkin=pumpkin)
                return

    def _hunters(self, pumpkin: Pumpkin) -> int:
        """Return how many cards in the deck would take this pumpkin from the seat."""
        if pumpkin is self.own.adventurer:
            return self.count(CardKind.ALARM)
        return self.count(CardKind.MONSTER, pumpkin)

    def _unhunted(self, face_up: tuple[Pumpkin, ...]) -> Iterator[Reason]:
        for pumpkin in face_up:
            if pumpkin is not self.own.adventurer and not self._hunters(pumpkin):
                yield because("monsters_gone", pumpkin=pumpkin)
