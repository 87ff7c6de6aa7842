"""The webhooks that wait to be delivered. Most are put there by a table's commit."""

from service.model.work import Claim, Notice, WorkKind
from service.store import keys
from service.store.redis import codec
from service.store.redis.codec import Stored
from service.store.redis.connection import Connection
from service.store.redis.scripts import load_script

_ADD = load_script(__file__, "outbox_add")
_NEXT = load_script(__file__, "outbox_next")
_OPEN = load_script(__file__, "outbox_open")


class OutboxStore:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    async def add_alone(self, notice: Notice, lifetime_ms: int) -> None:
        """Queue a webhook that belongs to no table, unless it is already waiting.

        Its id stands where a table's would, so workers deliver, retry and park it like any other.
        """
        partition = keys.partition_of(notice.id)
        await self._connection.run(
            _OPEN,
            [keys.outbox(notice.id), *keys.work(partition)],
            [
                keys.work_member(notice.id, WorkKind.NOTIFY),
                codec.encode("notice", notice),
                lifetime_ms,
                keys.WORK_CHANNEL,
                partition,
            ],
        )

    async def add_for(self, claim: Claim, notices: list[Notice]) -> None:
        """Queue a table's webhooks and end the claimed work, or neither if the claim is lost."""
        table_id = claim.table_id
        await self._connection.run(
            _ADD,
            [keys.table(table_id), keys.outbox(table_id), *keys.work(claim.partition)],
            [
                keys.work_member(table_id, claim.kind),
                claim.lease_end,
                keys.work_member(table_id, WorkKind.NOTIFY),
                keys.WORK_CHANNEL,
                claim.partition,
                *(codec.encode("notice", notice) for notice in notices),
            ],
        )

    async def next_notice(
        self, table_id: str, sent: Stored[Notice] | None = None, *, rejected: bool = False
    ) -> Stored[Notice] | None:
        """Return the table's next webhook, after dropping the one just `sent`.

        One that was `rejected` goes to the back of the outbox instead.
        """
        stored = await self._connection.run(
            _NEXT,
            [keys.outbox(table_id), *keys.work_of(table_id)],
            [
                keys.work_member(table_id, WorkKind.NOTIFY),
                sent.data if sent else b"",
                int(rejected),
            ],
        )
        return Stored(codec.decode(stored, "notice", Notice), stored) if stored else None
