"""The subscription to all of a player's tables."""

from collections.abc import AsyncGenerator
from dataclasses import dataclass, replace

from service.actions.caller import Caller
from service.actions.play.reading import TableReader
from service.actions.seating.my_tables import MyTables
from service.actions.updates.cursor import Cursor, Present, T
from service.actions.updates.rematch_watch import RematchWatch
from service.model.errors import ServiceError
from service.model.tables.table import Snapshot
from service.runtime.feeds import Feeds
from service.runtime.subscribers import Subscriber, Subscribers
from service.store.channels import Channels
from service.store.tables.table_store import skipping_unreadable


@dataclass(frozen=True)
class MyTableUpdates:
    my_tables: MyTables
    feeds: Feeds
    channels: Channels
    reader: TableReader
    subscribers: Subscribers

    async def follow(self, caller: Caller, present: Present[T]) -> AsyncGenerator[T, None]:
        """Yield each of the caller's open tables at once, and then every change to one.

        A table is followed until it ends or the player leaves it, and a finished one again for as
        long as they are invited to its rematch.
        """
        player_id = (await caller.account()).id
        viewer = await self.reader.viewer(caller)
        outsider = replace(viewer, player_id=None)
        async with self.subscribers.open(player_id, caller.token) as subscriber:
            mine = _Following(self.my_tables, self.feeds, subscriber, player_id)
            channel = self.channels.player(player_id, mine.on_message)
            try:
                await channel.open()
                while True:
                    await mine.watch_new_tables()
                    is_idle = True
                    for cursor in list(mine.cursors.values()):
                        await mine.check_rematch(cursor)
                        if last_seen := mine.shut_out_of(cursor):
                            is_idle = False
                            yield present(outsider, last_seen, [])
                            await subscriber.checkpoint()
                        elif snapshot := mine.news_for(cursor):
                            is_idle = False
                            yield await cursor.advance(viewer, subscriber, snapshot, present)
                            await subscriber.checkpoint()
                    if is_idle:
                        await subscriber.wait()
            finally:
                channel.close()
                for cursor in list(mine.cursors.values()):
                    mine.drop(cursor)


class _Following:
    """The tables that one subscription follows, and those that it has yet to take up."""

    def __init__(
        self, my_tables: MyTables, feeds: Feeds, subscriber: Subscriber, player_id: str
    ) -> None:
        self.cursors: dict[str, Cursor] = {}
        self._rematches: dict[str, RematchWatch] = {}
        self._my_tables = my_tables
        self._feeds = feeds
        self._subscriber = subscriber
        self._player_id = player_id
        self._announced: set[str] = set()
        self._must_list = True
        subscriber.on_heartbeat = self.on_message

    def on_message(self, message: bytes | None = None) -> None:
        """Take note of a table's id. With none, read the player's whole list again."""
        if message is None:
            self._must_list = True
        else:
            self._announced.add(message.decode())
        self._subscriber.wake()

    async def watch_new_tables(self) -> None:
        while self._announced or self._must_list:
            try:
                if self._must_list:
                    await self._read_list()
                for table_id in list(self._announced):
                    await self._watch(table_id)
                    self._announced.discard(table_id)
            except ServiceError as error:
                self._must_list = True
                await self._subscriber.pause_or_raise(error)

    async def _read_list(self) -> None:
        self._must_list = False
        listed = await self._my_tables.memberships.newest_first(self._player_id, "open")
        unseen = [
            m for m in listed if not (m.table_id in self.cursors and self.cursors[m.table_id].sent)
        ]
        for snapshot in await self._my_tables.load_listed(self._player_id, "open", unseen):
            if snapshot and snapshot.table.is_open:
                table = snapshot.table
                self._announced.add(table.id)
                if table.rematch_of and table.awaits(self._player_id):
                    self._announced.add(table.rematch_of)
        # A table is announced before the player sits, and the seat may have gone to another.
        for table_id in self.cursors.keys() - {membership.table_id for membership in listed}:
            snapshot = self.cursors[table_id].feed.snapshot
            if snapshot is None or not snapshot.table.has_member(self._player_id):
                self.drop(self.cursors[table_id])

    async def _watch(self, table_id: str) -> None:
        if table_id not in self.cursors:
            with skipping_unreadable(table_id):
                feed = await self._feeds.watch(table_id, self._subscriber.wake)
                self.cursors[table_id] = Cursor(feed, self._player_id)
                self._rematches[table_id] = RematchWatch(self._feeds, self._subscriber)

    async def check_rematch(self, cursor: Cursor) -> None:
        """Have a finished table sent again if the player's part in its rematch has changed."""
        rematch = self._rematches[cursor.feed.table_id]
        while cursor.feed.snapshot and await rematch.has_news(cursor.feed.snapshot.table):
            cursor.send_again()

    def shut_out_of(self, cursor: Cursor) -> Snapshot | None:
        """Return the last copy sent of a private table, if the player has since left it."""
        snapshot, last_seen = cursor.feed.snapshot, cursor.sent
        if snapshot is None or snapshot.table.is_visible_to(self._player_id):
            return None
        cursor.version = cursor.sent = None
        return last_seen

    def news_for(self, cursor: Cursor) -> Snapshot | None:
        """Return the table if the player should be sent it now, and let go of one that is over."""
        snapshot = cursor.feed.snapshot
        if snapshot is None:
            return None
        table = snapshot.table
        is_member = table.has_member(self._player_id) or table.invites(self._player_id)
        if cursor.sent is None and not is_member:
            return None
        cursor.check(snapshot)
        if cursor.is_behind(snapshot, with_presence=False):
            return snapshot
        if not is_member:
            # Still watched, in case the player sits down again.
            cursor.version = cursor.sent = None
        elif not (table.is_open or table.awaits_ratings or self._rematches[table.id].is_invited):
            self.drop(cursor)
        return None

    def drop(self, cursor: Cursor) -> None:
        del self.cursors[cursor.feed.table_id]
        self._rematches.pop(cursor.feed.table_id).close()
        self._feeds.unwatch(cursor.feed, self._subscriber.wake)
