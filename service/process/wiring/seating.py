"""Builds the use cases and jobs for opening, finding and joining tables."""

from service.actions.coach.match_me import MatchMe
from service.actions.play.bundle import PlayActions
from service.actions.results.bundle import ResultActions
from service.actions.seating.bundle import SeatingActions
from service.actions.seating.hosting import Hosting
from service.actions.seating.inviting import Inviting
from service.actions.seating.joining import Joining
from service.actions.seating.lobby import Lobby
from service.actions.seating.my_tables import MyTables
from service.actions.seating.opening import Opening
from service.actions.seating.pauses import Pauses
from service.actions.seating.rematches import Rematches
from service.model.work import WorkKind
from service.process.wiring.foundation import Foundation
from service.store.seating.pauses import PauseStore
from service.tables.seating import seat_filling
from service.worker.jobs import Job
from service.worker.table_jobs import TableJobs
from service.worker.timers import timer_job


def actions(base: Foundation, play: PlayActions, results: ResultActions) -> SeatingActions:
    tables, committer, rates, blocks = base.tables, base.committer, base.rates, base.blocks
    reader, codes, clock, settings = play.reader, base.invite_codes, base.clock, base.settings
    my_tables = MyTables(base.memberships, base.results, tables, clock, settings)
    match_me = MatchMe(results.past_games)
    pauses = Pauses(PauseStore(base.connection), base.catalogue)
    opening = Opening(
        base.catalogue,
        reader,
        committer,
        my_tables,
        codes,
        rates,
        clock,
        settings,
        match_me,
        pauses,
    )
    joining = Joining(reader, tables, codes, committer, my_tables, rates, settings, blocks)
    return SeatingActions(
        lobby=Lobby(base.lobby, tables, clock, settings),
        my_tables=my_tables,
        opening=opening,
        joining=joining,
        hosting=Hosting(committer, rates, match_me),
        inviting=Inviting(base.players, blocks, my_tables, committer, rates),
        rematches=Rematches(reader, tables, committer, opening, joining, my_tables, blocks, rates),
    )


def jobs(base: Foundation, table_jobs: TableJobs) -> dict[WorkKind, Job]:
    fill = timer_job(base.committer, base.settings, seat_filling.fill_and_start)
    return {WorkKind.FILL: table_jobs.when_due(fill)}
