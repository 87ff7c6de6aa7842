"""Builds the jobs that queue and deliver webhooks."""

from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.worker.jobs import Job
from service.worker.table_jobs import TableJobs
from service.worker.webhooks.delivery import Webhooks
from service.worker.webhooks.posting import Poster
from service.worker.webhooks.reminders import Reminders


def delivery(base: Foundation) -> Webhooks:
    return Webhooks(Poster(base.settings), base.outbox, base.receiver, base.work, base.clock)


def jobs(base: Foundation, table_jobs: TableJobs, webhooks: Webhooks) -> dict[WorkKind, Job]:
    reminders = Reminders(base.outbox, base.work, base.pulse, base.clock)
    return {
        WorkKind.NOTIFY: webhooks.deliver,
        WorkKind.REMIND: table_jobs.when_due(reminders.remind),
    }
