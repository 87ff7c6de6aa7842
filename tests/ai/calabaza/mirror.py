"""Translates between the engine's state and the model's record."""

from collections import Counter

from ai.calabaza.belief import CARD_NUMBERS, TYPE_NUMBERS, type_mask
from engine.calabaza.cards import Card, pumpkin_card
from engine.calabaza.state import Phase

_CARDS = tuple(CARD_NUMBERS)
_PHASES = tuple(Phase)


def copy_secrets(state, world):
    world["deck"][: len(state.deck)] = [CARD_NUMBERS[card] for card in reversed(state.deck)]


def shuffled(world, _items=None):
    return tuple(_CARDS[card] for card in reversed(world["deck"][: world["deck_count"]].tolist()))


def _counted(counts):
    return {card: count for card, count in zip(_CARDS, counts, strict=True) if count}


def of_world(world):
    phase, seats = _PHASES[world["phase"]], world["seats"]
    return {
        "turn": (phase, world["turn_seat"], world["turns_left"]),
        "may_not_cover": phase is Phase.TURN and world["has_covered"],
        "hunt": (world["wanted"], world["step"]) if phase is Phase.DEFENDING else None,
        "shields": world["shields"][:seats].tolist(),
        "face_up": [_counted(held) for held in world["held"][:seats].tolist()],
        "shown": world["shown"][:seats].tolist(),
        "hidden": world["hidden"][:seats].tolist(),
        "cards_in_deck": _counted(world["in_deck"].tolist()),
        "deck": shuffled(world),
    }


def of_state(state):
    hunt, seats = state.hunt, state.seats
    return {
        "turn": (state.phase, state.turn_seat, state.turns_left),
        "may_not_cover": state.phase is Phase.TURN and state.has_covered,
        "hunt": hunt and (TYPE_NUMBERS[hunt.wants], hunt.direction.step),
        "shields": [TYPE_NUMBERS[seat.adventurer] for seat in seats],
        "face_up": [
            dict(Counter((*map(pumpkin_card, seat.pumpkins), *map(Card, seat.items))))
            for seat in seats
        ],
        "shown": [type_mask(seat.pumpkins) for seat in seats],
        "hidden": [type_mask(seat.hidden) for seat in seats],
        "cards_in_deck": dict(Counter(state.deck)),
        "deck": state.deck,
    }
