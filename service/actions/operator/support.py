"""Looking into a table, ending it, and retrying work."""

from dataclasses import dataclass
from typing import NamedTuple

from service.actions.operator.auditing import Auditing
from service.model.errors import ServiceError, UserErrorCode
from service.model.missing_rules import MissingRules
from service.model.operator.audit import AuditAction
from service.model.tables.table import AbandonReason, Snapshot, Status
from service.runtime.committer import Committer
from service.store.tables.faults import FaultStore
from service.store.tables.table_store import TableStore
from service.store.webhooks.receiver import ReceiverStore
from service.store.work.queue import QueuedWork, WorkStore
from service.tables.draft import Draft
from service.tables.play.faults import fault_record, try_position, with_stored_moves
from service.tables.play.moves import abandon
from service.tables.play.records import GameRecord, record_of
from service.tables.refusals import no_such_table, require_unsealed, wrong_status


class Inspection(NamedTuple):
    snapshot: Snapshot
    work: list[QueuedWork]


@dataclass(frozen=True)
class Support:
    tables: TableStore
    faults: FaultStore
    work: WorkStore
    receiver: ReceiverStore
    committer: Committer
    auditing: Auditing

    async def load(self, table_id: str) -> Snapshot:
        """Return a table, even a private one, or refuse with NOT_FOUND."""
        snapshot = await self.tables.load(table_id)
        if snapshot is None:
            raise no_such_table()
        return snapshot

    async def inspect(self, snapshot: Snapshot) -> Inspection:
        return Inspection(snapshot, await self.work.of_table(snapshot.table.id))

    async def export_record(self, table_id: str) -> GameRecord:
        """Return the game's record as a spectator may have it."""
        table = (await self.load(table_id)).table
        if table.state is None:
            raise wrong_status(table)
        return record_of(table, await self.tables.moves(table, 0, table.move_count), None)

    async def export_fault(self, key_id: str, table_id: str) -> GameRecord:
        """Return a record with every secret, but only of a table whose rules throw."""
        record, snapshot = await self.faults.find(table_id), await self.tables.load(table_id)
        if snapshot:
            require_unsealed(snapshot.table)
        if snapshot and not record:
            try:
                try_position(snapshot.table)
            except Exception as error:
                record = fault_record(snapshot.table, error)
            else:
                raise ServiceError(UserErrorCode.WRONG_STATUS, "operator.no_fault")
        # A table whose deal threw was never stored.
        if not (record and record.fault) or (
            not snapshot and (record.fault.after_move or record.daily)
        ):
            raise no_such_table()
        async with self.auditing.record(key_id, AuditAction.EXPORT_FAULT, table_id=table_id):
            count = record.fault.after_move
            stored = await self.tables.moves(snapshot.table, 0, count) if snapshot else []
            return with_stored_moves(record, stored)

    async def end_table(self, key_id: str, table_id: str) -> Snapshot | None:
        """Abandon a waiting or running table, so that it has no result and changes no rating.

        Return None if its rules are missing, since it cannot be shown until they return.
        """

        def end(draft: Draft) -> None:
            if draft.table.status is Status.FINISHED:
                raise wrong_status(draft.table)
            if draft.table.is_open:
                draft.update(ended_by_operator=True)
                abandon(draft, AbandonReason.CANCELLED)

        if not await self.tables.read(table_id, needs_rules=False):
            raise no_such_table()
        async with self.auditing.record(key_id, AuditAction.END_TABLE, table_id=table_id):
            ended = await self.committer.change(table_id, end, needs_rules=False)
            return None if isinstance(ended.table.rules, MissingRules) else ended

    async def retry_work(self, key_id: str, table_id: str) -> Snapshot:
        """Have the workers try the table's failing and parked work again at once."""
        snapshot = await self.load(table_id)
        async with self.auditing.record(key_id, AuditAction.RETRY_WORK, table_id=table_id):
            await self.work.retry(table_id)
        return snapshot

    async def retry_parked(self, key_id: str) -> int:
        """Resume webhooks after a 410, make all parked work due, and return how much there was."""
        async with self.auditing.record(key_id, AuditAction.RETRY_PARKED):
            await self.receiver.resume()
            return await self.work.unpark_all()
