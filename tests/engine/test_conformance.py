from collections import Counter

import pytest

from engine.calabaza.cards import Card, CardKind, pumpkin_card
from engine.calabaza.state import Phase
from engine.kumbha.pieces import Pyramid, Size
from engine.registry import GAMES
from tests.support.conformance import Conformance
from tests.support.notations import notations_for
from tests.support.playthroughs import setups_of


class TestKumbha(Conformance):
    positions_to_exhaust = 12

    @pytest.fixture(params=setups_of("kumbha"), ids=str)
    def setup(self, request):
        return request.param

    def pieces(self, state):
        smalls = [Pyramid(color, Size.SMALL) for color in state.goals + state.spent_smalls]
        placed = [each.pyramid for each in state.board]
        return Counter([*smalls, *placed, *state.bag, *sum(state.hands, ())])

    def notations(self, state):
        return notations_for(GAMES["kumbha"], state)


class TestCalabaza(Conformance):
    positions_to_exhaust = 100

    @pytest.fixture(params=setups_of("calabaza"), ids=str)
    def setup(self, request):
        return request.param

    def pieces(self, state):
        cards = [*state.deck, *state.discards]
        for seat in state.seats:
            cards += map(pumpkin_card, seat.pumpkins + seat.hidden)
            cards += map(Card, seat.items + (CardKind.SACK,) * len(seat.hidden))
        if state.hunt:
            cards.append(state.hunt.card)
        if state.phase is Phase.NEW_CAT:
            cards.append(Card(CardKind.CAT))
        return Counter(cards)

    def notations(self, state):
        return notations_for(GAMES["calabaza"], state)
