"""Notices when a rematch to which a subscriber is invited starts without them, or is closed."""

from service.model.errors import ServiceError
from service.model.tables.table import Table
from service.runtime.feeds import Feed, Feeds
from service.runtime.subscribers import Subscriber
from service.store.tables.table_store import skipping_unreadable
from service.tables.seating.rematch_standing import RematchStanding, standing_at


class RematchWatch:
    """Follows one finished table's rematch for as long as the subscriber is invited to it.

    The finished table does not change with its rematch, so its own feed would say nothing.
    """

    def __init__(self, feeds: Feeds, subscriber: Subscriber) -> None:
        self._feeds = feeds
        self._subscriber = subscriber
        self._rematch_id: str | None = None
        self._feed: Feed | None = None

    @property
    def is_invited(self) -> bool:
        return self._feed is not None

    async def has_news(self, finished: Table) -> bool:
        """Tell whether the subscriber's part in the rematch has changed since the last call."""
        player_id = self._subscriber.player_id
        seat = None if finished.is_open else finished.seat_of(player_id)
        if seat is None or (rematch_id := finished.rematch_shown_to(seat)) is None:
            return False
        is_new_offer = rematch_id != self._rematch_id
        if is_new_offer:
            await self._watch(rematch_id)
        if self._feed is not None:
            rematch = self._feed.snapshot
            if not rematch or standing_at(rematch.table, player_id) is not RematchStanding.INVITED:
                self.close()
                return True
        return is_new_offer

    def close(self) -> None:
        if self._feed:
            self._feeds.unwatch(self._feed, self._wake)
            self._feed = None

    async def _watch(self, rematch_id: str) -> None:
        self.close()
        while self._rematch_id != rematch_id:
            try:
                with skipping_unreadable(rematch_id):
                    self._feed = await self._feeds.watch(rematch_id, self._wake)
                self._rematch_id = rematch_id
            except ServiceError as error:
                await self._subscriber.pause_or_raise(error)

    def _wake(self) -> None:
        # Not the subscriber's own method, under which it may be watching the same feed.
        self._subscriber.wake()
