"""Builds the use cases and the job for the daily deal."""

from service.actions.daily.bundle import DailyActions
from service.actions.daily.scoring import DailyScoring
from service.actions.daily.standings import DailyStandings
from service.actions.daily.starting import DailyStarting
from service.actions.seating.bundle import SeatingActions
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.store.daily.deals import DealStore
from service.tables.daily.tries import reveal
from service.worker.jobs import Job
from service.worker.table_jobs import TableJobs
from service.worker.timers import timer_job


def actions(base: Foundation, seating: SeatingActions) -> DailyActions:
    deals, tries, clock = DealStore(base.connection), base.daily_tries, base.clock
    return DailyActions(
        starting=DailyStarting(deals, tries, seating.opening, clock),
        scoring=DailyScoring(tries, base.reviews),
        standings=DailyStandings(
            deals, tries, tries.boards, base.players, base.tables, clock, base.settings
        ),
    )


def jobs(base: Foundation, table_jobs: TableJobs) -> dict[WorkKind, Job]:
    return {WorkKind.REVEAL: table_jobs.when_due(timer_job(base.committer, base.settings, reveal))}
