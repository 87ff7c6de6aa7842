"""A type for each kind of Kumbha event.

A name has one shape in all events, so a field that may be withheld has a name of its own.
"""

from engine.kumbha import events
from service.api.games.family import Family
from service.api.games.game_api import TableEvent
from service.games.kumbha.pieces import DERIVER

EVENTS = Family(TableEvent)


DERIVER.member(EVENTS, events.Dealt)
DERIVER.member(EVENTS, events.Placed)
DERIVER.member(EVENTS, events.Drew, drawn_pyramid="pyramid")
DERIVER.member(EVENTS, events.Grabbed)
DERIVER.member(EVENTS, events.Relocated)
DERIVER.member(EVENTS, events.GoalsTraded, given_goal="given", received_goal="received")
DERIVER.member(EVENTS, events.GoalRedealt)
DERIVER.member(EVENTS, events.HandReplaced, returned_pyramids="returned", hand="drawn")
DERIVER.member(EVENTS, events.Passed)
