"""Changes a table when one of its timers runs out."""

from collections.abc import Callable

from service.model.settings import Settings
from service.model.tables.table import Snapshot
from service.model.work import Claim
from service.runtime.committer import Committer
from service.tables.draft import Draft
from service.tables.schedule import due_work
from service.worker.jobs import TableJob

# A worker and a committer read Redis's clock a moment apart.
_CLOCK_SLACK_MS = 15


def timer_job(
    committer: Committer, settings: Settings, change: Callable[[Draft], None]
) -> TableJob:
    """Return a job that makes the change, unless the table's timer has been put off meanwhile."""

    async def run(claim: Claim, snapshot: Snapshot) -> None:
        def change_if_due(draft: Draft) -> None:
            due = due_work(draft.table, settings).get(claim.kind)
            if due and due.at <= draft.now + _CLOCK_SLACK_MS:
                change(draft)

        await committer.change(claim.table_id, change_if_due, guess=snapshot)

    return run
