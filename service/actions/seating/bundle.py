"""The use cases for opening, finding and joining tables, together."""

from dataclasses import dataclass

from service.actions.seating.hosting import Hosting
from service.actions.seating.inviting import Inviting
from service.actions.seating.joining import Joining
from service.actions.seating.lobby import Lobby
from service.actions.seating.my_tables import MyTables
from service.actions.seating.opening import Opening
from service.actions.seating.rematches import Rematches


@dataclass(frozen=True, kw_only=True)
class SeatingActions:
    lobby: Lobby
    my_tables: MyTables
    opening: Opening
    joining: Joining
    hosting: Hosting
    inviting: Inviting
    rematches: Rematches
