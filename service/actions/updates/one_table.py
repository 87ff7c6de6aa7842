"""The subscription to one table."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.actions.play.resuming import check_resumption
from service.actions.updates.cursor import Cursor, Present, T
from service.actions.updates.rematch_watch import RematchWatch
from service.model.errors import ServiceError
from service.model.ids import is_table_id
from service.model.validation import MAX_INT, check_range
from service.runtime.feeds import Feed, Feeds
from service.runtime.subscribers import Subscriber, Subscribers
from service.tables.refusals import no_such_table


@dataclass(frozen=True)
class TableUpdates:
    feeds: Feeds
    reader: TableReader
    subscribers: Subscribers

    async def follow(
        self,
        caller: Caller,
        table_id: str,
        after_version: int | None,
        present: Present[T],
        *,
        after_event_at: int | None = None,
        with_presence: bool = True,
    ) -> AsyncGenerator[T, None]:
        """Yield the table at once, with its events after a version, and again on every change."""
        viewer = await self.reader.viewer(caller)
        check_range("afterVersion", after_version, 0, MAX_INT)
        check_resumption(after_version, after_event_at)
        if not is_table_id(table_id):
            raise no_such_table()
        async with self.subscribers.open(viewer.player_id, caller.token) as subscriber:
            feed = await self.feeds.watch(table_id, subscriber.wake)
            cursor = Cursor(feed, viewer.player_id, after_version, after_event_at)
            rematch = RematchWatch(self.feeds, subscriber)
            try:
                while True:
                    snapshot = feed.snapshot
                    if feed.failure:
                        raise feed.failure
                    if snapshot is None or not snapshot.table.is_visible_to(viewer.player_id):
                        raise no_such_table()
                    cursor.check(snapshot)
                    if await _show_presence(
                        subscriber, feed, snapshot.table.seat_of(viewer.player_id)
                    ):
                        continue
                    if await rematch.has_news(snapshot.table):
                        cursor.send_again()
                        continue
                    if cursor.is_behind(snapshot, with_presence=with_presence):
                        yield await cursor.advance(viewer, subscriber, snapshot, present)
                    if cursor.version != snapshot.table.version:
                        await subscriber.checkpoint()
                    else:
                        await subscriber.wait()
            finally:
                rematch.close()
                self.feeds.unwatch(feed, subscriber.wake)


async def _show_presence(subscriber: Subscriber, feed: Feed, seat: int | None) -> bool:
    """Show the viewer's seat as online, and tell whether the feed may have moved on meanwhile."""
    try:
        if not await subscriber.show_presence(feed.table_id, seat):
            return False
        # So that the viewer's first update already shows them as online.
        await feed.refresh()
    except ServiceError as error:
        await subscriber.pause_or_raise(error)
    return True
