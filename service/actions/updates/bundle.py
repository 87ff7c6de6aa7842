"""The use cases for subscriptions, together."""

from dataclasses import dataclass

from service.actions.updates.lobby import LobbyUpdates
from service.actions.updates.my_tables import MyTableUpdates
from service.actions.updates.one_table import TableUpdates


@dataclass(frozen=True, kw_only=True)
class UpdateActions:
    table: TableUpdates
    my_tables: MyTableUpdates
    lobby: LobbyUpdates
