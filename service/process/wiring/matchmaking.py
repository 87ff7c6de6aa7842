"""Builds the use cases and jobs for quick match."""

from service.actions.matchmaking.bundle import MatchmakingActions
from service.actions.matchmaking.candidates import Candidates
from service.actions.matchmaking.quick_match import QuickMatch
from service.actions.matchmaking.relocating import Relocating
from service.actions.seating.bundle import SeatingActions
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.worker.jobs import Job
from service.worker.table_jobs import TableJobs


def actions(base: Foundation, seating: SeatingActions) -> MatchmakingActions:
    players, locks, clock, settings = base.players, base.locks, base.clock, base.settings
    candidates = Candidates(seating.lobby, base.ratings, clock, settings, base.blocks)
    return MatchmakingActions(
        quick_match=QuickMatch(
            base.catalogue,
            seating.opening,
            seating.joining,
            seating.inviting,
            candidates,
            base.tables,
            players,
            locks,
            base.rates,
            clock,
            settings,
        ),
        relocating=Relocating(candidates, seating.joining, base.committer, players, locks, clock),
    )


def jobs(table_jobs: TableJobs, matchmaking: MatchmakingActions) -> dict[WorkKind, Job]:
    look_again = table_jobs.then_finish(matchmaking.relocating.look_again)
    return {WorkKind.WIDEN: table_jobs.when_due(look_again)}
