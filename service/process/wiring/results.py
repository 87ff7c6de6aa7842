"""Builds the use cases and jobs for ratings, past games and statistics."""

from collections.abc import Sequence

from service.actions.results.bundle import ResultActions
from service.actions.results.past_games import PastGames
from service.actions.results.rankings import Rankings
from service.actions.results.scorekeeping import Scorekeeping
from service.actions.results.seasons import Seasons
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.worker.jobs import Job
from service.worker.results.compacting import Compacting
from service.worker.results.concluding import Concluding, ConcludingStep
from service.worker.results.rating import RatingJob
from service.worker.table_jobs import TableJobs


def actions(base: Foundation) -> ResultActions:
    results, tables, clock, settings = base.results, base.tables, base.clock, base.settings
    scorekeeping = Scorekeeping(results, base.memberships, tables, clock)
    return ResultActions(
        rankings=Rankings(base.ratings, base.seasons, base.players, base.catalogue, settings),
        seasons=Seasons(base.seasons, settings),
        past_games=PastGames(scorekeeping, results, tables, clock, settings),
        scorekeeping=scorekeeping,
    )


def jobs(
    base: Foundation, table_jobs: TableJobs, steps: Sequence[ConcludingStep]
) -> dict[WorkKind, Job]:
    rating = RatingJob(base.ratings, base.seasons, base.committer, base.settings)
    compacting = Compacting(base.tables, base.work, base.clock, base.settings)
    return {
        WorkKind.RATE: table_jobs.when_due(rating.run),
        WorkKind.CONCLUDE: table_jobs.with_table(table_jobs.then_finish(Concluding(steps).run)),
        WorkKind.COMPACT: table_jobs.with_table(compacting.run),
    }
