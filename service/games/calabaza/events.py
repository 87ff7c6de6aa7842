"""A type for each kind of Calabaza event.

A name has one shape in all events, so a field that may be withheld has a name of its own.
"""

from collections.abc import Callable

import strawberry

from engine.calabaza import events
from engine.calabaza.cards import Pumpkin
from service.api.declare import computed, field
from service.api.games.family import Family
from service.api.games.game_api import TableEvent
from service.games.calabaza.cards import DERIVER

EVENTS = Family(TableEvent)
# The events whose text could tell what is in a sack.
MASKABLE = (events.PumpkinHidden, events.SackInspected)


@strawberry.type
class _Maskable(TableEvent):
    word_masked: strawberry.Private[Callable[[], str]]
    word_revealing: strawberry.Private[Callable[[], str]]

    @computed(
        "`text` with the pumpkin that the viewer saw. Sacks test memory, so show this only as it "
        "happens, and keep `text` in the log."
    )
    def revealing_text(self) -> str:
        return self.word_revealing()

    @computed("`text` without what was in a closed sack, even once the table is finished.")
    def masked_text(self) -> str:
        return self.word_masked()


DERIVER.member(EVENTS, events.TurnStarted)
DERIVER.member(EVENTS, events.CardRevealed)
DERIVER.member(EVENTS, events.CardKept)
DERIVER.member(EVENTS, events.CardDiscarded)


@EVENTS.member(events.PumpkinHidden, "A seat put a face-up pumpkin in a sack, in sight of all.")
class CalabazaPumpkinHiddenEvent(_Maskable):
    pumpkin: Pumpkin = field("The type that went in.")


DERIVER.member(EVENTS, events.PumpkinUncovered)


@EVENTS.member(events.SackInspected, "A seat looked into its filled sack.", seen_pumpkin="pumpkin")
class CalabazaSackInspectedEvent(_Maskable):
    seen_pumpkin: Pumpkin | None = field("What it saw. Null to others.")


DERIVER.member(EVENTS, events.CatPeeked, card_count="count", seen_cards="cards")
DERIVER.member(EVENTS, events.MonsterVisited)
DERIVER.member(EVENTS, events.MonsterRepelled)
DERIVER.member(EVENTS, events.SacksSwapped, sack_route="seats")
DERIVER.member(EVENTS, events.DeckReshuffled)
