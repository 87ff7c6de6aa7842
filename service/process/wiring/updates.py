"""Builds the use cases for subscriptions."""

from service.actions.play.bundle import PlayActions
from service.actions.seating.bundle import SeatingActions
from service.actions.updates.bundle import UpdateActions
from service.actions.updates.lobby import LobbyUpdates
from service.actions.updates.my_tables import MyTableUpdates
from service.actions.updates.one_table import TableUpdates
from service.process.wiring.foundation import Foundation
from service.runtime.lobby_feed import LobbyFeed


def actions(base: Foundation, play: PlayActions, seating: SeatingActions) -> UpdateActions:
    feeds, channels, subscribers, reader = (
        base.feeds,
        base.channels,
        base.subscribers,
        play.reader,
    )
    lobby_feed = LobbyFeed(channels, base.settings.heartbeat_seconds)
    return UpdateActions(
        table=TableUpdates(feeds, reader, subscribers),
        my_tables=MyTableUpdates(seating.my_tables, feeds, channels, reader, subscribers),
        lobby=LobbyUpdates(seating.lobby, lobby_feed, reader, subscribers),
    )
