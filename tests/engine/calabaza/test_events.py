"""The events tell the whole story, so that a front end can animate it and a bot remember it."""

import pytest

from engine.calabaza import events
from engine.calabaza.cards import CardKind
from tests.support.playthroughs import playthrough, setups_of
from tests.support.positions import calabaza_at


@pytest.mark.parametrize("setup", setups_of("calabaza"), ids=str)
def test_a_spectator_can_follow_every_pumpkin_and_the_discards(setup):
    discards, face_up = [], [[] for _ in range(setup.seats)]
    for step in playthrough(setup, "a"):
        for event in step.events:
            match event.seen_by(None):
                case events.CardKept(seat, card) if card.kind is CardKind.PUMPKIN:
                    face_up[seat].append(card.pumpkin)
                case events.PumpkinUncovered(seat, pumpkin):
                    face_up[seat].append(pumpkin)
                case events.PumpkinHidden(seat, pumpkin):
                    face_up[seat].remove(pumpkin)
                case events.CardDiscarded(seat, card, cause):
                    discards.append(card)
                    if card.kind is CardKind.PUMPKIN:
                        # A third copy from the deck was never laid down.
                        held = face_up[seat].count(card.pumpkin)
                        if cause != "third_copy" or held == 3:
                            face_up[seat].remove(card.pumpkin)
                case events.DeckReshuffled(_, deck_count):
                    discards.clear()
                    assert deck_count == len(step.state.deck)
        assert tuple(discards) == step.state.discards
        assert list(map(sorted, face_up)) == [sorted(seat.pumpkins) for seat in step.state.seats]


def test_no_turn_starts_after_the_end_or_between_solo_draws():
    won = calabaza_at("apple doctor", "onion: onion pepper lemon carrot", "apple").play("draw")
    solo = calabaza_at("apple doctor", "onion").play("draw")
    assert won.events(events.TurnStarted) == solo.events(events.TurnStarted) == []
