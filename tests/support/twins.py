"""Pairs of states that one viewer must not be able to tell apart.

What a viewer knows is written here from the rules, without the engine's views, so that it can
judge them.
"""

from dataclasses import replace
from random import Random

from engine.calabaza.cards import CardKind, pumpkin_card
from engine.calabaza.state import Phase
from engine.kumbha.pieces import sort_pyramids


def twin_state(game, state, viewer, rng: Random, share=1.0):
    """A running game's state, with that share of what the viewer may not see mixed anew.

    No piece is added or lost. Where little is hidden, the twin may equal the state.
    """
    return _TWINS[game.key](state, viewer, rng, share)


def known_to(game, state, viewer):
    """All that the rules let the viewer know of a state; equal for twins."""
    return _KNOWN[game.key](state, viewer)


def _mix(items, fixed, rng, share):
    """Shuffles items among themselves, leaving the places in `fixed` alone."""
    places = [place for place in range(len(items)) if place not in fixed and rng.random() < share]
    moved = dict(zip(places, rng.sample(places, len(places)), strict=True))
    return tuple(items[moved.get(place, place)] for place in range(len(items)))


def _kumbha_twin(state, viewer, rng, share):
    others = [seat for seat in range(len(state.hands)) if seat != viewer]
    pool = _mix(sum((state.hands[seat] for seat in others), ()) + state.bag, (), rng, share)
    hands = list(state.hands)
    for seat in others:
        count = len(hands[seat])
        hands[seat], pool = sort_pyramids(pool[:count]), pool[count:]
    goals = _mix(state.goals, (viewer,), rng, share)
    return replace(state, hands=tuple(hands), bag=pool, goals=goals)


def _kumbha_known(state, viewer):
    own = None if viewer is None else (state.hands[viewer], state.goals[viewer])
    counts = len(state.bag), tuple(map(len, state.hands))
    return replace(state, bag=(), hands=(), goals=()), counts, own


def _cards_in_sight(state, viewer):
    return 3 if state.phase is Phase.PICKING and viewer == state.turn_seat else 0


def _sees_into_sack(state, viewer, owner):
    is_looking = state.phase is Phase.LOOKING and viewer == owner == state.turn_seat
    return state.open_sacks or len(state.seats) == 1 or is_looking


def _calabaza_twin(state, viewer, rng, share):
    in_sight = _cards_in_sight(state, viewer)
    deck, seats = list(_mix(state.deck, range(in_sight), rng, share)), list(state.seats)
    for owner, seat in enumerate(seats):
        if not seat.hidden or _sees_into_sack(state, viewer, owner) or rng.random() >= share:
            continue
        # A fifth type would have ended the game.
        places = [
            place
            for place, card in enumerate(deck[in_sight:], in_sight)
            if card.kind is CardKind.PUMPKIN and len({*seat.pumpkins, card.pumpkin}) < 5
        ]
        if places:
            place = rng.choice(places)
            seats[owner] = replace(seat, hidden=(deck[place].pumpkin,))
            deck[place] = pumpkin_card(seat.hidden[0])
    return replace(state, deck=tuple(deck), seats=tuple(seats))


def _calabaza_known(state, viewer):
    seats = tuple(
        seat if _sees_into_sack(state, viewer, owner) else replace(seat, hidden=len(seat.hidden))
        for owner, seat in enumerate(state.seats)
    )
    in_sight = state.deck[: _cards_in_sight(state, viewer)]
    return replace(state, deck=in_sight, seats=seats), len(state.deck)


_TWINS = {"kumbha": _kumbha_twin, "calabaza": _calabaza_twin}
_KNOWN = {"kumbha": _kumbha_known, "calabaza": _calabaza_known}
